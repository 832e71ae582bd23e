//! # DMOJ dwite10c1p5: the ricochet robot
//!
//! Each room is 10×10 and is followed by a line of ten dashes: `.` is free, `#` a wall, `A` the
//! robot and `B` the goal. A move slides the robot up, down, left or right until a wall or the edge
//! stops it. For each room, print the fewest moves to *stop* on `B`, which is always possible. The
//! task promises five rooms but its sample has two, so rooms are read until the input ends.
//!
//! Every move costs one, so a breadth-first search over stopping places finds the answer.
//!
//! Time: O(n³) for a room of side n = 10. Memory: O(n²).
//!
//! url: https://dmoj.ca/problem/dwite10c1p5
//! time-limit: 1 s
//! memory-limit: 64 MB

use std::collections::VecDeque;

const SIDE: usize = 10;
const SEPARATOR: &str = "----------";
const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

type Cell = (usize, usize);

macro_rules! input {
    (from $tokens:expr, $name:ident: [Bytes; $len:expr]) => {
        let $name: Vec<Vec<u8>> = (0..$len)
            .map(|_| $tokens.next().unwrap_or_else(|| refuse("the input ended early")).into())
            .collect();
    };
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap_or_else(|e| refuse(&e.to_string()));
    let text = text.trim_start_matches('\u{feff}');
    let mut tokens = text.split_whitespace().peekable();
    let mut answers = String::new();
    while answers.is_empty() || tokens.peek().is_some() {
        input! { from tokens, room: [Bytes; SIDE] }
        if !room.iter().all(|row| is_valid(row)) {
            refuse("a row is not ten of . # A B");
        }
        if tokens.next().unwrap_or(SEPARATOR) != SEPARATOR {
            refuse("a room is not followed by ten dashes");
        }
        let moves = solve(&room).unwrap_or_else(|| refuse("the robot cannot stop on B"));
        answers += &format!("{moves}\n");
    }
    print!("{answers}");
}

fn solve(room: &[Vec<u8>]) -> Option<u32> {
    let (start, goal) = (locate(room, b'A'), locate(room, b'B'));
    let mut seen = [[false; SIDE]; SIDE];
    seen[start.0][start.1] = true;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, moves)) = queue.pop_front() {
        if cell == goal {
            return Some(moves);
        }
        for direction in DIRECTIONS {
            let (row, col) = slide(room, cell, direction);
            if !std::mem::replace(&mut seen[row][col], true) {
                queue.push_back(((row, col), moves + 1));
            }
        }
    }
    None
}

fn slide(room: &[Vec<u8>], mut cell: Cell, (down, right): (isize, isize)) -> Cell {
    let step = |(row, col): Cell| {
        let next = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
        (*room.get(next.0)?.get(next.1)? != b'#').then_some(next)
    };
    while let Some(next) = step(cell) {
        cell = next;
    }
    cell
}

fn locate(room: &[Vec<u8>], mark: u8) -> Cell {
    let cells = (0..SIDE * SIDE).map(|i| (i / SIDE, i % SIDE));
    let mut marked = cells.filter(|&(row, col)| room[row][col] == mark);
    match (marked.next(), marked.next()) {
        (Some(cell), None) => cell,
        _ => refuse(&format!("a room needs exactly one {}", mark as char)),
    }
}

fn is_valid(row: &[u8]) -> bool {
    row.len() == SIDE && row.iter().all(|cell| b".#AB".contains(cell))
}

fn refuse(reason: &str) -> ! {
    eprintln!("bad input: {reason}");
    std::process::exit(1)
}
