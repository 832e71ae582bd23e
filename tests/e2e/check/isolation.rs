//! Nothing around a run sways its verdict, and nothing that it does harms the user's files.

use crate::fixtures::{ECHO, with_main};
use crate::support::archive::{SUITE, SUM, contest};
use crate::support::{Run, skip};

#[test]
fn a_program_cannot_harm_a_stored_file_through_its_streams() {
    let wreck = r#"let _ = std::fs::File::create("/dev/stdin"); println!("ok");"#;
    let workspace = with_main("", wreck);
    workspace.write(
        "testcases/p/checker.rs",
        "fn main() { std::env::args().skip(1).for_each(|file| drop(std::fs::File::create(file))) }",
    );
    workspace.run("check", &[]).exits(0);
    assert_eq!(
        workspace.read("testcases/p/one.in") + &workspace.read("testcases/p/one.out"),
        "1\nok\n"
    );

    workspace.write("testcases/p/brute.rs", format!("fn main() {{ {wreck} }}")).solution("p", ECHO);
    Run::fed(&mut workspace.script("add", &["p", "two"]), "2\n").exits(0);
    assert_eq!(workspace.read("testcases/p/two.in"), "2\n");
}

#[test]
fn each_run_starts_in_an_empty_directory() {
    let body = r#"for folder in [".".into(), std::env::temp_dir()] { assert_eq!(std::fs::read_dir(folder).unwrap().count(), 0); }
        std::fs::write("Cargo.toml", "").unwrap(); std::fs::create_dir("folder").unwrap(); std::fs::write("folder/.file", "").unwrap(); println!("ok");"#;
    let workspace = with_main("", body);
    workspace
        .case("p", "two", "2", "ok")
        .run("check", &["-j1"])
        .exits(0)
        .ends_with("2 passed, 0 failed");
    assert!(workspace.read("Cargo.toml").contains("[package]"));
}

#[test]
fn a_full_disk_is_named_and_is_no_verdict() {
    let body = r#"use std::io::Write; let mut out = std::io::BufWriter::new(std::io::stdout()); for _ in 0..40 { let _ = out.write_all(&[b' '; 1 << 20]); } let _ = out.write_all(b"ok");"#;
    let workspace = with_main("//! compare: tokens", body);
    let in_namespace = |line: &str| {
        let mut command = workspace.command("unshare");
        command.args(["-rm", "bash", "-c", line]).arg(workspace.cache());
        command
    };
    workspace.run("check", &[]).exits(0);
    let mount = r#"mount -t tmpfs -o size=30m tmpfs "$0""#;
    if !in_namespace(mount).output().is_ok_and(|output| output.status.success()) {
        return skip("a mount namespace");
    }
    // With room to build but not to run, and then with less and less.
    for filler in
        ["true", r#"head -c 27M /dev/zero > "$0/filler""#, r#"cat /dev/zero > "$0/filler""#]
    {
        let line =
            format!("{mount} && scripts/check.sh --help; ({filler}) 2>/dev/null; scripts/check.sh");
        Run::of(&mut in_namespace(&line))
            .exits(2)
            .says("disk")
            .says("is full")
            .omits("WA ")
            .omits("CE ");
    }
    contest(&workspace, "abc999", &[("a", SUM, SUITE)]);
    let fill =
        "mount -t tmpfs -o size=64k tmpfs src/bin; cat /dev/zero > src/bin/.filler 2>/dev/null";
    Run::of(&mut in_namespace(&format!("{fill}; scripts/new.sh --import old")))
        .exits(2)
        .says("is full");
}

#[test]
fn the_callers_environment_reaches_neither_the_compiler_nor_the_program() {
    let variables = [
        ("RUST_MIN_STACK", "200000000"),
        ("RUSTC_BOOTSTRAP", "1"),
        ("RUSTUP_TOOLCHAIN", "nightly"),
        ("ANSWER", "ok"),
    ];
    let sees_one = r#"if ["RUST_MIN_STACK", "ANSWER"].iter().any(|name| std::env::var(name).is_ok()) { println!("ok") }"#;
    for (header, body, verdict) in [
        ("", sees_one, "WA  one"),
        ("", r#"println!(env!("ANSWER"));"#, "CE  p"),
        ("#![feature(never_type)]", r#"println!("ok");"#, "CE  p"),
    ] {
        let workspace = with_main(header, body);
        for script in ["check", "copy"] {
            Run::of(workspace.script(script, &["p"]).envs(variables)).exits(1).says(verdict);
        }
    }
}
