//! `where CONDITION`: no input, only a rule. `rules/` has the ways of meeting one.

use super::{Facts, Item, Kind};
use crate::draw::{Drawer, Drawn, unlucky};
use crate::edit::Editor;
use crate::enumerate::Odometer;
use crate::expr::{Expr, Op};
use crate::parse::{Parsed, Parser, ScopeKind};
use crate::read::{Read, Reader};
use crate::rules::caps::Cap;
use crate::syntax::Requirement;
use crate::value::Value;
use crate::{Place, rules};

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
    if parser.take_hole() {
        parser.block.holes.push("`where`".into());
        condition = Expr::Const(1);
    }
    for part in condition.conjuncts() {
        Requirement { condition: part.clone(), failure: rules::unmet(place) }.check()?;
        note_cap(parser, part, place);
    }
    Ok(Some(Item::new(Rule { condition, place }, Facts::default())))
}

fn note_cap(parser: &mut Parser, condition: &Expr, place: Place) {
    let Expr::Binary(op @ (Op::Less | Op::AtMost | Op::Equal), sides) = condition else { return };
    let [mut total, mut limit] = (**sides).clone();
    let is_exact = *op == Op::Equal;
    if is_exact && !total.has_sum() {
        std::mem::swap(&mut total, &mut limit);
    }
    let mut named = total.vars();
    let mut has_remainder = false;
    for part in total.parts() {
        match part {
            Expr::Sum(sum) => {
                let sum = &mut parser.block.sums[sum.index];
                named.append(&mut sum.term.vars());
                // A fixed cap holds over all tests together, wherever it is written.
                if !is_exact && matches!(limit, Expr::Const(_)) {
                    sum.per_row_of = None;
                }
            }
            Expr::Binary(Op::Remainder, _) => has_remainder = true,
            _ => {}
        }
    }
    named.retain(|&var| !parser.block.numbers[var].is_in_array);
    if !is_exact && named.iter().any(|&var| var != named[0]) {
        named.iter().for_each(|&var| parser.block.numbers[var].shares_a_cap = true);
    }
    if total.has_sum() && !limit.has_sum() && !has_remainder && !parser.is_in(ScopeKind::Either) {
        let limit = if *op == Op::Less { limit.plus(-1) } else { limit };
        let vars = total.series_vars();
        parser.block.caps.push(Cap { place, total, limit, is_exact, vars });
    }
}

impl Kind for Rule {
    fn draw(&self, drawer: &mut Drawer) -> Drawn {
        rules::meet(drawer, &self.condition, self.place)
    }

    fn list(&self, drawer: &mut Drawer, _: &mut Odometer) -> Drawn {
        if self.condition.holds(&drawer.values) {
            return Ok(());
        }
        Err(unlucky(rules::unmet(self.place)))
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        if self.condition.holds(&reader.values) {
            return Ok(Value::NOTHING);
        }
        Err(reader.misfit(self.place, "this `where` is false"))
    }

    fn edit(&self, _: &mut Editor, _: &Value) -> Option<()> {
        Some(())
    }
}
