//! The shipped solutions, beyond their stored cases.

use crate::fixtures::EDITIONS;
use crate::support::{KNIGHT, ROBOT, ROOMS, Run, Workspace, has};
use std::path::{Path, PathBuf};
use std::process::Command;

/// For a judge without crates, it must compile with rustc alone, on every edition and with no warning.
fn built_bare(workspace: &Workspace, name: &str) -> PathBuf {
    let source = workspace.read(&format!("src/bin/{name}.rs"));
    let mut program = PathBuf::new();
    for edition in EDITIONS {
        let emit = if edition == "2021" { "--emit=link" } else { "--emit=metadata" };
        let flags = ["-Dwarnings", "-Cstrip=debuginfo", emit, "--edition", edition];
        program = workspace.rustc(name, &source, &flags);
    }
    let sample = |side| workspace.read(&format!("testcases/{name}/sample_1.{side}"));
    assert_eq!(answer(&program, &sample("in")), sample("out"));
    program
}

fn answer(program: &Path, input: &str) -> String {
    Run::fed(&mut Command::new(program), input).exits(0).stdout
}

fn assert_refused(program: &Path, input: impl AsRef<[u8]>, reason: &str) {
    // A backtrace would take half a second each time.
    Run::fed(Command::new(program).env_remove("RUST_BACKTRACE"), input).exits(101).says(reason);
}

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn the_knight_agrees_with_a_plain_search() {
    let Some(workspace) = Workspace::shipped().map(Workspace::optimised) else { return };
    let brute = workspace.read(&format!("testcases/{KNIGHT}/brute.rs"));
    // As a checker, the brute force judges a whole list of inputs without stored answers.
    let checker = brute.replace("fn main() {", "fn main() {\n let file = |n| std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap();\n let (input, output) = (file(1), file(2));\n macro_rules! println { ($($text:tt)*) => { assert_eq!(output.trim(), format!($($text)*)) } }");
    workspace.write(
        format!("testcases/{KNIGHT}/checker.rs"),
        checker.replace(
            "input! {",
            "input! { from proconio::source::once::OnceSource::from(&*input),",
        ),
    );
    let mut random = fastrand::Rng::with_seed(11084);
    let mut boards: Vec<_> = itertools::iproduct!(1..=30, 1..=30).collect();
    boards.extend((0..100).map(|_| (random.u32(1..=400), random.u32(1..=400))));
    boards.extend((0..20).map(|_| (random.u32(3000..=4000), random.u32(1..=8))));
    boards.extend([(4000, 4000), (2001, 4000), (3999, 2000), (1234, 3210)]);
    for (number, (rows, cols)) in boards.iter().enumerate() {
        workspace
            .write(format!("testcases/{KNIGHT}/board_{number}.in"), format!("{rows} {cols}\n"));
    }
    workspace.run("check", &["knight", "board_"]).exits(0).ends_with("1024 passed, 0 failed");
}

/// The digest is that of a plain search's answers, one to a line with r in the outer loop.
#[test]
#[ignore = "takes ten seconds"]
fn all_160000_knight_answers_have_the_known_digest() {
    if !has("python3") {
        return;
    }
    let Some(workspace) = Workspace::shipped().map(Workspace::optimised) else { return };
    let solution =
        workspace.read(&format!("src/bin/{KNIGHT}.rs")).replace("fn main()", "fn unused_main()");
    let driver = r#"fn main() { for r in 1..=400 { for c in 1..=400 { println!("{}", solve(r, c).map_or("None".into(), |(a, b)| format!("{a} {b}"))); } } }"#;
    let program = workspace.rustc("all", &(solution + driver), &["-O", "--edition=2021"]);
    let sha256 = "import hashlib, sys; print(hashlib.sha256(sys.stdin.buffer.read()).hexdigest())";
    let digest =
        Run::fed(Command::new("python3").args(["-c", sha256]), answer(&program, "")).stdout;
    assert_eq!(
        digest.trim_end(),
        "bad75d9647524c133a7ecce39be95e5ed3ebd1c2c005372135f0ad23f36b7b4e"
    );
}

#[test]
fn the_knight_compiles_bare_and_refuses_bad_input() {
    let Some(workspace) = Workspace::shipped() else { return };
    let program = built_bare(&workspace, KNIGHT);
    for (input, reason) in [
        ("", "ended early"),
        ("4", "ended early"),
        ("0 4", "from 1 to 4000"),
        ("4 4001", "from 1 to 4000"),
        ("-1 4", "from 1"),
        ("4 x", "\"x\""),
        ("4 99999999999", "cannot parse"),
        ("4 4 4", "just two"),
    ] {
        assert_refused(&program, input, reason);
    }
    assert_refused(&program, b"\xff\xfe4\0", "UTF-8");
    for input in ["\u{feff}4\r\n5\r\n", "+4\u{a0}05", "\u{3000}4\t5\u{2003}"] {
        assert_eq!(answer(&program, input), "3 1\n");
    }
}

#[test]
fn the_rooms_compile_bare_and_refuse_bad_input() {
    let Some(workspace) = Workspace::shipped() else { return };
    let program = built_bare(&workspace, ROOMS);
    let room = |first: &str| format!("{first}\n{}----------\n", "..........\n".repeat(9));
    let good = room("A........B");
    assert_eq!(answer(&program, good.trim_end_matches(['-', '\n'])), "1\n");
    for (input, reason) in [
        (String::new(), "ended early"),
        (format!("{good}A........B"), "ended early"),
        (room("A.......B"), "not ten"),
        (room("A...x....B"), "not ten"),
        (room("A........."), "exactly one B"),
        (room("A.A......B"), "exactly one A"),
        (room("A...B....."), "cannot stop"),
        (good.replace('-', "."), "ten dashes"),
    ] {
        assert_refused(&program, input, reason);
    }
}

#[test]
fn the_robot_takes_both_formats_and_every_size_and_refuses_bad_input() {
    let Some(workspace) = Workspace::shipped() else { return };
    workspace.run("run", &[ROBOT, "sample_1", "--debug"]).exits(0);
    let program = workspace.cache().join("debug").join(ROBOT);
    assert_eq!(answer(&program, "\u{feff}[\r\n \"R.\",\r\n \".G\",\r\n]\r\n"), "2\n");
    assert_eq!(answer(&program, "1 2\nRG"), "1\n");
    assert_eq!(answer(&program, "2 1\nG\nR"), "1\n");
    let free = ".".repeat(999);
    assert_eq!(
        answer(
            &program,
            &format!("1000 1000\nR{free}\n{}{free}G\n", format!(".{free}\n").repeat(998))
        ),
        "2\n"
    );

    let too_wide = format!("1 1001\nRG{}", ".".repeat(999));
    for (input, reason) in [
        ("", "failed to get the next token"),
        ("0 0", "one length"),
        ("[]", "one length"),
        ("[\"RG\"", "no `]`"),
        ("3 2\nRG\n..", "failed to get the next token"),
        ("1 2\nRG\n..", "more than 1 rows"),
        ("x 2\nRG", "`x`"),
        ("2 2\nRG\n...", "does not have 2 cells"),
        ("[\"RG\", \".\"]", "one length"),
        ("1 3\nR#G", "'#'"),
        ("1 3\nR한G", "'한'"),
        ("1 2\nR.", "found 1 and 0"),
        ("1 3\nRRG", "found 2 and 1"),
        (&too_wide, "longer than 1000"),
    ] {
        assert_refused(&program, input, reason);
    }
}
