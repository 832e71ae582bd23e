//! The obvious solution, however slow. It should share no idea with the one that it tests.

#![allow(unused)]

use proconio::input;
use proconio::marker::{Bytes, Chars, Isize1, Usize1};

fn main() {
    input! { n: usize }
    todo!("print the answer, and delete this line");
}
