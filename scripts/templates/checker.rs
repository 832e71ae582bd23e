//! Judges an output, for a problem with several right ones. It accepts by returning from `main`.

#![allow(unused)]

use proconio::input;
use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use proconio::source::once::OnceSource;

fn main() {
    let file = |n| std::fs::read(std::env::args().nth(n).unwrap()).unwrap();
    // The answer is empty when nobody knows one.
    let [case, output, answer] = [1, 2, 3].map(|n| String::from_utf8_lossy(&file(n)).into_owned());
    let mut case = OnceSource::from(case.as_str());
    let mut output = Output(output.split_whitespace());
    input! { from &mut case, n: usize }
    todo!("`output.read()` each token, `reject` what is wrong, and delete this line");
    output.end();
}

/// Rejects a token that is missing, malformed or one too many.
struct Output<'a>(std::str::SplitWhitespace<'a>);

impl Output<'_> {
    fn read<T: std::str::FromStr>(&mut self) -> T {
        let token = self.0.next().unwrap_or_else(|| reject("the output ends too early"));
        token.parse().unwrap_or_else(|_| reject(&format!("`{token}` is malformed")))
    }

    fn end(mut self) {
        if let Some(token) = self.0.next() {
            reject(&format!("the output goes on, with `{token}`"));
        }
    }
}

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(1)
}
