//! # Programmers 169199: 리코쳇 로봇
//!
//! On a board of 3 to 100 cells a side, `.` is free, `D` an obstacle, `R` the robot and `G` the
//! goal. A move slides the robot up, down, left or right until an obstacle or the edge stops it.
//! Give the fewest moves to *stop* on `G`, or -1.
//!
//! **Programmers offers no Rust**, so this file cannot be submitted there. The site calls a
//! function; `solution` keeps its shape. `main` reads `rows cols` and the rows, or the array as
//! the site prints it: `[".D.R", "....", ".G..", "...D"]`.
//!
//! Every move costs one, so a breadth-first search over stopping places finds the answer. From
//! anywhere in a straight run of free cells the robot reaches the same two ends, so only the first
//! visit to a run can help. Each run is swept once, and each cell lies in two.
//!
//! Time and memory: O(rows·cols).
//!
//! url: https://school.programmers.co.kr/learn/courses/30/lessons/169199

use itertools::Itertools;
use proconio::{input, source::once::OnceSource};
use std::collections::VecDeque;

const MAX_SIDE: usize = 1000;

fn main() {
    match read_board().and_then(validate) {
        Ok(board) => println!("{}", solution(board)),
        Err(reason) => {
            eprintln!("bad input: {reason}");
            std::process::exit(1);
        }
    }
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

fn read_board() -> Result<Vec<String>, String> {
    let text = std::io::read_to_string(std::io::stdin()).map_err(|e| e.to_string())?;
    let text = text.trim_start_matches('\u{feff}').trim();
    if let Some(array) = text.strip_prefix('[') {
        let rows = array.strip_suffix(']').ok_or("the array has no `]`")?;
        let unquote = |row: &str| row.trim().trim_matches(|c| "\"'“”".contains(c)).to_owned();
        return Ok(rows.trim().split_terminator(',').map(unquote).collect());
    }
    // proconio panics on a missing or malformed token, so count them first and parse them here.
    let found = text.split_whitespace().count().checked_sub(2);
    let found = found.ok_or("expected `rows cols`, or an array of rows")?;
    input! { from OnceSource::from(text), rows: String, cols: String, board: [String; found] }
    let width = board.first().map_or(0, |row| row.chars().count());
    if (rows.parse(), cols.parse()) != (Ok(found), Ok(width)) {
        return Err(format!("{rows:?} by {cols:?} announced, {found} by {width} given"));
    }
    Ok(board)
}

fn validate(board: Vec<String>) -> Result<Vec<String>, String> {
    let cells = board.concat();
    if let Some(other) = cells.chars().find(|c| !matches!(c, '.' | 'D' | 'R' | 'G')) {
        return Err(format!("{other:?} is none of . D R G"));
    }
    let Ok(cols) = board.iter().map(String::len).all_equal_value() else {
        return Err("expected rows of one length".into());
    };
    if cols.max(board.len()) > MAX_SIDE {
        return Err(format!("a side is longer than {MAX_SIDE}"));
    }
    match (cells.matches('R').count(), cells.matches('G').count()) {
        (1, 1) => Ok(board),
        (r, g) => Err(format!("expected one R and one G, found {r} and {g}")),
    }
}
