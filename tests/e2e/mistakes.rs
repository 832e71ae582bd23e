//! The classic mistakes. Each is made in the obvious algorithm, where people make it, and must be
//! caught twice: by a stored case, and by stress.sh with no cases at all.

use crate::support::files::file_names;
use crate::support::{KNIGHT, ROBOT, Workspace};
use std::fs;
use std::path::Path;

struct Mistake {
    right: &'static str,
    wrong: &'static str,
    verdict: &'static str,
    caught_by: &'static str,
}

const NONE_FOR_THE_1X1_BOARD: Mistake = Mistake {
    right: "distance[r][c] < 0",
    wrong: "distance[r][c] <= 0",
    verdict: "WA",
    caught_by: "edge_1x1",
};
const AN_INDEX_OFF_THE_2X3_BOARD: Mistake =
    Mistake { right: "r >= rows", wrong: "r > rows", verdict: "RE", caught_by: "edge_2x3" };
const A_MISPLACED_MODULO: Mistake = Mistake {
    right: "routes[r][c] = (routes[r][c] + here) % MODULUS",
    wrong: "routes[r][c] += here % MODULUS",
    verdict: "WA",
    caught_by: "edge_9x60",
};
const THE_USUAL_MODULUS: Mistake = Mistake {
    right: "1_000_000_009",
    wrong: "1_000_000_007",
    verdict: "WA",
    caught_by: "edge_38x38",
};
const FINISHING_WHILE_PASSING_THE_GOAL: Mistake = Mistake {
    right: "!= b'D' {",
    wrong: "!= b'D' && at(r, c) != b'G' {",
    verdict: "WA",
    caught_by: "edge_passes_over_goal",
};
const READING_A_CELL_BEFORE_CHECKING_THE_BOUNDS: Mistake = Mistake {
    right: "inside(r + dr, c + dc) && at(r + dr, c + dc) != b'D'",
    wrong: "at(r + dr, c + dc) != b'D' && inside(r + dr, c + dc)",
    verdict: "RE",
    caught_by: "edge_slide_to_top",
};

/// The brute force, under the solution's header, which has the input block.
fn obvious_solution(workspace: &Workspace, problem: &str) -> String {
    let shipped = workspace.read(&format!("src/bin/{problem}.rs"));
    let (header, _) = shipped.split_once("\n\n").unwrap();
    format!("{header}\n{}", workspace.read(&format!("testcases/{problem}/brute.rs")))
}

/// Returns the input that stress.sh saved for each mistake.
fn assert_caught(workspace: &Workspace, problem: &str, mistakes: &[Mistake]) -> Vec<String> {
    let obvious = obvious_solution(workspace, problem);
    workspace.solution(problem, &obvious).run("check", &[problem, "sample", "edge"]).exits(0);

    let folder = workspace.path(format!("testcases/{problem}"));
    let stored = workspace.path("stored");
    let mut found_inputs = Vec::new();
    for Mistake { right, wrong, verdict, caught_by } in mistakes {
        assert_eq!(obvious.matches(right).count(), 1, "{right}");
        workspace.solution(problem, obvious.replace(right, wrong));
        let run = workspace.run("check", &[problem, caught_by]).exits(1);
        run.says(&format!("{verdict}  {caught_by}\n"));

        move_cases(&folder, &stored);
        let run = workspace.run("stress", &[problem, "--seed", "1", "--seconds", "300"]).exits(1);
        run.says(&format!("{verdict}  stress_1\n"));
        workspace.run("check", &[problem]).exits(1);

        found_inputs.push(fs::read_to_string(folder.join("stress_1.in")).unwrap());
        for side in ["in", "out"] {
            let kept = stored.join(format!("found_for_{caught_by}.{side}"));
            fs::rename(folder.join(format!("stress_1.{side}")), kept).unwrap();
        }
        move_cases(&stored, &folder);
    }

    workspace.import(&format!("src/bin/{problem}.rs"));
    let run = workspace.run("check", &[problem, "found_for_"]).exits(0);
    run.ends_with(&format!("{} passed, 0 failed", mistakes.len()));
    found_inputs
}

fn move_cases(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for name in file_names(from).iter().filter(|name| !name.ends_with(".rs")) {
        fs::rename(from.join(name), to.join(name)).unwrap();
    }
}

#[test]
fn the_knights_three_traps() {
    let Some(workspace) = Workspace::shipped() else { return };
    let mistakes = [NONE_FOR_THE_1X1_BOARD, AN_INDEX_OFF_THE_2X3_BOARD, A_MISPLACED_MODULO];
    assert_eq!(assert_caught(&workspace, KNIGHT, &mistakes)[0], "1 1\n");
}

#[test]
fn a_robot_that_finishes_as_it_passes_the_goal() {
    let Some(workspace) = Workspace::shipped() else { return };
    assert_caught(&workspace, ROBOT, &[FINISHING_WHILE_PASSING_THE_GOAL]);
}

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn the_usual_modulus() {
    let Some(workspace) = Workspace::shipped() else { return };
    assert_caught(&workspace, KNIGHT, &[THE_USUAL_MODULUS]);
}

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn reading_a_cell_before_checking_the_bounds() {
    let Some(workspace) = Workspace::shipped() else { return };
    assert_caught(&workspace, ROBOT, &[READING_A_CELL_BEFORE_CHECKING_THE_BOUNDS]);
}

#[test]
fn a_knights_misplaced_modulo_is_suspected_with_no_brute_force_and_no_large_case() {
    let Some(workspace) = Workspace::shipped() else { return };
    let obvious = obvious_solution(&workspace, KNIGHT);
    let unreduced =
        obvious.replace("(routes[r][c] + here) % MODULUS", "routes[r][c] + here % MODULUS");
    assert_ne!(unreduced, obvious);
    workspace.solution("p", unreduced).case("p", "one", "4 4", "2 2");
    workspace.run("check", &["src/bin/p.rs"]).exits(0).says("is a modulo missing?");
}
