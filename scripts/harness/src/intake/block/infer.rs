//! Finds the simplest outline that fits all of the stored inputs, with no help from the solution.
//!
//! An outline is a list of parts, each one line or some rows. The search is best-first: it takes the
//! cheapest outline that fits the start of every input, and adds each part that could come next.

use super::align::closing_line;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// The search gives up after it has looked at this many lines.
const MAX_WORK: usize = 250_000;
const MAX_TAGS: usize = 6;
/// What each of `count::usual` makes of a number: a factor and a term, and then its cost.
const WAYS: [(i64, i64, u32); 4] = [(1, 0, 0), (1, -1, 100), (1, 1, 260), (2, 0, 150)];

/// What each piece adds to an outline. The more common a piece is in statements, the less it costs.
mod cost {
    pub const COUNTED_TESTS: u32 = 350;
    pub const CLOSING_LINE: u32 = 400;
    pub const UNCOUNTED_TESTS: u32 = 900;
    pub const LINE: u32 = 170;
    pub const VALUE: u32 = 30;
    pub const ARRAY: u32 = 205;
    pub const VALUE_BEFORE_AN_ARRAY: u32 = 170;
    pub const ROWS: u32 = 100;
    /// Pairs are likelier than a matrix that happens to be two wide.
    pub const MATRIX: u32 = 40;
    pub const TAGS: u32 = 450;
    pub const COUNT_USED_AGAIN: u32 = 20;
}

type Line<'a> = Vec<&'a str>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outline {
    cost: u32,
    pub tests: Tests,
    pub parts: Vec<Part>,
}

/// How often the parts come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tests {
    One,
    Counted,
    UntilClosingLine,
    UntilTheEnd,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    /// None for one line, whose lone values can then be lengths.
    pub rows: Option<Len>,
    /// None for rows that begin with a tag.
    pub row: Option<Row>,
}

/// Some lone values, and then perhaps an array.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    pub lone: usize,
    pub array: Option<Len>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Len {
    /// Among the lone values so far, which end with those of its own row.
    pub value: usize,
    pub way: usize,
}

/// What an outline has made of the inputs.
#[derive(Default)]
pub struct Fit<'a> {
    /// For each part, the lines that begin with each tag.
    tagged: BTreeMap<usize, BTreeMap<&'a str, Vec<&'a Line<'a>>>>,
    /// The lone values of the last test.
    pub values: Vec<&'a str>,
    work: usize,
}

/// Offers the outlines that fit to `take`, the simplest first.
pub fn search<T>(inputs: &[&str], take: &dyn Fn(&Outline, &Fit) -> Option<T>) -> Option<T> {
    let all = Vec::from_iter(inputs.iter().map(|input| lines_of(input)));
    let mut starts = vec![
        (0, Tests::One),
        (cost::COUNTED_TESTS, Tests::Counted),
        (cost::UNCOUNTED_TESTS, Tests::UntilTheEnd),
    ];
    if inputs.iter().all(|it| closing_line(it).is_some()) {
        starts.push((cost::CLOSING_LINE, Tests::UntilClosingLine));
    }
    let start = |(cost, tests)| Reverse(Outline { cost, tests, parts: Vec::new() });
    let mut queue = BinaryHeap::from_iter(starts.into_iter().map(start));
    let mut work = 0;
    while let Some(Reverse(outline)) = queue.pop().filter(|_| work < MAX_WORK) {
        let mut fit = Fit::default();
        let first_tests = Option::<Vec<_>>::from_iter(all.iter().map(|lines| {
            let mut rest = outline.body(lines)?.0;
            Some((fit.one_test(&outline.parts, &mut rest)?, rest))
        }));
        if let Some((values, rest)) = first_tests.as_ref().and_then(|tests| tests.first()) {
            let is_whole =
                !outline.parts.is_empty() && all.iter().all(|it| fit.whole(&outline, it).is_some());
            if let Some(taken) = is_whole.then(|| take(&outline, &fit)).flatten() {
                return Some(taken);
            }
            let longer =
                rest.first().map(|line| outline.with_next_part(values, line)).unwrap_or_default();
            work += longer.len();
            queue.extend(longer.into_iter().map(Reverse));
        }
        work += fit.work + 1;
    }
    None
}

fn lines_of(input: &str) -> Vec<Line<'_>> {
    let lines = input.lines().filter(|line| !line.trim_ascii().is_empty());
    lines.map(|line| line.split_ascii_whitespace().collect()).collect()
}

