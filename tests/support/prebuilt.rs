//! Lends the scripts the harness and the inliner that `cargo test` has nearly built already. A second
//! build of each, in the scripts' own profiles, would take longer than all of the tests.

use super::{Run, repository, target};
use std::fs;
use std::process::Command;
use std::sync::LazyLock;

/// A `PATH` whose `cargo` answers at once when it is asked for either tool.
pub fn path() -> &'static str {
    static PATH: LazyLock<String> = LazyLock::new(|| {
        let folder = target().join("bin");
        install_cargo(&folder.display().to_string());
        format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
    });
    &PATH
}

fn install_cargo(folder: &str) {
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
    let artifact = |name: &str| {
        let mut all = messages.lines().map(|line| jzon::parse(line).unwrap());
        all.find(|message| message["target"]["name"] == name && message["executable"].is_string())
            .unwrap()
    };

    fs::create_dir_all(folder).unwrap();
    let inliner = jzon::object! { "executable": artifact("bundle")["executable"].clone() };
    fs::write(format!("{folder}/inliner.json"), inliner.dump()).unwrap();
    // Written by another process, for the reason in `copy_into`.
    let install = r#"
        tools=$2/$(rustc --print host-tuple)/tools
        mkdir -p "$tools" && ln -sf "$1" "$tools/harness"
        printf %s "$3" > "$0/new$$" && chmod +x "$0/new$$" && mv "$0/new$$" "$0/cargo""#;
    let cargo = r#"#!/bin/sh
case "$*" in
    *"--package harness"*) ;;
    *"--package bundle"*) cat "${0%/*}/inliner.json" ;;
    *) PATH=${PATH#*"${0%/*}":} exec cargo "$@" ;;
esac
"#;
    let harness = artifact("harness")["executable"].to_string();
    Run::of(Command::new("sh").args(["-c", install, folder, &harness]).arg(target()).arg(cargo))
        .exits(0);
}
