//! # Programmers 169199: 리코쳇 로봇
//!
//! On a board of 3 to 100 cells a side, `.` is free, `D` an obstacle, `R` the robot and `G` the
//! goal. A move slides the robot up, down, left or right until an obstacle or the edge stops it.
//! Give the fewest moves to *stop* on `G`, or -1.
//!
//! **Programmers offers no Rust**, so this file cannot be submitted there. The site calls a
//! function; `solution` keeps its shape. `main` reads `h w` and the rows, or the array as
//! the site prints it: `[".D.R", "....", ".G..", "...D"]`.
//!
//! Every move costs one, so a breadth-first search over stopping places finds the answer. From
//! anywhere in a straight run of free cells the robot reaches the same two ends, so only the first
//! visit to a run can help. Each run is swept once, and each cell lies in two.
//!
//! Time and memory: O(h·w).
//!
//! ```input
//! h: 3..=100, w: 3..=100
//! repeat h { chars(".D", w, once "RG") }
//! ```
//!
//! url: https://school.programmers.co.kr/learn/courses/30/lessons/169199

use itertools::Itertools;
use proconio::input;
use proconio::source::{Source, once::OnceSource};
use std::collections::VecDeque;

const MAX_SIDE: usize = 1000;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).expect("the input is not UTF-8");
    let text = text.trim_start_matches('\u{feff}').trim();
    let board = if text.starts_with('[') { read_array(text) } else { read_rows(text) };
    assert_valid(&board);
    println!("{}", solution(board));
}

fn solution(board: Vec<String>) -> i32 {
    // One line of cells, with obstacles for the edges, so that a slide needs no bounds check.
    let width = board[0].len() + 1;
    let wall = "D".repeat(width);
    let cells = format!("{wall}{}{wall}", board.join("D")).into_bytes();

    let mut swept = vec![[false; 2]; cells.len()];
    let mut queue: VecDeque<_> = cells.iter().positions(|&cell| cell == b'R').zip([0]).collect();
    while let Some((start, moves)) = queue.pop_front() {
        if cells[start] == b'G' {
            return moves;
        }
        for (axis, stride) in [(0, 1), (1, width as isize)] {
            if std::mem::replace(&mut swept[start][axis], true) {
                continue;
            }
            for step in [-stride, stride] {
                let mut stop = start;
                while cells[stop.wrapping_add_signed(step)] != b'D' {
                    stop = stop.wrapping_add_signed(step);
                    swept[stop][axis] = true;
                }
                queue.push_back((stop, moves + 1));
            }
        }
    }
    -1
}

fn read_rows(text: &str) -> Vec<String> {
    let mut source = OnceSource::from(text);
    input! { from &mut source, h: usize, w: usize, board: [String; h] }
    assert!(source.is_empty(), "there are more than {h} rows");
    assert!(board.iter().all(|row| row.chars().count() == w), "a row does not have {w} cells");
    board
}

fn read_array(text: &str) -> Vec<String> {
    let rows = text[1..].strip_suffix(']').expect("the array has no `]`");
    let unquote = |row: &str| row.trim().trim_matches(['"', '\'', '“', '”']).to_owned();
    rows.trim().split_terminator(',').map(unquote).collect()
}

fn assert_valid(board: &[String]) {
    let cells = board.concat();
    for cell in cells.chars() {
        assert!(matches!(cell, '.' | 'D' | 'R' | 'G'), "{cell:?} is none of . D R G");
    }
    let w = board.iter().map(String::len).all_equal_value().expect("expected rows of one length");
    assert!(w.max(board.len()) <= MAX_SIDE, "a side is longer than {MAX_SIDE}");
    let (robots, goals) = (cells.matches('R').count(), cells.matches('G').count());
    assert!((robots, goals) == (1, 1), "expected one R and one G, found {robots} and {goals}");
}
