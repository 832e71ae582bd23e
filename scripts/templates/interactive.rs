//! Add an input block here for the interactor's input: see docs/interactive.md.

use std::io::{Read, Write};

fn main() {
    let n: i64 = read();
    say(format!("? {n}"));
    let reply: String = read();
    say(format!("! {reply}"));
}

/// The judge sees nothing until it is flushed.
fn say(line: String) {
    println!("{line}");
    std::io::stdout().flush().unwrap();
}

/// One word. It never waits for more than that.
fn read<T: std::str::FromStr>() -> T {
    let bytes = std::io::stdin().lock().bytes().map(Result::unwrap);
    let word = bytes.skip_while(u8::is_ascii_whitespace).take_while(|b| !b.is_ascii_whitespace());
    let word = String::from_utf8(word.collect()).unwrap();
    word.parse().unwrap_or_else(|_| panic!("cannot parse {:?}", word))
}
