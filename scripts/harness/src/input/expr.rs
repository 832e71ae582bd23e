//! Arithmetic and conditions, on 128-bit integers. A condition is 1 where it holds, and 0 elsewhere.

/// An index in `Block::numbers`, which is in the order of the text.
pub type Var = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Const(i128),
    Var(Var),
    /// An index in `Block::sums`.
    Sum(usize),
    /// How far the total of one of `Block::budgets` may have come by the end of the current row.
    Allowance(usize),
    Binary(Op, Box<[Expr; 2]>),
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
    pub allowances: Vec<i128>,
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

    pub fn plus(self, number: i128) -> Self {
        self.apply(Op::Add, Self::Const(number))
    }

    #[inline]
    pub fn value(&self, values: &Values) -> Result<i128, Undefined> {
        match self {
            Self::Const(value) => Ok(*value),
            Self::Var(var) => Ok(values.vars[*var]),
            Self::Sum(sum) => Ok(values.sums[*sum]),
            Self::Allowance(budget) => Ok(values.allowances[*budget]),
            Self::Binary(op, operands) => op.evaluate(operands, values),
        }
    }

    /// One that has no value does not hold, so `a ^ b <= 1e18` simply fails for large numbers.
    pub fn holds(&self, values: &Values) -> bool {
        self.value(values).is_ok_and(|value| value != 0)
    }

    /// Itself and everything in it.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            if let Self::Binary(_, operands) = part {
                parts.extend(operands.iter());
            }
            next += 1;
        }
        parts
    }

    pub fn vars(&self) -> Vec<Var> {
        let var = |part: &Self| if let Self::Var(var) = part { Some(*var) } else { None };
        self.parts().into_iter().filter_map(var).collect()
    }

    pub fn sums(&self) -> Vec<usize> {
        let sum = |part: &Self| if let Self::Sum(sum) = part { Some(*sum) } else { None };
        self.parts().into_iter().filter_map(sum).collect()
    }

    pub fn last_var(&self) -> Option<Var> {
        self.vars().into_iter().max()
    }

    /// The conditions that `&&` joins.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Op::And, sides) => [sides[0].conjuncts(), sides[1].conjuncts()].concat(),
            _ => vec![self],
        }
    }

    pub fn replace(&self, replacement: &dyn Fn(&Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| match self {
            Self::Binary(op, sides) => {
                sides[0].replace(replacement).apply(*op, sides[1].replace(replacement))
            }
            _ => self.clone(),
        })
    }
}

impl Op {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Equal | Self::Unequal)
    }

    fn evaluate(self, [left, right]: &[Expr; 2], values: &Values) -> Result<i128, Undefined> {
        match self {
            Self::And => Ok((left.holds(values) && right.holds(values)).into()),
            Self::Or => Ok((left.holds(values) || right.holds(values)).into()),
            _ => self.apply(left.value(values)?, right.value(values)?),
        }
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
