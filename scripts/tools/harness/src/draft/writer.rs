//! Writes a shape in the block's notation.

use super::shape::{Count, Field, Kind, Node, Rows, TAGGED_LINE};
use super::{GUESS_COMMENT, Use, guesses, rust, shape};

/// Two of these enclose a guess until its line is complete, and it moves to the comment there.
const GUESS_MARK: char = '\0';

pub fn lines(all: &[Node], purpose: Use) -> Vec<String> {
    let mut lines = Writer { all, any_word: None, purpose }.body(all);
    if purpose == Use::Header {
        lines.extend(limit_on_tests(all));
    }
    lines.iter().map(|line| with_comment(line)).collect()
}

/// A block for finding out what the fields hold. Only a field that must be a number is one.
pub fn lines_for_any_word(all: &[Node], alphabet: &str) -> Vec<String> {
    Writer { all, any_word: Some(&format!("chars({alphabet}, 1..=?)")), purpose: Use::Header }
        .body(all)
}

struct Writer<'a> {
    all: &'a [Node],
    any_word: Option<&'a str>,
    purpose: Use,
}

#[derive(Default)]
struct Lines {
    lines: Vec<String>,
    /// Whether an item may join the last line.
    is_open: bool,
}

impl Lines {
    fn item(&mut self, item: String, begins_line: bool) {
        match self.lines.last_mut() {
            Some(line) if self.is_open && !begins_line => *line += &format!(", {item}"),
            _ => self.lines.push(item),
        }
        self.is_open = true;
    }

    fn braces(&mut self, head: &str, body: Vec<String>) {
        if let [only] = &body[..] {
            self.lines.push(format!("{head} {{ {only} }}"));
        } else {
            self.lines.extend(rust::braces(head, body));
        }
        self.is_open = false;
    }
}

impl Writer<'_> {
    fn body(&self, nodes: &[Node]) -> Vec<String> {
        let mut lines = Lines::default();
        let mut nodes = nodes.iter();
        let mut follows_rows = false;
        while let Some(node) = nodes.next() {
            match node {
                Node::Field(field) => {
                    let covers_two =
                        field.guess.borrow().as_ref().is_some_and(|guess| guess.covers_next_field);
                    let name = if covers_two && nodes.next().is_some() {
                        String::new()
                    } else {
                        format!("{}: ", field.name)
                    };
                    lines.item(name + &self.item(field), field.begins_line.unwrap_or(follows_rows));
                }
                Node::Rows(rows) => self.rows(rows, &mut lines),
                Node::Forms(forms) => {
                    let mut head = guessed("either", "there are no other tags");
                    for (tag, rest) in forms {
                        lines.braces(
                            &head,
                            vec![[vec![literal(tag)], self.body(rest)].concat().join(", ")],
                        );
                        head = "or".into();
                    }
                }
            }
            follows_rows = matches!(node, Node::Rows(_));
        }
        lines.lines
    }

    fn item(&self, field: &Field) -> String {
        let is_count = shape::counts_by(self.all, &field.name);
        if let Some(any_word) = self.any_word {
            return match field.declared_kind() {
                _ if field.type_name == TAGGED_LINE => format!("{any_word}, [{any_word}; 0..=?]"),
                None | Some(Kind::Letter | Kind::Word) if !is_count => any_word.into(),
                _ => "?..=?".into(),
            };
        }
        let is_for_guessing = self.purpose == Use::Guessing;
        if let Some(guess) = &*field.guess.borrow()
            && !(is_for_guessing && guess.is_a_relation)
        {
            return self.guess(field, &guess.item, &guess.claim);
        }
        let word = |len| {
            self.guess(
                field,
                &format!("chars({}, {len})", guesses::alphabet(&field.texts.concat())),
                "the letters",
            )
        };
        match field.kind() {
            Kind::Letter => word("1"),
            Kind::Word => word(if is_for_guessing { "?..=?" } else { "1..=?" }),
            Kind::Index => "1..=?".into(),
            Kind::Decimal if field.decimal_places() > 0 => {
                let (item, low) = decimal_item(&field.texts);
                guessed(&item, &format!("{} >= {low}", field.name))
            }
            _ if is_for_guessing
                || !is_count
                || field.texts.iter().any(|text| text.starts_with('-')) =>
            {
                "?..=?".into()
            }
            _ if field.texts.iter().any(|text| text == "0") => "0..=?".into(),
            _ => guessed("1..=?", &format!("{} >= 1", field.name)),
        }
    }

    /// In a header, a word's claim stands beside its item. A search has to name the item.
    fn guess(&self, field: &Field, item: &str, claim: &str) -> String {
        if self.purpose == Use::Guessing
            && let Some((letters, _)) =
                item.strip_prefix("chars(").and_then(|rest| rest.rsplit_once(", "))
        {
            return guessed(item, &format!("{} has only {letters}", field.name));
        }
        guessed(item, claim)
    }

    fn rows(&self, rows: &Rows, lines: &mut Lines) {
        let only_field = if let [Node::Field(field)] = &rows.body[..] { Some(field) } else { None };
        let guessed_head = only_field.and_then(|field| field.guess.borrow().clone()?.head);
        let index = rows.index.as_ref().filter(|[name, ..]| shape::counts_by(&rows.body, name));
        let for_head =
            guessed_head.or(index.map(|[name, _, range]| format!("for {name} in {range}")));
        let count = rows.known_count().unwrap_or("1..=?");
        let is_one_number = only_field
            .is_some_and(|field| field.declared_kind().is_some_and(|kind| kind != Kind::Word));
        let is_mid_line =
            shape::fields(&rows.body).first().is_some_and(|field| field.begins_line == Some(false));
        let body = self.body(&rows.body);
        if rows.are_lines.unwrap_or(!is_one_number && !is_mid_line) {
            lines.braces(&for_head.unwrap_or(format!("repeat {count}")), body);
        } else {
            let head = for_head.map_or(format!("; {count}"), |head| format!(" {head}"));
            let array = match only_field {
                Some(field) => format!("{}: [{}{head}]", field.name, self.item(field)),
                None => format!("[({}){head}]", body.join(", ")),
            };
            lines.item(array, !is_mid_line);
        }
        if let Count::ToTheEnd(Some(closing)) = &rows.count {
            lines.item(closing.split(' ').map(literal).collect::<Vec<_>>().join(", "), true);
            lines.is_open = false;
        }
    }
}

