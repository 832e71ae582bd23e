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

fn main() {
    assert!(!is_stdin_empty(), "the input ended early");
    while !is_stdin_empty() {
        input! { room: [Bytes; SIDE] }
        assert!(room.iter().all(|row| is_valid(row)), "a row is not ten of . # A B");
        if !is_stdin_empty() {
            input! { separator: String }
            assert!(separator == SEPARATOR, "a room is not followed by ten dashes");
        }
        println!("{}", solve(&room).expect("the robot cannot stop on B"));
    }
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
        _ => panic!("a room needs exactly one {}", mark as char),
    }
}

fn is_valid(row: &[u8]) -> bool {
    row.len() == SIDE && row.iter().all(|cell| b".#AB".contains(cell))
}

/// proconio's syntax: `input! { n: usize, mut grid: [Chars; n], edges: [(Usize1, Usize1); n] }`.
/// It reads ahead, so leave `stdin()` alone after it: `input! { text: Line }` takes a whole line,
/// and `while !is_stdin_empty() { … }` reads to the end.
#[macro_export]
macro_rules! input {
    (@read $r:ident [$kind:tt; $len:expr]) => { (0..$len).map(|_| input!(@read $r $kind)).collect::<Vec<_>>() };
    (@read $r:ident [$kind:tt]) => { input!(@read $r [$kind; $r.parse::<usize>()]) };
    (@read $r:ident ($($kind:tt),* $(,)?)) => { ($(input!(@read $r $kind),)*) };
    (@read $r:ident Usize1) => { $r.parse::<usize>().checked_sub(1).expect("0 is no Usize1") };
    (@read $r:ident Chars) => { $r.word().chars().collect::<Vec<char>>() };
    (@read $r:ident Bytes) => { $r.word().as_bytes().to_vec() };
    (@read $r:ident Line) => { $r.line() };
    (@read $r:ident $kind:ty) => { $r.parse::<$kind>() };
    (@lock $kind:tt) => {{ let mut reader = $crate::READER.lock().unwrap(); input!(@read reader $kind) }};
    (mut $name:tt: $kind:tt $(, $($rest:tt)*)?) => { let mut $name = input!(@lock $kind); $(input!($($rest)*);)? };
    ($name:tt: $kind:tt $(, $($rest:tt)*)?) => { let $name = input!(@lock $kind); $(input!($($rest)*);)? };
    () => {};
}

#[allow(dead_code)]
fn is_stdin_empty() -> bool {
    let mut reader = READER.lock().unwrap();
    while reader.ahead[reader.used..].trim_start().is_empty() {
        if !reader.read_more() {
            return true;
        }
    }
    false
}

static READER: std::sync::Mutex<Reader> =
    std::sync::Mutex::new(Reader { ahead: String::new(), used: 0 });

struct Reader {
    /// A piece of standard input that ends in whitespace.
    ahead: String,
    used: usize,
}

#[allow(dead_code)]
impl Reader {
    #[inline(always)]
    fn parse<T: std::str::FromStr>(&mut self) -> T {
        let word = self.word();
        word.parse().unwrap_or_else(|_| panic!("cannot parse {:?}", word))
    }

    #[inline(always)]
    fn word(&mut self) -> &str {
        loop {
            let (start, rest) = (self.used, &self.ahead.as_bytes()[self.used..]);
            // As an i8, a byte of a letter that is not ASCII is negative.
            let (len, space) = match rest.iter().position(|&byte| byte as i8 <= 32) {
                Some(len) if rest[len].is_ascii() => (len, 1),
                Some(_) => self.first_space(),
                None => {
                    assert!(self.read_more(), "the input ended early");
                    continue;
                }
            };
            self.used += len + space;
            if len > 0 {
                return &self.ahead[start..start + len];
            }
        }
    }

    /// Where it is, and how long.
    #[cold]
    fn first_space(&self) -> (usize, usize) {
        let mut spaces =
            self.ahead[self.used..].match_indices(|c: char| c <= ' ' || c.is_whitespace());
        spaces.next().map(|(at, space)| (at, space.len())).unwrap()
    }

    /// What is left of the line that the last word was on, or the next line if nothing is.
    fn line(&mut self) -> String {
        let is_line_start = self.used == 0 || self.ahead[..self.used].ends_with('\n');
        while !self.ahead[self.used..].contains('\n') && self.read_more() {}
        let line = self.ahead[self.used..].split_inclusive('\n').next();
        let line = line.expect("the input ended early");
        self.used += line.len();
        let line = line.trim_end_matches(['\r', '\n']).to_owned();
        if is_line_start || !line.trim().is_empty() { line } else { self.line() }
    }

    #[cold]
    fn read_more(&mut self) -> bool {
        use std::io::{BufRead, Read};
        let mut stdin = std::io::stdin().lock();
        let mut more = stdin.fill_buf().unwrap().to_vec();
        stdin.consume(more.len());
        while more.last() > Some(&b' ') {
            more.push(stdin.by_ref().bytes().next().map_or(b'\n', Result::unwrap));
        }
        let more = std::str::from_utf8(&more).expect("the input is not UTF-8");
        // The character before stays, to tell whether a line has just ended.
        let done = self.ahead[..self.used].char_indices().next_back().map_or(0, |(at, _)| at);
        self.ahead.drain(..done);
        self.used -= done;
        self.ahead += more.trim_start_matches('\u{feff}');
        !more.is_empty()
    }
}
