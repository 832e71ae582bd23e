//! Meets a rule on an array or a sum, such as `a[0] == 1` or `sum(a) % n == 0`, by changing one
//! element that is already written. Whether that spoils anything else is left to the reader.

use super::Bound;
use super::solve::Solver;
use crate::draw::Drawer;
use crate::expr::{Expr, Values, Var, last};
use crate::plan::Role;
use crate::syntax::Requirement;
use crate::{Place, rules};
use std::ops::Range;

/// Where a number stands in the text, and the range that it was drawn from.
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
    /// They are made at the end, all in one pass.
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
}

/// Whether the whole `condition` now holds. `unmet` is the part of it that did not.
pub fn repair(drawer: &mut Drawer, condition: &Expr, unmet: &Expr) -> bool {
    let Some(var) = last(&unmet.series_vars()) else { return false };
    let number = &drawer.block.numbers[var];
    if number.role == Role::Size || number.is_distinct {
        return false;
    }
    let from_end = distance_from_end(unmet, var, &drawer.values);
    let written = drawer.repairs.written.get(var).and_then(|all| all.iter().nth_back(from_end));
    let Some(Written { span, low, high }) = written.cloned() else { return false };

    let block = drawer.block;
    let array = number.arrays.first().map(|&array| drawer.values.arrays[array].elements());
    let element = array.and_then(|elements| elements.iter().nth_back(from_end));
    let old = element.copied().unwrap_or(drawer.values.vars[var]);
    let latest = std::mem::replace(&mut drawer.values.vars[var], old);
    let suppose = |values: &mut Values, value| block.reassign(values, var, from_end, value);
    let failure = rules::unmet(Place::default());
    let bounds = [Bound::new(var, Requirement { condition: condition.clone(), failure })];
    let mut solver = Solver { bounds: &bounds, values: &mut drawer.values, suppose: &suppose };
    let found = solver.nearest(old, low, high);
    suppose(&mut drawer.values, found.unwrap_or(old));
    if from_end > 0 {
        drawer.values.vars[var] = latest;
    }
    let Some(value) = found else { return false };
    let mut text = Vec::new();
    number.write(value, &mut text);
    drawer.repairs.patches.push((span, text));
    true
}

/// Of the elements that the condition names, the latest is changed, so that rules on earlier ones
/// stay met. If it names none, the array's last is.
fn distance_from_end(condition: &Expr, var: Var, values: &Values) -> usize {
    let mut nearest = None;
    for part in condition.parts() {
        if let Expr::Element(array, index) = part
            && array.var == var
            && let Ok(index) = index.value(values)
            && let Ok(distance) =
                usize::try_from(values.arrays[array.index].elements().len() as i128 - 1 - index)
        {
            nearest = Some(distance.min(nearest.unwrap_or(distance)));
        }
    }
    nearest.unwrap_or(0)
}
