//! What the samples suggest about a field. A guess stands only if the stored inputs fit it.

use super::count;
use super::shape::{Field, Guess, Kind, Node, Rows};

/// With fewer rows than this, `l < r` in all of them is likely to be chance.
const ROWS_FOR_A_STRICT_ORDER: usize = 6;

pub fn make(nodes: &[Node], still_fits: &dyn Fn() -> bool) {
    Guesser { still_fits, numbers: Vec::new() }.nodes(nodes, None);
}

struct Guesser<'a> {
    still_fits: &'a dyn Fn() -> bool,
    /// The names of the scalars so far that may be sizes.
    numbers: Vec<&'a str>,
}

impl<'a> Guesser<'a> {
    /// The likeliest guess for a field is offered first.
    fn offer(&self, field: &Field, item: String, claim: String, rest: Guess) {
        if !field.texts.is_empty() && field.guess.borrow().is_none() {
            field.guess.replace(Some(Guess { item, claim, ..rest }));
            if !(self.still_fits)() {
                field.guess.take();
            }
        }
    }

    fn nodes(&mut self, nodes: &'a [Node], around: Option<&Rows>) {
        let count = around.and_then(Rows::known_count);
        let mut rest = nodes;
        if let (Some(count), [Node::Field(first), Node::Field(second), after @ ..]) = (count, nodes)
            && self.edge(count, first, second)
        {
            rest = after;
        }
        for node in rest {
            match node {
                Node::Field(field) => self.field(field, count, nodes.len() == 1),
                Node::Rows(rows) => self.nodes(&rows.body, Some(rows)),
                Node::Forms(forms) => {
                    for (_, rest) in forms {
                        self.nodes(rest, around);
                    }
                }
            }
        }
        let row: Vec<_> = rest.iter().filter_map(Node::as_field).collect();
        if around.is_some() && row.len() == rest.len() {
            row.windows(2).any(|pair| self.ordered_pair(pair[0], pair[1]));
        }
    }

    /// Returns whether the rows have been taken for the edges of a graph.
    fn edge(&self, count: &str, first: &Field, second: &Field) -> bool {
        if !first.is_whole_number() || first.kind() != second.kind() || first.name == "l" {
            return false;
        }
        for &size in &self.numbers {
            let offer = |kind: &str, claim: &str| {
                let pair = Guess { covers_next_field: true, ..Guess::default() };
                self.offer(first, format!("{kind}_edge({size})"), claim.into(), pair);
            };
            if count == format!("{size} - 1") {
                offer("tree", "a tree");
            } else if self.numbers.windows(2).any(|pair| pair == [size, count])
                && (first.kind() == Kind::Index || count == "m")
            {
                offer("connected", "a connected graph with no loop or repeated edge");
                offer("graph", "no loop or repeated edge");
                offer("directed", "a directed graph with no loop or repeated edge");
            }
        }
        first.guess.borrow().is_some()
    }

    /// Returns whether the second is never below the first. Any upper bound that it has stays.
    fn ordered_pair(&self, first: &Field, second: &Field) -> bool {
        let are_alike = first.is_whole_number() && first.kind() == second.kind();
        if !are_alike || second.begins_line == Some(true) || second.texts.len() < 2 {
            return false;
        }
        let earlier = second.guess.take();
        let high =
            earlier.as_ref().and_then(|guess| guess.item.strip_prefix("1..=")).unwrap_or("?");
        let l = &first.name;
        let r = &second.name;
        let relation = Guess { is_a_relation: high == "?", ..Guess::default() };
        if second.texts.len() >= ROWS_FOR_A_STRICT_ORDER {
            self.offer(second, format!("{l} + 1..={high}"), format!("{l} < {r}"), relation.clone());
        }
        self.offer(second, format!("{l}..={high}"), format!("{l} <= {r}"), relation);
        let is_ordered = second.guess.borrow().is_some();
        if !is_ordered {
            second.guess.replace(earlier);
        }
        is_ordered
    }

    /// `count` is that of the rows around the field, and `is_alone` says that they hold nothing
    /// else.
    fn field(&mut self, field: &'a Field, count: Option<&str>, is_alone: bool) {
        let name = &field.name;
        let offer = |item, claim| self.offer(field, item, claim, Guess::default());
        let array_len = if is_alone && field.is_whole_number() { count } else { None };
        if let Some(size) = array_len.and_then(|len| len.strip_suffix(" - 1")) {
            let head = Guess { head: Some(format!("for i in 2..={size}")), ..Guess::default() };
            self.offer(field, "1..i".into(), "the parents in a tree".into(), head);
        } else if let Some(size) = array_len
            && field.texts.len() >= 3
        {
            let relation = Guess { is_a_relation: true, ..Guess::default() };
            self.offer(field, format!("distinct 1..={size}"), "a permutation".into(), relation);
        }

        let is_bits = |text: &String| text.bytes().all(|byte| b"01".contains(&byte));
        let may_be_bits = || {
            field.declared_kind().is_none()
                && field.texts.iter().all(is_bits)
                && field.texts.iter().any(|text| text.len() > 2)
        };
        if field.kind() == Kind::Index {
            // The number of edges or of queries seldom bounds a vertex.
            let mut sizes = self.numbers.clone();
            sizes.sort_by_key(|&size| !is_alone && Some(size) == count);
            for size in &sizes {
                offer(format!("1..={size}"), format!("{name} <= {size}"));
            }
        } else if field.kind() == Kind::Word || may_be_bits() {
            let letters = alphabet(&field.texts.concat());
            // That single letters fit a count, such as `n - 1`, is chance.
            let are_letters = field.texts.iter().all(|text| text.chars().count() == 1);
            let mut lens = if are_letters && count.is_some() {
                Vec::new()
            } else {
                count::all_usual(&self.numbers)
            };
            lens.extend(field.texts.get(2).map(|text| text.chars().count().to_string()));
            for len in lens {
                offer(format!("chars({letters}, {len})"), "the letters and the length".into());
            }
        }
        if field.kind() == Kind::Number && !(is_alone && count.is_some()) && name != "t" {
            self.numbers.push(name);
        }
    }
}

/// The alphabet of a text, in quotes. Bits, or a few letters that come again and again, are taken
/// to be all that there are. Any other letter stands for its whole class.
pub fn alphabet(text: &str) -> String {
    let mut letters = text::letters(if text.is_empty() { "a" } else { text });
    let is_closed =
        letters == ['0', '1'] || (letters.len() <= 4 && text.len() >= 3 * letters.len());
    let mut written = String::new();
    for (class, span) in [('a'..='z', "a-z"), ('A'..='Z', "A-Z"), ('0'..='9', "0-9")] {
        if !is_closed && letters.iter().any(|letter| class.contains(letter)) {
            letters.retain(|letter| !class.contains(letter));
            written += span;
        }
    }
    letters.sort_by_key(|&letter| letter == '-');
    quoted(&(written + &letters.into_iter().collect::<String>()))
}

pub fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}
