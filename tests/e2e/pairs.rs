//! The search catches each wrong program of the table, and flags no right one.

use crate::support::pairs::PAIRS;

#[test]
fn each_mistake_passes_its_sample_and_is_caught() {
    for pair in PAIRS {
        println!("{}", pair.mistake);
        let workspace = pair.wrong();
        workspace.run("check", &["p", "sample"]).exits(0);
        workspace.run("stress", &["p", "--seed", "1", "--seconds", "120"]).exits(1);
    }
}

#[test]
fn no_right_program_fails_or_is_suspected() {
    for pair in PAIRS {
        println!("{}", pair.mistake);
        let run = pair.right().run("check", &["p"]).exits(0).says("answers were not compared");
        run.omits("state carried").omits("two outputs").omits("modulo");
    }
}
