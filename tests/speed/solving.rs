//! The shipped solutions and the inline `input!`, as whole processes.

use crate::measure::{heading, millis, race, row, run_on};
use crate::support::{KNIGHT, ROBOT, Run, Workspace, target};
use std::path::PathBuf;

const KNIGHT_BOARDS: [(u32, u32); 5] = [(400, 400), (399, 399), (399, 398), (400, 200), (400, 133)];
const SUM: &str = "fn main() { input! { n: usize, values: [i64; n] } println!(\"{}\", values.iter().sum::<i64>()); }";

pub fn measure() {
    let Some(workspace) = Workspace::shipped() else { return };
    workspace.import("scripts/templates");
    let read = |file: &str| workspace.read(file);
    workspace
        .solution("robot_bfs", read(&format!("testcases/{ROBOT}/brute.rs")))
        .solution("with_proconio", format!("use proconio::input; {SUM}"));
    workspace.solution("with_macro", read("scripts/templates/std_only.rs"));
    for name in ["knight_bfs", "input_only"] {
        workspace.solution(name, read(&format!("tests/speed/programs/{name}.rs")));
    }
    Run::of(workspace.command("cargo").args(["build", "--release"])).exits(0);

    heading("Solutions", &["Input", "Solution", "Plain BFS", "Input only", "Result"]);
    for (scale, rounds) in [(1, 101), (10, 3)] {
        let boards =
            KNIGHT_BOARDS.map(|(rows, cols)| format!("{} {}\n", rows * scale, cols * scale));
        compare(
            &workspace,
            &format!("Knight, five boards of side up to {}", 400 * scale),
            [KNIGHT, "knight_bfs"],
            &boards,
            rounds,
        );
    }
    for (side, rounds) in [(100, 101), (1000, 11)] {
        compare(
            &workspace,
            &format!("Robot, {side}×{side}"),
            [ROBOT, "robot_bfs"],
            &[random_board(side)],
            rounds,
        );
    }

    heading("Reading 10⁶ integers", &["Layout", "Inline `input!`", "proconio", "Result"]);
    for (layout, separator) in [("One line", ' '), ("One a line", '\n')] {
        let mut random = fastrand::Rng::with_seed(1);
        let numbers: String =
            (0..1_000_000).map(|_| format!("{}{separator}", random.u32(..1_000_000_000))).collect();
        let [inline, real] = race_on(
            &workspace,
            ["with_macro", "with_proconio"],
            &[format!("1000000\n{numbers}")],
            100,
        );
        row(&[layout, &millis(inline), &millis(real), &format!("{:.1}× faster", real / inline)]);
    }
}

fn compare(
    workspace: &Workspace,
    title: &str,
    [solution, plain]: [&str; 2],
    inputs: &[String],
    rounds: usize,
) {
    let [ours, plain, floor] = race_on(workspace, [solution, plain, "input_only"], inputs, rounds);
    let result = format!(
        "{:.1}× the speed of BFS, {:.2}× the time of input only",
        plain / ours,
        ours / floor
    );
    row(&[title, &millis(ours), &millis(plain), &millis(floor), &result]);
}

/// The time for all the inputs together. The first two programs must agree on each.
fn race_on<const N: usize>(
    workspace: &Workspace,
    names: [&str; N],
    inputs: &[String],
    rounds: usize,
) -> [f64; N] {
    let programs = names.map(|name| target().join("release").join(name));
    let mut files: Vec<PathBuf> = Vec::new();
    for input in inputs {
        let answer = |program| Run::fed(&mut workspace.command(program), input).exits(0).stdout;
        assert_eq!(answer(&programs[0]), answer(&programs[1]));
        files.push(workspace.path(format!("input_{}", files.len())));
        workspace.write(&files[files.len() - 1], input);
    }
    let mut contenders =
        programs.each_ref().map(|program| || files.iter().for_each(|file| run_on(program, file)));
    race(rounds, contenders.each_mut().map(|contender| contender as &mut dyn FnMut()))
}

/// One cell in eight is an obstacle. The goal is walled in, so the search must visit every stop.
fn random_board(side: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let cell = |(row, col)| match (side - 1 - row, col) {
        _ if (row, col) == (0, 0) => 'R',
        (0, 0) => 'G',
        (1, 0) | (0, 1) => 'D',
        _ if random.u8(..8) == 0 => 'D',
        _ => '.',
    };
    let cells: Vec<char> = itertools::iproduct!(0..side, 0..side).map(cell).collect();
    cells
        .chunks(side)
        .fold(format!("{side} {side}\n"), |text, row| text + &row.iter().collect::<String>() + "\n")
}
