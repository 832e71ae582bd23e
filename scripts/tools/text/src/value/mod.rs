//! The values that a function takes and returns, written as sites such as LeetCode write them.

pub mod compare;
mod parse;
#[cfg(test)]
mod tests;
mod types;

pub use parse::{parse_all, parse_prefix};
pub use types::Type;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// A number, `true`, `false` or `null`, as it is written.
    Atom(&'a str),
    Text(String),
    List(Vec<Value<'a>>),
}

impl Value<'_> {
    pub const NULL: Value<'static> = Value::Atom("null");

    /// Writes it as JSON with no spaces.
    pub fn write(&self, out: &mut String) {
        match self {
            Self::Atom(atom) => out.push_str(atom),
            Self::Text(text) => write_text(text, out),
            Self::List(elements) => {
                out.push('[');
                for (index, element) in elements.iter().enumerate() {
                    if index > 0 {
                        out.push(',');
                    }
                    element.write(out);
                }
                out.push(']');
            }
        }
    }

    pub fn to_json(&self) -> String {
        let mut json = String::new();
        self.write(&mut json);
        json
    }
}

fn write_text(text: &str, out: &mut String) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            ..' ' => out.push_str(&format!("\\u{:04x}", u32::from(letter))),
            _ => out.push(letter),
        }
    }
    out.push('"');
}
