//! The obvious solution, however slow. It should share no idea with the one that it tests.

use proconio::input;

fn main() {
    input! { n: usize }
    todo!("print the answer for {n}, and delete this line");
}
