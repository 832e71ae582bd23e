//! The documented way to take a later version keeps all that is the user's.

use crate::support::{KNIGHT, ROBOT, ROOMS, Run, Workspace, has, repository};

#[test]
fn an_upgrade_keeps_the_users_changes_and_leaves_deleted_problems_out() {
    let Some(upstream) = Workspace::shipped().filter(|_| has("git")) else { return };
    let upstream = upstream.with_its_own_tools();
    let shell = |folder: &str, script: &str| {
        let mut command = upstream.command("bash");
        command
            .current_dir(upstream.path(folder))
            .env("GIT_CONFIG_GLOBAL", upstream.path("gitconfig"));
        Run::of(command.args(["-c", script]))
    };
    let docs = std::fs::read_to_string(repository().join("docs/new-problems.md")).unwrap();
    let commands = |heading: &str| {
        docs.split_once(heading).unwrap().1.split("```").nth(1).unwrap()[2..].to_owned()
    };
    ["README.md", ".vscode"].into_iter().for_each(|part| upstream.import(part));
    upstream
        .write("gitconfig", "[user]\nname = A\nemail = a@example.com\n")
        .write(".gitignore", "/mine\n");
    shell(".", "git init -qb main && git add -A && git commit -qm first && git clone -q . mine")
        .exits(0);

    let mine = [
        ".vscode/settings.json",
        "notes/dp.md",
        "README.md",
        "scripts/templates/std_only.rs",
        "Cargo.toml",
    ];
    for file in mine {
        shell("mine", &format!("mkdir -p notes && echo '# Mine.' >> {file}")).exits(0);
    }
    shell("mine", &commands("## Starting with no problems")).exits(0);
    let later = format!(
        "sed -i.old '1i\\\n# Later.\n' README.md Cargo.toml scripts/launch.sh src/bin/{KNIGHT}.rs"
    );
    shell(".", &format!("{later} && git commit -qam later")).exits(0);

    shell("mine", &commands("## Taking a later version").replace("URL", "..")).exits(0);
    for file in mine {
        assert!(upstream.read(&format!("mine/{file}")).ends_with("# Mine.\n"), "{file}");
    }
    for file in ["README.md", "Cargo.toml", "scripts/launch.sh"] {
        assert!(upstream.read(&format!("mine/{file}")).starts_with("# Later."), "{file}");
    }
    assert!(
        [KNIGHT, ROBOT, ROOMS]
            .iter()
            .all(|it| !upstream.path(format!("mine/src/bin/{it}.rs")).exists())
    );
    assert_eq!(shell("mine", "git status --porcelain").stdout, "");
}
