//! Arithmetic and conditions, on 128-bit integers. A condition is 1 where it holds, and 0
//! elsewhere.

use std::cell::Cell;

/// An index in `Constraints::numbers`, which is in the order of generating.
pub type Var = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Const(i128),
    Var(Var),
    /// One of `Constraints::sums`.
    Sum(Series),
    /// These three read one of `Constraints::arrays`.
    Element(Series, Box<Expr>),
    Least(Series),
    Greatest(Series),
    /// The index of the element that one of them is being given.
    Position(usize),
    /// How far the total of one of `Constraints::sum_limits` may have come by the end of the
    /// current row.
    Allowance(usize),
    Binary(Op, Box<[Expr; 2]>),
}

/// A sum or an array that grows whenever `var` is given a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Series {
    pub index: usize,
    pub var: Var,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

/// The current value of everything that an expression can name.
#[derive(Clone, Default)]
pub struct Values {
    pub vars: Vec<i128>,
    pub sums: Vec<i128>,
    pub arrays: Vec<Array>,
    pub allowances: Vec<i128>,
    /// In a dry run, one element stands for all.
    pub is_dry_run: bool,
}

#[derive(Clone, Default)]
pub struct Array {
    pub elements: Vec<i128>,
    position: usize,
    /// How many of the first elements have been looked at, and the least and the greatest of them.
    known_ends: Cell<Option<(usize, i128, i128)>>,
}

/// What to go back to when a row fails.
pub struct Mark {
    sums: Vec<i128>,
    lengths: Vec<usize>,
}

/// Why an expression has no value.
pub type Undefined = &'static str;

const OVERFLOW: Undefined = "this overflows a 128-bit integer";

impl Expr {
    /// Constants are folded.
    pub fn apply(self, op: Op, right: Self) -> Self {
        if let (Self::Const(a), Self::Const(b)) = (&self, &right)
            && let Ok(value) = op.apply(*a, *b)
        {
            return Self::Const(value);
        }
        Self::Binary(op, Box::new([self, right]))
    }

    pub fn with(&self, op: Op, right: &Self) -> Self {
        self.clone().apply(op, right.clone())
    }

    pub fn plus(&self, number: i128) -> Self {
        self.with(Op::Add, &Self::Const(number))
    }

    /// How many whole numbers there are from this one to `last`.
    pub fn count_to(&self, last: &Self) -> Self {
        last.with(Op::Subtract, self).plus(1).apply(Op::Max, Self::Const(0))
    }

    #[inline]
    pub fn value(&self, values: &Values) -> Result<i128, Undefined> {
        match self {
            Self::Const(value) => Ok(*value),
            Self::Var(var) => Ok(values.vars[*var]),
            _ => self.compute(values),
        }
    }

    fn compute(&self, values: &Values) -> Result<i128, Undefined> {
        match self {
            Self::Const(_) | Self::Var(_) => self.value(values),
            Self::Sum(sum) => Ok(values.sums[sum.index]),
            Self::Position(array) => Ok(values.arrays[*array].position as i128),
            Self::Allowance(sum_limit) => Ok(values.allowances[*sum_limit]),
            Self::Element(array, _) if values.is_dry_run => Ok(values.vars[array.var]),
            Self::Element(array, index) => values.arrays[array.index].get(index.value(values)?),
            Self::Least(array) => Ok(values.arrays[array.index].ends()?.0),
            Self::Greatest(array) => Ok(values.arrays[array.index].ends()?.1),
            Self::Binary(op, sides) => match op {
                Op::And => Ok((sides[0].holds(values) && sides[1].holds(values)).into()),
                Op::Or => Ok((sides[0].holds(values) || sides[1].holds(values)).into()),
                _ => op.apply(sides[0].value(values)?, sides[1].value(values)?),
            },
        }
    }

    /// Whether a condition is true. One that has no value is false, so `a ^ b <= 1e18` simply fails
    /// for large numbers.
    pub fn holds(&self, values: &Values) -> bool {
        matches!(self.value(values), Ok(value) if value != 0)
    }

