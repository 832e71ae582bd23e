//! Meets a rule on an array or a sum, such as `a[0] == 1` or `sum(a) % n == 0`, by changing
//! elements that are already written. Whether that spoils anything else is left to the reader.

use super::solve::Solver;
use super::{Bound, Constraints};
use crate::values::{Expr, Place, Values, Var, last};
use std::ops::Range;

/// Where a number stands in the text, and the range that it was generated from.
#[derive(Clone)]
pub struct Written {
    pub span: Range<usize>,
    pub low: i128,
    pub high: i128,
}

#[derive(Default)]
pub struct Repairs {
    /// For each number: all its values if an expression reads them by index, and else the last.
    written: Vec<Vec<Written>>,
    /// The changes to the text. They are made at the end, all in one pass.
    patches: Vec<(Range<usize>, Vec<u8>)>,
}

impl Repairs {
    pub fn note(&mut self, var: Var, written: Written, keeps_all: bool) {
        if self.written.len() <= var {
            self.written.resize(var + 1, Vec::new());
        }
        if !keeps_all {
            self.written[var].clear();
        }
        self.written[var].push(written);
    }

    pub fn forget_from(&mut self, offset: usize) {
        for written in &mut self.written {
            while written.pop_if(|last| last.span.start >= offset).is_some() {}
        }
        while self.patches.pop_if(|last| last.0.start >= offset).is_some() {}
    }

    /// Returns whether there were any.
    pub fn apply(&mut self, text: &mut Vec<u8>) -> bool {
        if self.patches.is_empty() {
            return false;
        }
        // Of two patches in one place, the later counts.
        self.patches.reverse();
        self.patches.sort_by_key(|(span, _)| span.start);
        let mut patched = Vec::with_capacity(text.len());
        let mut copied = 0;
        for (span, replacement) in &self.patches {
            if copied <= span.start && span.end <= text.len() {
                patched.extend_from_slice(&text[copied..span.start]);
                patched.extend_from_slice(replacement);
                copied = span.end;
            }
        }
        patched.extend_from_slice(&text[copied..]);
        *text = patched;
        true
    }

    /// Whether the whole `condition` now holds. `unmet` is the part of it that did not.
    pub fn repair(
        &mut self,
        constraints: &Constraints,
        values: &mut Values,
        condition: &Expr,
        unmet: &Expr,
    ) -> bool {
        let Some(var) = last(&unmet.series_vars()) else { return false };
        let number = &constraints.numbers[var];
        if number.is_size() || number.is_distinct {
            return false;
        }
        let bound =
            |condition: &Expr| Bound::new(var, super::unmet(condition.clone(), Place::default()));
        let bounds = [bound(condition)];
        let unmet_bound = bound(unmet);
        let is_of_sums_only =
            unmet.parts().iter().all(|part| part.series().is_none() || part.has_sum());
        let latest = values.vars[var];
        let written = self.written.get(var).into_iter().flatten().rev().enumerate();
        let written = written.skip(distance_from_end(unmet, var, values));
        for (from_end, Written { span, low, high }) in written {
            let array = number.arrays.first().map(|&array| &values.arrays[array].elements);
            let old = array.map_or(Some(&latest), |all| all.iter().nth_back(from_end));
            let Some(&old) = old else { break };
            values.vars[var] = old;
            let suppose =
                |values: &mut Values, value| constraints.reassign(values, var, from_end, value);
            let mut solver = Solver { bounds: &bounds, values, suppose: &suppose };
            // A sum that one element cannot mend is brought nearer, and left to those before it.
            let nearer = if is_of_sums_only {
                solver.end_that_falls_short(&unmet_bound, *low, *high)
            } else {
                None
            };
            let found = if nearer.is_some() { None } else { solver.nearest(old, *low, *high) };
            let value = found.or(nearer).unwrap_or(old);
            suppose(values, value);
            values.vars[var] = if from_end > 0 { latest } else { value };
            let mut text = Vec::new();
            number.write(value, &mut text);
            self.patches.push((span.clone(), text));
            if nearer.is_none() {
                return found.is_some();
            }
        }
        false
    }
}

/// Of the elements that the condition names, the latest is changed, so that rules on earlier ones
/// stay met. If it names none, the array's last is.
fn distance_from_end(condition: &Expr, var: Var, values: &Values) -> usize {
    let distance = |part: &Expr| {
        let Expr::Element(array, index) = part else { return None };
        if array.var != var {
            return None;
        }
        let last = values.arrays[array.index].elements.len() as i128 - 1;
        usize::try_from(last - index.value(values).ok()?).ok()
    };
    condition.parts().into_iter().filter_map(distance).min().unwrap_or(0)
}
