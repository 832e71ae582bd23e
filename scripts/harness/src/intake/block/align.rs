//! Reads the stored inputs by a shape, to see where their lines break and what their fields hold.

use super::count;
use super::shape::{self, Count, Field, Kind, Node, Rows};
use std::collections::BTreeMap;

const MAX_TRIES: usize = 300;
const TEXTS_KEPT: usize = 2000;

struct Aligner<'a> {
    /// The words that are left, each with whether it begins a line.
    rest: &'a [(&'a str, bool)],
    values: BTreeMap<String, Vec<i128>>,
}

/// Tries the usual counts for rows whose own is not known, until all inputs are read to their end.
pub fn align(nodes: Vec<Node>, inputs: &[String]) -> Option<Vec<Node>> {
    let mut pending = vec![nodes];
    for _ in 0..MAX_TRIES {
        let mut nodes = pending.pop()?;
        let options = usual_counts(&nodes, inputs);
        if first_uncounted(&mut nodes).is_none()
            && inputs.iter().all(|it| read(&mut nodes, it).is_some())
        {
            return Some(nodes);
        }
        for count in options.into_iter().rev() {
            let mut nodes = nodes.clone();
            let Some(rows) = first_uncounted(&mut nodes) else { break };
            rows.count = count;
            pending.push(nodes);
        }
    }
    None
}

/// Such as `0 0`, if that is the last line.
pub fn closing_line(input: &str) -> Option<&str> {
    let closes = |word| ["0", "-1", "#", ".", "*", "END", "end"].contains(&word);
    input.trim_end().lines().last().map(str::trim).filter(|line| line.split(' ').all(closes))
}

fn first_uncounted(nodes: &mut [Node]) -> Option<&mut Rows> {
    nodes.iter_mut().find_map(|node| {
        let Node::Rows(rows) = node else { return None };
        if rows.count == Count::Unknown { Some(rows) } else { first_uncounted(&mut rows.body) }
    })
}

/// For the first rows that have none, the likeliest first.
fn usual_counts(nodes: &[Node], inputs: &[String]) -> Vec<Count> {
    let mut names = Vec::new();
    for node in shape::all(nodes) {
        match node {
            Node::Field(Field { name: Some(name), .. }) => names.push(&**name),
            Node::Rows(Rows { count: Count::Unknown, .. }) => break,
            _ => {}
        }
    }
    let counts = count::all_usual(&names).into_iter().map(Count::Of);
    let closing = inputs.first().and_then(|input| closing_line(input));
    let to_the_end = closing.map(|line| Some(line.into())).into_iter().chain([None]);
    counts.chain(to_the_end.map(Count::ToTheEnd)).collect()
}

fn read(nodes: &mut [Node], input: &str) -> Option<()> {
    let words = input.lines().flat_map(|line| line.split_ascii_whitespace().enumerate());
    let words = Vec::from_iter(words.map(|(at, word)| (word, at == 0)));
    let mut aligner = Aligner { rest: &words, values: BTreeMap::new() };
    aligner.nodes(nodes).filter(|()| aligner.rest.is_empty())
}

impl Aligner<'_> {
    fn nodes(&mut self, nodes: &mut [Node]) -> Option<()> {
        nodes.iter_mut().try_for_each(|node| match node {
            Node::Field(field) => self.field(field),
            Node::Rows(rows) => self.rows(rows),
            Node::Forms(forms) => {
                let (tag, _) = self.rest.split_off_first()?;
                self.nodes(&mut forms.iter_mut().find(|form| form.0 == *tag)?.1)
            }
        })
    }

    fn field(&mut self, field: &mut Field) -> Option<()> {
        let &(text, begins_line) = self.rest.split_off_first()?;
        if let (Some(name), Ok(value)) = (&field.name, text.parse()) {
            self.values.insert(name.clone(), vec![value]);
        }
        field.begins_line.get_or_insert(begins_line);
        if field.texts.len() < TEXTS_KEPT {
            field.texts.push(text.into());
        }
        let is_numeric =
            matches!(field.declared_kind(), Some(Kind::Number | Kind::Index | Kind::Decimal));
        (!is_numeric || text.parse::<f64>().is_ok()).then_some(())
    }

    fn rows(&mut self, rows: &mut Rows) -> Option<()> {
        let start = self.rest;
        let count = rows.known_count().map(|count| count::value(count, &self.values).ok_or(()));
        let count = count.transpose().ok().filter(|&count| count <= Some(start.len() as i128))?;
        let closing =
            if let Count::ToTheEnd(closing) = &rows.count { closing.clone() } else { None };
        let closing = Vec::from_iter(closing.iter().flat_map(|line| line.split(' ')));
        for row in 0..count.unwrap_or(start.len() as i128) {
            if count.is_none() && self.rest.len() <= closing.len() {
                break;
            } else if let Some([name, first, _]) = &rows.index {
                self.values.insert(name.clone(), vec![count::value(first, &self.values)? + row]);
            }
            let sign = if row == 0 { &mut rows.begins_line } else { &mut rows.are_lines };
            *sign = sign.or(self.rest.first().map(|word| word.1));
            self.nodes(&mut rows.body)?;
            rows.most_rows = rows.most_rows.max(row as usize + 1);
        }
        if let Some(name) = &rows.name {
            let words = &start[..start.len() - self.rest.len()];
            self.values
                .insert(name.clone(), words.iter().flat_map(|word| word.0.parse()).collect());
        }
        self.rest.split_off(..closing.len())?.iter().map(|word| word.0).eq(closing).then_some(())
    }
}
