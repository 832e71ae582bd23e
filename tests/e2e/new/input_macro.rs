//! The std-only template's `input!`, against the real proconio.

use crate::support::{KNIGHT, Run, Workspace};
use fastrand::Rng;

const MAIN: &str = r#"
fn main() {
    input! { n: usize, mut total: i64, _: u8, (a, b): (i128, f64), }
    total += 1;
    input! { edges: [(Usize1, Usize1, u64); n], grid: [[i32; n + 1]; 2] }
    for _ in 0..2 {
        input! { letter: char, word: String, rows: [Chars; 2], mut bytes: Bytes, jagged: [[u8]; 2] }
        bytes.push(0);
        println!("{:?}", (letter, word, rows, bytes, jagged));
    }
    let nested = std::thread::spawn(|| { input! { nested: (u8, [(Chars, [Usize1; 2]); 1]) } nested });
    println!("{:?}", (total, a, b, edges, grid, nested.join().unwrap()));
}
"#;

/// The knight has the template's own, and unlike the template it is not there to be edited.
pub fn inline_macro(source: &str) -> &str {
    &source[source.find("/// proconio's syntax").unwrap()..]
}

fn with_inline_macro(workspace: &Workspace, main: &str) -> String {
    main.to_owned() + inline_macro(&workspace.read(&format!("src/bin/{KNIGHT}.rs")))
}

fn random_input(random: &mut Rng) -> String {
    // Some inputs span many reads, so tokens and multi-byte letters get cut in two.
    let n = random.usize(0..3) * random.usize(0..1500);
    let mut tokens = vec![
        n.to_string(),
        random.i32(..).to_string(),
        "7".into(),
        random.i128(..).to_string(),
        (random.f64() * 1e9).to_string(),
    ];
    tokens.extend((0..3 * n).map(|_| random.u64(1..).to_string()));
    tokens.extend((0..2 * (n + 1)).map(|_| random.i32(..).to_string()));
    for _ in 0..2 {
        tokens.push("한".into());
        tokens.extend((0..4).map(|_| "a한#".repeat(random.usize(1..2 + 3 * n))));
        tokens.extend(["2", "0", "255", "0"].map(String::from));
    }
    tokens.extend(["1", "xy", "1", "9"].map(String::from));
    let separated = tokens
        .iter()
        .map(|token| [" ", "\n", "  ", "\t", "\n\n "][random.usize(..5)].to_owned() + token);
    separated.collect()
}

#[test]
fn it_reads_what_proconio_reads_and_otherwise_stops_with_a_message() {
    let Some(workspace) = Workspace::shipped() else { return };
    let inline = workspace.rustc(
        "inline",
        &with_inline_macro(&workspace, MAIN),
        &["-Dwarnings", "--edition=2018"],
    );
    workspace.solution("real", format!("use proconio::{{input, marker::*}};{MAIN}"));
    let mut random = Rng::with_seed(4);
    for number in 0..60 {
        let input = random_input(&mut random);
        let saved = if number % 2 == 0 { input.replace('\n', "\r\n") } else { input.clone() };
        workspace.case(
            "real",
            &number.to_string(),
            input,
            Run::fed(&mut workspace.command(&inline), saved).exits(0).stdout,
        );
    }
    workspace.run("check", &["real"]).exits(0).ends_with("60 passed, 0 failed");

    for (input, message) in [
        ("", "the input ended early"),
        ("1 2 3\n", "the input ended early"),
        ("x", "cannot parse \"x\""),
        ("1 2 3 4 5 0", "0 is no Usize1"),
    ] {
        Run::fed(&mut workspace.command(&inline), input).exits(101).says(message);
    }
}

#[test]
fn it_reads_whole_lines_and_to_the_end() {
    let Some(workspace) = Workspace::shipped() else { return };
    let main = r#"fn main() {
        input! { n: usize, lines: [Line; n], word: String, rest: Line }
        println!("{:?}", (lines, word, rest));
        while !is_stdin_empty() {
            input! { a: u8, b: u8 }
            println!("{}", a + b);
        }
    }
    "#;
    let program =
        workspace.rustc("lines", &with_inline_macro(&workspace, main), &["--edition=2021"]);
    let long = "word ".repeat(5000);
    for (input, output) in [
        (
            "2\nI am happy today\nWe want to win\na b c".to_owned(),
            r#"(["I am happy today", "We want to win"], "a", "b c")"#.to_owned() + "\n",
        ),
        (
            "\u{feff}3 \r\n  x \r\n\r\n한 글\r\nw\r\nnext\r\n1 2\r\n3 4\r\n\r\n".into(),
            "([\"  x \", \"\", \"한 글\"], \"w\", \"next\")\n3\n7\n".into(),
        ),
        (
            format!("2\n{long}\n\nw r\n{}", "1 2\n".repeat(9000)),
            format!("([{long:?}, \"\"], \"w\", \"r\")\n{}", "3\n".repeat(9000)),
        ),
    ] {
        assert_eq!(Run::fed(&mut workspace.command(&program), input).exits(0).stdout, output);
    }
}
