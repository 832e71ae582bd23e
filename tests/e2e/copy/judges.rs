//! Each judge's own set-up: its crates, edition, compiler, comparison and files.

use crate::fixtures::with_main;
use crate::support::bundles::{self, FEATURES};
use crate::support::files::file_names;
use crate::support::{KNIGHT, ROOMS, Run, Workspace, skip};
use std::path::PathBuf;

const NEW_FUNCTIONS: &str = "let n = std::hint::black_box(16u64);\nif n.isqrt() == 4\n&& n.is_multiple_of(2) { println!(\"ok\") }";

#[test]
fn a_missing_crate_gets_its_command_and_then_pastes_as_it_stands_unless_it_is_renamed() {
    let workspace = with_main(
        "//! judge: atcoder",
        r#"use superslice::Ext; println!("{}", ["ok"][[1].lower_bound(&1)]);"#,
    );
    workspace.run("check", &[]).exits(1).says("add it with: cargo add superslice@=1.0.0\n0 passed");
    workspace
        .depend_on(r#"superslice = "=1.0.0""#)
        .run("check", &[])
        .exits(0)
        .omits("note")
        .omits("warning");
    let source = workspace.read("src/bin/p.rs");
    assert_eq!(workspace.run("copy", &["p"]).exits(0).stdout, source);
    workspace.solution("p", "use ac_library::dsu::Dsu; use smallvec::SmallVec; fn main() {}");
    workspace.run("check", &[]).says(
        "cargo add ac-library-rs@=0.2.0 smallvec@=1.15.1 --features smallvec/const_generics,",
    );

    let renamed = r#"slices = { package = "superslice", version = "1" }"#;
    workspace.write(
        "Cargo.toml",
        workspace.read("Cargo.toml").replace(r#"superslice = "=1.0.0""#, renamed),
    );
    workspace.solution("p", source.replace("superslice", "slices"));
    workspace.run("copy", &["p"]).exits(0).says("mod slices");
}

/// A rustup that has only the workspace's toolchain, and perhaps 1.73.
fn copy_with_rustup(workspace: &Workspace, old: Option<&PathBuf>) -> Run {
    let output =
        |arguments: &[&str]| Run::of(workspace.command("rustup").args(arguments)).exits(0).stdout;
    let real = PathBuf::from(output(&["show", "home"]).trim());
    let home = workspace.path("rustup");
    let active = output(&["show", "active-toolchain"]).split(' ').next().unwrap().to_owned();
    std::fs::create_dir_all(home.join("toolchains")).unwrap();
    let link = |target: &PathBuf, name: &str| {
        std::os::unix::fs::symlink(target, home.join("toolchains").join(name)).unwrap()
    };
    link(&real.join("toolchains").join(&active), &active);
    if let Some(old) = old {
        link(old, &format!("1.73-{}", active.split_once('-').unwrap().1));
    }
    workspace.run("check", &[]).exits(0);
    let run = Run::of(workspace.script("copy", &["p"]).env("RUSTUP_HOME", &home));
    assert_eq!(file_names(home.join("toolchains")).len(), 1 + usize::from(old.is_some()));
    run
}

#[test]
fn clippy_names_each_function_that_is_too_new_and_the_text_is_still_copied() {
    let run = copy_with_rustup(&with_main("//! judge: boj", NEW_FUNCTIONS), None)
        .exits(0)
        .says("fn main");
    run.says("warning: BOJ had Rust 1.73")
        .says("src/bin/p.rs:4: `isqrt()`: stable since `1.84.0`")
        .says("src/bin/p.rs:5: `is_multiple_of(2)`")
        .says("not compiled with its Rust 1.73, which needs: rustup toolchain install 1.73");
    with_main("//! judge: codeforces", NEW_FUNCTIONS).run("copy", &["p"]).exits(0).omits("warning");
}

#[test]
fn the_judges_own_compiler_is_used_where_rustup_has_it() {
    let Some(old) = std::env::var_os("RUST_1_73").map(PathBuf::from) else {
        return skip("RUST_1_73, the folder of that toolchain");
    };
    let workspace = with_main("//! judge: boj", r#"let _ = const { 1 }; println!("ok");"#);
    copy_with_rustup(&workspace, Some(&old))
        .exits(0)
        .says("src/bin/p.rs:3:")
        .says("checked with rustc 1.73 itself");

    let Some(shipped) = Workspace::shipped() else { return };
    let (inlined, answer) = bundles::using(&FEATURES);
    let mut texts =
        [KNIGHT, ROOMS].map(|name| shipped.read(&format!("src/bin/{name}.rs"))).to_vec();
    texts.push(super::paste(&shipped, &inlined, bundles::INPUT, &answer));
    for text in texts {
        let mut rustc = shipped.command(old.join("bin/rustc"));
        Run::fed(rustc.args(["--edition=2021", "-Dwarnings", "--emit=metadata", "-"]), text)
            .exits(0);
    }
}

#[test]
fn what_passes_here_and_fails_on_the_judge_gets_a_warning() {
    let body = r#"use std::io::Write; use std::os::fd::FromRawFd;
        let line = std::io::read_to_string(unsafe { std::fs::File::from_raw_fd(0) }).unwrap();
        let sum: u8 = line.trim_end_matches(['\r', '\n']).split(' ').map(|token| token.parse::<u8>().unwrap()).sum();
        std::io::stdout().write(format!("{sum}\n").as_bytes()).unwrap();"#;
    let workspace = crate::fixtures::with_main("", body);
    workspace.case("p", "one", "1 2\n", "3");
    let run = workspace.run("copy", &["p"]).exits(0).says("has spaces at the ends of lines");
    run.says("src/bin/p.rs:6: this call may write or read only a part")
        .says("next: read the warning");
}
