//! Reads an input as the block describes it, or says where it breaks the block.
//!
//! Lines count, but blank lines and runs of spaces do not. An `either` takes its first form that
//! fits, and a repeat without a printed count as many rows as fit. If the rest then fails, the last
//! such choice is revised and the input is read again, within a bound on the work.

mod cursor;
mod groups;

use super::Place;
use super::expr::{Expr, Values, Var};
use super::syntax::{Block, Chars, Group, Item, Line, Number, Repeat, Rows};
use crate::base::crop;
use cursor::Cursor;
pub(super) use groups::Components;
use groups::Entry;
use std::ops::Range;

const REREADS: usize = 4;
const MIN_BYTES_REREAD: usize = 1 << 20;

/// Where an input breaks the block.
#[derive(Clone, Debug)]
pub struct Misfit {
    pub place: Place,
    /// In the input.
    pub offset: usize,
    pub cause: String,
}

/// An input, in the shape of its block: a node for each item, repeat and either.
pub(super) enum Node {
    Number {
        id: usize,
        var: Var,
        value: i128,
        simplest: i128,
    },
    /// Its letters have the ids from `id` on.
    Word {
        id: usize,
        span: Range<usize>,
    },
    Edge(i128, i128),
    /// The elements of an array, or the rows of a repeat.
    List(Vec<Node>),
    /// A row of a repeat, or a form of an either.
    Lines {
        form: usize,
        nodes: Vec<Node>,
        span: Range<usize>,
    },
}

pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// How many numbers and letters it has.
    pub ids: usize,
}

type Read<T = ()> = Result<T, Box<Misfit>>;

struct Reader<'a> {
    block: &'a Block,
    cursor: Cursor<'a>,
    values: Values,
    next_id: usize,
    entries: Vec<Entry>,
    /// Each choice so far, with the one to try in its place if there is one.
    choices: Vec<(usize, Option<usize>)>,
    /// The choices to begin with.
    script: Vec<usize>,
    furthest: Option<Misfit>,
}

impl Block {
    pub fn misfit(&self, input: &[u8]) -> Option<Misfit> {
        self.read(input).err()
    }

    /// The parts of the input that are its tests, if it has exactly this many.
    pub fn tests(&self, input: &[u8], count: usize) -> Option<Vec<Range<usize>>> {
        let span =
            |row: &Node| if let Node::Lines { span, .. } = row { Some(span.clone()) } else { None };
        self.read(input).ok()?.nodes.iter().rev().find_map(|node| match node {
            Node::List(rows) if rows.len() == count => rows.iter().map(span).collect(),
            _ => None,
        })
    }

    pub(super) fn read(&self, input: &[u8]) -> Result<Tree, Misfit> {
        let (mut script, mut furthest, mut work) = (Vec::new(), None, 0);
        loop {
            let mut reader = Reader {
                block: self,
                cursor: Cursor::new(input),
                values: self.blank_values(),
                next_id: 0,
                entries: Vec::new(),
                choices: Vec::new(),
                script,
                furthest,
            };
            match reader.whole() {
                Ok(nodes) => return Ok(Tree { nodes, ids: reader.next_id }),
                Err(misfit) => reader.note(*misfit),
            }
            work += reader.cursor.offset() + 64;
            let revised = reader.choices.iter().rposition(|(_, next)| next.is_some());
            let Some(last) = revised.filter(|_| work < REREADS * input.len() + MIN_BYTES_REREAD)
            else {
                return Err(reader.furthest.expect("a misfit was just noted"));
            };
            script = reader.choices[..last].iter().map(|&(choice, _)| choice).collect();
            script.extend(reader.choices[last].1);
            furthest = reader.furthest;
        }
    }
}

