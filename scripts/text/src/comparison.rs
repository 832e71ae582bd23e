//! The rules by which an output can match an expected one.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Lines,
    Tokens(TokenRule),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TokenRule {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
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

impl TokenRule {
    pub const PLAIN: Self = Self { spacing: Spacing::Ignored, ignore_case: false, tolerance: None };
    pub const ANY_CASE: Self = Self { ignore_case: true, ..Self::PLAIN };

    pub const fn float(within: f64) -> Self {
        Self { tolerance: Some(Tolerance { absolute: within, relative: within }), ..Self::PLAIN }
    }
}
