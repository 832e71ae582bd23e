#![allow(unused_imports)]

use itertools::Itertools;
use proconio::marker::{Bytes, Chars, Usize1};
use proconio::{fastout, input};

#[fastout]
fn main() {
    input! { n: usize, values: [i64; n] }
    println!("{}", values.iter().join(" "));
}
