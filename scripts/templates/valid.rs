//! Reads an input, and fails if the statement does not allow it. The block has been met already.

#![allow(unused)]

use proconio::input;
use proconio::marker::{Bytes, Chars, Isize1, Usize1};

fn main() {
    input! { n: usize }
    todo!("`assert!` what the block cannot say, and delete this line");
}
