//! The std-only template's `input!`, against the real proconio.

use crate::support::{Run, Workspace};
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

fn with_inline_macro(workspace: &Workspace) -> String {
    workspace
        .read("scripts/templates/std_only.rs")
        .replace("fn main()", "#[allow(dead_code)]\nfn example()")
        + MAIN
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
fn it_reads_what_proconio_reads() {
    let workspace = Workspace::empty();
    let inline = workspace.rustc(
        "inline",
        &with_inline_macro(&workspace),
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
    workspace.run("check", &[]).exits(0).ends_with("60 passed, 0 failed");
}

#[test]
fn it_stops_with_a_message() {
    let workspace = Workspace::empty();
    let inline = workspace.rustc("inline", &with_inline_macro(&workspace), &["--edition=2024"]);
    for (input, message) in [
        ("", "the input ended early"),
        ("1 2 3\n", "the input ended early"),
        ("x", "cannot parse \"x\""),
        ("1 2 3 4 5 0", "0 is no Usize1"),
    ] {
        Run::fed(&mut workspace.command(&inline), input).exits(101).says(message);
    }
}
