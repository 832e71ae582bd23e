//! `where CONDITION`: no input, only a rule.
//!
//! A limit on a sum is shared out among the rows. A condition on scalars becomes a bound that
//! narrows the last of them. A condition on an array or a sum is met by changing elements. For
//! anything else, the input is generated again.

use crate::constraints::{Requirement, ScopeKind, SumLimit, UNMET, unmet};
use crate::passes::{Editor, Facts, Generated, Generator, Item, Kind, Read, Reader, unlucky};
use crate::syntax::{Parsed, Parser};
use crate::values::{Expr, Op, Place, Value, last};

struct Rule {
    condition: Expr,
    place: Place,
}

pub fn parse(parser: &mut Parser) -> Parsed<Option<Item>> {
    if !parser.take_word("where") {
        return Ok(None);
    }
    let place = parser.place();
    let mut condition = parser.condition()?;
    if parser.take_open_bound() {
        parser.constraints.open_bounds.push("`where`".into());
        condition = Expr::Const(1);
    }
    for part in condition.conjuncts() {
        unmet(part.clone(), place).check()?;
        prepare_to_meet(parser, part, place);
    }
    Ok(Some(Item::new(Rule { condition, place }, Facts::default())))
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
    let constraints = &mut parser.constraints;
    let mut named = total.vars();
    for part in total.parts() {
        if let Expr::Sum(sum) = part {
            named.append(&mut constraints.sums[sum.index].term.vars());
        }
    }
    named.retain(|&var| !constraints.numbers[var].is_in(ScopeKind::Array));
    if !is_exact && named.iter().any(|&var| var != named[0]) {
        for &var in &named {
            constraints.numbers[var].shares_a_limit = true;
        }
    }
    let has_remainder =
        condition.parts().iter().any(|part| matches!(part, Expr::Binary(Op::Remainder, _)));
    if is_shared_out {
        let limit = if *op == Op::Less { limit.plus(-1) } else { limit };
        constraints.sum_limits.push(SumLimit {
            place,
            vars: total.series_vars(),
            total,
            limit,
            is_exact,
        });
    } else if !has_remainder
        && let Some(var) = last(&condition.series_vars())
        && let Some(rows) = constraints.numbers[var].rows()
    {
        // A repair may have to change more of its elements than the last.
        constraints.array(var, rows);
    }
}

impl Kind for Rule {
    fn generate(&self, generator: &mut Generator) -> Generated {
        if generator.is_enumerating() {
            return generator.require(&unmet(self.condition.clone(), self.place));
        } else if self.condition.holds(&generator.values) {
            return Ok(());
        }
        for part in self.condition.conjuncts() {
            let is_on_series = !part.series_vars().is_empty();
            if part.holds(&generator.values) || (is_on_series && generator.is_dry_run()) {
                continue;
            }
            let Generator { constraints, repairs, values, .. } = generator;
            if !is_on_series || constraints.var_to_bound(part).is_some() {
                let cause = part.value(values).err().unwrap_or(UNMET);
                generator.require(&Requirement::new(part.clone(), self.place, cause))?;
            } else if !repairs.repair(constraints, values, &self.condition, part) {
                return Err(unlucky(self.place.mistake(UNMET)));
            }
        }
        Ok(())
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        if self.condition.holds(&reader.values) {
            return Ok(Value::NOTHING);
        }
        Err(reader.mismatch(self.place, "this `where` is false"))
    }

    fn edit(&self, _: &mut Editor, _: &Value) -> Option<()> {
        Some(())
    }
}