impl Outline {
    /// The lines that the tests take, and how many tests there are if that is known.
    fn body<'a>(&self, lines: &'a [Line<'a>]) -> Option<(&'a [Line<'a>], Option<usize>)> {
        Some(match (self.tests, lines) {
            (Tests::One, _) => (lines, Some(1)),
            (Tests::Counted, [first, rest @ ..]) if first.len() == 1 => {
                (rest, Some(first[0].parse().ok()?))
            }
            (Tests::UntilClosingLine, [rest @ .., _]) => (rest, None),
            (Tests::UntilTheEnd, _) => (lines, None),
            _ => return None,
        })
    }

    /// One longer outline for each part that may start with this line.
    fn with_next_part(&self, values: &[&str], line: &Line) -> Vec<Self> {
        let with = |rows, row, cost| {
            let parts = [&self.parts[..], &[Part { rows, row }]].concat();
            Self { cost: self.cost + cost, parts, ..*self }
        };
        let readings = self.readings_of(values, line);
        let mut longer =
            Vec::from_iter(readings.iter().map(|&(row, cost)| with(None, Some(row), cost)));
        for (len, len_cost) in self.lengths(values) {
            // Among equals, rows come before a line of lone values.
            let rows_cost = cost::ROWS + len_cost + self.parts.len() as u32;
            longer.push(with(Some(len), None, rows_cost + cost::TAGS));
            for &(row, row_cost) in &readings {
                let matrix_cost = if row.array.is_some() { cost::MATRIX } else { 0 };
                longer.push(with(Some(len), Some(row), rows_cost + row_cost + matrix_cost));
            }
        }
        longer
    }

    /// The rows that a line may be, with their costs.
    fn readings_of(&self, values: &[&str], line: &Line) -> Vec<(Row, u32)> {
        let all_lone = Row { lone: line.len(), array: None };
        let mut readings = vec![(all_lone, cost::LINE + cost::VALUE * line.len() as u32)];
        for lone in 0..line.len().min(3) {
            let values = [values, &line[..lone]].concat();
            let row_cost = cost::ARRAY + cost::VALUE_BEFORE_AN_ARRAY * lone as u32;
            for (len, len_cost) in self.lengths(&values) {
                if len.of(&values) == Some(line.len() - lone) {
                    readings.push((Row { lone, array: Some(len) }, row_cost + len_cost));
                }
            }
        }
        readings
    }

    /// Among equals, a value that counts nothing yet is taken, and then the first.
    fn lengths(&self, values: &[&str]) -> Vec<(Len, u32)> {
        let mut lengths = Vec::new();
        for value in 0..values.len() {
            let mut used = self
                .parts
                .iter()
                .flat_map(|part| part.rows.iter().chain(part.row.iter().flat_map(|it| &it.array)));
            let again = if used.any(|len| len.value == value) { cost::COUNT_USED_AGAIN } else { 0 };
            for (way, (.., way_cost)) in WAYS.into_iter().enumerate() {
                lengths.push((Len { value, way }, way_cost + again + value as u32));
            }
        }
        lengths.retain(|(len, _)| len.of(values).is_some());
        lengths
    }
}

impl Len {
    fn of(self, values: &[&str]) -> Option<usize> {
        let (times, plus, _) = WAYS[self.way];
        usize::try_from(i64::from(values.get(self.value)?.parse::<u32>().ok()?) * times + plus).ok()
    }
}

impl<'a> Fit<'a> {
    /// Each tag of a part, with what follows it: so many values, or else a length and an array.
    pub fn forms(&self, part: usize) -> Option<Vec<(&'a str, Option<usize>)>> {
        let form = |(&tag, lines): (&&'a str, &Vec<&Line>)| {
            let is_a_tag = tag.len() == 1 || tag.parse::<f64>().is_err();
            let width =
                lines.iter().all(|line| line.len() == lines[0].len()).then_some(lines[0].len() - 1);
            let has_own_length =
                |line: &&Line| line.len() > 1 && line[1].parse() == Ok(line.len() - 2);
            (is_a_tag && (width.is_some() || lines.iter().all(has_own_length)))
                .then_some((tag, width))
        };
        let tags = self.tagged.get(&part).filter(|tags| (2..=MAX_TAGS).contains(&tags.len()))?;
        tags.iter().map(form).collect()
    }

    fn whole(&mut self, outline: &Outline, lines: &'a [Line<'a>]) -> Option<()> {
        let (mut rest, count) = outline.body(lines)?;
        for _ in 0..count.unwrap_or(rest.len()).min(lines.len()) {
            if count.is_some() || !rest.is_empty() {
                self.values = self.one_test(&outline.parts, &mut rest)?;
            }
        }
        rest.is_empty().then_some(())
    }

    /// Returns the lone values.
    fn one_test(&mut self, parts: &[Part], rest: &mut &'a [Line<'a>]) -> Option<Vec<&'a str>> {
        let mut values = Vec::new();
        for (number, part) in parts.iter().enumerate() {
            let count = part.rows.map_or(Some(1), |len| len.of(&values))?;
            let (outer, first) = (values.len(), rest.first());
            for _ in 0..count {
                self.work += 1;
                values.truncate(outer);
                let Some(Row { lone, array }) = part.row else {
                    let line = rest.split_off_first()?;
                    self.tagged.entry(number).or_default().entry(line[0]).or_default().push(line);
                    continue;
                };
                // An empty array has no line.
                if lone > 0 || array?.of(&values)? > 0 {
                    let line = rest.split_off_first()?;
                    values.extend(line.get(..lone)?);
                    let len = lone + array.map_or(Some(0), |len| len.of(&values))?;
                    (line.len() == len && are_alike(first?[0], line[0])).then_some(())?;
                }
            }
            if part.rows.is_some() {
                values.truncate(outer);
            }
        }
        Some(values)
    }
}

/// Whether two words may stand in one column.
fn are_alike(a: &str, b: &str) -> bool {
    a.parse::<f64>().is_ok() == b.parse::<f64>().is_ok() || (a.len() == b.len() && a.len() > 1)
}
