//! The rules by which an output can match an expected one.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Lines,
    /// Like `Lines`, but a line may end in at most one space more than the expected line.
    UnpaddedLines,
    Tokens(TokenRule),
    /// For the answer of a function.
    Values(ValueRule),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueRule {
    pub order: Order,
    /// Only for floats.
    pub tolerance: Tolerance,
}

/// Which lists may be in any order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Exact,
    AnyOuter,
    AnyNested,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TokenRule {
    pub spacing: Spacing,
    pub any_case: AnyCase,
    pub tolerance: Option<Tolerance>,
}

/// Which tokens may be in either upper or lower case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnyCase {
    Nothing,
    YesAndNo,
    Everything,
}

/// How much of the whitespace between tokens counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Ignored,
    /// Only where lines end. Blank lines do not count.
    LineBreaks,
    Exact,
}

/// A number passes if it is within either.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl ValueRule {
    /// The relative part allows only for the rounding of a large number.
    pub const DEFAULT: Self =
        Self { order: Order::Exact, tolerance: Tolerance { absolute: 1e-5, relative: 1e-9 } };
}

impl TokenRule {
    pub const PLAIN: Self =
        Self { spacing: Spacing::Ignored, any_case: AnyCase::Nothing, tolerance: None };
    pub const ANY_CASE: Self = Self { any_case: AnyCase::Everything, ..Self::PLAIN };

    pub const fn float(within: f64) -> Self {
        Self { tolerance: Some(Tolerance { absolute: within, relative: within }), ..Self::PLAIN }
    }
}
