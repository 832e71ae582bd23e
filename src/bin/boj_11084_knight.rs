//! # BOJ 11084: 나이트의 염탐
//!
//! A knight crosses an r×c board (1 ≤ r, c ≤ 400) from one corner to the opposite one. Print the
//! fewest moves and the number of such routes modulo 1,000,000,009, or `None`.
//!
//! The textbook answer is a breadth-first search that adds up routes as it goes: see `brute.rs`
//! beside the cases. This file gets the same numbers from far fewer cells. The knight goes from
//! (0, 0) to (X, Y), with X ≥ Y.
//!
//! 1. *Walks.* Count the walks of exactly n moves, for rising n. The first n that has any is the
//!    distance, and those walks are the shortest routes.
//! 2. *Bound.* A move adds at most 2 to x and at most 3 to x + y, so n ≥ ⌈X/2⌉ and n ≥ ⌈(X+Y)/3⌉.
//! 3. *Parity.* A move changes x + y by an odd number, so n + X + Y is even.
//! 4. *Waste.* A board is *flat* if 2Y ≤ X, which is when the first bound decides. A cell's
//!    *progress* is x on a flat board and x + y on any other, so a move gains at most g = 2 or 3.
//!    What it gains less than g is its *waste*. A walk of n moves to the goal wastes exactly
//!    g·n − progress(X, Y) in all, which is at most 8 if n is within two of the bound.
//! 5. *Count.* After k moves with waste w the progress is g·k − w, so w and y fix the cell. Each
//!    step therefore updates at most nine lines of Y + 1 counts, and not the whole board.
//!
//! Those steps are arguments. One thing is only tested: that a goal which can be reached at all is
//! reached within two moves of the bound. `tests/e2e/project/solutions.rs` establishes it for all 160,000
//! boards of the task, and tries some larger ones.
//!
//! Time: O(r·c) at worst, in a few vectorised passes. Memory: O(min(r, c)).
//!
//! ```input
//! r: 1..=400, c: 1..=400
//! ```
//!
//! url: https://www.acmicpc.net/problem/11084
//! time-limit: 2 s
//! memory-limit: 256 MB

const MODULUS: i32 = 1_000_000_009;
const MAX_SIDE: i32 = 4000;
const MAX_EXTRA_MOVES: i32 = 2;
#[rustfmt::skip]
const JUMPS: [(i32, i32); 8] = [(2, 1), (1, 2), (2, -1), (-1, 2), (1, -2), (-2, 1), (-1, -2), (-2, -1)];

fn main() {
    input! { rows: i32, cols: i32 }
    let sides = 1..=MAX_SIDE;
    assert!(sides.contains(&rows) && sides.contains(&cols), "a side goes from 1 to {}", MAX_SIDE);
    assert!(is_stdin_empty(), "expected just two sides");
    match solve(rows, cols) {
        Some((moves, routes)) => println!("{moves} {routes}"),
        None => println!("None"),
    }
}

fn solve(rows: i32, cols: i32) -> Option<(i32, i32)> {
    let (goal_x, goal_y) = (rows.max(cols) - 1, rows.min(cols) - 1);
    let bound = ((goal_x + 1) / 2).max((goal_x + goal_y + 2) / 3);
    (bound..=bound + MAX_EXTRA_MOVES)
        .filter(|moves| (moves + goal_x + goal_y) % 2 == 0)
        .map(|moves| (moves, count_walks(goal_x, goal_y, moves)))
        .find(|&(_, walks)| walks != 0)
        .map(|(moves, walks)| (moves, walks % MODULUS))
}

/// Counts are kept in 1..=MODULUS, so that 0 means "no walk" and never "a multiple of the modulus".
fn count_walks(goal_x: i32, goal_y: i32, moves: i32) -> i32 {
    let is_flat = 2 * goal_y <= goal_x;
    let slope = if is_flat { 0 } else { 1 };
    let progress = |x, y| x + slope * y;
    let best_gain = progress(2, 1);
    let total_waste = best_gain * moves - progress(goal_x, goal_y);
    // Two empty cells at each end of a line absorb jumps from outside the board.
    let width = goal_y + 5;
    let index = |waste: i32, y: i32| (waste * width + y + 2) as usize;

    let mut walks = vec![0; index(total_waste + 1, 0)];
    let mut next = walks.clone();
    walks[index(0, 0)] = 1;
    for step in 1..=moves {
        next.fill(0);
        for waste in 0..=total_waste {
            let x_at = |y| best_gain * step - waste - slope * y;
            // The stretch of this line that lies on the board.
            let low = (slope * (x_at(0) - goal_x)).max(0);
            let high = goal_y + slope * x_at(goal_y).min(0);
            if low > high || !(0..=goal_x).contains(&x_at(low)) {
                continue;
            }
            for (dx, dy) in JUMPS {
                let earlier_waste = waste - (best_gain - progress(dx, dy));
                if earlier_waste >= 0 {
                    let sums = &mut next[index(waste, low)..=index(waste, high)];
                    add_counts(sums, &walks[index(earlier_waste, low - dy)..]);
                }
            }
        }
        std::mem::swap(&mut walks, &mut next);
    }
    walks[index(total_waste, goal_y)]
}

fn add_counts(sums: &mut [i32], counts: &[i32]) {
    for (sum, count) in sums.iter_mut().zip(counts) {
        *sum += count;
        *sum -= if *sum > MODULUS { MODULUS } else { 0 };
    }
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
