//! Case files whose names or encodings meet a real shell.

use crate::fixtures::{ECHO, echoing};
use crate::support::files::utf16;
use crate::support::{Run, Workspace, has, repository};
use std::fs;

#[test]
fn awkward_names_stay_text_in_the_rerun_command() {
    let workspace = Workspace::empty();
    let problem = "내 $(touch problem) it's";
    workspace.solution(problem, ECHO).case(problem, "passing", "1", "1");
    for name in [
        "a b",
        "한글",
        "it's \"so\"",
        "$(touch hacked) `touch hacked`",
        "-v",
        "tab\tescape\x1b[31m\n",
    ] {
        workspace.case(problem, name, "1", "2");
    }
    let run = workspace.run("check", &[]).exits(1).omits("\x1b").ends_with("1 passed, 6 failed");
    let rerun = run.stdout.lines().find_map(|line| line.strip_prefix("rerun: ")).unwrap();
    Run::of(workspace.command("bash").args(["-c", rerun])).exits(1).ends_with("0 passed, 6 failed");
    assert!(!workspace.path("hacked").exists() && !workspace.path("problem").exists());
}

/// Version 5a7afe9 read all of these as `4 5`.
#[test]
fn utf32_and_unmarked_utf16_get_an_error_until_the_changelogs_command_converts_them() {
    let marked = "\u{feff}4 5\r\n";
    let utf32 = |bytes: fn(u32) -> [u8; 4]| marked.chars().map(u32::from).flat_map(bytes).collect();
    let ways: [(&str, Vec<u8>); 4] = [
        ("UTF-32LE", utf32(u32::to_le_bytes)),
        ("UTF-32BE", utf32(u32::to_be_bytes)),
        ("UTF-16LE", utf16("4 5\r\n", u16::to_le_bytes).split_off(2)),
        ("UTF-16BE", utf16("4 5\r\n", u16::to_be_bytes).split_off(2)),
    ];
    let changelog = fs::read_to_string(repository().join("docs/changelog.md")).unwrap();
    let command = changelog.lines().find(|line| line.starts_with("iconv ")).unwrap();
    let workspace = echoing("");
    for (encoding, saved) in ways {
        let run = workspace.case("p", "one", "4 5\n", saved).run("check", &["p"]).exits(2);
        run.says("cannot read testcases/p/one.out").ends_with("0 passed, 1 failed");
        if has("iconv") {
            let command =
                command.replace("UTF-32LE", encoding).replace("FILE", "testcases/p/one.out");
            Run::of(workspace.command("bash").args(["-c", &command])).exits(0);
            workspace.run("check", &["p"]).exits(0);
        }
    }
}