/// Returns the item for these decimals, and its lower bound. That bound carries the number of
/// places, which a `?` cannot.
pub fn decimal_item(texts: &[String]) -> (String, f64) {
    let low = texts.iter().filter_map(|text| text.parse().ok()).fold(0.0, f64::min).floor();
    let places = shape::decimal_places(texts).clamp(1, input::MAX_DECIMAL_PLACES);
    (format!("{low:.places$}..=?"), low)
}

fn guessed(item: &str, claim: &str) -> String {
    format!("{item}{GUESS_MARK}{claim}{GUESS_MARK}")
}

fn with_comment(line: &str) -> String {
    let items: String = line.split(GUESS_MARK).step_by(2).collect();
    let mut claims: Vec<_> = line.split(GUESS_MARK).skip(1).step_by(2).collect();
    claims.dedup();
    if claims.is_empty() { items } else { format!("{items}{GUESS_COMMENT}{}", claims.join("; ")) }
}

/// For an input that is a count and so many tests: a limit on the sum of each size that a test
/// holds.
fn limit_on_tests(all: &[Node]) -> Option<String> {
    let [Node::Field(_), Node::Rows(Rows { body, name: None, .. })] = all else { return None };
    let written = Writer { all, any_word: None, purpose: Use::Header }.body(body).concat();
    let limit = |field: &Field| {
        let name = &field.name;
        if field.kind() == Kind::Word && field.guess.borrow().is_none() {
            return Some(format!("sum(len({name})) <= ?"));
        }
        let is_a_size = shape::counts_by(body, name) || written.contains(&format!("\", {name})"));
        is_a_size.then(|| format!("sum({name}) <= ?"))
    };
    let limits: Vec<_> = body.iter().filter_map(Node::as_field).filter_map(limit).collect();
    (!limits.is_empty())
        .then(|| guessed(&format!("where {}", limits.join(" && ")), "there is such a limit"))
}

fn literal(text: &str) -> String {
    if text.parse::<i64>().is_ok() { text.into() } else { guesses::quoted(text) }
}
