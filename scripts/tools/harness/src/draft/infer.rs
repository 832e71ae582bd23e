//! Finds the simplest shape that fits all of the stored inputs, and keeps as much as it can of what
//! the source has said.
//!
//! The search is best-first: it takes the cheapest outline that fits the start of every input, and
//! adds each line or run of rows that could come next.

use super::align::Aligner;
use super::count::WAYS;
use super::shape;
use super::shape::{Count, Field, NAMES_IN_ROWS, Node, Rows, TAGGED_LINE};
use std::collections::BTreeMap;

/// The search gives up after this many outlines, or the second number for very long inputs.
const MAX_OUTLINES: [usize; 2] = [1500, 60];
const MAX_SCALARS_ON_A_LINE: usize = 12;
const ROWS_LOOKED_AT: usize = 20;

/// What each piece adds to an outline. The more common a piece is in statements, the less it costs.
mod cost {
    pub const DROPPED_FROM_THE_SOURCE: usize = 500;
    pub const COUNTED_TESTS: usize = 350;
    pub const CLOSING_LINE: usize = 400;
    pub const UNCOUNTED_TESTS: usize = 900;
    pub const LINE: usize = 170;
    pub const VALUE: usize = 30;
    /// A word that is as long as a number says costs this much less.
    pub const WORD_OF_A_GIVEN_LENGTH: usize = 60;
    pub const ARRAY: usize = 205;
    pub const FIXED_LENGTH: usize = 140;
    pub const VALUE_BEFORE_AN_ARRAY: usize = 170;
    pub const ROWS: usize = 100;
    pub const FIXED_ROWS: usize = 600;
    /// Pairs are likelier than a matrix that happens to be two wide.
    pub const MATRIX: usize = 40;
    pub const TAGS: usize = 450;
    pub const COUNT_USED_AGAIN: usize = 20;
}

#[derive(Clone, Default)]
struct Outline {
    cost: usize,
    /// For an input of many tests: any field that counts them, and their count.
    tests: Option<(Option<Node>, Count)>,
    /// All that has been found of one test.
    body: Vec<Node>,
}

/// A count as the block writes it, its value in the input in hand, and its cost.
type Length = (String, usize, usize);

/// Returns the first shape that `accept` takes. With `has_tests`, the answers suggest that the
/// first number counts tests.
pub fn search(
    aligner: &Aligner,
    in_source: &[Node],
    has_tests: bool,
    accept: &dyn Fn(Vec<Node>) -> Option<Vec<Node>>,
) -> Option<Vec<Node>> {
    let mut queue = BTreeMap::new();
    let mut order = 0..;
    let mut found = starts(aligner, in_source, has_tests);
    for _ in 0..MAX_OUTLINES[usize::from(aligner.inputs.first()?.len() > 1 << 20)] {
        queue.extend(found.drain(..).map(|outline| ((outline.cost, order.next()), outline)));
        let (_, outline) = queue.pop_first()?;
        if let Some(longer) = outline.with_next_parts(aligner) {
            found = longer;
            if let Some(accepted) = outline.whole().and_then(accept) {
                return Some(accepted);
            }
        }
    }
    None
}

fn starts(aligner: &Aligner, in_source: &[Node], has_tests: bool) -> Vec<Outline> {
    let cost_of_keeping = |kept: &[Node]| {
        cost::DROPPED_FROM_THE_SOURCE * (shape::all(in_source).len() - shape::all(kept).len())
    };
    let mut starts = Vec::new();
    let mut keep = |head: Option<&Node>, body: &[Node], count: Option<&Count>| {
        for len in 1..=body.len() {
            let kept: Vec<_> = head.into_iter().chain(&body[..len]).cloned().collect();
            // A type of the user's own may take any number of words.
            if shape::fields(&kept)
                .iter()
                .any(|field| field.declared_kind().is_none() && field.type_name != TAGGED_LINE)
            {
                break;
            }
            let Some(mut body) = aligner.with_line_breaks(&kept, false) else { break };
            let tests = count.map(|count| (Some(body.remove(0)), count.clone()));
            starts.push(Outline { cost: cost_of_keeping(&kept), tests, body });
        }
    };
    keep(None, in_source, None);
    if let [head @ Node::Field(field), Node::Rows(Rows { name: None, body, .. })] = in_source {
        keep(Some(head), body, Some(&Count::Of(field.name.clone())));
    }

    let t = Node::Field(Field::new("t".into(), ""));
    let mut ways = vec![
        (0, None),
        (if has_tests { 0 } else { cost::COUNTED_TESTS }, Some((Some(t), Count::Of("t".into())))),
        (cost::UNCOUNTED_TESTS, Some((None, Count::ToTheEnd(None)))),
    ];
    ways.extend(
        aligner
            .closing_line()
            .map(|line| (cost::CLOSING_LINE, Some((None, Count::ToTheEnd(Some(line)))))),
    );
    for (cost, tests) in ways {
        starts.push(Outline { cost: cost + cost_of_keeping(&[]), tests, body: Vec::new() });
    }
    starts
}

impl Outline {
    fn whole(self) -> Option<Vec<Node>> {
        let body = Some(self.body).filter(|body| !body.is_empty())?;
        let Some((head, count)) = self.tests else { return Some(body) };
        Some(head.into_iter().chain([Rows::node(None, count, body, Some(true))]).collect())
    }

