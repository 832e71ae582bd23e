//! `where CONDITION`: no input, only a rule.
//!
//! A cap on a sum is shared out among the rows. A condition on lone numbers becomes a bound that
//! narrows the last of them. One on an array or a sum is met by changing elements. Anything else is
//! drawn again.

use crate::contexts::{
    Drawer, Drawn, Editor, Facts, Item, Kind, Parsed, Parser, Read, Reader, Reading, unlucky,
};
use crate::data::{Expr, Op, Place, Value, last};
use crate::tables::{Cap, Requirement, ScopeKind, Sum, UNMET, unmet};

struct Rule {
    condition: Expr,
    /// The same, and any doubtful cap over all tests.
    when_made: Expr,
    place: Place,
}

pub fn parse(parser: &mut Parser) -> Parsed<Option<Item>> {
    if !parser.take_word("where") {
        return Ok(None);
    }
    let place = parser.place();
    let mut condition = parser.condition()?;
    if parser.take_hole() {
        parser.tables.holes.push("`where`".into());
        condition = Expr::Const(1);
    }
    let mut when_made = condition.clone();
    for part in condition.conjuncts() {
        unmet(part.clone(), place).check()?;
        prepare_to_meet(parser, part, place);
        if let Some(cap) = over_all_tests(parser, part) {
            prepare_to_meet(parser, &cap, place);
            parser.tables.doubtful_caps.push(place);
            when_made = when_made.apply(Op::And, cap);
        }
    }
    Ok(Some(Item::new(Rule { condition, when_made, place }, Facts::default())))
}

/// For a fixed cap on each test's own array: the same cap on the total so far.
fn over_all_tests(parser: &mut Parser, condition: &Expr) -> Option<Expr> {
    let Expr::Binary(Op::Less | Op::AtMost, sides) = condition else { return None };
    let is_a_cap = matches!(sides[1], Expr::Const(1..)) && sides[0].grows_with_its_sums();
    let mut cap = condition.clone();
    for part in sides[0].parts().into_iter().filter(|_| is_a_cap && !parser.takes_caps_as_written) {
        if let Expr::Sum(own) = part
            && parser.tables.sums[own.index].per_row_of.is_some()
        {
            let sum = Sum { per_row_of: None, ..parser.tables.sums[own.index].clone() };
            let total = parser.tables.add_sum(own.var, sum);
            cap = cap.replace(&|other| (other == part).then(|| total.clone()));
        }
    }
    (cap != *condition).then_some(cap)
}

fn prepare_to_meet(parser: &mut Parser, condition: &Expr, place: Place) {
    let Expr::Binary(op @ (Op::Less | Op::AtMost | Op::Equal), sides) = condition else { return };
    let [mut total, mut limit] = (**sides).clone();
    let is_exact = *op == Op::Equal;
    if is_exact && !total.has_sum() {
        std::mem::swap(&mut total, &mut limit);
    }
    let is_shared_out =
        total.grows_with_its_sums() && !limit.has_sum() && !parser.is_in(ScopeKind::Either);
    let tables = &mut parser.tables;
    let mut named = total.vars();
    for part in total.parts() {
        if let Expr::Sum(sum) = part {
            named.append(&mut tables.sums[sum.index].term.vars());
        }
    }
    named.retain(|&var| !tables.numbers[var].is_in(ScopeKind::Array));
    if !is_exact && named.iter().any(|&var| var != named[0]) {
        named.iter().for_each(|&var| tables.numbers[var].shares_a_cap = true);
    }
    let has_remainder =
        condition.parts().iter().any(|part| matches!(part, Expr::Binary(Op::Remainder, _)));
    if is_shared_out {
        let limit = if *op == Op::Less { limit.plus(-1) } else { limit };
        tables.caps.push(Cap { place, vars: total.series_vars(), total, limit, is_exact });
    } else if let Some(var) = last(&condition.series_vars()).filter(|_| !has_remainder)
        && let Some(rows) = tables.numbers[var].rows()
    {
        // A repair may have to change more of its elements than the last.
        tables.array(var, rows);
    }
}

impl Kind for Rule {
    fn draw(&self, drawer: &mut Drawer) -> Drawn {
        if drawer.is_listing() {
            return drawer.require(&unmet(self.condition.clone(), self.place));
        } else if self.when_made.holds(&drawer.values) {
            return Ok(());
        }
        for part in self.when_made.conjuncts() {
            let is_on_series = !part.series_vars().is_empty();
            if part.holds(&drawer.values) || (is_on_series && drawer.is_rehearsal()) {
                continue;
            }
            let Drawer { tables, repairs, values, .. } = drawer;
            if !is_on_series || tables.var_to_bound(part).is_some() {
                let cause = part.value(values).err().unwrap_or(UNMET);
                drawer.require(&Requirement::new(part.clone(), self.place, cause))?;
            } else if !repairs.repair(tables, values, &self.when_made, part) {
                return Err(unlucky(self.place.mistake(UNMET)));
            }
        }
        Ok(())
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let condition =
            if reader.reading == Reading::CheckAsMade { &self.when_made } else { &self.condition };
        if condition.holds(&reader.values) {
            return Ok(Value::NOTHING);
        }
        Err(reader.misfit(self.place, "this `where` is false"))
    }

    fn edit(&self, _: &mut Editor, _: &Value) -> Option<()> {
        Some(())
    }
}
