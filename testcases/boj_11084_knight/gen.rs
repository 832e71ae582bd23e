//! A random board: 1×1 at size 1, up to 400×400 at size 100.

fn main() {
    let argument = |n| std::env::args().nth(n).and_then(|text| text.parse::<u64>().ok());
    let (seed, size) = argument(1).zip(argument(2)).expect("usage: gen SEED SIZE");
    let mut random = fastrand::Rng::with_seed(seed);

    let max_side = size.max(size * size / 25);
    println!("{} {}", random.u64(1..=max_side), random.u64(1..=max_side));
}
