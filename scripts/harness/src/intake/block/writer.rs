//! Writes a shape in the block's notation.

use super::shape::{self, Count, Field, Kind, Node, Rows};
use super::{guesses, rust};

pub fn lines(all: &[Node]) -> Vec<String> {
    let mut lines = Writer::body(all, all, None);
    lines.extend(cap_on_tests(all));
    lines
}

struct Writer<'a> {
    all: &'a [Node],
    lines: Vec<String>,
    /// Whether an item may join the last line.
    is_open: bool,
}

impl<'a> Writer<'a> {
    /// `name` is for a row that is one nameless item.
    fn body(all: &'a [Node], nodes: &[Node], name: Option<&str>) -> Vec<String> {
        let mut writer = Self { all, lines: Vec::new(), is_open: false };
        writer.nodes(nodes, name.filter(|_| nodes.len() == 1));
        writer.lines
    }

    fn item(&mut self, name: Option<&str>, item: String, begins_line: bool) {
        let item = name.map_or(item.clone(), |name| format!("{name}: {item}"));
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

    fn nodes(&mut self, nodes: &[Node], name: Option<&str>) {
        let mut nodes = nodes.iter();
        let mut follows_rows = false;
        while let Some(node) = nodes.next() {
            match node {
                Node::Field(field) => {
                    let guess = field.guess.borrow().clone();
                    let covers_two = guess.as_ref().is_some_and(|it| it.covers_next_field)
                        && nodes.next().is_some();
                    let item = guess.map_or_else(|| self.plain(field), |guess| guess.item);
                    let name = field.name.as_deref().or(name).filter(|_| !covers_two);
                    self.item(name, item, field.begins_line.unwrap_or(follows_rows));
                }
                Node::Rows(rows) => self.rows(rows, rows.name.as_deref().or(name)),
                Node::Forms(forms) => {
                    for (number, (tag, rest)) in forms.iter().enumerate() {
                        let items = [vec![literal(tag)], Self::body(self.all, rest, None)].concat();
                        let head = if number == 0 { "either" } else { "or" };
                        self.braces(head, vec![items.join(", ")]);
                    }
                }
            }
            follows_rows = matches!(node, Node::Rows(_));
        }
    }

    fn plain(&self, field: &Field) -> String {
        let is_count = field.name.as_ref().is_some_and(|name| shape::counts_by(self.all, name));
        let least = field.texts.iter().filter_map(|text| text.parse::<i128>().ok()).min();
        match (field.kind(), least) {
            (Kind::Letter, _) => format!("chars({}, 1)", guesses::alphabet(&field.texts)),
            (Kind::Word, _) => format!("chars({}, 1..=?)", guesses::alphabet(&field.texts)),
            (kind, _) if !is_count && kind != Kind::Index => "?..=?".into(),
            (_, Some(..0)) => "?..=?".into(),
            (_, Some(0)) => "0..=?".into(),
            _ => "1..=?".into(),
        }
    }

    fn rows(&mut self, rows: &Rows, name: Option<&str>) {
        let only_field = if let [Node::Field(field)] = &rows.body[..] { Some(field) } else { None };
        let guessed_head = only_field.and_then(|field| field.guess.borrow().clone()?.head);
        let index = rows.index.as_ref().filter(|[name, ..]| shape::counts_by(&rows.body, name));
        let for_head =
            guessed_head.or(index.map(|[name, _, range]| format!("for {name} in {range}")));
        let count = rows.known_count().unwrap_or("1..=?");
        let is_one_number = only_field.is_some_and(|field| field.kind() != Kind::Word);
        let is_mid_line = rows.begins_line == Some(false);
        if rows.are_lines.unwrap_or(!is_one_number && !is_mid_line) {
            let head = for_head.unwrap_or(format!("repeat {count}"));
            self.braces(&head, Self::body(self.all, &rows.body, name));
        } else {
            let mut element = Self::body(self.all, &rows.body, None).join(", ");
            if rows.body.len() > 1 && !element.contains("_edge(") || rows.body.len() > 2 {
                element = format!("({element})");
            }
            let head = for_head.map_or(format!("; {count}"), |head| format!(" {head}"));
            self.item(name, format!("[{element}{head}]"), !is_mid_line);
        }
        if let Count::ToTheEnd(Some(closing)) = &rows.count {
            self.item(None, Vec::from_iter(closing.split(' ').map(literal)).join(", "), true);
            self.is_open = false;
        }
    }
}

/// For an input that is a count and so many tests: a cap on each size that a test holds.
fn cap_on_tests(all: &[Node]) -> Option<String> {
    let [Node::Field(_), Node::Rows(Rows { body, name: None, .. })] = all else { return None };
    let written = Writer::body(all, body, None).concat();
    let cap = |node: &Node| {
        let Node::Field(field @ Field { name: Some(name), .. }) = node else { return None };
        if field.kind() == Kind::Word && field.guess.borrow().is_none() {
            return Some(format!("sum(len({name})) <= ?"));
        }
        (shape::counts_by(body, name) || written.contains(&format!("\", {name})")))
            .then(|| format!("sum({name}) <= ?"))
    };
    let caps = Vec::from_iter(body.iter().filter_map(cap));
    (!caps.is_empty()).then(|| format!("where {}", caps.join(" && ")))
}

fn literal(text: &str) -> String {
    if text.parse::<i64>().is_ok() { text.into() } else { guesses::quoted(text) }
}
