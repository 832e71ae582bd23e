//! # BOJ 11084: 나이트의 염탐
//!
//! A knight crosses an r×c board (1 ≤ r, c ≤ 400) from one corner to the opposite one. Print the
//! fewest moves and the number of such routes modulo 1,000,000,009, or `None`.
//!
//! Let x run along the long side. Call a cell's *progress* x + y, or just x on a flat board. A move
//! gains at most 3 (flat: 2), which bounds the number of moves from below, and what it gains less
//! is *waste*. A route of n moves has a known, tiny total waste, so after each move the knight is
//! on one of a few lines. We count the walks to each (waste, y); the first n with a walk is the
//! distance. Wasteless moves extend a small board's route to any larger board that has one, so n
//! exceeds its bound by no more than it does on small boards: 2.
//!
//! Time: O(r·c) at worst, in a few vectorised passes. Memory: O(min(r, c)).
//!
//! url: https://www.acmicpc.net/problem/11084
//! time-limit: 2 s
//! memory-limit: 256 MB

const MODULUS: i32 = 1_000_000_009;
const MAX_SIDE: i32 = 4000;
const MAX_EXTRA_MOVES: i32 = 2;
#[rustfmt::skip]
const JUMPS: [(i32, i32); 8] = [(2, 1), (1, 2), (2, -1), (-1, 2), (1, -2), (-2, 1), (-1, -2), (-2, -1)];

macro_rules! input {
    (from $tokens:expr, $($name:ident: $kind:ty),*) => {$(
        let token = $tokens.next().unwrap_or_else(|| refuse("the input ended early"));
        let $name: $kind = token.parse().unwrap_or_else(|_| refuse(&format!("bad number {token:?}")));
    )*};
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap_or_else(|e| refuse(&e.to_string()));
    let mut tokens = text.trim_start_matches('\u{feff}').split_whitespace();
    input! { from tokens, rows: i32, cols: i32 }
    if rows.min(cols) < 1 || rows.max(cols) > MAX_SIDE || tokens.next().is_some() {
        refuse(&format!("expected just two sides, from 1 to {MAX_SIDE}"));
    }
    match solve(rows, cols) {
        Some((moves, routes)) => println!("{moves} {routes}"),
        None => println!("None"),
    }
}

fn solve(rows: i32, cols: i32) -> Option<(i32, i32)> {
    let (goal_x, goal_y) = (rows.max(cols) - 1, rows.min(cols) - 1);
    let bound = ((goal_x + 1) / 2).max((goal_x + goal_y + 2) / 3);
    (bound..=bound + MAX_EXTRA_MOVES)
        .filter(|moves| (moves + goal_x + goal_y) % 2 == 0) // Every move changes colour.
        .map(|moves| (moves, count_walks(goal_x, goal_y, moves)))
        .find(|&(_, walks)| walks != 0)
        .map(|(moves, walks)| (moves, walks % MODULUS))
}

/// Counts are kept in 1..=MODULUS, so that 0 means "no walk" and never "a multiple of the modulus".
fn count_walks(goal_x: i32, goal_y: i32, moves: i32) -> i32 {
    let slope = i32::from(2 * goal_y > goal_x);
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

fn refuse(reason: &str) -> ! {
    eprintln!("bad input: {reason}");
    std::process::exit(1)
}