    /// Itself and everything in it.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(_, sides) => [vec![self], sides[0].parts(), sides[1].parts()].concat(),
            Self::Element(_, index) => [vec![self], index.parts()].concat(),
            _ => vec![self],
        }
    }

    /// The numbers that it names one by one.
    pub fn vars(&self) -> Vec<Var> {
        let var = |part: &Self| if let Self::Var(var) = part { Some(*var) } else { None };
        self.parts().into_iter().filter_map(var).collect()
    }

    /// The numbers behind its sums and arrays.
    pub fn series_vars(&self) -> Vec<Var> {
        self.parts().into_iter().filter_map(|part| Some(part.series()?.var)).collect()
    }

    /// The sum or the array that it reads, if it is such a reading.
    pub fn series(&self) -> Option<Series> {
        match self {
            Self::Sum(series)
            | Self::Element(series, _)
            | Self::Least(series)
            | Self::Greatest(series) => Some(*series),
            _ => None,
        }
    }

    pub fn has_sum(&self) -> bool {
        self.parts().iter().any(|part| matches!(part, Self::Sum(_)))
    }

    /// Whether it has a sum, and grows with each that it has.
    pub fn grows_with_its_sums(&self) -> bool {
        let Self::Binary(op, sides) = self else { return matches!(self, Self::Sum(_)) };
        match op {
            Op::Subtract | Op::Divide => sides[0].grows_with_its_sums() && !sides[1].has_sum(),
            Op::Add | Op::Multiply | Op::Min | Op::Max => {
                self.has_sum()
                    && sides.iter().all(|side| !side.has_sum() || side.grows_with_its_sums())
            }
            _ => false,
        }
    }

    /// The last number that its value depends on, in any way.
    pub fn last_var(&self) -> Option<Var> {
        last(&self.vars()).max(last(&self.series_vars()))
    }

    /// The conditions that `&&` joins.
    pub fn conjuncts(&self) -> Vec<&Self> {
        let Self::Binary(Op::And, sides) = self else { return vec![self] };
        [sides[0].conjuncts(), sides[1].conjuncts()].concat()
    }

    pub fn replace(&self, replacement: &dyn Fn(&Self) -> Option<Self>) -> Self {
        if let Some(replaced) = replacement(self) {
            return replaced;
        }
        match self {
            Self::Binary(op, sides) => {
                sides[0].replace(replacement).apply(*op, sides[1].replace(replacement))
            }
            Self::Element(array, index) => Self::Element(*array, index.replace(replacement).into()),
            _ => self.clone(),
        }
    }
}

pub fn last(vars: &[Var]) -> Option<Var> {
    vars.iter().copied().max()
}

impl Op {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Equal | Self::Unequal)
    }

    pub fn apply(self, a: i128, b: i128) -> Result<i128, Undefined> {
        let value = match self {
            Self::Divide | Self::Remainder if b == 0 => return Err("this divides by zero"),
            Self::Power if b < 0 => return Err("this raises to a negative power"),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            // Past 128, only the exponent's parity matters to a base that does not overflow.
            Self::Power => a.checked_pow(b.min(128 + b % 2) as u32),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Or => Some((a != 0 || b != 0).into()),
        };
        value.ok_or(OVERFLOW)
    }
}

impl Array {
    pub fn push(&mut self, value: i128) {
        self.position = self.elements.len();
        self.elements.push(value);
    }

    pub fn truncate(&mut self, len: usize) {
        self.elements.truncate(len);
        self.known_ends.set(None);
    }

    /// Moves to the element that stands this far from the end, and returns it.
    pub fn seek(&mut self, from_end: usize) -> Option<&mut i128> {
        self.position = self.elements.len().checked_sub(from_end + 1)?;
        if from_end > 0 {
            self.known_ends.set(None);
        }
        self.elements.get_mut(self.position)
    }

    fn get(&self, index: i128) -> Result<i128, Undefined> {
        let element = usize::try_from(index).ok().and_then(|index| self.elements.get(index));
        element.copied().ok_or("this index is outside the array, whose first element is at 0")
    }

    /// The last element may yet change, so it is never among the known ones.
    fn ends(&self) -> Result<(i128, i128), Undefined> {
        let (&latest, earlier) = self.elements.split_last().ok_or("this array is empty")?;
        let (known, mut least, mut greatest) =
            self.known_ends.get().unwrap_or((0, i128::MAX, i128::MIN));
        for &element in &earlier[known..] {
            least = least.min(element);
            greatest = greatest.max(element);
        }
        self.known_ends.set(Some((earlier.len(), least, greatest)));
        Ok((least.min(latest), greatest.max(latest)))
    }
}

impl Values {
    /// None if there is nothing to keep, as in most blocks.
    #[inline]
    pub fn mark(&self) -> Option<Mark> {
        if self.sums.is_empty() && self.arrays.is_empty() {
            return None;
        }
        let lengths = self.arrays.iter().map(|array| array.elements.len()).collect();
        Some(Mark { sums: self.sums.clone(), lengths })
    }

    pub fn go_back(&mut self, mark: Option<Mark>) {
        let Some(mark) = mark else { return };
        self.sums = mark.sums;
        for (array, length) in self.arrays.iter_mut().zip(mark.lengths) {
            array.truncate(length);
        }
    }
}
