//! A generated archive: its import, and the workspace that it makes.

use crate::measure::{heading, millis, race, row, run, time, typical};
use crate::support::Workspace;
use crate::support::archive::{SUITE, SUM, contest};
use std::process::Stdio;
use std::time::Duration;

const LETTERS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
const IN_HAND: &str = "atcoder_abc0_a";
const IDLE_SECONDS: u64 = 20;

pub fn measure() {
    heading("An archive of 3,000 problems", &["Work", "Measured", "Baseline", "Result"]);
    let (_, tenth, _) = import(300);
    let (many, imported, copied) = import(3000);
    for (baseline, title) in [(copied, "`cp -r` of the result"), (tenth, "300 problems")] {
        let ratio = format!("{:.1}× its time", imported / baseline);
        row(&["The import", &millis(imported), &format!("{title}, {}", millis(baseline)), &ratio]);
    }

    let (few, ..) = import(3);
    let source = few.read(&format!("src/bin/{IN_HAND}.rs"));
    let edit_and_check = |workspace: &Workspace| {
        let edited = source.replace("a + b", &format!("(a + b).min({})", fastrand::i64(9..)));
        run(&mut workspace.solution(IN_HAND, edited).script("check", &[IN_HAND]), 0);
    };
    let [among_few, among_many] =
        race(31, [&mut || edit_and_check(&few), &mut || edit_and_check(&many)]);
    let baseline = millis(among_few);
    let ratio = among_many / among_few;
    row(&[
        "Edit to verdict",
        &millis(among_many),
        &format!("among 3 problems, {baseline}"),
        &format!("{ratio:.2}× its time"),
    ]);
    if cfg!(target_os = "linux") {
        let [few, many] = [&few, &many].map(idle_share);
        row(&[
            "The watch, idle",
            &format!("{many:.1}% of a core"),
            &format!("among 3, {few:.1}%"),
            "",
        ]);
    }
}

/// Returns the workspace, and the milliseconds of the import and of a copy of its result.
fn import(problems: usize) -> (Workspace, f64, f64) {
    let workspace = Workspace::empty();
    let all: Vec<_> =
        (0..problems).map(|index| (LETTERS[index % LETTERS.len()], SUM, SUITE)).collect();
    for (number, problems) in all.chunks(LETTERS.len()).enumerate() {
        contest(&workspace, &format!("abc{number}"), problems);
    }
    workspace.run("new", &["--help"]).exits(0);
    let shell = |line: &str| time(|| _ = run(workspace.command("sh").args(["-c", line]), 0));
    let mut imports = Vec::new();
    let mut copies = Vec::new();
    for round in 0..3 {
        // Moved and not deleted, since a file system is slow to reuse what was just freed.
        shell(&format!(
            "mkdir -p {round}/copy testcases; mv src testcases {round}; mkdir -p src/bin"
        ));
        imports.push(shell("scripts/new.sh --import old"));
        copies.push(shell(&format!("cp -r src testcases {round}/copy")));
    }
    (workspace, typical(imports), typical(copies))
}

/// In per cent of a core.
fn idle_share(workspace: &Workspace) -> f64 {
    let mut watch = workspace.script("check", &["--watch"]).stdout(Stdio::null()).spawn().unwrap();
    let ticks_after = |seconds| {
        std::thread::sleep(Duration::from_secs(seconds));
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", watch.id())).unwrap();
        let user_and_system = stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
        user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
    };
    let before = ticks_after(3);
    let ticks = ticks_after(IDLE_SECONDS) - before;
    watch.kill().unwrap();
    watch.wait().unwrap();
    // A tick is a hundredth of a second.
    ticks / IDLE_SECONDS as f64
}
