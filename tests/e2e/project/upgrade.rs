//! The documented ways to take a later version keep all that is the user's.

use crate::support::{KNIGHT, ROBOT, ROOMS, Run, Workspace, has, repository};

/// A repository, with the user's clone of it in the folder `mine`.
fn upstream() -> Option<Workspace> {
    if !has("git") {
        return None;
    }
    let upstream = Workspace::shipped()?.with_its_own_tools();
    for part in ["README.md", ".vscode"] {
        upstream.import(part);
    }
    upstream
        .write("gitconfig", "[user]\nname = A\nemail = a@example.com\n")
        .write(".gitignore", "/mine\n");
    shell(
        &upstream,
        ".",
        "git init -qb main && git add -A && git commit -qm first && git clone -q . mine",
    )
    .exits(0);
    Some(upstream)
}

fn shell(upstream: &Workspace, folder: &str, script: &str) -> Run {
    let mut command = upstream.command("bash");
    command.current_dir(upstream.path(folder)).env("GIT_CONFIG_GLOBAL", upstream.path("gitconfig"));
    Run::of(command.args(["-c", script]))
}

/// Runs the first commands under a heading of the docs, in the user's clone.
fn follow(upstream: &Workspace, heading: &str) -> Run {
    let read = |page| std::fs::read_to_string(repository().join("docs").join(page)).unwrap();
    let docs = read("changelog.md") + &read("new-problems.md");
    let commands = &docs.split_once(heading).unwrap().1.split("```").nth(1).unwrap()[2..];
    shell(upstream, "mine", &commands.replace("URL", ".."))
}

/// Commits a new first line in each of these files.
fn release(upstream: &Workspace, line: &str, files: &str) {
    let edit =
        format!("for file in {files}; do echo '{line}' | cat - $file > new; cat new > $file; done");
    shell(upstream, ".", &format!("{edit}; rm new; git commit -qam later")).exits(0);
}

#[test]
fn an_upgrade_keeps_the_users_changes_and_leaves_deleted_problems_out() {
    let Some(upstream) = upstream() else { return };
    let mine = [
        ".vscode/settings.json",
        "notes/dp.md",
        "README.md",
        "scripts/templates/std_only.rs",
        "Cargo.toml",
    ];
    for file in mine {
        shell(&upstream, "mine", &format!("mkdir -p notes && echo '# Mine.' >> {file}")).exits(0);
    }
    follow(&upstream, "## Starting with no problems").exits(0);
    release(
        &upstream,
        "# Later.",
        &format!("README.md Cargo.toml scripts/tools/launch.sh src/bin/{KNIGHT}.rs"),
    );
    follow(&upstream, "## Taking a later version").exits(0);

    for file in mine {
        assert!(upstream.read(&format!("mine/{file}")).ends_with("# Mine.\n"), "{file}");
    }
    for file in ["README.md", "Cargo.toml", "scripts/tools/launch.sh"] {
        assert!(upstream.read(&format!("mine/{file}")).starts_with("# Later."), "{file}");
    }
    assert!(
        [KNIGHT, ROBOT, ROOMS]
            .iter()
            .all(|problem| !upstream.path(format!("mine/src/bin/{problem}.rs")).exists())
    );
    assert_eq!(shell(&upstream, "mine", "git status --porcelain").stdout, "");
}

#[test]
fn a_conflict_in_the_lock_file_is_settled_with_the_crates_of_both() {
    let Some(upstream) = upstream() else { return };
    for (folder, name, flag) in [("mine", "zz_mine", ""), (".", "zz_ours", "--dev")] {
        upstream.write(format!("{folder}/{name}/src/lib.rs"), "");
        upstream.write(
            format!("{folder}/{name}/Cargo.toml"),
            format!("[package]\nname = \"{name}\"\nedition = \"2024\""),
        );
        let add = format!("cargo add -q {flag} --path {name} && git add -A && git commit -qm add");
        shell(&upstream, folder, &add).exits(0);
    }
    follow(&upstream, "## Taking a later version").says("conflict in Cargo.lock");
    follow(&upstream, "### A conflict in Cargo.lock").exits(0);
    assert_eq!(shell(&upstream, "mine", "git status --porcelain").stdout, "");
    shell(&upstream, "mine", "cargo tree --locked --depth 1")
        .exits(0)
        .says("zz_mine")
        .says("zz_ours");
}

#[test]
fn a_pull_works_after_an_upgrade_by_git_restore() {
    let Some(upstream) = upstream() else { return };
    let files = "scripts/tools/harness/src/main.rs scripts/tools/launch.sh README.md";
    release(&upstream, "# Second.", files);
    let restore =
        "git fetch -q .. main && git restore --source FETCH_HEAD -SW -- . ':!src' ':!testcases'";
    shell(
        &upstream,
        "mine",
        &format!("{restore} && echo '# Mine.' >> README.md && git commit -qam up"),
    )
    .exits(0);
    release(&upstream, "# Third.", files);

    follow(&upstream, "### If you took a version with git restore").exits(0);
    follow(&upstream, "## Taking a later version");
    assert_eq!(shell(&upstream, "mine", "git status --porcelain").stdout, "");
    assert_eq!(
        upstream.read("mine/scripts/tools/launch.sh"),
        upstream.read("scripts/tools/launch.sh")
    );
    assert_eq!(upstream.read("mine/README.md"), upstream.read("README.md") + "# Mine.\n");
}
