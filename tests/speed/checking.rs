//! check.sh against online-judge-tools and a bash loop.

use crate::measure::{heading, millis, race, row, run, time};
use crate::support::{Workspace, has};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;

const SUM: &str = r#"fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); println!("{}", text.split_whitespace().map(|n| n.parse::<u64>().unwrap()).sum::<u64>()); }"#;
const COUNT_UP: &str = r#"fn main() { use std::io::Write; let mut out = std::io::BufWriter::new(std::io::stdout().lock()); (1_000_000..2_250_000).for_each(|n| writeln!(out, "{n}").unwrap()); }"#;

pub fn measure() {
    heading("check.sh", &["Work", "check.sh", "Baseline", "Result"]);
    let has_oj = has("oj");
    for cases in [20, 500] {
        trivial_cases(cases, has_oj);
    }
    large_output(has_oj);
    many_solutions();
    first_run();
}

fn check(workspace: &Workspace, expected_code: i32) -> f64 {
    run(&mut workspace.script("check", &["p"]), expected_code).peak_mb
}

/// Builds the same program for the other tools, as `bare/p`.
fn with_problem(source: &str, cases: usize) -> Workspace {
    let workspace = Workspace::empty();
    workspace.solution("p", source).rustc(
        "p",
        source,
        &["-O", "-Cstrip=debuginfo", "--edition=2024"],
    );
    for n in 0..cases {
        workspace.case("p", &n.to_string(), format!("{n} 1\n"), format!("{}\n", n + 1));
    }
    workspace
}

/// A fresh entry in oj's cache of versions keeps its update check off the network.
fn oj(workspace: &Workspace) -> Command {
    let entry = jzon::object! { "time": u32::MAX, "version": "0.0.0" };
    let versions =
        jzon::object! { "online-judge-tools": entry.clone(), "online-judge-api-client": entry }
            .to_string();
    for cache in ["home/.cache", "home/Library/Caches"] {
        workspace.write(format!("{cache}/online-judge-tools/pypi.json"), &versions);
    }
    let mut command = workspace.command("oj");
    command
        .args(["test", "-c", "bare/p", "-d", "testcases/p"])
        .env("XDG_CACHE_HOME", workspace.path("home/.cache"));
    if cfg!(target_os = "macos") {
        command.env("HOME", workspace.path("home"));
    }
    command
}

fn trivial_cases(cases: usize, has_oj: bool) {
    let workspace = with_problem(SUM, cases);
    let mut bash = workspace.command("bash");
    bash.args(["-c", r#"for input in testcases/p/*.in; do bare/p < "$input"; done"#]);
    let [ours, looped] =
        race(15, [&mut || _ = check(&workspace, 0), &mut || _ = run(&mut bash, 0)]);
    let work = format!("{cases} trivial cases");
    row(&[
        &work,
        &millis(ours),
        &format!("a bash loop that only runs them, {}", millis(looped)),
        &format!("{:.2}× its time", ours / looped),
    ]);
    if has_oj {
        let mut oj = oj(&workspace);
        let [ours, theirs] =
            race(3, [&mut || _ = check(&workspace, 0), &mut || _ = run(&mut oj, 0)]);
        row(&[
            &work,
            &millis(ours),
            &format!("`oj test`, {}", millis(theirs)),
            &format!("{:.0}× faster", theirs / ours),
        ]);
    }
}

fn large_output(has_oj: bool) {
    let workspace = with_problem(COUNT_UP, 1);
    // Written in pieces: this process's own peak memory would count into its children's.
    let mut answer = BufWriter::new(File::create(workspace.path("testcases/p/0.out")).unwrap());
    for n in (1_000_000..2_249_999).chain([0]) {
        writeln!(answer, "{n}").unwrap();
    }
    drop(answer);
    let mut our_peak = 0.0;
    let mut their_peak = 0.0;
    let mut oj = oj(&workspace);
    let [ours, theirs] = race(
        3,
        [&mut || our_peak = check(&workspace, 1), &mut || {
            their_peak = if has_oj { run(&mut oj, 1).peak_mb } else { 0.0 }
        }],
    );
    let baseline = [
        format!("`oj test`, {}, {their_peak:.0} MB", millis(theirs)),
        format!("{:.0}× faster", theirs / ours),
    ];
    let [baseline, result] = if has_oj { baseline } else { Default::default() };
    row(&[
        "10 MB of output, last line wrong",
        &format!("{}, {our_peak:.0} MB", millis(ours)),
        &baseline,
        &result,
    ]);
}

fn many_solutions() {
    let [few, many] = [3, 1000].map(|solutions| {
        let workspace = with_problem(SUM, 20);
        for n in 1..solutions {
            workspace.solution(&format!("other_{n}"), SUM).case(
                &format!("other_{n}"),
                "1",
                "1",
                "1",
            );
        }
        workspace
    });
    let [among_few, among_many] =
        race(31, [&mut || _ = check(&few, 0), &mut || _ = check(&many, 0)]);
    row(&[
        "One problem among 1,000",
        &millis(among_many),
        &format!("the same among 3, {}", millis(among_few)),
        &format!("{:.2}× its time", among_many / among_few),
    ]);
}

fn first_run() {
    let Some(workspace) = Workspace::shipped() else { return };
    let elapsed =
        time(|| _ = run(workspace.script("check", &[]).env_remove("CARGO_TARGET_DIR"), 0));
    row(&["The first run, downloads aside", &millis(elapsed), "", ""]);
}
