//! The numbers and words in a program's source, where its special cases are likely to be.

const MAX_HINTS: usize = 200;
const MAX_WORD_LEN: usize = 100;

#[derive(Default)]
pub struct Hints {
    pub numbers: Vec<i128>,
    pub words: Vec<String>,
}

impl Hints {
    /// The source may be Rust, C++ or Python.
    pub fn take_from(&mut self, source: &str) {
        let is_code = |line: &&str| !line.starts_with("//") && !line.starts_with('#');
        for line in source.lines().map(str::trim_start).filter(is_code) {
            let quoted =
                ['"', '\''].into_iter().flat_map(|quote| line.split(quote).skip(1).step_by(2));
            let words =
                quoted.flat_map(str::split_whitespace).filter(|word| word.len() <= MAX_WORD_LEN);
            for word in words {
                add(&mut self.words, word.into());
            }
            let tokens = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            for number in tokens.filter_map(number_of) {
                add(&mut self.numbers, number);
            }
        }
    }
}

fn add<T: PartialEq>(hints: &mut Vec<T>, hint: T) {
    if hints.len() < MAX_HINTS && !hints.contains(&hint) {
        hints.push(hint);
    }
}

/// `1_000`, `12usize` or `2e5`.
fn number_of(token: &str) -> Option<i128> {
    let token = token.replace('_', "");
    let digits = token.bytes().take_while(u8::is_ascii_digit).count();
    let number: i128 = token[..digits].parse().ok()?;
    match token[digits..].strip_prefix('e') {
        Some(exponent) => number.checked_mul(10i128.checked_pow(exponent.parse().ok()?)?),
        None => Some(number),
    }
}
