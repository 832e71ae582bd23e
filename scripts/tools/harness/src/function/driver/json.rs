// Part of the driver's text. The harness has held the input to the signature and has taken its
// spaces out, so nothing here checks it again.

pub struct Input {
    text: String,
    next: usize,
}

impl Input {
    pub fn from_stdin() -> Self {
        Self { text: std::io::read_to_string(std::io::stdin()).unwrap(), next: 0 }
    }

    /// Takes this byte if it comes next, after any separator.
    pub fn take(&mut self, wanted: u8) -> bool {
        self.skip_separator();
        let is_there = self.text.as_bytes()[self.next] == wanted;
        self.next += is_there as usize;
        is_there
    }

    fn skip_separator(&mut self) {
        if let b',' | b'\n' = self.text.as_bytes()[self.next] {
            self.next += 1;
        }
    }

    pub fn token(&mut self) -> &str {
        self.skip_separator();
        let start = self.next;
        while !matches!(self.text.as_bytes()[self.next], b',' | b']' | b'\n') {
            self.next += 1;
        }
        &self.text[start..self.next]
    }

    pub fn atom<T: std::str::FromStr>(&mut self) -> T {
        self.token().parse().ok().expect("the argument is not of its parameter's type")
    }

    pub fn text(&mut self) -> String {
        self.take(b'"');
        let mut text = String::new();
        let mut letters = self.text[self.next..].chars();
        loop {
            text.push(match letters.next().unwrap() {
                '"' => break,
                '\\' => match letters.next().unwrap() {
                    'n' => '\n',
                    't' => '\t',
                    'u' => {
                        let (digits, rest) = letters.as_str().split_at(4);
                        letters = rest.chars();
                        u8::from_str_radix(digits, 16).unwrap().into()
                    }
                    letter => letter,
                },
                letter => letter,
            });
        }
        self.next = self.text.len() - letters.as_str().len();
        text
    }

    pub fn list<T>(&mut self, read: fn(&mut Self) -> T) -> Vec<T> {
        self.take(b'[');
        let mut elements = Vec::new();
        while !self.take(b']') {
            elements.push(read(self));
        }
        elements
    }
}

#[derive(Default)]
pub struct Output(String);

impl Output {
    pub fn push(&mut self, text: &str) {
        self.0.push_str(text);
    }

    /// `Debug` gives a float its point.
    pub fn atom(&mut self, value: &dyn std::fmt::Debug) {
        std::fmt::write(&mut self.0, format_args!("{:?}", value)).unwrap();
    }

    pub fn text(&mut self, text: &str) {
        self.0.push('"');
        for letter in text.chars() {
            match letter {
                '"' => self.push("\\\""),
                '\\' => self.push("\\\\"),
                '\0'..='\x1f' | '\u{a0}' => self.push(&format!("\\u{:04x}", letter as u32)),
                _ => self.0.push(letter),
            }
        }
        self.0.push('"');
    }

    pub fn list<T>(&mut self, elements: &[T], write: fn(&mut Self, &T)) {
        self.0.push('[');
        for element in elements {
            write(self, element);
            self.0.push(',');
        }
        self.end_list();
    }

    /// Each element has been followed by a comma.
    pub fn end_list(&mut self) {
        if self.0.ends_with(',') {
            self.0.pop();
        }
        self.0.push(']');
    }

    pub fn save(&mut self, file: &str) {
        self.0.push('\n');
        std::fs::write(file, &self.0).unwrap();
    }
}

pub fn keep_first<T>(elements: &mut Vec<T>, len: usize) {
    assert!(len <= elements.len(), "the number that is returned is not a length of the vector");
    elements.truncate(len);
}
