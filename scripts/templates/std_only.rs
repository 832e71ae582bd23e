use std::io::{BufWriter, Write};

fn main() {
    let mut out = BufWriter::new(std::io::stdout().lock());
    input! { n: usize, values: [i64; n] }
    writeln!(out, "{}", values.iter().sum::<i64>()).unwrap();
}

/// proconio's syntax: `input! { n: usize, mut grid: [Chars; n], edges: [(Usize1, Usize1); n] }`.
/// It reads ahead, so leave `stdin()` alone after it: `input! { text: Line }` takes a whole line,
/// and `while !is_stdin_empty() { … }` reads to the end.
#[macro_export]
macro_rules! input {
    (@read $r:ident [$kind:tt; $len:expr]) => { (0..$len).map(|_| input!(@read $r $kind)).collect::<Vec<_>>() };
    (@read $r:ident [$kind:tt]) => { input!(@read $r [$kind; $r.parse::<usize>()]) };
    (@read $r:ident ($($kind:tt),* $(,)?)) => { ($(input!(@read $r $kind),)*) };
    (@read $r:ident Usize1) => { $r.parse::<usize>().checked_sub(1).expect("0 is no Usize1") };
    (@read $r:ident Chars) => { $r.word().chars().collect::<Vec<char>>() };
    (@read $r:ident Bytes) => { $r.word().as_bytes().to_vec() };
    (@read $r:ident Line) => { $r.line() };
    (@read $r:ident $kind:ty) => { $r.parse::<$kind>() };
    (@lock $kind:tt) => {{ let mut reader = $crate::READER.lock().unwrap(); input!(@read reader $kind) }};
    (mut $name:tt: $kind:tt $(, $($rest:tt)*)?) => { let mut $name = input!(@lock $kind); $(input!($($rest)*);)? };
    ($name:tt: $kind:tt $(, $($rest:tt)*)?) => { let $name = input!(@lock $kind); $(input!($($rest)*);)? };
    () => {};
}

#[allow(dead_code)]
fn is_stdin_empty() -> bool {
    let mut reader = READER.lock().unwrap();
    while reader.ahead[reader.used..].trim_start().is_empty() {
        if !reader.read_more() {
            return true;
        }
    }
    false
}

static READER: std::sync::Mutex<Reader> =
    std::sync::Mutex::new(Reader { ahead: String::new(), used: 0 });

struct Reader {
    /// A piece of standard input that ends in whitespace.
    ahead: String,
    used: usize,
}

#[allow(dead_code)]
impl Reader {
    #[inline(always)]
    fn parse<T: std::str::FromStr>(&mut self) -> T {
        let word = self.word();
        word.parse().unwrap_or_else(|_| panic!("cannot parse {:?}", word))
    }

    #[inline(always)]
    fn word(&mut self) -> &str {
        loop {
            let (start, rest) = (self.used, &self.ahead.as_bytes()[self.used..]);
            // As an i8, a byte of a letter that is not ASCII is negative.
            let (len, space) = match rest.iter().position(|&byte| byte as i8 <= 32) {
                Some(len) if rest[len].is_ascii() => (len, 1),
                Some(_) => self.first_space(),
                None => {
                    assert!(self.read_more(), "the input ended early");
                    continue;
                }
            };
            self.used += len + space;
            if len > 0 {
                return &self.ahead[start..start + len];
            }
        }
    }

    /// Where it is, and how long.
    #[cold]
    fn first_space(&self) -> (usize, usize) {
        let mut spaces =
            self.ahead[self.used..].match_indices(|c: char| c <= ' ' || c.is_whitespace());
        spaces.next().map(|(at, space)| (at, space.len())).unwrap()
    }

    /// What is left of the line that the last word was on, or the next line if nothing is.
    fn line(&mut self) -> String {
        let is_line_start = self.used == 0 || self.ahead[..self.used].ends_with('\n');
        while !self.ahead[self.used..].contains('\n') && self.read_more() {}
        let line = self.ahead[self.used..].split_inclusive('\n').next();
        let line = line.expect("the input ended early");
        self.used += line.len();
        let line = line.trim_end_matches(['\r', '\n']).to_owned();
        if is_line_start || !line.trim().is_empty() { line } else { self.line() }
    }

    #[cold]
    fn read_more(&mut self) -> bool {
        use std::io::{BufRead, Read};
        let mut stdin = std::io::stdin().lock();
        let mut more = stdin.fill_buf().unwrap().to_vec();
        stdin.consume(more.len());
        while more.last() > Some(&b' ') {
            more.push(stdin.by_ref().bytes().next().map_or(b'\n', Result::unwrap));
        }
        let more = std::str::from_utf8(&more).expect("the input is not UTF-8");
        // The character before stays, to tell whether a line has just ended.
        let done = self.ahead[..self.used].char_indices().next_back().map_or(0, |(at, _)| at);
        self.ahead.drain(..done);
        self.used -= done;
        self.ahead += more.trim_start_matches('\u{feff}');
        !more.is_empty()
    }
}
