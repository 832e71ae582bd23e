//! Writes a shape in the block's notation.

use super::count::Count;
use super::guesses::{self, Guess};
use super::samples::Seen;
use super::shape::{self, Branch, Field, Kind, Node, Rows};

const INDENT: &str = "    ";

pub struct Writer<'a> {
    pub all: &'a [Node],
    pub seen: &'a [Seen],
    pub guesses: &'a [Guess],
}

/// A line of the block, with the line of the source that it comes from.
pub type Line = (String, usize);

#[derive(Default)]
struct Lines {
    lines: Vec<Line>,
    /// Whether an item may join the last line.
    is_open: bool,
}

impl Lines {
    fn item(&mut self, item: String, source_line: usize, begins_line: bool) {
        match self.lines.last_mut() {
            Some((line, _)) if self.is_open && !begins_line => *line += &format!(", {item}"),
            _ => self.lines.push((item, source_line)),
        }
        self.is_open = true;
    }

    fn braces(&mut self, head: &str, body: Vec<Line>, source_line: usize) {
        if let [(only, _)] = &body[..] {
            self.lines.push((format!("{head} {{ {only} }}"), source_line));
        } else {
            self.lines.push((format!("{head} {{"), source_line));
            self.lines
                .extend(body.into_iter().map(|(line, source)| (format!("{INDENT}{line}"), source)));
            self.lines.push(("}".into(), source_line));
        }
        self.is_open = false;
    }
}

impl Writer<'_> {
    pub fn lines(&self) -> Vec<Line> {
        self.body(self.all, None)
    }

    /// `name` is for a row that is one nameless item.
    fn body(&self, nodes: &[Node], name: Option<&str>) -> Vec<Line> {
        let mut lines = Lines::default();
        self.nodes(nodes, name.filter(|_| nodes.len() == 1), &mut lines);
        lines.lines
    }

    fn nodes(&self, nodes: &[Node], name: Option<&str>, lines: &mut Lines) {
        let mut nodes = nodes.iter();
        let mut follows_rows = false;
        while let Some(node) = nodes.next() {
            match node {
                Node::Field(field) => {
                    let guess = self.guesses.iter().find(|guess| guess.field == field.id);
                    let mut item =
                        guess.map_or_else(|| self.plain(field), |guess| guess.item.clone());
                    if guess.is_some_and(|guess| guess.takes_two) {
                        nodes.next();
                    } else {
                        item = named(field.name.as_deref().or(name), item);
                    }
                    lines.item(
                        item,
                        field.line,
                        self.seen[field.id].begins_line.unwrap_or(follows_rows),
                    );
                }
                Node::Rows(rows) => self.rows(rows, rows.name.as_deref().or(name), lines),
                Node::Branch(branch) => self.branch(branch, lines),
            }
            follows_rows = matches!(node, Node::Rows(_));
        }
    }

    fn plain(&self, field: &Field) -> String {
        let texts = &self.seen[field.id].texts;
        if guesses::is_word(field, texts) {
            let len = if field.kind == Kind::Letter { "1" } else { "1..=?" };
            return format!("chars({}, {len})", guesses::alphabet(texts));
        }
        let is_guessed_count =
            |name: &str| self.seen.iter().flat_map(|it| &it.count).any(|it| it.names(name));
        let is_count = field
            .name
            .as_ref()
            .is_some_and(|it| shape::counts_by(self.all, it) || is_guessed_count(it));
        let least = texts.iter().filter_map(|text| text.parse::<i128>().ok()).min();
        match least {
            _ if !is_count && field.kind != Kind::Index => "?..=?".into(),
            Some(..0) => "?..=?".into(),
            Some(0) => "0..=?".into(),
            _ => "1..=?".into(),
        }
    }

    fn rows(&self, rows: &Rows, name: Option<&str>, lines: &mut Lines) {
        let seen = &self.seen[rows.id];
        let count = rows.count.as_ref().or(seen.count.as_ref());
        let index = rows.index.as_ref().filter(|(index, _)| shape::counts_by(&rows.body, index));
        let head = match (index, count) {
            (Some((index, first)), Some(count)) => {
                format!("for {index} in {first}..{}", count.clone().with("+", first.clone()))
            }
            _ => count.map_or("1..=?".into(), Count::to_string),
        };
        let is_one_number =
            matches!(&rows.body[..], [Node::Field(field)] if field.kind != Kind::Word);
        let is_mid_line = seen.begins_line == Some(false);
        if seen.are_rows_lines.unwrap_or(!is_one_number && !is_mid_line) {
            let keyword = if head.starts_with("for ") { "" } else { "repeat " };
            lines.braces(&format!("{keyword}{head}"), self.body(&rows.body, name), rows.line);
        } else {
            let mut element =
                Vec::from_iter(self.body(&rows.body, None).into_iter().map(|it| it.0)).join(", ");
            if rows.body.len() > 1 && !element.contains("_edge(") || rows.body.len() > 2 {
                element = format!("({element})");
            }
            let separator = if head.starts_with("for ") { "" } else { ";" };
            lines.item(
                named(name, format!("[{element}{separator} {head}]")),
                rows.line,
                !is_mid_line,
            );
        }
        if let Some(closing) = &seen.closing_line {
            lines.item(Vec::from_iter(closing.split(' ').map(literal)).join(", "), rows.line, true);
            lines.is_open = false;
        }
    }

    /// Each form repeats what came before the selector on its line.
    fn branch(&self, branch: &Branch, lines: &mut Lines) {
        let Seen { texts: seen_texts, begins_line, .. } = &self.seen[branch.selector.id];
        let is_mid_line = lines.is_open && *begins_line == Some(false);
        let start = lines.lines.pop_if(|_| is_mid_line);
        let mut keyword = "either";
        let forms = branch.arms.iter().enumerate().filter_map(|(index, arm)| {
            let mut texts = arm.texts.clone();
            texts.extend(seen_texts.iter().filter(|it| branch.arm_for(it) == Some(index)).cloned());
            texts.sort();
            texts.dedup();
            let selector = Vec::from_iter(texts.iter().map(|text| literal(text))).join(" | ");
            let selector = if texts.is_empty() { "?".into() } else { selector };
            let mut form = Lines { lines: Vec::from_iter(start.clone()), is_open: is_mid_line };
            form.item(selector, branch.selector.line, false);
            self.nodes(&branch.shared, None, &mut form);
            self.nodes(&arm.body, None, &mut form);
            (!texts.is_empty() || !arm.body.is_empty()).then_some(form.lines)
        });
        let forms: Vec<_> = forms.collect();
        if let [only] = &forms[..] {
            lines.lines.extend(only.iter().cloned());
            return;
        }
        for form in forms {
            lines.braces(keyword, form, branch.selector.line);
            keyword = "or";
        }
    }
}

fn named(name: Option<&str>, item: String) -> String {
    match name {
        Some(name) => format!("{name}: {item}"),
        None => item,
    }
}

fn literal(text: &str) -> String {
    if text.parse::<i64>().is_ok() { text.into() } else { guesses::quoted(text) }
}