    /// One longer outline for each part that may come next. None if this one does not fit.
    fn with_next_parts(&self, aligner: &Aligner) -> Option<Vec<Self>> {
        let head = self.tests.iter().filter_map(|(head, _)| head.clone());
        let first_test: Vec<_> = head.chain(self.body.clone()).collect();
        let mut rest = aligner.inputs[0];
        let mut lengths = Vec::new();
        if !first_test.is_empty() {
            let reading = aligner
                .read(&first_test, false)?
                .into_iter()
                .max_by_key(|reading| reading.rest().len())?;
            rest = reading.rest();
            for (position, field) in self.body.iter().filter_map(Node::as_field).enumerate() {
                let again = if shape::counts_by(&self.body, &field.name) {
                    cost::COUNT_USED_AGAIN
                } else {
                    0
                };
                let text = reading.texts(field, false).next().unwrap_or_default();
                lengths.extend(lengths_from(&field.name, text, again + position));
            }
        }
        let parts =
            next_parts(rest, &lengths, &shape::names(&first_test), aligner.inputs.len() > 1);
        let longer = |(cost, part): (usize, Vec<Node>)| Self {
            cost: self.cost + cost,
            tests: self.tests.clone(),
            body: [self.body.clone(), part].concat(),
        };
        Some(parts.into_iter().map(longer).collect())
    }
}

fn lengths_from(name: &str, text: &str, cost: usize) -> Vec<Length> {
    let Ok(number) = text.parse::<u32>() else { return Vec::new() };
    WAYS.iter()
        .map(|way| (way.text.replace('#', name), (way.value)(number as usize), way.cost + cost))
        .collect()
}

/// Returns each part that may come next, with its cost. Only several inputs can show that a count
/// of rows is fixed.
fn next_parts(
    rest: &str,
    lengths: &[Length],
    taken: &[String],
    may_be_fixed: bool,
) -> Vec<(usize, Vec<Node>)> {
    let lines: Vec<_> = rest
        .lines()
        .map(str::trim_ascii)
        .filter(|line| !line.is_empty())
        .take(ROWS_LOOKED_AT)
        .collect();
    let Some(first) = lines.first() else { return Vec::new() };
    let mut parts = readings_of(first, lengths, taken, false);
    let fixed = may_be_fixed.then(|| (lines.len().to_string(), lines.len(), cost::FIXED_ROWS));
    for (count, value, count_cost) in lengths.iter().cloned().chain(fixed) {
        let Some(rows) = lines.get(..value.min(ROWS_LOOKED_AT)) else { continue };
        let mut add = |cost, name, body| {
            // Among equals, rows come before a line of scalars.
            let cost = cost::ROWS + count_cost + cost + taken.len();
            parts.push((cost, vec![Rows::node(name, Count::Of(count.clone()), body, Some(true))]));
        };
        let tag = shape::free_name(&["tag"], &mut taken.to_vec());
        if count_cost < cost::FIXED_ROWS {
            add(cost::TAGS, None, vec![Node::Field(Field::new(tag, TAGGED_LINE))]);
        }
        if rows.iter().all(|row| are_alike(first, row)) {
            // With no row to look at, the likeliest is a pair, as in a tree of one vertex.
            for (cost, row) in readings_of(rows.first().unwrap_or(&"0 0"), lengths, taken, true) {
                let matrix_cost =
                    if row.iter().all(|node| node.as_field().is_some()) { 0 } else { cost::MATRIX };
                add(cost + matrix_cost, Some(shape::names(&row).concat()), row);
            }
        }
    }
    parts
}

/// What a line may be: some scalars, and then perhaps an array.
fn readings_of(
    line: &str,
    lengths: &[Length],
    taken: &[String],
    is_in_rows: bool,
) -> Vec<(usize, Vec<Node>)> {
    let width = text::position(line.as_bytes(), line.len()).token;
    let mut readings = Vec::new();
    let mut nodes = Vec::new();
    let mut lengths = lengths.to_vec();
    let mut taken = taken.to_vec();
    if width > 5 {
        lengths.push((width.to_string(), width, cost::FIXED_LENGTH));
    }
    for (scalars, word) in line.split_ascii_whitespace().take(MAX_SCALARS_ON_A_LINE).enumerate() {
        let begins_line = Some(scalars == 0);
        for (count, _, cost) in
            lengths.iter().filter(|length| scalars < 3 && length.1 == width - scalars)
        {
            let name = shape::free_name(&["a", "b", "c"], &mut taken.clone());
            let element = Node::Field(Field { begins_line, ..Field::new(name.clone(), "") });
            let array =
                Rows::node(Some(name), Count::Of(count.clone()), vec![element], Some(false));
            readings.push((
                cost::ARRAY + cost::VALUE_BEFORE_AN_ARRAY * scalars + cost,
                [&nodes[..], &[array]].concat(),
            ));
        }
        let names: &[_] = match word {
            _ if word.len() > 40 || shape::is_word(word) => &["s", "u", "v"],
            _ if is_in_rows => NAMES_IN_ROWS,
            _ => &["n", "m", "k", "x", "y", "z"],
        };
        let name = shape::free_name(names, &mut taken);
        lengths.extend(lengths_from(&name, word, taken.len()));
        nodes.push(Node::Field(Field { begins_line, ..Field::new(name, "") }));
    }
    if nodes.len() == width {
        let mut cost = cost::LINE + cost::VALUE * width;
        if !is_in_rows
            && width == 1
            && line.len() > 2
            && lengths.iter().any(|length| length.1 == line.len())
        {
            cost -= cost::WORD_OF_A_GIVEN_LENGTH;
        }
        readings.push((cost, nodes));
    }
    readings
}

/// Whether two lines begin with words that may stand in one column.
fn are_alike(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|line| line.split(' ').next().unwrap_or_default());
    a.parse::<f64>().is_ok() == b.parse::<f64>().is_ok() || (a.len() == b.len() && a.len() > 1)
}
