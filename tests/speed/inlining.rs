//! The size of copy.sh's text, and the time that it takes.

use crate::measure::{heading, millis, race, row, run};
use crate::support::Workspace;
use crate::support::bundles::{self, CRATE_USES, FEATURES, MORE_CRATES};

pub fn measure() {
    sizes();
    after_an_edit();
}

fn sizes() {
    let workspace = Workspace::empty();
    let size = |title: &str, source: &str, input: &str, answer: &str| {
        workspace.solution("boj_1", source).case("boj_1", "one", input, answer);
        let text = workspace.run("copy", &["boj_1"]).exits(0).stdout;
        row(&[title, &format!("{:.1} KB", text.len() as f64 / 1000.0)]);
    };
    heading("copy.sh", &["The solution uses", "Size"]);
    let singles = FEATURES.chunks(1).map(|feature| (format!("and `{}`", feature[0].0), feature));
    let base = ("`input!`, `#[fastout]` and `join`".into(), &[][..]);
    for (title, features) in
        [base].into_iter().chain(singles).chain([("and all of those".into(), &FEATURES[..])])
    {
        let (source, answer) = bundles::using(features);
        size(&title, &source, bundles::INPUT, &answer);
    }
    workspace.depend_on(MORE_CRATES);
    for (title, body, answer) in CRATE_USES {
        let source = format!("use proconio::input;\nfn main() {{\n{body}\n}}\n");
        size(&format!("`input!` with {title}"), &source, "3\n12 18 30\n", answer);
    }
}

fn after_an_edit() {
    let workspace = Workspace::empty();
    let (source, answer) = bundles::using(&[]);
    workspace.case("boj_1", "one", bundles::INPUT, answer);
    let edit = || {
        let edited = format!("assert!(n != {});\n    println!", fastrand::usize(9..));
        workspace.solution("boj_1", source.replacen("println!", &edited, 1))
    };
    let mut copy = || _ = run(&mut edit().script("copy", &["boj_1"]), 0);
    let mut build = || _ = run(edit().command("cargo").args(["build", "--release"]), 0);
    let [ours, cargo] = race(11, [&mut copy, &mut build]);
    heading("copy.sh after an edit", &["copy.sh", "`cargo build --release`", "Result"]);
    row(&[&millis(ours), &millis(cargo), &format!("{:.1}× its time", ours / cargo)]);
}
