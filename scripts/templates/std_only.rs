//! Task:
//!
//! Approach:

use std::io::{BufRead, BufWriter, Read, Write};

fn main() {
    let mut out = BufWriter::new(std::io::stdout().lock());
    input! { n: usize, values: [i64; n] }
    writeln!(out, "{}", values.iter().sum::<i64>()).unwrap();
}

/// proconio's syntax: `input! { n: usize, mut grid: [Chars; n], edges: [(Usize1, Usize1); n] }`
#[macro_export]
macro_rules! input {
    (@read $t:ident [$kind:tt; $len:expr]) => { (0..$len).map(|_| input!(@read $t $kind)).collect::<Vec<_>>() };
    (@read $t:ident [$kind:tt]) => { input!(@read $t [$kind; $t.parse::<usize>()]) };
    (@read $t:ident ($($kind:tt),* $(,)?)) => { ($(input!(@read $t $kind),)*) };
    (@read $t:ident Usize1) => { $t.parse::<usize>().checked_sub(1).expect("0 is no Usize1") };
    (@read $t:ident Chars) => { $t.token().chars().collect::<Vec<char>>() };
    (@read $t:ident Bytes) => { $t.token().as_bytes().to_vec() };
    (@read $t:ident $kind:ty) => { $t.parse::<$kind>() };
    (@lock $kind:tt) => {{ let mut tokens = $crate::TOKENS.lock().unwrap(); input!(@read tokens $kind) }};
    (mut $name:tt: $kind:tt $(, $($rest:tt)*)?) => { let mut $name = input!(@lock $kind); $(input!($($rest)*);)? };
    ($name:tt: $kind:tt $(, $($rest:tt)*)?) => { let $name = input!(@lock $kind); $(input!($($rest)*);)? };
    () => {};
}

static TOKENS: std::sync::Mutex<Tokens> = std::sync::Mutex::new(Tokens(String::new(), 0));

/// A piece of standard input that ends in whitespace, and how much of it has been read.
struct Tokens(String, usize);

impl Tokens {
    #[inline(always)]
    fn parse<T: std::str::FromStr>(&mut self) -> T {
        let token = self.token();
        token.parse().unwrap_or_else(|_| panic!("cannot parse {:?}", token))
    }

    #[inline(always)]
    fn token(&mut self) -> &str {
        loop {
            let start = self.1;
            let len = self.0.as_bytes()[start..].iter().position(|&byte| byte <= b' ');
            self.1 += len.map_or(0, |len| len + 1);
            match len {
                Some(0) => {}
                Some(len) => return &self.0[start..start + len],
                None => *self = Tokens(Self::next_piece(), 0),
            }
        }
    }

    #[cold]
    fn next_piece() -> String {
        let mut stdin = std::io::stdin().lock();
        let mut piece = stdin.fill_buf().unwrap().to_vec();
        stdin.consume(piece.len());
        while *piece.last().expect("the input ended early") > b' ' {
            piece.push(stdin.by_ref().bytes().next().map_or(b' ', Result::unwrap));
        }
        String::from_utf8(piece).expect("the input is not UTF-8")
    }
}
