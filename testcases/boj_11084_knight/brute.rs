//! A plain breadth-first search over the whole board, adding up routes as it goes.

use proconio::input;
use std::collections::VecDeque;

const MODULUS: u64 = 1_000_000_009;

fn main() {
    input! { rows: i32, cols: i32 }
    let mut distance = vec![vec![-1; cols as usize]; rows as usize];
    let mut routes = vec![vec![0u64; cols as usize]; rows as usize];
    distance[0][0] = 0;
    routes[0][0] = 1;
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((r, c)) = queue.pop_front() {
        let (moves, here) = (distance[r][c] + 1, routes[r][c]);
        for (dr, dc) in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)] {
            let (r, c) = (r as i32 + dr, c as i32 + dc);
            if r < 0 || r >= rows || c < 0 || c >= cols {
                continue;
            }
            let (r, c) = (r as usize, c as usize);
            if distance[r][c] == -1 {
                distance[r][c] = moves;
                queue.push_back((r, c));
            }
            if distance[r][c] == moves {
                routes[r][c] = (routes[r][c] + here) % MODULUS;
            }
        }
    }
    let (r, c) = (rows as usize - 1, cols as usize - 1);
    if distance[r][c] < 0 {
        println!("None");
    } else {
        println!("{} {}", distance[r][c], routes[r][c]);
    }
}
