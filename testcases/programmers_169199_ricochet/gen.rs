//! A random board: 3×3 at size 1, up to 100×100 at size 100.

fn main() {
    let argument = |n| std::env::args().nth(n).and_then(|text| text.parse::<u64>().ok());
    let (seed, size) = argument(1).zip(argument(2)).expect("usage: gen SEED SIZE");
    let mut random = fastrand::Rng::with_seed(seed);

    let max_side = size.max(3) as usize;
    let (rows, cols) = (random.usize(3..=max_side), random.usize(3..=max_side));
    let mut cells = vec![b'.'; rows * cols];
    let obstacles = random.usize(0..=cells.len() / 3);
    cells[..2].copy_from_slice(b"RG");
    cells[2..2 + obstacles].fill(b'D');
    random.shuffle(&mut cells);

    println!("{rows} {cols}");
    for row in cells.chunks(cols) {
        println!("{}", String::from_utf8_lossy(row));
    }
}
