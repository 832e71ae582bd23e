//! Reads the stored inputs by a shape, to see where their lines break and what their fields hold.
//!
//! The shape is written as a block in which any word fits, and the block's own reader does the
//! reading.

use super::shape::{Count, Field, NAMES_IN_ROWS, Node, Rows};
use super::{count, guesses, shape, writer};
use input::Start;
use std::collections::BTreeMap;

const MAX_TRIES: usize = 300;
const MAX_TAGS: usize = 6;

pub struct Aligner<'a> {
    pub inputs: &'a [&'a str],
    /// Every character that the inputs have.
    alphabet: String,
}

/// How a shape has read one input.
pub struct Reading<'a> {
    input: &'a str,
    start: Start,
}

impl<'a> Aligner<'a> {
    pub fn new(inputs: &'a [&'a str]) -> Self {
        Self { inputs, alphabet: guesses::alphabet(&inputs.concat()) }
    }

    /// Reads the start of every input by the shape. Returns None if any does not match.
    pub fn read(&self, nodes: &[Node], ignores_line_breaks: bool) -> Option<Vec<Reading<'a>>> {
        let block = super::parse(&writer::lines_for_any_word(nodes, &self.alphabet), None)?;
        let read = |&input: &&'a str| {
            Some(Reading { input, start: block.read_start(input.as_bytes(), ignores_line_breaks)? })
        };
        self.inputs.iter().map(read).collect()
    }

    /// Gives a shape from the source its line breaks. For rows whose count is not known, the usual
    /// counts are tried. With `is_whole`, the inputs must be read to their end.
    pub fn with_line_breaks(&self, nodes: &[Node], is_whole: bool) -> Option<Vec<Node>> {
        let mut pending = vec![nodes.to_vec()];
        for _ in 0..MAX_TRIES {
            let mut nodes = pending.pop()?;
            if first_uncounted(&mut nodes).is_some() {
                for count in self.usual_counts(&nodes).into_iter().rev() {
                    let mut counted = nodes.clone();
                    first_uncounted(&mut counted)?.count = count;
                    pending.push(counted);
                }
            } else if let Some(readings) = self.read(&nodes, true)
                && (!is_whole || readings.iter().all(Reading::is_whole))
            {
                learn_line_breaks(&mut nodes, &readings);
                return Some(nodes);
            }
        }
        None
    }

    /// Gives a shape that has its line breaks the texts of its fields, if it reads every input
    /// whole.
    pub fn with_texts(&self, mut nodes: Vec<Node>) -> Option<Vec<Node>> {
        let readings = self.read(&nodes, false).filter(|all| all.iter().all(Reading::is_whole))?;
        let taken = shape::names(&nodes);
        learn_texts(&mut nodes, &readings, &taken)?;
        Some(nodes)
    }

    /// A line such as `0 0`, if it ends the first input.
    pub fn closing_line(&self) -> Option<String> {
        let closes = |word| ["0", "-1", "#", ".", "*", "END", "end"].contains(&word);
        let line = self.inputs.first()?.trim_end().lines().next_back()?.trim();
        line.split(' ').all(closes).then(|| line.into())
    }

    /// Returns the counts to try for the first rows that have none, the likeliest first.
    fn usual_counts(&self, nodes: &[Node]) -> Vec<Count> {
        let is_counted =
            |node: &&Node| !matches!(node, Node::Rows(Rows { count: Count::Unknown, .. }));
        let earlier =
            shape::all(nodes).into_iter().take_while(is_counted).filter_map(Node::as_field);
        let names: Vec<_> = earlier.map(|field| &*field.name).collect();
        let mut counts: Vec<_> = count::all_usual(&names).into_iter().map(Count::Of).collect();
        counts.extend(self.closing_line().map(|line| Count::ToTheEnd(Some(line))));
        counts.push(Count::ToTheEnd(None));
        counts
    }
}

impl<'a> Reading<'a> {
    pub fn rest(&self) -> &'a str {
        self.input[self.start.end..].trim_ascii()
    }

    fn is_whole(&self) -> bool {
        self.rest().is_empty()
    }

    fn offsets(&self, field: &Field) -> &[usize] {
        let named = |name: &str| self.start.offsets.get(name);
        named(&field.name).or(named(&format!("len({})", field.name))).map_or(&[], Vec::as_slice)
    }

    /// Returns the field's word at each place where it was read. With `is_a_line`, it returns the
    /// rest of that line.
    pub fn texts(&self, field: &Field, is_a_line: bool) -> impl Iterator<Item = &'a str> {
        let ends = move |c: char| c == '\n' || (!is_a_line && c.is_ascii_whitespace());
        self.offsets(field)
            .iter()
            .filter_map(move |&offset| self.input[offset..].split(ends).next())
    }

    /// Returns, for each place where the field was read, whether it began a line.
    fn line_starts(&self, field: &Field) -> Vec<bool> {
        let is_first = |before: &str| before.is_empty() || before.ends_with('\n');
        self.offsets(field)
            .iter()
            .map(|&at| is_first(self.input[..at].trim_end_matches([' ', '\t'])))
            .collect()
    }
}

