//! The search catches each wrong program of the table, and flags no right one.
//!
//! With `-v` there is no unoptimised build, which halves the builds.

use crate::support::pairs::PAIRS;

#[test]
fn each_mistake_passes_its_sample_and_is_caught() {
    for pair in PAIRS {
        println!("{}", pair.mistake);
        let workspace = pair.wrong();
        let mut run = workspace.run("check", &["p", "-v"]).says("1 case, 1 accepted");
        // How far check.sh gets in its second depends on the machine.
        if run.code == Some(0) {
            run = workspace.run("stress", &["p", "--seed", "1", "--seconds", "120"]);
        }
        run.exits(1);
    }
}

#[test]
fn no_right_program_fails_or_is_suspected() {
    for pair in PAIRS {
        println!("{}", pair.mistake);
        let run = pair.right().run("check", &["p", "-v"]).exits(0);
        let run = run.says("answers were not compared");
        run.omits("state carried").omits("two outputs").omits("modulo");
    }
}
