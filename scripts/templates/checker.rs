//! Judges an output, for a problem with several right ones. It accepts by returning from `main`.

#![allow(unused)]

use proconio::input;
use proconio::source::once::OnceSource;

fn main() {
    let file = |n| std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap();
    // The answer is empty when nobody knows one.
    let (case, output, answer) = (file(1), file(2), file(3));
    let output: Vec<&str> = output.split_whitespace().collect();
    input! { from OnceSource::from(case.as_str()), n: usize }
    todo!("`reject` an output that is wrong, and delete this line");
}

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(1)
}
