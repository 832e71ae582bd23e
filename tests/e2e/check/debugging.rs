//! `--debug`

use crate::fixtures::with_main;
use crate::support::Run;

#[test]
fn debug_turns_on_assertions_and_gives_a_binary() {
    let workspace = with_main("", r#"debug_assert!(false, "checked"); println!("ok");"#);
    for script in ["check", "run"] {
        workspace.run(script, &["p"]).exits(0).omits("checked");
        let run = workspace.run(script, &["p", "--debug"]).exits(1).says("checked");
        let binary = workspace
            .path(run.all().split_once("for a debugger: ").unwrap().1.lines().next().unwrap());
        assert!(
            std::fs::read(&binary).unwrap().windows(11).any(|name| name == b".debug_info")
                || cfg!(target_os = "macos")
        );
        Run::of(&mut workspace.command(binary)).exits(101).says("checked");
    }
}
