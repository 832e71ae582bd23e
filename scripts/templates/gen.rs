//! Prints one random, valid input. The same SEED and SIZE must give the same input.

fn main() {
    let argument = |n| std::env::args().nth(n).and_then(|text| text.parse::<u64>().ok());
    let (seed, size) = argument(1).zip(argument(2)).expect("usage: gen SEED SIZE");
    let mut random = fastrand::Rng::with_seed(seed);

    // Size 1 should give the smallest inputs, and size 100 the largest that `brute` can answer.
    let n = random.u64(1..=size);
    println!("{n}");
    todo!("print the rest of the input, and delete this line");
}
