//! The numbers and words in a program's source, where its special cases are likely to be.

const MAX_HINTS: usize = 200;
const MAX_WORD_LEN: usize = 100;

#[derive(Default)]
pub struct Hints {
    /// Sorted.
    pub numbers: Vec<i128>,
    pub words: Vec<String>,
}

impl Hints {
    /// The source may be Rust, C++ or Python.
    pub fn take_from(&mut self, source: &str) {
        for line in source.lines().map(str::trim_start) {
            if !line.starts_with("//") && !line.starts_with('#') {
                self.scan(line);
            }
        }
    }

    fn scan(&mut self, line: &str) {
        for quote in ['"', '\''] {
            for quoted in line.split(quote).skip(1).step_by(2) {
                quoted.split(' ').for_each(|word| self.add_word(word));
            }
        }
        for token in line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            if let Some(number) = number_of(token) {
                self.add_number(number);
            }
        }
    }

    fn add_word(&mut self, word: &str) {
        let is_new = !self.words.iter().any(|known| known == word);
        if is_new && (1..=MAX_WORD_LEN).contains(&word.len()) && self.words.len() < MAX_HINTS {
            self.words.push(word.into());
        }
    }

    fn add_number(&mut self, number: i128) {
        if let Err(position) = self.numbers.binary_search(&number)
            && self.numbers.len() < MAX_HINTS
        {
            self.numbers.insert(position, number);
        }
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
