//! The solutions are an ordinary Cargo package too.

use crate::fixtures::reading;
use crate::support::files::file_names;
use crate::support::prebuilt::target_of_the_tests;
use crate::support::{Run, Workspace, has, target};
use std::path::Path;

fn cargo(workspace: &Workspace, arguments: &[&str]) {
    Run::of(workspace.command("cargo").args(arguments)).exits(0);
}

fn assert_installs(workspace: &Workspace, source: &[&str]) {
    let root = tempfile::TempDir::new().unwrap();
    // With these, Cargo finds the crates as `cargo test` has built them.
    let as_built = ["--profile", "test", "--target-dir", target_of_the_tests().to_str().unwrap()];
    let install = ["install", "--locked", "--root", root.path().to_str().unwrap()];
    cargo(workspace, &[&install, &as_built, source].concat());
    assert_eq!(file_names(root.path().join("bin")), ["sum"]);
    assert_eq!(Run::fed(&mut workspace.command(root.path().join("bin/sum")), "4 5").stdout, "9\n");
}

#[test]
fn path_package_and_git_each_give_working_binaries() {
    let workspace = Workspace::empty().with_its_own_tools();
    workspace.solution("sum", reading(r#"input! { a: u8, b: u8 } println!("{}", a + b);"#));
    workspace.import("README.md");
    assert_installs(&workspace, &["--path", "."]);

    cargo(&workspace, &["package", "--no-verify"]);
    let archive = target().join("package/solutions-0.1.0.crate");
    let unpacked = tempfile::TempDir::new().unwrap();
    Run::of(
        workspace
            .command("tar")
            .arg("xzf")
            .arg(archive)
            .arg("--strip-components=1")
            .current_dir(&unpacked),
    )
    .exits(0);
    assert_installs(&workspace, &["--path", unpacked.path().to_str().unwrap()]);

    if has("git") {
        let commit = "git init -q && git add . && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm test";
        Run::of(workspace.command("bash").args(["-c", commit])).exits(0);
        assert_installs(&workspace, &["--git", &file_url(&workspace.root), "solutions"]);
    }
}

fn file_url(path: &Path) -> String {
    let encode = |&byte: &u8| {
        if byte.is_ascii_graphic() { char::from(byte).into() } else { format!("%{byte:02X}") }
    };
    format!("file://{}", path.as_os_str().as_encoded_bytes().iter().map(encode).collect::<String>())
}
