//! Makes a valid input that is as near to a plan as the block allows, or lists all that there are.
//!
//! Items are drawn in order. When one turns out impossible, the condition that it needed becomes a
//! *bound* on the last number that the condition names, and the draw starts again with that number
//! stepping inwards until the bound holds. If there is no new bound to learn, the draw gets more
//! *freedom*.

use super::Block;
use crate::contexts::{Drawer, Drawn, Freedom, Odometer, Reading, Undrawn, unlucky};
use crate::data::{Plan, Values};
use crate::kinds::line;
use crate::tables::{Bounds, UNMET};
use fastrand::Rng;
use std::collections::HashSet;

/// Reading takes longer than drawing, so the caller reads a longer input only when it matters.
const MAX_BYTES_READ_BACK: usize = 1 << 20;
/// Shorter values alone never make an input this many times shorter than its rehearsal.
const MAX_SHORTFALL: usize = 100;
/// Of all the inputs of a list together.
const MAX_BYTES_LISTED: usize = 8 << 20;
/// Rules may refuse most of what is listed, so this many times the limit are looked at.
const REFUSED_FOR_EACH: usize = 4;

/// What one draw, or one rehearsal, has come to.
pub struct Attempt {
    pub text: Vec<u8>,
    pub values: Values,
    /// With those that a rehearsal only reckoned with.
    pub bytes: usize,
    pub fell_short: bool,
    pub has_fewer_tests: bool,
}

impl Block {
    /// `may_go_on` is asked now and then, with the input's likely length, since a rule may be hard to
    /// meet. Before an input fails a solution, ask [`Self::misfit`]: a long one has not been read back.
    pub fn draw(&self, plan: &Plan, may_go_on: &dyn Fn(usize) -> bool) -> Result<Vec<u8>, Undrawn> {
        let mut bounds = Bounds::of(&self.tables);
        // That learns most bounds at no cost, and refuses an input that is too large unmade.
        let reckoned = self.attempt(plan, true, &mut bounds, may_go_on)?.bytes;
        let text = self.attempt(plan, false, &mut bounds, &|it| may_go_on(it.max(reckoned)))?.text;
        // An extreme whose sizes have given way is one no more.
        if plan.size.is_none() && text.len() < reckoned / MAX_SHORTFALL {
            return Err(Undrawn::Unlucky(self.last_line.mistake(UNMET)));
        }
        Ok(text)
    }

    pub(super) fn rehearse(&self, plan: &Plan) -> Result<Attempt, Undrawn> {
        self.attempt(plan, true, &mut Bounds::of(&self.tables), &|_| true)
    }

    fn attempt(
        &self,
        plan: &Plan,
        is_rehearsal: bool,
        bounds: &mut Bounds,
        may_go_on: &dyn Fn(usize) -> bool,
    ) -> Result<Attempt, Undrawn> {
        let mut random = Rng::with_seed(plan.seed);
        let mut first_failure = None;
        let mut freedom = Freedom::NONE;
        while freedom <= Freedom::MOST {
            let mut drawer = Drawer::new(&self.tables, *plan, random.fork(), bounds, may_go_on);
            drawer.freedom = freedom;
            drawer.values.is_rehearsal = is_rehearsal;
            let Err(stuck) = self.draw_whole(&mut drawer) else {
                let bytes = drawer.bytes() as usize;
                let Drawer { text, values, fell_short, .. } = drawer;
                let has_fewer_tests = bounds.limits_tests;
                return Ok(Attempt { text, values, bytes, fell_short, has_fewer_tests });
            };
            let wasted_kilobytes = drawer.text.len() / 1024;
            let Undrawn::Unlucky(failure) = stuck.cause else { return Err(stuck.cause) };
            if !stuck.bound.is_some_and(|bound| bounds.learn(bound)) {
                // A bound may have asked for more than is needed.
                *bounds = Bounds::of(&self.tables);
                // Long attempts must be few.
                freedom = freedom.widened(1 + 3 * (wasted_kilobytes + 1).ilog2());
                first_failure.get_or_insert(failure);
            }
        }
        Err(Undrawn::Unlucky(first_failure.expect("freedom grows with failures")))
    }

    fn draw_whole(&self, drawer: &mut Drawer) -> Drawn {
        drawer.ensure_time()?;
        line::draw_all(&self.lines, drawer)?;
        if drawer.is_rehearsal() {
            return Ok(());
        }
        let was_repaired = drawer.repairs.apply(&mut drawer.text);
        if drawer.text.len() > MAX_BYTES_READ_BACK && !was_repaired {
            return Ok(());
        }
        let read = self.read_whole(&drawer.text, Reading::CheckAsMade);
        read.map(drop).map_err(|misfit| unlucky(misfit.place.mistake(&misfit.cause)))
    }

    /// Every valid input, in order and each once. None if there are more than about `limit`.
    pub fn all_inputs(&self, limit: usize) -> Option<Vec<Vec<u8>>> {
        let (bounds, plan) = (Bounds::none(&self.tables), Plan::ANY.up_to(MAX_BYTES_LISTED));
        let mut odometer = Odometer::default();
        let (mut inputs, mut seen) = (Vec::new(), HashSet::new());
        let mut bytes = 0;
        for _ in 0..limit * REFUSED_FOR_EACH {
            let mut drawer = Drawer::new(&self.tables, plan, Rng::with_seed(0), &bounds, &|_| true);
            drawer.odometer = Some(odometer);
            let drawn = line::draw_all(&self.lines, &mut drawer);
            odometer = drawer.odometer?;
            bytes += drawer.text.len();
            match drawn {
                Ok(()) if self.may_be_made(&drawer.text) => {
                    inputs.extend(seen.insert(drawer.text.clone()).then_some(drawer.text))
                }
                // A valid input would be left out.
                Ok(()) if self.misfit(&drawer.text).is_none() => return None,
                Err(stuck) if !stuck.is_unlucky() => return None,
                _ => {}
            }
            let is_hopeless = odometer.estimate() > (limit * REFUSED_FOR_EACH) as u128;
            if is_hopeless || inputs.len() > limit || bytes > MAX_BYTES_LISTED {
                return None;
            } else if !odometer.advance() {
                return Some(inputs);
            }
        }
        None
    }

    /// The words that must follow a claim that a list has all inputs.
    pub fn what_is_listed(&self) -> &'static str {
        match (self.tables.has_undirected_edges, self.tables.reverses_edges) {
            (false, _) => "",
            (true, false) => ", with u < v in each edge, as stored",
            (true, true) => ", with each edge either way round",
        }
    }
}
