//! Slides the robot one cell at a time, from every place that it can be after so many moves.

use std::collections::HashSet;

fn main() {
    // The rows are the only runs of these letters, in either input format.
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows = text.split(|c| !".DRG".contains(c)).filter(|row| !row.is_empty());
    let board: Vec<&[u8]> = rows.map(str::as_bytes).collect();
    println!("{}", fewest_moves(&board));
}

fn fewest_moves(board: &[&[u8]]) -> i32 {
    let (rows, cols) = (board.len() as i32, board[0].len() as i32);
    let inside = |r, c| 0 <= r && r < rows && 0 <= c && c < cols;
    let at = |r: i32, c: i32| board[r as usize][c as usize];
    let cells = itertools::iproduct!(0..rows, 0..cols);
    let mut places: Vec<_> = cells.filter(|&(r, c)| at(r, c) == b'R').collect();
    let mut visited = HashSet::new();
    let mut moves = 0;
    while !places.is_empty() {
        moves += 1;
        for place in std::mem::take(&mut places) {
            for (dr, dc) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                let (mut r, mut c) = place;
                while inside(r + dr, c + dc) && at(r + dr, c + dc) != b'D' {
                    (r, c) = (r + dr, c + dc);
                }
                if at(r, c) == b'G' {
                    return moves;
                }
                if visited.insert((r, c)) {
                    places.push((r, c));
                }
            }
        }
    }
    -1
}
