//! Reads the stored inputs by a shape, to see where their lines break and what their fields hold.

use super::Obstacle;
use super::count::{Count, Values};
use super::shape::{self, Field, Kind, Node, Rows};

const MAX_GUESSES: usize = 3000;
const TEXTS_KEPT: usize = 2000;

pub struct Sample {
    pub name: String,
    pub text: Vec<u8>,
}

/// What was seen of one node.
#[derive(Clone, Default)]
pub struct Seen {
    /// Whether it began a line. None if it never came.
    pub begins_line: Option<bool>,
    /// A field's texts.
    pub texts: Vec<String>,
    /// For rows: whether the second began a line, and the most that there were.
    pub are_rows_lines: Option<bool>,
    pub most_rows: usize,
    /// For rows whose count the code does not tell: the one that fits. With none, they go on to the
    /// end, or to the closing line.
    pub count: Option<Count>,
    pub closing_line: Option<String>,
}

struct Word<'a> {
    text: &'a str,
    begins_line: bool,
}

struct Aligner<'a> {
    words: &'a [Word<'a>],
    next: usize,
    values: Values,
    seen: &'a mut [Seen],
}

/// The line of the source, and the cause.
type Mismatch = (usize, String);

/// Tries the usual counts for rows whose own is not known, until all samples are read to their end.
pub fn align(nodes: &[Node], ids: usize, samples: &[Sample]) -> Result<Vec<Seen>, Obstacle> {
    let texts: Vec<_> =
        samples.iter().map(|sample| String::from_utf8_lossy(&sample.text)).collect();
    let words: Vec<_> = texts.iter().map(|text| words(text)).collect();
    let last_line = texts.first().and_then(|text| text.trim_end().lines().last());
    let options = options(nodes, last_line.unwrap_or_default().trim());
    let mut first_obstacle = None;
    let guesses =
        options.iter().fold(1, |all: usize, (_, options)| all.saturating_mul(options.len()));
    for mut guess in 0..guesses.min(MAX_GUESSES) {
        let mut seen = vec![Seen::default(); ids];
        for (id, options) in &options {
            seen[*id] = options[guess % options.len()].clone();
            guess /= options.len();
        }
        let mismatch = samples.iter().zip(&words).find_map(|(sample, words)| {
            let mut aligner = Aligner { words, next: 0, values: Values::new(), seen: &mut seen };
            let (line, cause) = aligner.whole(nodes).err()?;
            Some(Obstacle::at(Some(line), &format!("in {}, {cause}", sample.name)))
        });
        let Some(obstacle) = mismatch else { return Ok(seen) };
        first_obstacle.get_or_insert(obstacle);
    }
    Err(first_obstacle.expect("there is at least one guess"))
}

/// For each of the rows that has no count, the counts that it may have.
fn options(nodes: &[Node], last_line: &str) -> Vec<(usize, Vec<Seen>)> {
    let mut names = Vec::new();
    let mut all = Vec::new();
    shape::each(nodes, &mut |node| match node {
        Node::Field(Field { name: Some(name), kind: Kind::Number, .. }) => {
            names.insert(0, Count::Name(name.clone()))
        }
        Node::Rows(Rows { id, count: None, .. }) => {
            let mut counts = names.clone();
            counts.extend(names.iter().map(|name| name.clone().with("-", Count::Number(1))));
            counts.extend(names.iter().map(|name| name.clone().with("+", Count::Number(1))));
            counts.extend(names.iter().map(|name| Count::Number(2).with("*", name.clone())));
            let mut options: Vec<_> =
                counts.into_iter().map(|it| Seen { count: Some(it), ..Seen::default() }).collect();
            let closes = |word| ["0", "-1", "#", ".", "*", "END", "end"].contains(&word);
            if last_line.split(' ').all(closes) {
                options.push(Seen { closing_line: Some(last_line.into()), ..Seen::default() });
            }
            options.push(Seen::default());
            all.push((*id, options));
        }
        _ => {}
    });
    all
}

fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for line in text.lines() {
        words.extend(
            line.split_ascii_whitespace()
                .enumerate()
                .map(|(at, text)| Word { text, begins_line: at == 0 }),
        );
    }
    words
}

impl Aligner<'_> {
    fn whole(&mut self, nodes: &[Node]) -> Result<(), Mismatch> {
        self.nodes(nodes)?;
        let Some(word) = self.words.get(self.next) else { return Ok(()) };
        let mut last_line = 0;
        shape::each(nodes, &mut |node| {
            if let Node::Field(field) = node {
                last_line = field.line;
            }
        });
        Err((last_line, format!("the input goes on after this, with `{:.20}`", word.text)))
    }

    fn nodes(&mut self, nodes: &[Node]) -> Result<(), Mismatch> {
        for node in nodes {
            match node {
                Node::Field(field) => _ = self.field(field)?,
                Node::Rows(rows) => self.rows(rows)?,
                Node::Branch(branch) => {
                    let arm = branch.arm_for(&self.field(&branch.selector)?);
                    self.nodes(&branch.shared)?;
                    self.nodes(arm.map_or(&[], |arm| &branch.arms[arm].body))?;
                }
            }
        }
        Ok(())
    }

    fn field(&mut self, field: &Field) -> Result<String, Mismatch> {
        let Some(Word { text, begins_line }) = self.words.get(self.next) else {
            return Err((field.line, "the input ends before this is read".into()));
        };
        self.next += 1;
        let is_numeric = matches!(field.kind, Kind::Number | Kind::Index | Kind::Decimal);
        if is_numeric && text.parse::<f64>().is_err() {
            return Err((field.line, format!("this would read `{text:.20}` as a number")));
        }
        if let (Some(name), Ok(value)) = (&field.name, text.parse()) {
            self.values.insert(name.clone(), vec![value]);
        }
        let seen = &mut self.seen[field.id];
        seen.begins_line.get_or_insert(*begins_line);
        if seen.texts.len() < TEXTS_KEPT {
            seen.texts.push((*text).into());
        }
        Ok((*text).into())
    }

    fn rows(&mut self, rows: &Rows) -> Result<(), Mismatch> {
        let Seen { count: guessed, closing_line, .. } = self.seen[rows.id].clone();
        let mut count = None;
        if let Some(expr) = rows.count.as_ref().or(guessed.as_ref()) {
            let value = expr.value(&self.values).filter(|&it| it <= self.words.len() as i128);
            count =
                Some(value.ok_or((rows.line, format!("the input is too short for {expr} rows")))?);
        }
        let closing: Vec<_> = closing_line.iter().flat_map(|line| line.split(' ')).collect();
        let start = self.next;
        let mut row = 0;
        while count.map_or(self.next + closing.len() < self.words.len(), |count| row < count) {
            let (row_start, begins_line) =
                (self.next, self.words.get(self.next).map(|word| word.begins_line));
            if let Some((name, first)) = &rows.index {
                self.values.insert(
                    name.clone(),
                    Vec::from_iter(first.value(&self.values).map(|it| it + row)),
                );
            }
            self.nodes(&rows.body)?;
            row += 1;
            if self.next == row_start && count.is_none() {
                break;
            }
            let seen = &mut self.seen[rows.id];
            seen.most_rows = seen.most_rows.max(row as usize);
            let sign =
                if row_start == start { &mut seen.begins_line } else { &mut seen.are_rows_lines };
            *sign = sign.or(begins_line.filter(|_| self.next > row_start));
        }
        if let Some(name) = &rows.name {
            let elements =
                self.words[start..self.next].iter().filter_map(|word| word.text.parse().ok());
            self.values.insert(name.clone(), elements.collect());
        }
        if !closing.is_empty()
            && !self.words[self.next..].iter().map(|word| word.text).eq(closing.clone())
        {
            return Err((rows.line, "the rows do not end in the same line".into()));
        }
        self.next += closing.len();
        Ok(())
    }
}