fn first_uncounted(nodes: &mut [Node]) -> Option<&mut Rows> {
    nodes.iter_mut().find_map(|node| {
        let Node::Rows(rows) = node else { return None };
        if rows.count == Count::Unknown { Some(rows) } else { first_uncounted(&mut rows.body) }
    })
}

fn learn_line_breaks(nodes: &mut [Node], readings: &[Reading]) {
    let starts = |field: &Field| {
        readings.iter().map(|reading| reading.line_starts(field)).collect::<Vec<_>>()
    };
    for node in nodes {
        match node {
            Node::Field(field) => field.begins_line = starts(field).concat().first().copied(),
            Node::Rows(rows) => {
                learn_line_breaks(&mut rows.body, readings);
                let last = rows.body.last().and_then(Node::as_field);
                // One row alone does not tell. Rows that have rows inside are taken to be lines.
                if let (Some(Node::Field(first)), Some(_)) = (rows.body.first(), last) {
                    let starts = starts(first);
                    if starts.iter().any(|in_one_input| in_one_input.len() > 1) {
                        rows.are_lines = Some(!starts.concat().contains(&false));
                    }
                }
            }
            Node::Forms(_) => {}
        }
    }
}

/// Gives each field the texts that it has in the inputs. Returns None if lines that should begin
/// with a tag do not.
fn learn_texts(nodes: &mut [Node], readings: &[Reading], taken: &[String]) -> Option<()> {
    for node in nodes {
        let is_a_line = node.is_a_tagged_line();
        match node {
            Node::Field(field) => {
                let texts: Vec<_> =
                    readings.iter().flat_map(|reading| reading.texts(field, is_a_line)).collect();
                field.texts = texts.iter().map(|&text| text.into()).collect();
                if is_a_line {
                    *node = forms(&texts, taken)?;
                }
            }
            Node::Rows(rows) => learn_texts(&mut rows.body, readings, taken)?,
            Node::Forms(_) => {}
        }
    }
    Some(())
}

fn forms(lines: &[&str], taken: &[String]) -> Option<Node> {
    let mut by_tag = BTreeMap::<&str, Vec<Vec<&str>>>::new();
    for line in lines {
        let mut words = line.split_ascii_whitespace();
        by_tag.entry(words.next()?).or_default().push(words.collect());
    }
    let is_a_tag = |tag: &&str| tag.len() == 1 || tag.parse::<f64>().is_err();
    if !(2..=MAX_TAGS).contains(&by_tag.len()) || !by_tag.keys().all(is_a_tag) {
        return None;
    }
    let forms =
        by_tag.iter().map(|(&tag, rows)| Some((tag.into(), after_a_tag(rows, taken.to_vec())?)));
    forms.collect::<Option<_>>().map(Node::Forms)
}

/// Either the same number of values each time, or a length and an array.
fn after_a_tag(rows: &[Vec<&str>], mut taken: Vec<String>) -> Option<Vec<Node>> {
    let mut column = |names: &[&str], columns: &dyn Fn(&Vec<&str>) -> std::ops::Range<usize>| {
        let texts =
            rows.iter().flat_map(|row| &row[columns(row)]).map(|&text| text.into()).collect();
        Field { texts, ..Field::new(shape::free_name(names, &mut taken), "") }
    };
    if rows.iter().all(|row| row.len() == rows[0].len()) {
        return Some(
            (0..rows[0].len())
                .map(|at| Node::Field(column(NAMES_IN_ROWS, &|_| at..at + 1)))
                .collect(),
        );
    } else if rows.iter().any(|row| row.is_empty() || row[0].parse() != Ok(row.len() - 1)) {
        return None;
    }
    let len = column(&["k"], &|_| 0..1);
    let element = column(NAMES_IN_ROWS, &|row| 1..row.len());
    let name = Some(element.name.clone());
    let count = Count::Of(len.name.clone());
    let element = Field { begins_line: Some(false), ..element };
    Some(vec![Node::Field(len), Rows::node(name, count, vec![Node::Field(element)], Some(false))])
}
