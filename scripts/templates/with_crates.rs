//! Task:
//!
//! Approach:
//!
//! Add an input block here, and check.sh will try the extremes: see docs/input-block.md.

#![allow(unused_imports)]

use itertools::Itertools;
use proconio::marker::{Bytes, Chars, Usize1};
use proconio::{fastout, input};

#[fastout]
fn main() {
    input! { n: usize, values: [i64; n] }
    println!("{}", values.iter().join(" "));
}
