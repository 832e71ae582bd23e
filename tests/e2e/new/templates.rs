//! The templates as they are shipped. They are the user's to edit, so only CI runs these.

use super::input_macro::inline_macro;
use crate::fixtures::{ECHO, EDITIONS, echoing};
use crate::support::files::file_names;
use crate::support::{KNIGHT, ROOMS, Run, Workspace};

/// While a `todo!` says this, a template is not even built.
const MARK: &str = "and delete this line";

#[test]
#[ignore = "fails once the templates are edited"]
fn a_fresh_file_from_either_template_runs() {
    let workspace = Workspace::empty();
    workspace.import("scripts/templates");
    for (name, answer) in [("boj_1", "3"), ("연습-1", "1 2")] {
        workspace.run("new", &[name]).exits(0);
        workspace.case(name, "one", "2\n1 2\n", answer).run("check", &[name]).exits(0);
    }
    for edition in EDITIONS {
        workspace.rustc(
            "fresh",
            &workspace.read("src/bin/boj_1.rs"),
            &["-Dwarnings", "--emit=metadata", "--edition", edition],
        );
    }
}

#[test]
#[ignore = "fails once the templates are edited"]
fn the_std_only_solutions_have_the_templates_own_macro() {
    let Some(workspace) = Workspace::shipped() else { return };
    workspace.import("scripts/templates");
    let template = workspace.read("scripts/templates/std_only.rs");
    for name in [KNIGHT, ROOMS] {
        assert_eq!(
            inline_macro(&workspace.read(&format!("src/bin/{name}.rs"))),
            inline_macro(&template)
        );
    }
}

#[test]
#[ignore = "fails once the templates are edited"]
fn the_templates_compile_and_stop_until_they_are_filled_in() {
    let workspace = echoing("");
    workspace.import("scripts/templates");
    let touched =
        |name: &str| workspace.read(&format!("scripts/templates/{name}.rs")).replace(MARK, "");
    workspace
        .write("testcases/p/gen.rs", touched("gen"))
        .write("testcases/p/brute.rs", touched("brute"));
    workspace.run("stress", &["p"]).exits(2).says("gen.rs failed").says("not yet implemented");
    workspace.write("testcases/p/gen.rs", r#"fn main() { println!("1") }"#);
    workspace.run("stress", &["p"]).exits(2).says("brute.rs failed").says("not yet implemented");
    workspace.write("testcases/p/brute.rs", ECHO).write("testcases/p/valid.rs", touched("valid"));
    workspace.run("stress", &["p", "--seconds", "0.3"]).says("valid.rs rejects nearly everything");
    workspace.case("p", "one", "1", "1").write("testcases/p/checker.rs", touched("checker"));
    workspace.run("check", &["p"]).exits(2).says("checker.rs failed").says("not yet implemented");
}

#[test]
#[ignore = "fails once the templates are edited"]
fn the_interactive_template_flushes_and_its_interactor_passes_nothing() {
    let workspace = Workspace::empty();
    workspace.import("scripts/templates");
    workspace.run("new", &["boj_1", "--interactive"]).exits(0);
    workspace
        .write("testcases/boj_1/one.in", "5\n")
        .run("check", &[])
        .exits(2)
        .says("still the template");
    let (file, template) =
        ("testcases/boj_1/interactor.rs", workspace.read("testcases/boj_1/interactor.rs"));
    workspace
        .write(file, template.replace(MARK, ""))
        .run("check", &[])
        .exits(2)
        .says(r#"answer ["?", "5"]"#);
    let filled = template.replace(
        "todo!(",
        r#"println!("yes"); assert_eq!(hear(), ["!", "yes"]); let _ = format!("#,
    );
    workspace.write(file, filled).run("copy", &["boj_1"]).exits(0).says("the file as it stands");
}

const TREE: &str = "//! # A tree\n\nuse proconio::{input, marker::Usize1};\nfn main() {\n    input! { n: usize, k: i64, a: [i64; n], edges: [(Usize1, Usize1); n - 1] }\n    println!(\"{}\", a[edges.len()] + k);\n}\n";

fn with_tree() -> Workspace {
    let workspace = Workspace::empty();
    workspace.solution("p", TREE).case("p", "sample", "4 -7\n10 20 20 90\n1 2\n1 3\n3 4\n", "83");
    workspace
}

#[test]
#[ignore = "fails once the templates are edited"]
fn helpers_from_the_templates_never_replace_a_file() {
    let workspace = with_tree();
    workspace.import("scripts/templates");
    workspace.run("new", &["--block"]).exits(0);
    let drafted = workspace.read("src/bin/p.rs");
    workspace.solution("p", drafted.replace("?..", "-100..").replace('?', "100"));
    for helper in ["brute", "gen", "valid", "checker"] {
        let flag = format!("--{helper}");
        let file = format!("testcases/p/{helper}.rs");
        workspace.run("new", &[&flag]).exits(0).says(&format!("wrote the template {file}"));
        workspace.run("check", &["p"]).exits(0).says(&format!("{file} is still the template"));
        let edited = workspace.read(&file) + "// mine\n";
        workspace.write(&file, &edited).run("new", &["p", &flag]).exits(2).says(&file);
        assert_eq!(workspace.read(&file), edited);
    }
    assert!(workspace.read("testcases/p/brute.rs").contains(TREE.lines().nth(4).unwrap().trim()));
    assert_eq!(file_names(workspace.path("testcases/p")).len(), 6);
}

#[test]
#[ignore = "fails once the templates are edited"]
fn helpers_from_the_templates_read_the_input_and_reject_a_bad_output() {
    let workspace = Workspace::empty();
    workspace.import("scripts/templates");
    let input = "2\n3 2\n7 8 9\nadd 1\nask\n1 3\n5\nask\nask\nadd 4\n";
    workspace.solution("p", r#"fn main() { println!("1") }"#).case("p", "sample", input, "1");
    workspace.run("new", &["--brute", "--checker"]).exits(0);
    let fill = |file: &str, code: &str| {
        let template = workspace.read(file);
        workspace.write(
            file,
            template.replace(template.lines().find(|line| line.contains("todo!")).unwrap(), code),
        );
    };
    fill("testcases/p/brute.rs", r#"println!("{}", u8::from(proconio::is_stdin_empty()));"#);
    fill("testcases/p/checker.rs", "output.read::<u8>();");
    Run::fed(&mut workspace.script("add", &["p", "asked"]), input).exits(0);
    assert_eq!(workspace.read("testcases/p/asked.out"), "1\n");
    for (output, reason) in [("", "ends too early"), ("x", "`x` is malformed"), ("1 2", "goes on")]
    {
        workspace.solution("p", format!("fn main() {{ println!({output:?}) }}"));
        workspace.run("check", &["p"]).exits(1).says(reason);
    }
}
