//! The size of copy.sh's text, and the time that the inliner takes.

use crate::measure::{heading, millis, row, typical};
use crate::support::Workspace;
use crate::support::bundles::{self, FEATURES};

pub fn measure() {
    let workspace = Workspace::empty();
    heading("copy.sh", &["The solution uses", "Size", "Inlining"]);
    let singles = FEATURES.chunks(1).map(|feature| (format!("and `{}`", feature[0].0), feature));
    let base = ("`input!`, `#[fastout]` and `join`".into(), &[][..]);
    for (title, features) in
        [base].into_iter().chain(singles).chain([("and all of those".into(), &FEATURES[..])])
    {
        let (source, answer) = bundles::using(features);
        workspace.solution("boj_1", source).case("boj_1", "one", bundles::INPUT, answer);
        let runs: Vec<_> = (0..5).map(|_| workspace.run("copy", &["boj_1"]).exits(0)).collect();
        let times = runs.iter().map(|run| {
            run.stderr
                .split_once("inlined in ")
                .unwrap()
                .1
                .split(" ms")
                .next()
                .unwrap()
                .parse()
                .unwrap()
        });
        row(&[
            &title,
            &format!("{:.1} KB", runs[0].stdout.len() as f64 / 1000.0),
            &millis(typical(times.collect())),
        ]);
    }
}
