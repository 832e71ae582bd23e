//! What runs is always the source as it is now, built as asked.

use crate::fixtures::with_main;
use crate::support::files::utf16;
use crate::support::{Run, Workspace, has};

#[test]
fn a_crate_that_the_judge_lacks_is_pointed_out() {
    let workspace = Workspace::empty();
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
fn a_solution_may_be_saved_any_way() {
    let source = "//! 제목\n//! compare: tokens\nfn main() {\n    println!(\"한 글\");\n}\n";
    let workspace = Workspace::empty();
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
fn runs_at_once_do_not_disturb_each_other() {
    let workspace =
        with_main("//! judge: codeforces", r#"if cfg!(ONLINE_JUDGE) { println!("ok") }"#);
    for number in 1..50 {
        workspace.case("p", &number.to_string(), "1\r\n", "ok");
    }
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
    let workspace = with_main("", r#"println!("ok");"#);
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
    let workspace = with_main("", r#"println!("{}", both::OK);"#);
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
fn a_compile_error_comes_once_and_without_warnings_and_the_tools_crates_are_out_of_reach() {
    let workspace = with_main("", "let unused = 1; missing();\nfastrand::bool();");
    let run = workspace.case("p", "two", "2", "ok").run("check", &[]).exits(1).says("CE  p");
    let run = run.says("src/bin/p.rs:3:17").says("`fastrand`").omits("warning");
    assert_eq!(run.all().matches("cannot find function").count(), 1);
}

#[test]
fn neither_cargos_release_profile_nor_a_build_target_in_its_configuration_has_any_effect() {
    let body = r#"std::panic::catch_unwind(|| panic!()).unwrap_err();
        println!("{}", maplit::btreeset! { "ok" }.first().unwrap());"#;
    let workspace = with_main("", body).with_its_own_crates("maplit = \"1\"");
    workspace.depend_on("[profile.release]\npanic = \"abort\"\nlto = true");
    workspace.write(".cargo/config.toml", "[build]\ntarget = \"wasm32-unknown-unknown\"\n");
    workspace.run("check", &[]).exits(0);
    workspace.run("copy", &["p"]).exits(0).says("mod maplit");
}

#[test]
fn a_file_or_a_variable_that_the_compiler_has_read_is_read_again() {
    let workspace = with_main("", r#"print!(include_str!("my text.txt"));"#);
    let run = workspace.write("src/bin/my text.txt", "ok").run("check", &[]).exits(0);
    run.says("includes src/bin/my text.txt");
    workspace.run("copy", &["p"]).exits(0).says(r#"print!("ok")"#);
    workspace.write("src/bin/my text.txt", "no").run("check", &[]).exits(1);

    let source = r#"fn main() { println!("{}", if env!("PATH").contains("tools") { "ok" } else { "no" }); }"#;
    workspace.solution("p", source);
    let check = |path: &str| Run::of(workspace.script("check", &[]).env("PATH", path));
    check(&workspace.path_with_tools()).exits(0);
    check(&workspace.path_with_tools().replace("tools", "")).exits(1).says("WA");
}
