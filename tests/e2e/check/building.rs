//! What runs is always the source as it is now, built as asked.

use crate::fixtures::{ECHO, with_main};
use crate::support::files::utf16;
use crate::support::{Run, Workspace, has};
use std::fs;

#[test]
fn a_solution_that_no_longer_compiles_never_runs_its_old_binary() {
    let workspace = with_main("", r#"println!("ok");"#).optimised();
    workspace.case("p", "two", "2", "ok").solution("q", ECHO).case("q", "one", "1", "1");
    workspace.run("check", &[]).exits(0);
    workspace.solution("p", "fn main() { let unused = 1; missing(); }");
    let run = workspace
        .run("check", &[])
        .exits(1)
        .says("CE  p")
        .says("src/bin/p.rs:1:29")
        .omits("warning")
        .ends_with("1 passed, 2 failed");
    assert_eq!(run.all().matches("cannot find function").count(), 1);
}

#[test]
fn an_older_file_moved_into_place_is_rebuilt() {
    let workspace = with_main("", r#"println!("ok");"#).optimised();
    workspace.write("old.rs", workspace.read("src/bin/p.rs").replace("ok", "no"));
    workspace.run("check", &[]).exits(0);
    fs::rename(workspace.path("old.rs"), workspace.path("src/bin/p.rs")).unwrap();
    workspace.run("check", &[]).exits(1).says("WA  one");
}

#[test]
fn an_included_file_is_watched_and_pointed_out() {
    let workspace = with_main("", r#"print!(include_str!("my text.txt"));"#).optimised();
    workspace
        .write("src/bin/my text.txt", "ok")
        .run("check", &[])
        .exits(0)
        .says("includes src/bin/my text.txt");
    workspace.write("src/bin/my text.txt", "no").run("check", &[]).exits(1);
}

#[test]
fn as_judge_uses_the_judges_flags_and_edition() {
    let workspace = Workspace::empty().optimised();
    let source = r#"fn main() { println!("{} {}", cfg!(ONLINE_JUDGE), cfg!(atcoder)); }"#;
    // The judge line wins over the URL, and the URL over the name.
    for (name, header, flags) in [
        ("codeforces_1a", "", "true false"),
        ("boj_1", "//! url: https://atcoder.jp/contests/abc1/tasks/abc1_a", "false true"),
        ("atcoder_x", "//! url: https://atcoder.jp/\n//! judge: Codeforces", "true false"),
        ("elsewhere", "", "false false"),
    ] {
        workspace.solution(name, format!("{header}\n{source}")).case(name, "one", "", flags);
    }
    workspace.run("check", &["--as-judge"]).exits(0).ends_with("4 passed, 0 failed");
    workspace.run("check", &[]).exits(1).ends_with("1 passed, 3 failed");

    workspace.solution(
        "boj_1",
        r#"fn main() { if let Some(x) = Some(1) && x > 0 { println!("false true") } }"#,
    );
    workspace.run("check", &["boj_1", "--as-judge"]).exits(1).says("CE  boj_1");
}

#[test]
fn a_crate_that_the_judge_lacks_is_pointed_out() {
    let workspace = Workspace::empty().optimised();
    let uses = "fn main() { proconio::input! { n: u8 } println!(\"{n}\"); }";
    let only_names =
        "// use proconio::input;\nfn main() { let _ = \"itertools::zip\"; println!(\"1\"); }";
    for (name, source) in [("boj_1", uses), ("atcoder_1", uses), ("boj_2", only_names)] {
        workspace.solution(name, source).case(name, "one", "1", "1");
    }
    let run = workspace.run("check", &["boj_1"]).exits(0);
    run.says("note: BOJ has no proconio; for the text to paste: scripts/copy.sh boj_1\n");
    let run = workspace.run("check", &[]).exits(0).says("paste from copy.sh\nboj_2 ");
    assert_eq!(run.stdout.matches("paste from").count(), 1);
}

#[test]
fn solutions_cannot_reach_the_tools_crates() {
    with_main("", "fastrand::bool();").optimised().run("check", &[]).exits(1).says("CE  p");
}

#[test]
fn a_solution_may_be_saved_any_way() {
    let source = "//! 제목\n//! compare: tokens\nfn main() {\n    println!(\"한 글\");\n}\n";
    let workspace = Workspace::empty().optimised();
    let crlf = source.replace('\n', "\r\n");
    for (name, saved) in [
        ("bom", format!("\u{feff}{crlf}").into_bytes()),
        ("utf16", utf16(&crlf, u16::to_le_bytes)),
        ("내 풀이.v2", source.replace('\n', "\r").into_bytes()),
    ] {
        workspace.solution(name, saved).case(name, "one", "", "한\n글\n");
    }
    let with_a_module = "\u{feff}mod part;\r\nfn main() {}\r\n";
    workspace.write("src/bin/whole/main.rs", with_a_module).write("src/bin/whole/part.rs", "");
    workspace
        .case("whole", "one", "", "")
        .run("check", &[])
        .exits(0)
        .ends_with("4 passed, 0 failed");
}

#[test]
fn a_malformed_header_or_reserved_name_stops_only_its_own_problem() {
    let workspace = with_main("", r#"println!("ok");"#).optimised();
    workspace.run("check", &[]).exits(0);
    workspace
        .solution("bad", format!("//! Title\n//! time-limit: fast\n{ECHO}"))
        .case("bad", "one", "", "");
    workspace.solution("build", ECHO);
    workspace
        .run("check", &[])
        .exits(2)
        .says("src/bin/bad.rs:2: `time-limit: fast`")
        .says("rename src/bin/build.rs")
        .ends_with("1 passed, 2 failed");
}

#[test]
fn runs_at_once_do_not_disturb_each_other() {
    let workspace =
        with_main("", r#"if std::hint::black_box(255u8) + 1 == 0 { println!("ok") }"#).optimised();
    (1..50).for_each(|number| _ = workspace.case("p", &number.to_string(), "1\r\n", "ok"));
    let calls: [(&[&str], _); 2] =
        [(&["--as-judge"], "50 passed, 0 failed"), (&[], "0 passed, 50 failed")];
    std::thread::scope(|scope| {
        for (arguments, tally) in calls.repeat(3) {
            let mut command = workspace.script("check", arguments);
            scope.spawn(move || Run::of(&mut command).omits("error:").ends_with(tally));
        }
    });
}

#[test]
fn a_file_saved_during_the_build_is_built_again() {
    if !has("g++") {
        return;
    }
    let workspace = with_main("", r#"println!("ok");"#).optimised();
    workspace.solution("p", "mod word;\nfn main() { println!(\"{}\", word::WORD); }");
    workspace.write("testcases/p/checker.cpp", "#include \"rule.h\"\nint main() { return BAD; }");
    // Each tool saves a file that its compiler has just read.
    let real =
        |tool: &str| Run::of(workspace.command("sh").args(["-c", "command -v $0", tool])).stdout;
    for (tool, file, text) in [
        ("cc", "src/bin/word/mod.rs", "pub const WORD: u8 = 2;"),
        ("g++", "testcases/p/rule.h", "#define BAD 1"),
    ] {
        workspace.tool(
            tool,
            &format!(
                "{} \"$@\" || exit\n[ ! -e saving ] || echo '{text}' > {file}",
                real(tool).trim()
            ),
        );
    }
    workspace
        .write("testcases/p/rule.h", "#define BAD 0")
        .write("src/bin/word/mod.rs", "pub const WORD: u8 = 1;");
    workspace.run("check", &["p", "nothing"]).exits(2);
    workspace.write("saving", "");
    Run::of(workspace.script("check", &["p"]).env("PATH", workspace.path_with_tools())).exits(0);
    workspace.run("check", &["p"]).exits(1).says("got       2");
}

#[test]
fn cargos_release_profile_has_no_effect() {
    let workspace = with_main(
        "",
        r#"proconio::input! { _n: u8 } std::panic::catch_unwind(|| panic!()).unwrap_err(); println!("ok");"#,
    ).optimised();
    workspace
        .depend_on("[profile.release]\npanic = \"abort\"\nlto = true")
        .run("check", &[])
        .exits(0);
}

#[test]
fn a_solution_may_be_a_folder_with_a_main() {
    let workspace = Workspace::empty().optimised();
    workspace.write("src/bin/x/main.rs", ECHO).case("x", "one", "1", "2");
    workspace.run("check", &[]).exits(1).says("WA  one").ends_with("0 passed, 1 failed");
    workspace.run("check", &["src/bin/x/main.rs"]).exits(1);
    workspace.run("new", &["x"]).exits(2).says("already exists");
    workspace.solution("x", ECHO).run("check", &[]).exits(2).says("keep one");
}

#[test]
fn floating_point_code_gets_the_optimised_builds_verdict() {
    let body = r#"proconio::input! { x: f64, y: f64 } println!("{:.1}", -(x * y).min(0.0));"#;
    let workspace = with_main("", body).optimised();
    // Rust leaves the sign of this zero to the optimiser, so bare rustc says what a judge would print.
    let source = r#"fn main() { let [x, y] = std::hint::black_box([0.0f64, -5.0]); println!("{:.1}", -(x * y).min(0.0)); }"#;
    let on_the_judge =
        Run::of(&mut workspace.command(workspace.rustc("judged", source, &["-O"]))).stdout;
    workspace.case("p", "one", "0 -5", on_the_judge).case("p", "wrong", "0 -5", "1.0");
    workspace.run("check", &["p"]).omits("unoptimised").ends_with("1 passed, 1 failed");
}

#[test]
fn a_crate_that_also_has_programs_builds() {
    if !has("git") {
        return;
    }
    let workspace = with_main("", r#"println!("{}", both::OK);"#).optimised();
    let elsewhere = tempfile::TempDir::new().unwrap();
    let folder = elsewhere.path();
    workspace
        .write(folder.join("Cargo.toml"), "[package]\nname = \"both\"\nversion = \"0.1.0\"\n")
        .write(folder.join("src/lib.rs"), "pub const OK: &str = \"ok\";")
        .write(folder.join("src/bin/both.rs"), "fn main() {}");
    let commit = "git init -q && git add . && git -c user.name=t -c user.email=t commit -qm t";
    Run::of(workspace.command("sh").args(["-c", commit]).current_dir(folder)).exits(0);
    workspace.depend_on(&format!("both = {{ git = \"file://{}\" }}", folder.display()));
    workspace.run("check", &[]).exits(0);
}

#[test]
fn a_build_target_in_cargos_configuration_changes_nothing() {
    let workspace = with_main("", r#"proconio::input! { _n: u8 } println!("ok");"#).optimised();
    workspace.write(".cargo/config.toml", "[build]\ntarget = \"wasm32-unknown-unknown\"\n");
    workspace.run("check", &[]).exits(0);
    workspace.run("copy", &["p"]).exits(0).says("mod proconio");
}

#[test]
fn a_build_that_reads_a_variable_is_not_reused() {
    let body = r#"println!("{}", if env!("PATH").contains("tools") { "ok" } else { "no" });"#;
    let workspace = with_main("", body).optimised();
    let check = |path: &str| Run::of(workspace.script("check", &[]).env("PATH", path));
    check(&workspace.path_with_tools()).exits(0);
    check(&std::env::var("PATH").unwrap().replace("tools", "")).exits(1).says("WA");
}
