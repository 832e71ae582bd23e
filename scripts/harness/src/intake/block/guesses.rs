//! What the samples may suggest about a field. A guess stands only if every stored input fits it.

use super::count;
use super::shape::{self, Field, Guess, Kind, Node, Rows};

/// Gives the fields their guesses, and returns what those claim.
pub fn make(nodes: &[Node], still_fits: &dyn Fn() -> bool) -> Vec<String> {
    let mut guesser = Guesser { all: nodes, still_fits, numbers: Vec::new(), claims: Vec::new() };
    guesser.nodes(nodes, None);
    guesser.claims
}

struct Guesser<'a> {
    all: &'a [Node],
    still_fits: &'a dyn Fn() -> bool,
    /// The names of the whole numbers so far.
    numbers: Vec<&'a str>,
    claims: Vec<String>,
}

impl<'a> Guesser<'a> {
    /// The likeliest guess for a field is offered first.
    fn offer(&mut self, field: &Field, guess: Guess, claim: String) {
        if field.texts.is_empty() || field.guess.borrow().is_some() {
            return;
        }
        field.guess.replace(Some(guess));
        if !(self.still_fits)() {
            field.guess.take();
        } else if !self.claims.contains(&claim) {
            self.claims.push(claim);
        }
    }

    fn nodes(&mut self, mut nodes: &'a [Node], around: Option<&Rows>) {
        let array = around.filter(|_| nodes.len() == 1);
        if let (Some(rows), [Node::Field(first), Node::Field(second), rest @ ..]) = (around, nodes)
        {
            self.pair(rows, first, second);
            if first.guess.borrow().is_some() {
                nodes = rest;
            }
        }
        for node in nodes {
            match node {
                Node::Field(field) => self.field(field, array),
                Node::Rows(rows) => self.nodes(&rows.body, Some(rows)),
                Node::Forms(forms) => {
                    let tags = Vec::from_iter(forms.iter().map(|(tag, _)| &**tag));
                    self.claims.push(format!("there are no other tags than {}", tags.join(", ")));
                    forms.iter().for_each(|(_, rest)| self.nodes(rest, None));
                }
            }
        }
    }

    fn pair(&mut self, rows: &Rows, first: &Field, second: &Field) {
        let Some(count) = rows.known_count() else { return };
        if !matches!(first.kind(), Kind::Index | Kind::Number) || first.kind() != second.kind() {
            return;
        }
        let names = String::from_iter(
            [&rows.name, &first.name, &second.name].into_iter().flatten().cloned(),
        );
        let subject = rows.name.clone().unwrap_or(format!("the {count} rows"));
        for size in self.numbers.clone() {
            let (item, claim) = if count == format!("{size} - 1") {
                (format!("tree_edge({size})"), "make a tree".into())
            } else if count::has_name(count, size) {
                continue;
            } else if names.starts_with("lr") {
                (format!("l: 1..={size}, r: l..={size}"), format!("are ranges within 1..={size}"))
            } else if count == "m" && (first.kind() == Kind::Index || size == "n") {
                (format!("graph_edge({size})"), "make a simple graph with no directions".into())
            } else {
                continue;
            };
            let guess = Guess { item, covers_next_field: true, head: None };
            self.offer(first, guess, format!("{subject} {claim}"));
        }
    }

    /// `array` is there if the field is all that a row has.
    fn field(&mut self, field: &'a Field, array: Option<&Rows>) {
        let name = field.name.as_deref().or(array.and_then(|rows| rows.name.as_deref()));
        let count = array.and_then(Rows::known_count);
        let is_whole = matches!(field.kind(), Kind::Index | Kind::Number);
        let alphabets = "the alphabets".to_owned();
        if matches!(field.kind(), Kind::Letter | Kind::Word) && !self.claims.contains(&alphabets) {
            self.claims.push(alphabets);
        }
        let (all, numbers) = (self.all, self.numbers.clone());
        let mut offer = |item, head, claim: &str| {
            let claim = format!("{} {claim}", name.unwrap_or("a field"));
            self.offer(field, Guess { item, head, covers_next_field: false }, claim);
        };
        if is_whole && let Some(size) = count.and_then(|count| count.strip_suffix(" - 1")) {
            offer("1..i".into(), Some(format!("for i in 2..={size}")), "is the parents in a tree");
        } else if let Some(size) = count.filter(|it| is_whole && numbers.contains(it))
            && array.is_some_and(|rows| rows.most_rows >= 3)
        {
            offer(format!("distinct 1..={size}"), None, "is a permutation");
        }
        if field.kind() == Kind::Index {
            let first = numbers.first().filter(|it| **it == "n" && count.is_some());
            let sizes = numbers.iter().filter(|it| shape::counts_by(all, it) || **it == "n");
            for size in first.into_iter().chain(sizes) {
                offer(format!("1..={size}"), None, &format!("is an index up to {size}"));
            }
        } else if field.kind() == Kind::Word {
            let (letters, mut lens) = (alphabet(&field.texts), count::all_usual(&numbers));
            lens.extend(field.texts.get(2).map(|text| text.chars().count().to_string()));
            for len in lens {
                offer(format!("chars({letters}, {len})"), None, &format!("has {len} letters"));
            }
        }
        if field.kind() == Kind::Number && array.is_none() {
            self.numbers.extend(field.name.as_deref());
        }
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
        let is_met = letters.iter().any(|it| class.contains(it)) || (total == 0 && span == "a-z");
        if is_met && !is_closed {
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
