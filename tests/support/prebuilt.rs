//! Lends the scripts the harness, the inliner and the crates that `cargo test` has built, or nearly.
//! A second build of each, in the scripts' own profiles, would take longer than all of the tests.

use super::{Run, repository, target};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// With this variable set, the crates are built as a user's are.
pub const OWN_CRATES: &str = "BUILDS_ITS_OWN_CRATES";

/// A `PATH` that starts with `cargo.sh`.
pub fn path() -> &'static str {
    static PATH: LazyLock<String> = LazyLock::new(|| {
        let folder = target().join("bin");
        install(&folder);
        format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
    });
    &PATH
}

/// Where `cargo test` has built them.
pub fn target_of_the_tests() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

fn install(folder: &Path) {
    // With this test among the targets, every dependency has the features that it was built with.
    let mut build = Command::new(env!("CARGO"));
    build.args([
        "build",
        "--profile=test",
        "--workspace",
        "--message-format=json-render-diagnostics",
    ]);
    build.args(["--bin=harness", "--bin=bundle", "--test=e2e"]).current_dir(repository());
    let messages = Run::of(&mut build).exits(0).stdout;
    let executable = |name: &str| {
        let mut all = messages.lines().map(|line| jzon::parse(line).unwrap());
        let built = all
            .find(|message| message["target"]["name"] == name && message["executable"].is_string());
        built.unwrap()["executable"].to_string()
    };

    fs::create_dir_all(folder).unwrap();
    let inliner = jzon::object! { "executable": executable("bundle") };
    fs::write(folder.join("inliner.json"), inliner.dump()).unwrap();
    // The launcher finds the harness where Cargo would have put it, and no crates to start on.
    let link = r#"
        built=$1/$(rustc --print host-tuple)
        mkdir -p "$built/tools" "$built/libraries" && ln -sf "$2" "$built/tools/harness" &&
            ln -sf "$3" "$0/cargo""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", link]).arg(folder).arg(target()).arg(executable("harness"));
    Run::of(shell.arg(repository().join("tests/support/cargo.sh"))).exits(0);
    link_python(folder);
}

/// A version manager's shim takes longer to start than the interpreter does.
fn link_python(folder: &Path) {
    let link = folder.join("python3");
    let _ = fs::remove_file(&link);
    let ask = ["-c", "import sys; print(sys.executable, end='')"];
    if let Ok(answer) = Command::new("python3").args(ask).output()
        && answer.status.success()
    {
        std::os::unix::fs::symlink(Run::from(answer).stdout, link).unwrap();
    }
}