impl Reader<'_> {
    fn whole(&mut self) -> Read<Vec<Node>> {
        let nodes = self.lines(&self.block.lines)?;
        if self.cursor.token().is_some() {
            let last_line = self.block.lines.last().map(Line::place).unwrap_or_default();
            return Err(self.misfit(last_line, "the input goes on after the block's end"));
        }
        Ok(nodes)
    }

    fn lines(&mut self, lines: &[Line]) -> Read<Vec<Node>> {
        let mut nodes = Vec::new();
        for line in lines {
            match line {
                Line::Items(items, place) => {
                    items.iter().try_for_each(|item| self.item(item, &mut nodes))?;
                    if !self.cursor.end_line() {
                        return Err(self.misfit(*place, "the line goes on after its last item"));
                    }
                }
                Line::Repeat(repeat) => self.repeat(repeat, &mut nodes)?,
                Line::Either(forms) => nodes.push(self.either(forms)?),
                Line::Where(condition, _) if condition.holds(&self.values) => {}
                Line::Where(_, place) => return Err(self.misfit(*place, "this `where` is false")),
            }
        }
        Ok(nodes)
    }

    fn item(&mut self, item: &Item, nodes: &mut Vec<Node>) -> Read {
        match item {
            Item::Number(var) => {
                let number = &self.block.numbers[*var];
                let value = self.numeral(number.decimal_places, number.place)?;
                nodes.push(self.accept(*var, value)?);
            }
            Item::OneOf(words, place) => {
                let token = self.token(*place)?;
                if !words.iter().any(|word| word.as_bytes() == token) {
                    return Err(self.misfit(
                        *place,
                        &format!("expected {}, found {}", words.join(" or "), quoted(token)),
                    ));
                }
                nodes.push(self.word(token.len(), 1));
            }
            Item::Array(element, rows) => {
                let has_more = |reader: &Self| !reader.cursor.is_at_line_end();
                self.rows(rows, nodes, &has_more, &|reader, list| reader.item(element, list))?
            }
            Item::Chars(index) => self.chars(*index, nodes)?,
            Item::Edge(index) => {
                let place = self.block.edges[*index].place;
                let (from, to) = (self.numeral(0, place)?, self.numeral(0, place)?);
                self.log(Group::Edge(*index), from, to);
                nodes.push(Node::Edge(from, to));
            }
        }
        Ok(())
    }

    fn chars(&mut self, index: usize, nodes: &mut Vec<Node>) -> Read {
        let Chars { place, alphabet, len, once, is_in_repeat } = &self.block.words[index];
        let is_empty = match len.unprinted {
            Some(var) => {
                self.range(&self.block.numbers[var])?.0 <= 0 && self.cursor.is_at_line_end()
            }
            None => self.value(&len.expr, *place)? == 0,
        };
        let token = if is_empty { &[] } else { self.token(*place)? };
        let (first_entry, mut letters) = (self.entries.len(), 0);
        for letter in String::from_utf8_lossy(token).chars() {
            letters += 1;
            if letter.is_ascii() && once.contains(&(letter as u8)) {
                self.log(Group::Once(index), letter as i128, 0);
            } else if !alphabet.contains(&letter) {
                return Err(self.misfit(*place, &format!("`{letter}` is not in the alphabet")));
            }
        }
        if let Some(var) = len.unprinted {
            nodes.push(self.accept(var, letters)?);
        }
        let wanted = self.value(&len.expr, *place)?;
        if letters != wanted {
            return Err(
                self.misfit(*place, &format!("expected {wanted} characters, found {letters}"))
            );
        }
        if !is_in_repeat {
            self.check_groups(&[Group::Once(index)], first_entry)?;
        }
        nodes.push(self.word(token.len(), letters as usize));
        Ok(())
    }

    fn repeat(
        &mut self,
        Repeat { rows, body, closing_line }: &Repeat,
        nodes: &mut Vec<Node>,
    ) -> Read {
        let has_more = |reader: &Self| {
            !reader.cursor.is_at_end()
                && closing_line.as_ref().is_none_or(|line| !reader.cursor.is_before(line))
        };
        self.rows(rows, nodes, &has_more, &|reader, list| {
            reader.form(0, body).map(|row| list.push(row))
        })
    }

    fn rows(
        &mut self,
        rows: &Rows,
        nodes: &mut Vec<Node>,
        has_more: &dyn Fn(&Self) -> bool,
        row: &dyn Fn(&mut Self, &mut Vec<Node>) -> Read,
    ) -> Read {
        let (first_entry, mut list) = (self.entries.len(), Vec::new());
        let count = match rows.count.unprinted {
            None => {
                let count = self.value(&rows.count.expr, rows.place)?;
                // Rows that are empty lines, or nothing at all, must not keep the reader for ever.
                if count > (self.cursor.len() + MIN_BYTES_REREAD) as i128 {
                    return Err(self
                        .misfit(rows.place, &format!("the input is too short for {count} rows")));
                }
                (0..count).try_for_each(|_| row(self, &mut list))?;
                count
            }
            Some(var) => {
                let count = self.open_rows(var, &mut list, has_more, row)?;
                nodes.push(self.accept(var, count)?);
                count
            }
        };
        if count < 0 || !rows.groups.is_empty() {
            let mut requirements = self.block.requirements(rows).into_iter();
            if let Some(unmet) = requirements.find(|it| !it.condition.holds(&self.values)) {
                return Err(self.misfit(unmet.failure.place, &unmet.failure.cause));
            }
        }
        self.check_groups(&rows.groups, first_entry)?;
        nodes.push(Node::List(list));
        Ok(())
    }

    /// Reads rows whose count is not printed, and returns it.
    fn open_rows(
        &mut self,
        count: Var,
        list: &mut Vec<Node>,
        has_more: &dyn Fn(&Self) -> bool,
        row: &dyn Fn(&mut Self, &mut Vec<Node>) -> Read,
    ) -> Read<i128> {
        let (least, most) = self.range(&self.block.numbers[count])?;
        let choice = self.choices.len();
        let most = self.script.get(choice).map_or(most, |&scripted| scripted as i128);
        let most = most.min((self.cursor.len() + MIN_BYTES_REREAD) as i128);
        self.choices.push((0, None));
        let mut taken = 0;
        while taken < most && (taken < least || has_more(self)) {
            let (len, offset) = (list.len(), self.cursor.progress());
            if self.or_undo(&mut |reader| row(reader, list)).is_none() {
                list.truncate(len);
                break;
            }
            taken += 1;
            if taken >= least && self.cursor.progress() == offset {
                break;
            }
        }
        self.choices[choice] = (taken as usize, (taken > least.max(0)).then(|| taken as usize - 1));
        Ok(taken)
    }

    fn either(&mut self, forms: &[Vec<Line>]) -> Read<Node> {
        let choice = self.choices.len();
        for form in self.script.get(choice).copied().unwrap_or(0)..forms.len() {
            self.choices.push((form, Some(form + 1).filter(|&next| next < forms.len())));
            if let Some(node) = self.or_undo(&mut |reader| reader.form(form, &forms[form])) {
                return Ok(node);
            }
            self.choices.truncate(choice);
        }
        Err(self.furthest.clone().expect("each form noted its misfit").into())
    }

    fn form(&mut self, form: usize, lines: &[Line]) -> Read<Node> {
        let start = self.cursor.progress();
        let nodes = self.lines(lines)?;
        Ok(Node::Lines { form, nodes, span: start..self.cursor.progress() })
    }

    /// Leaves no trace of work that fails, but for a note of how far it got.
    fn or_undo<T>(&mut self, work: &mut dyn FnMut(&mut Self) -> Read<T>) -> Option<T> {
        let (cursor, sums, next_id) = (self.cursor, self.values.sums.clone(), self.next_id);
        let (entries, choices) = (self.entries.len(), self.choices.len());
        let misfit = match work(self) {
            Ok(value) => return Some(value),
            Err(misfit) => misfit,
        };
        self.note(*misfit);
        (self.cursor, self.values.sums, self.next_id) = (cursor, sums, next_id);
        self.entries.truncate(entries);
        self.choices.truncate(choices);
        self.script.truncate(choices.saturating_sub(1));
        None
    }

    fn note(&mut self, misfit: Misfit) {
        if self.furthest.as_ref().is_none_or(|furthest| misfit.offset > furthest.offset) {
            self.furthest = Some(misfit);
        }
    }

    fn accept(&mut self, var: Var, value: i128) -> Read<Node> {
        let number = &self.block.numbers[var];
        let (low, high) = self.range(number)?;
        if !(low..=high).contains(&value) {
            let [value, low, high] = [value, low, high].map(|value| {
                let mut text = Vec::new();
                number.write(value, &mut text);
                String::from_utf8_lossy(&text).into_owned()
            });
            let what = if number.is_printed { "" } else { "a count of " };
            let wanted = if low == high { low } else { format!("in {low}..={high}") };
            return Err(self.misfit(number.place, &format!("{what}{value} is not {wanted}")));
        }
        if number.is_sorted || number.is_distinct {
            self.log(Group::Ordered(var), value, 0);
        }
        self.block.assign(&mut self.values, var, value);
        self.next_id += 1;
        Ok(Node::Number { id: self.next_id - 1, var, value, simplest: 0.clamp(low, high) })
    }

    /// For the token just taken.
    fn word(&mut self, bytes: usize, letters: usize) -> Node {
        let start = self.cursor.offset();
        self.next_id += letters;
        Node::Word { id: self.next_id - letters, span: start..start + bytes }
    }

    fn numeral(&mut self, decimal_places: u32, place: Place) -> Read<i128> {
        let token = self.token(place)?;
        parse_scaled(token, decimal_places as usize).ok_or_else(|| {
            let wanted = match decimal_places {
                0 => "a whole number".into(),
                places => format!("a number with up to {places} decimal places"),
            };
            self.misfit(place, &format!("expected {wanted}, found {}", quoted(token)))
        })
    }

    fn range(&self, number: &Number) -> Read<(i128, i128)> {
        Ok((self.value(&number.low, number.place)?, self.value(&number.high, number.place)?))
    }

    fn value(&self, expr: &Expr, place: Place) -> Read<i128> {
        expr.value(&self.values).map_err(|cause| self.misfit(place, cause))
    }

    /// At the token that was taken last.
    fn misfit(&self, place: Place, cause: &str) -> Box<Misfit> {
        Misfit { place, offset: self.cursor.offset(), cause: cause.into() }.into()
    }
}

impl<'a> Reader<'a> {
    fn token(&mut self, place: Place) -> Read<&'a [u8]> {
        self.cursor.token().ok_or_else(|| {
            let what = if self.cursor.is_at_end() { "input" } else { "line" };
            self.misfit(place, &format!("the {what} ends before this item"))
        })
    }
}

impl Line {
    fn place(&self) -> Place {
        match self {
            Self::Items(_, place) | Self::Where(_, place) => *place,
            Self::Repeat(repeat) => repeat.rows.place,
            Self::Either(forms) => {
                forms.iter().flatten().next().map(Self::place).unwrap_or_default()
            }
        }
    }
}

/// A number in units of its last decimal place.
fn parse_scaled(token: &[u8], places: usize) -> Option<i128> {
    let text = str::from_utf8(token).ok()?;
    if places == 0 {
        return text.parse().ok();
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = fraction.trim_end_matches('0');
    let is_well_formed = fraction.len() <= places && text.bytes().any(|byte| byte.is_ascii_digit());
    format!("{whole}{fraction:0<places$}").parse().ok().filter(|_| is_well_formed)
}

fn quoted(token: &[u8]) -> String {
    format!("`{}`", crop::start(token, 24))
}
