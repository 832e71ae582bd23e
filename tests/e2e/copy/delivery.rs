//! `scripts/copy.sh`: the checks before copying, and the delivery.

use crate::fixtures::ECHO;
use crate::support::{KNIGHT, ROBOT, Run, Workspace, has};
use crate::terminal::Terminal;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const WITH_PROCONIO: &str =
    "// 한글 주석\nfn main() { proconio::input! { n: u8 } println!(\"{n}\"); }\n";

#[test]
fn the_knight_is_copied_byte_for_byte_and_the_robot_with_its_crates() {
    let Some(workspace) = Workspace::shipped() else { return };
    let workspace = workspace.searching(80);
    let run = workspace.run("copy", &["knight"]).exits(0).says("pick the language Rust 2021");
    assert_eq!(run.stdout, workspace.read(&format!("src/bin/{KNIGHT}.rs")));
    let run = workspace.run("copy", &[ROBOT, "--judge", "codeforces"]).exits(0);
    run.says("Rust 2024").says(" 0 failed");
}

#[test]
fn a_crate_is_inlined_after_the_solution_unless_the_judge_is_known_to_have_it() {
    let saved = WITH_PROCONIO.trim_end().replace('\n', "\r\n");
    let workspace = Workspace::empty();
    workspace.solution("p", format!("\u{feff}{saved}")).case("p", "one", "1", "1");
    assert_eq!(workspace.run("copy", &["p", "--judge", "atcoder"]).exits(0).stdout, saved);
    let run = workspace.run("copy", &["p"]).exits(0).says("std only is assumed");
    assert!(run.says("mod proconio").stdout.starts_with(&format!("{saved}\n")));
}

#[test]
fn on_a_terminal_it_tries_each_clipboard_tool_and_then_a_file() {
    let workspace = Workspace::empty();
    let source = format!("// 한글\n{ECHO}");
    workspace.solution("boj_1", &source).case("boj_1", "one", "1", "1");
    let tools = ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe"];
    for working in tools.into_iter().chain(["none"]) {
        for tool in tools {
            let body = if tool == working { "cat > clipboard" } else { "exit 1" };
            workspace.tool(tool, body);
        }
        let mut command = workspace.script("copy", &["boj_1"]);
        command.env("PATH", workspace.path_with_tools());
        let run = Terminal::start(command).finish().exits(0).omits("fn main");
        if working == "none" {
            let file =
                run.stdout.lines().find_map(|line| line.split_once("so it is in ")).unwrap().1;
            assert_eq!(workspace.read(file), source);
        } else {
            run.says(&format!("copied to the clipboard with {working}"));
            let expected = if working == "clip.exe" {
                source.encode_utf16().flat_map(u16::to_le_bytes).collect()
            } else {
                source.clone().into_bytes()
            };
            assert_eq!(std::fs::read(workspace.path("clipboard")).unwrap(), expected);
        }
    }
}

#[test]
fn a_real_clipboard_keeps_korean_intact() {
    if !has("Xvfb") || !has("xclip") {
        return;
    }
    let source = format!("// 나이트의 염탐\n{ECHO}");
    let workspace = Workspace::empty();
    workspace.solution("p", &source).case("p", "one", "1", "1");
    let mut server = workspace
        .command("Xvfb")
        .args(["-displayfd", "1", "-nolisten", "tcp"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let display = format!(
        ":{}",
        BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );
    let mut command = workspace.script("copy", &["p"]);
    // An unusable Wayland display keeps the test off the clipboard of whoever runs it.
    command.env("DISPLAY", &display).env("WAYLAND_DISPLAY", "/nonexistent").env("LC_ALL", "C");
    let run = Terminal::start(command).finish();
    let pasted = Run::of(
        workspace.command("xclip").args(["-o", "-selection", "clipboard"]).env("DISPLAY", &display),
    );
    crate::fixtures::signal(server.id() as i32, libc::SIGTERM);
    server.wait().unwrap();
    run.exits(0).says("with xclip");
    assert_eq!(pasted.stdout, source);
}
