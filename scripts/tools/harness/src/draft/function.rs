//! Drafts the block of a function, from its parameters' types and its examples.

use super::guesses::alphabet;
use super::shape::free_name;
use super::writer::decimal_item;
use super::{GUESS_COMMENT, Use};
use crate::cases::Content;
use input::Parameter;
use text::value::{Type, Value, parse_all};

/// Inner vectors that are all this long, or shorter, are taken for pairs and their like.
const MAX_TUPLE_LEN: usize = 4;
/// From the most that can be claimed of a list of edges to the least.
const GRAPHS: [(&str, &str); 3] = [
    ("tree", "a tree"),
    ("graph", "no loop or repeated edge"),
    ("directed", "a directed graph with no loop or repeated edge"),
];

/// The values that one item has in the examples, each with the number of its example.
type Seen<'v> = Vec<(usize, &'v Value<'v>)>;

/// A number that a length may equal.
struct Size {
    expression: String,
    in_each_example: Vec<usize>,
}

struct Drafter<'v> {
    purpose: Use,
    examples: &'v [Vec<Value<'v>>],
    sizes: Vec<Size>,
    names: Vec<String>,
    /// The lengths that are not passed. They come before the parameters.
    shared_lengths: Vec<String>,
    /// What is guessed on the line in hand.
    claims: Vec<String>,
}

pub fn lines(parameters: &[Parameter], cases: &[Content], purpose: Use) -> Option<Vec<String>> {
    let texts: Vec<_> = cases.iter().map(|case| String::from_utf8_lossy(&case.input)).collect();
    let examples: Vec<_> = texts.iter().filter_map(|text| parse_all(text).ok()).collect();
    let fits = |lines: &[String]| {
        let block = super::parse(lines, Some(parameters));
        block.is_some_and(|block| cases.iter().all(|case| block.mismatch(&case.input).is_none()))
    };
    let draft = |edges| {
        let names = parameters.iter().map(|parameter| parameter.name.clone()).collect();
        let drafter = Drafter {
            purpose,
            examples: &examples,
            sizes: Vec::new(),
            names,
            shared_lengths: Vec::new(),
            claims: Vec::new(),
        };
        drafter.lines(parameters, edges)
    };
    let ways_to_number = ["0..n", "n"];
    let graphs = GRAPHS.iter().flat_map(|&(graph, claim)| {
        ways_to_number.map(|vertices| Some((format!("{graph}_edge({vertices})"), claim)))
    });
    graphs.chain([None]).map(draft).find(|lines| fits(lines))
}

impl<'v> Drafter<'v> {
    /// `edges` is the item and the claim to try for a parameter that is called `edges`.
    fn lines(mut self, parameters: &[Parameter], edges: Option<(String, &str)>) -> Vec<String> {
        let has_n = parameters.iter().any(|parameter| parameter.name == "n");
        let (counts, others): (Vec<_>, Vec<_>) =
            (0..parameters.len()).partition(|&position| is_a_count(&parameters[position]));
        for &position in &counts {
            self.add_count(&parameters[position].name, position);
        }
        self.share_lengths(parameters);

        let mut lines = Vec::new();
        for position in counts.into_iter().chain(others) {
            let Parameter { name, kind } = &parameters[position];
            let seen = self.argument(position);
            let item = match &edges {
                Some((edge, claim))
                    if has_n && name.contains("edge") && !elements(&seen).is_empty() =>
                {
                    self.claims.push(claim.to_string());
                    let weights = lengths(&elements(&seen))[0].1.saturating_sub(2);
                    let element = if weights == 0 {
                        edge.clone()
                    } else {
                        format!("({edge}{})", ", ?..=?".repeat(weights))
                    };
                    format!("[{element}; {}]", self.length(&seen))
                }
                _ => self.item(kind, &seen),
            };
            let claims = std::mem::take(&mut self.claims).join("; ");
            let comment = if claims.is_empty() { "" } else { GUESS_COMMENT };
            lines.push(format!("{name}: {item}{comment}{claims}"));
        }
        [self.shared_lengths, lines].concat()
    }

