//! The classic mistakes. Each is made in the obvious algorithm, where people make it, and must be
//! caught twice: by a stored case, and by stress.sh with no cases at all.

use crate::support::files::file_names;
use crate::support::{KNIGHT, ROBOT, Workspace};

struct Mistake {
    problem: &'static str,
    right: &'static str,
    wrong: &'static str,
    verdict: &'static str,
    caught_by: &'static str,
}

/// Returns the input that stress.sh saved, unless the test is skipped.
fn assert_caught(Mistake { problem, right, wrong, verdict, caught_by }: Mistake) -> Option<String> {
    let workspace = Workspace::shipped()?;
    let folder = format!("testcases/{problem}");
    let obvious = workspace.read(&format!("{folder}/brute.rs"));
    // The header has the input block.
    let shipped = workspace.read(&format!("src/bin/{problem}.rs"));
    let obvious = shipped[..shipped.find("\n\n").unwrap() + 1].to_owned() + &obvious;

    assert_eq!(obvious.matches(right).count(), 1, "{right}");
    workspace.solution(problem, obvious.replace(right, wrong));
    workspace
        .run("check", &[problem, caught_by])
        .exits(1)
        .says(&format!("{verdict}  {caught_by}\n"));

    for case in file_names(workspace.path(&folder)).iter().filter(|file| !file.ends_with(".rs")) {
        std::fs::remove_file(workspace.path(&folder).join(case)).unwrap();
    }
    workspace
        .run("stress", &[problem, "--seed", "1", "--seconds", "300"])
        .exits(1)
        .says(&format!("{verdict}  stress_1\n"));
    workspace.run("check", &[problem]).exits(1);
    workspace.import(&format!("src/bin/{problem}.rs"));
    workspace.run("check", &[problem, "stress_1"]).exits(0);
    Some(workspace.read(&format!("{folder}/stress_1.in")))
}

#[test]
fn the_obvious_algorithms_pass_every_stored_case() {
    let Some(workspace) = Workspace::shipped() else { return };
    for problem in [KNIGHT, ROBOT] {
        workspace.solution(problem, workspace.read(&format!("testcases/{problem}/brute.rs")));
        workspace.run("check", &[problem, "sample", "edge"]).exits(0);
    }
}

#[test]
fn none_for_the_1x1_board() {
    let mistake = Mistake {
        problem: KNIGHT,
        right: "distance[r][c] < 0",
        wrong: "distance[r][c] <= 0",
        verdict: "WA",
        caught_by: "edge_1x1",
    };
    if let Some(input) = assert_caught(mistake) {
        assert_eq!(input, "1 1\n");
    }
}

#[test]
fn an_index_off_the_2x3_board() {
    assert_caught(Mistake {
        problem: KNIGHT,
        right: "r >= rows",
        wrong: "r > rows",
        verdict: "RE",
        caught_by: "edge_2x3",
    });
}

#[test]
fn a_misplaced_modulo() {
    let (right, wrong) =
        ("routes[r][c] = (routes[r][c] + here) % MODULUS", "routes[r][c] += here % MODULUS");
    assert_caught(Mistake { problem: KNIGHT, right, wrong, verdict: "WA", caught_by: "edge_9x60" });
}

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn the_usual_modulus() {
    assert_caught(Mistake {
        problem: KNIGHT,
        right: "1_000_000_009",
        wrong: "1_000_000_007",
        verdict: "WA",
        caught_by: "edge_38x38",
    });
}

#[test]
fn a_robot_that_finishes_as_it_passes_the_goal() {
    assert_caught(Mistake {
        problem: ROBOT,
        right: "!= b'D' {",
        wrong: "!= b'D' && at(r, c) != b'G' {",
        verdict: "WA",
        caught_by: "edge_passes_over_goal",
    });
}

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn reading_a_cell_before_checking_the_bounds() {
    let (right, wrong) = (
        "inside(r + dr, c + dc) && at(r + dr, c + dc) != b'D'",
        "at(r + dr, c + dc) != b'D' && inside(r + dr, c + dc)",
    );
    assert_caught(Mistake {
        problem: ROBOT,
        right,
        wrong,
        verdict: "RE",
        caught_by: "edge_slide_to_top",
    });
}

#[test]
fn a_knights_misplaced_modulo_is_suspected_with_no_brute_force_and_no_large_case() {
    let Some(workspace) = Workspace::shipped() else { return };
    let shipped = workspace.read(&format!("src/bin/{KNIGHT}.rs"));
    let obvious = workspace.read(&format!("testcases/{KNIGHT}/brute.rs"));
    let unreduced =
        obvious.replace("(routes[r][c] + here) % MODULUS", "routes[r][c] + here % MODULUS");
    assert_ne!(unreduced, obvious);
    let header = &shipped[..shipped.find("\n\n").unwrap() + 1];
    workspace.solution("p", format!("{header}{unreduced}")).case("p", "one", "4 4", "2 2");
    workspace.run("check", &["src/bin/p.rs"]).exits(0).says("is a modulo missing?");
}
