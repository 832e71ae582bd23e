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
//! Every move costs one, so a breadth-first search over stopping places finds the answer. A slide
//! stops where the same slide from the next cell does, so two sweeps tabulate all stops in advance.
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
    let (cells, cols) = (board.concat().into_bytes(), board[0].len());
    // stops[cell] is where a slide to the left, up, right and down ends.
    let mut stops = (0..cells.len()).map(|cell| [cell; 4]).collect_vec();
    let across = (1..cells.len()).filter(|b| b % cols != 0);
    let across = across.map(|b| (0, b - 1, b));
    let down = (cols..cells.len()).map(|b| (1, b - cols, b));
    let neighbours = across.chain(down);
    let open = neighbours.filter(|&(_, a, b)| cells[a] != b'D' && cells[b] != b'D');
    for (axis, a, b) in open.clone() {
        stops[b][axis] = stops[a][axis];
    }
    for (axis, a, b) in open.rev() {
        stops[a][axis + 2] = stops[b][axis + 2];
    }

    let mut queue: VecDeque<_> = cells.iter().positions(|&c| c == b'R').zip([0]).collect();
    let mut seen = cells.iter().map(|&c| c == b'R').collect_vec();
    while let Some((cell, moves)) = queue.pop_front() {
        if cells[cell] == b'G' {
            return moves;
        }
        for stop in stops[cell] {
            if !std::mem::replace(&mut seen[stop], true) {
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
        let unquote = |row: &str| row.trim().trim_matches(['"', '\'', '“', '”']).to_owned();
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
    if let Some(other) = cells.chars().find(|&c| !".DRG".contains(c)) {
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
