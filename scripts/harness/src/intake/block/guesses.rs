//! What the samples may suggest about a field. A guess stands only if every stored input fits it.

use super::count::Count;
use super::samples::Seen;
use super::shape::{Field, Kind, Node, Rows};

/// An item to write in place of one field, or of two.
#[derive(Clone)]
pub struct Guess {
    pub field: usize,
    pub item: String,
    pub takes_two: bool,
    /// For the screen.
    pub claim: String,
}

/// The likeliest guess for a field comes first. `sizes` are the names of the counts.
pub fn all(nodes: &[Node], seen: &[Seen], sizes: &[String]) -> Vec<Guess> {
    let mut guesser = Guesser { seen, sizes, numbers: Vec::new(), guesses: Vec::new() };
    guesser.nodes(nodes, None);
    guesser.guesses
}

struct Guesser<'a> {
    seen: &'a [Seen],
    sizes: &'a [String],
    /// The names of the whole numbers so far.
    numbers: Vec<&'a str>,
    guesses: Vec<Guess>,
}

impl<'a> Guesser<'a> {
    fn nodes(&mut self, nodes: &'a [Node], around: Option<&Rows>) {
        if let (Some(rows), [Node::Field(first), Node::Field(second), ..]) = (around, nodes) {
            self.pair(rows, first, second);
        }
        for node in nodes {
            match node {
                Node::Field(field) => self.field(field, around.filter(|_| nodes.len() == 1)),
                Node::Rows(rows) => self.nodes(&rows.body, Some(rows)),
                Node::Branch(branch) => {
                    self.nodes(&branch.shared, None);
                    branch.arms.iter().for_each(|arm| self.nodes(&arm.body, None));
                }
            }
        }
    }

    fn pair(&mut self, rows: &Rows, first: &Field, second: &Field) {
        let is_whole = |field: &Field| matches!(field.kind, Kind::Index | Kind::Number);
        if !is_whole(first) || first.kind != second.kind || self.seen[first.id].texts.is_empty() {
            return;
        }
        let names = [&rows.name, &first.name, &second.name]
            .map(|it| it.clone().unwrap_or_default())
            .concat();
        let subject = rows.name.clone().unwrap_or(format!("the rows of line {}", rows.line));
        for size in self.numbers.clone() {
            let mut guess = |item: String, claim: &str| {
                let claim = format!("{subject} {claim}");
                self.guesses.push(Guess { field: first.id, item, takes_two: true, claim });
            };
            if rows.count == Some(Count::Name(size.into()).with("-", Count::Number(1))) {
                guess(format!("tree_edge({size})"), "make a tree");
            } else if rows.count.as_ref().is_some_and(|count| count.names(size)) {
                continue;
            } else if names.starts_with("lr") {
                guess(
                    format!("l: 1..={size}, r: l..={size}"),
                    &format!("are ranges within 1..={size}"),
                );
            } else if rows.count == Some(Count::Name("m".into()))
                && (first.kind == Kind::Index || size == "n")
            {
                guess(format!("graph_edge({size})"), "make a simple graph with no directions");
            }
        }
    }

    /// `array` is there if the field is all that a row has.
    fn field(&mut self, field: &'a Field, array: Option<&Rows>) {
        let name = field.name.as_ref().or(array.and_then(|rows| rows.name.as_ref()));
        let subject = name.cloned().unwrap_or(format!("a field on line {}", field.line));
        let texts = &self.seen[field.id].texts;
        let mut guess = |item: String, claim: String| {
            self.guesses.push(Guess {
                field: field.id,
                item,
                takes_two: false,
                claim: format!("{subject} {claim}"),
            });
        };
        if texts.is_empty() {
            return;
        }
        if let Some(Rows { count: Some(count @ Count::Name(_)), id, .. }) = array
            && self.seen[*id].most_rows >= 3
            && matches!(field.kind, Kind::Index | Kind::Number)
        {
            guess(format!("distinct 1..={count}"), "is a permutation".into());
        }
        if field.kind == Kind::Index {
            let is_size = |name: &&&str| self.sizes.iter().any(|size| size == **name);
            let own_count = array.and_then(|rows| rows.count.as_ref()).map(Count::to_string);
            let first = self.numbers.first().filter(|it| **it == "n" && own_count.is_some());
            for size in
                first.into_iter().chain(self.numbers.iter().filter(|it| is_size(it) || **it == "n"))
            {
                guess(format!("1..={size}"), format!("is an index up to {size}"));
            }
        } else if is_word(field, texts) && field.kind != Kind::Letter {
            let alphabet = alphabet(texts);
            for len in self.numbers.iter().rev() {
                guess(format!("chars({alphabet}, {len})"), format!("has {len} letters"));
            }
            if texts.len() >= 3 {
                let len = texts[0].chars().count();
                guess(format!("chars({alphabet}, {len})"), format!("has {len} letters"));
            }
        }
        if field.kind == Kind::Number && array.is_none() {
            self.numbers.extend(field.name.as_deref());
        }
    }
}

pub fn is_word(field: &Field, texts: &[String]) -> bool {
    match field.kind {
        Kind::Unknown => texts.iter().any(|text| text.parse::<f64>().is_err()),
        kind => kind == Kind::Word || kind == Kind::Letter,
    }
}

/// In quotes. A few letters that come again and again are taken to be all, and any others to stand
/// for their whole class.
pub fn alphabet(texts: &[String]) -> String {
    let mut letters: Vec<_> = texts.concat().chars().collect();
    let total = letters.len();
    letters.sort_unstable();
    letters.dedup();
    let is_closed = letters.len() <= 4 && total >= 3 * letters.len() && total > 0;
    let mut written = String::new();
    for (class, span) in [('a'..='z', "a-z"), ('A'..='Z', "A-Z"), ('0'..='9', "0-9")] {
        if !is_closed
            && (letters.iter().any(|it| class.contains(it)) || (total == 0 && span == "a-z"))
        {
            letters.retain(|letter| !class.contains(letter));
            written += span;
        }
    }
    letters.sort_by_key(|&letter| letter == '-');
    quoted(&(written + &String::from_iter(letters)))
}

pub fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}
