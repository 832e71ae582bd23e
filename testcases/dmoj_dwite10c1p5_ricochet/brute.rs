//! Relaxes every slide from every cell, once for each cell of the room: no queue to get wrong.

use itertools::iproduct;
use proconio::{input, is_stdin_empty, marker::Bytes};

fn main() {
    while !is_stdin_empty() {
        input! { room: [Bytes; 10] }
        if !is_stdin_empty() {
            input! { _dashes: String }
        }
        println!("{}", fewest_moves(&room));
    }
}

fn fewest_moves(room: &[Vec<u8>]) -> u32 {
    let inside = |r, c| (0..10).contains(&r) && (0..10).contains(&c);
    let at = |r: i32, c: i32| room[r as usize][c as usize];
    let find = |mark| room.concat().iter().position(|&cell| cell == mark).unwrap();
    let mut moves = [1000; 100];
    moves[find(b'A')] = 0;
    for (_round, from, (dr, dc)) in iproduct!(0..100, 0..100, [(0, 1), (1, 0), (0, -1), (-1, 0)]) {
        let (mut r, mut c) = (from / 10, from % 10);
        while inside(r + dr, c + dc) && at(r + dr, c + dc) != b'#' {
            (r, c) = (r + dr, c + dc);
        }
        let to = (r * 10 + c) as usize;
        moves[to] = moves[to].min(moves[from as usize] + 1);
    }
    moves[find(b'B')]
}