    fn argument(&self, position: usize) -> Seen<'v> {
        self.examples.iter().map(|arguments| &arguments[position]).enumerate().collect()
    }

    fn add_count(&mut self, name: &str, position: usize) {
        let values =
            self.argument(position).into_iter().map(|(_, value)| value.to_json().parse().ok());
        let Some(values) = values.collect::<Option<Vec<usize>>>() else { return };
        let less_one = values.iter().map(|value| value.wrapping_sub(1)).collect();
        self.sizes.push(Size { expression: name.into(), in_each_example: values });
        self.sizes.push(Size { expression: format!("{name} - 1"), in_each_example: less_one });
    }

    /// Names each length that two arguments share in every example, and the height of a grid.
    fn share_lengths(&mut self, parameters: &[Parameter]) {
        let all: Vec<_> = (0..parameters.len())
            .filter(|&position| matches!(parameters[position].kind, Type::Vec(_) | Type::String))
            .map(|position| self.argument(position))
            .collect();
        for seen in &all {
            let own = lengths(seen);
            let is_shared = all.iter().filter(|other| lengths(other) == own).count() > 1;
            let is_square = !elements(seen).is_empty()
                && lengths(&elements(seen)).iter().all(|row| own.contains(row));
            let is_a_grid = is_square && own.iter().any(|&(_, len)| len > 2);
            if !own.is_empty() && (is_shared || is_a_grid) && self.known_size(&own).is_none() {
                self.add_length(&["n", "m"], &own);
            }
        }
    }

    fn add_length(&mut self, wanted: &[&str], lengths: &[(usize, usize)]) -> String {
        let name = free_name(wanted, &mut self.names);
        let mut in_each_example = vec![0; self.examples.len()];
        for &(example, len) in lengths {
            in_each_example[example] = len;
        }
        let range = self.range_of(lengths);
        self.shared_lengths
            .push(format!("{name}: {range}{GUESS_COMMENT}the lengths that are {name} are equal"));
        self.sizes.push(Size { expression: name.clone(), in_each_example });
        name
    }

    fn known_size(&self, lengths: &[(usize, usize)]) -> Option<String> {
        let is_it = |size: &&Size| {
            lengths.iter().all(|&(example, len)| size.in_each_example[example] == len)
        };
        let size = self.sizes.iter().find(is_it)?;
        (!lengths.is_empty()).then(|| size.expression.clone())
    }

    fn range_of(&self, lengths: &[(usize, usize)]) -> &'static str {
        match self.purpose {
            Use::Guessing => "?..=?",
            Use::Header if lengths.iter().any(|&(_, len)| len == 0) => "0..=?",
            Use::Header => "1..=?",
        }
    }

    fn length(&self, seen: &Seen) -> String {
        let lengths = lengths(seen);
        self.known_size(&lengths).unwrap_or(self.range_of(&lengths).into())
    }

    fn item(&mut self, kind: &Type, seen: &Seen<'v>) -> String {
        match kind {
            Type::Integer { .. } => "?..=?".into(),
            Type::Float => self.decimal(seen),
            Type::Bool => "\"false\" | \"true\"".into(),
            Type::Char => format!("chars({}, 1)", self.letters(seen)),
            Type::String => format!("chars({}, {})", self.letters(seen), self.length(seen)),
            Type::LinkedList => format!("[?..=?; {}]", self.length(seen)),
            Type::Tree => format!("binary_tree[?..=?; {}]", self.range_of(&lengths(seen))),
            Type::Vec(element) => {
                format!("[{}; {}]", self.element(element, &elements(seen)), self.length(seen))
            }
        }
    }

    /// Inner vectors of one length are pairs if they are short, and otherwise the rows of a grid.
    fn element(&mut self, kind: &Type, rows: &Seen<'v>) -> String {
        let lengths = lengths(rows);
        let is_even =
            lengths.windows(2).all(|pair| pair[0].0 != pair[1].0 || pair[0].1 == pair[1].1);
        let has_two_rows = lengths.windows(2).any(|pair| pair[0].0 == pair[1].0);
        if is_even && has_two_rows && self.known_size(&lengths).is_none() {
            let len = lengths[0].1;
            let is_a_tuple =
                (2..=MAX_TUPLE_LEN).contains(&len) && lengths.iter().all(|row| row.1 == len);
            match kind {
                Type::Vec(inner) if is_a_tuple && matches!(**inner, Type::Integer { .. }) => {
                    self.claims.push(format!("each has {len} values"));
                    let field =
                        |_| format!("{}: ?..=?", free_name(&["x", "y", "z", "w"], &mut self.names));
                    return format!("({})", (0..len).map(field).collect::<Vec<_>>().join(", "));
                }
                Type::Vec(_) | Type::String => _ = self.add_length(&["w"], &lengths),
                _ => {}
            }
        }
        self.item(kind, rows)
    }

    fn letters(&mut self, seen: &Seen) -> String {
        self.claims.push("the letters".into());
        let mut all = String::new();
        for (_, value) in seen {
            if let Value::Text(text) = value {
                all += text;
            }
        }
        let mut letters = alphabet(&all);
        if all.contains(' ') {
            letters.insert(1, ' ');
        }
        letters
    }

    fn decimal(&mut self, seen: &Seen) -> String {
        let texts: Vec<_> = seen.iter().map(|(_, value)| value.to_json()).collect();
        let (item, low) = decimal_item(&texts);
        self.claims.push(format!("at least {low}"));
        item
    }
}

fn is_a_count(parameter: &Parameter) -> bool {
    matches!(parameter.kind, Type::Integer { .. }) && ["n", "m"].contains(&&*parameter.name)
}

fn elements<'v>(seen: &Seen<'v>) -> Seen<'v> {
    let mut all = Vec::new();
    for &(example, value) in seen {
        if let Value::List(elements) = value {
            all.extend(elements.iter().map(|element| (example, element)));
        }
    }
    all
}

/// An atom has the length 0.
fn lengths(seen: &Seen) -> Vec<(usize, usize)> {
    let length = |value: &Value| match value {
        Value::List(elements) => elements.len(),
        Value::Text(text) => text.chars().count(),
        Value::Atom(_) => 0,
    };
    seen.iter().map(|&(example, value)| (example, length(value))).collect()
}
