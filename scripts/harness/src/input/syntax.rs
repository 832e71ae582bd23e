//! A parsed block.

use super::expr::{Expr, Op, Values, Var};
use super::{Mistake, Place};

#[derive(Default)]
pub struct Block {
    pub(super) lines: Vec<Line>,
    pub(super) numbers: Vec<Number>,
    pub(super) words: Vec<Chars>,
    pub(super) edges: Vec<Edge>,
    /// What each `sum(…)` adds up. It grows whenever the last number in it is drawn.
    pub(super) sums: Vec<Expr>,
    pub(super) budgets: Vec<Budget>,
    /// The most forms that an `either` has.
    pub(super) forms: usize,
}

pub enum Line {
    Items(Vec<Item>, Place),
    Repeat(Repeat),
    Either(Vec<Vec<Line>>),
    Where(Expr, Place),
}

pub struct Repeat {
    pub rows: Rows,
    pub body: Vec<Line>,
    /// The fixed line that ends a repeat whose count is not printed. No row may look like it.
    pub closing_line: Option<String>,
}

pub enum Item {
    Number(Var),
    OneOf(Vec<String>, Place),
    Array(Box<Item>, Rows),
    /// An index in `Block::words`.
    Chars(usize),
    /// An index in `Block::edges`.
    Edge(usize),
}

/// What an array and a repeat have in common.
pub struct Rows {
    pub count: Count,
    pub place: Place,
    /// The numbers that are declared inside.
    pub inner: std::ops::Range<Var>,
    pub groups: Vec<Group>,
}

#[derive(Clone)]
pub struct Count {
    pub expr: Expr,
    /// For a count that is a range: the number that stands for it, and is never printed.
    pub unprinted: Option<Var>,
}

/// An item whose values depend on each other across the rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Ordered(Var),
    Edge(usize),
    Once(usize),
}

pub struct Number {
    pub name: Option<String>,
    pub place: Place,
    /// Both are included. A decimal is counted in units of its last place.
    pub low: Expr,
    pub high: Expr,
    pub decimal_places: u32,
    pub is_sorted: bool,
    pub is_distinct: bool,
    pub is_printed: bool,
    /// A count or a length depends on it.
    pub is_size: bool,
    pub is_in_array: bool,
    pub is_in_repeat: bool,
    /// The sums that grow when it is drawn.
    pub sums: Vec<usize>,
}

pub struct Chars {
    pub place: Place,
    pub alphabet: Vec<char>,
    pub len: Count,
    /// ASCII, and not in the alphabet.
    pub once: Vec<u8>,
    pub is_in_repeat: bool,
}

pub struct Edge {
    pub place: Place,
    pub kind: Graph,
    pub vertices: Expr,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Graph {
    Tree,
    Simple,
    Connected,
}

/// A `where` that caps sums. No redrawing would meet it, so it is shared out among the rows.
pub struct Budget {
    pub place: Place,
    pub total: Expr,
    pub limit: Expr,
    pub is_exact: bool,
}

/// What must hold for an item to be possible at all.
pub struct Requirement {
    pub condition: Expr,
    pub failure: Mistake,
}

impl Block {
    pub(super) fn blank_values(&self) -> Values {
        Values {
            vars: vec![0; self.numbers.len()],
            sums: vec![0; self.sums.len()],
            allowances: vec![i128::MAX; self.budgets.len()],
        }
    }

    /// Gives a number its value, which also counts towards its sums.
    pub(super) fn assign(&self, values: &mut Values, var: Var, value: i128) {
        values.vars[var] = value;
        for &sum in &self.numbers[var].sums {
            let term = self.sums[sum].value(values).unwrap_or(i128::MAX);
            values.sums[sum] = values.sums[sum].saturating_add(term);
        }
    }

    pub(super) fn requirements(&self, rows: &Rows) -> Vec<Requirement> {
        let count = || rows.count.expr.clone();
        let require = |condition, place: Place, cause| Requirement {
            condition,
            failure: place.mistake(cause),
        };
        let mut all = vec![require(
            Expr::Const(0).apply(Op::AtMost, count()),
            rows.place,
            "the count is negative",
        )];
        for &group in &rows.groups {
            match group {
                Group::Ordered(var) => {
                    let number = &self.numbers[var];
                    if number.is_distinct && number.is_fixed_in(rows) {
                        let values =
                            number.high.clone().apply(Op::Subtract, number.low.clone()).plus(1);
                        let fits = count().apply(Op::AtMost, values.apply(Op::Max, Expr::Const(0)));
                        all.push(require(
                            fits,
                            number.place,
                            "this asks for more distinct values than there are",
                        ));
                    }
                }
                Group::Edge(index) => {
                    let Edge { place, kind, vertices } = &self.edges[index];
                    let spanning = vertices.clone().plus(-1);
                    let pairs = vertices
                        .clone()
                        .apply(Op::Multiply, spanning.clone())
                        .apply(Op::Divide, Expr::Const(2));
                    all.push(require(
                        Expr::Const(0).apply(Op::AtMost, vertices.clone()),
                        *place,
                        "the number of vertices is negative",
                    ));
                    all.push(match kind {
                        Graph::Tree => require(
                            count().apply(Op::Equal, spanning.clone()),
                            *place,
                            "a tree of n vertices has n - 1 edges",
                        ),
                        _ => require(
                            count().apply(Op::AtMost, pairs),
                            *place,
                            "this asks for more edges than there are pairs of vertices",
                        ),
                    });
                    if *kind == Graph::Connected {
                        let connects = spanning.apply(Op::AtMost, count());
                        all.push(require(
                            connects,
                            *place,
                            "a connected graph of n vertices has at least n - 1 edges",
                        ));
                    }
                }
                Group::Once(index) => {
                    let word = &self.words[index];
                    if word.len.expr.last_var() < Some(rows.inner.start) {
                        all.push(word.room_for_once(count()));
                    }
                }
            }
        }
        all
    }
}

impl Number {
    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    /// Whether its range is the same in every row.
    pub fn is_fixed_in(&self, rows: &Rows) -> bool {
        self.low.last_var().max(self.high.last_var()) < Some(rows.inner.start)
    }

    pub fn non_empty(&self) -> Requirement {
        let condition = self.low.clone().apply(Op::AtMost, self.high.clone());
        Requirement { condition, failure: self.place.mistake("this range is always empty") }
    }

    pub fn write(&self, value: i128, text: &mut Vec<u8>) {
        if self.decimal_places == 0 {
            return write_whole(value, text);
        }
        let (unit, places) = (10u128.pow(self.decimal_places), self.decimal_places as usize);
        let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
        text.extend(format!("{sign}{}.{:0places$}", size / unit, size % unit).into_bytes());
    }
}

impl Chars {
    pub fn room_for_once(&self, words: Expr) -> Requirement {
        let cells = words.apply(Op::Multiply, self.len.expr.clone());
        Requirement {
            condition: Expr::Const(self.once.len() as i128).apply(Op::AtMost, cells),
            failure: self.place.mistake("there is no room for the letters after `once`"),
        }
    }
}

#[inline]
pub fn write_whole(value: i128, text: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    let digits = match i64::try_from(value) {
        Ok(small) => digits.format(small),
        Err(_) => digits.format(value),
    };
    text.extend_from_slice(digits.as_bytes());
}

/// Puts a space before an item that is not the first on its line.
#[inline]
pub fn separate(text: &mut Vec<u8>) {
    if text.last().is_some_and(|&byte| byte != b'\n') {
        text.push(b' ');
    }
}
