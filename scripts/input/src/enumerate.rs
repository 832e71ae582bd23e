//! Lists every input of a tiny space.

use crate::draw::{Drawer, Drawn, unlucky};
use crate::kinds::line;
use crate::rules::Bounds;
use crate::{Block, Place, Plan, Undrawn};
use fastrand::Rng;

/// Of all the inputs together.
const MAX_BYTES: usize = 8 << 20;
/// Rules may refuse most of what is listed, so this many times the limit are looked at.
const REFUSED_FOR_EACH: usize = 4;

/// Goes through all sequences of decisions, like the wheels of a counter.
#[derive(Default)]
pub struct Odometer {
    /// Each decision, and how many options it had.
    wheels: Vec<(u128, u128)>,
    next: usize,
}

impl Odometer {
    /// The next decision of the current sequence.
    pub fn pick(&mut self, low: i128, high: i128) -> Drawn<i128> {
        if low > high {
            return Err(unlucky(Place::default().mistake("this range is empty")));
        }
        if self.next == self.wheels.len() {
            self.wheels.push((0, high.abs_diff(low).saturating_add(1)));
        }
        self.next += 1;
        Ok(low.wrapping_add_unsigned(self.wheels[self.next - 1].0).min(high))
    }

    pub fn pick_index(&mut self, options: usize) -> Drawn<usize> {
        Ok(self.pick(0, options as i128 - 1)? as usize)
    }

    /// Moves on to the next sequence. False after the last.
    pub fn advance(&mut self) -> bool {
        self.wheels.truncate(self.next);
        self.next = 0;
        while let Some((decision, options)) = self.wheels.pop() {
            if decision + 1 < options {
                self.wheels.push((decision + 1, options));
                return true;
            }
        }
        false
    }

    /// How many sequences there would be, if all were like this one.
    fn estimate(&self) -> u128 {
        self.wheels.iter().fold(1, |product, wheel| product.saturating_mul(wheel.1))
    }
}

impl Block {
    /// In order. None if there are more than about `limit`.
    pub fn all_inputs(&self, limit: usize) -> Option<Vec<Vec<u8>>> {
        let bounds = Bounds::of(self);
        let plan = Plan::SMALLEST.up_to(MAX_BYTES);
        let mut odometer = Odometer::default();
        let mut inputs = Vec::new();
        let mut bytes = 0;
        for _ in 0..limit * REFUSED_FOR_EACH {
            let mut drawer = Drawer::new(self, plan, Rng::with_seed(0), &bounds, &|_| true);
            let listed = line::list_all(&self.lines, &mut drawer, &mut odometer);
            bytes += drawer.text.len();
            match listed {
                Ok(()) if self.misfit(&drawer.text).is_none() => inputs.push(drawer.text),
                Err(stuck) if !matches!(stuck.cause, Undrawn::Unlucky(_)) => return None,
                _ => {}
            }
            let is_hopeless = odometer.estimate() > (limit * REFUSED_FOR_EACH) as u128;
            if is_hopeless || inputs.len() > limit || bytes > MAX_BYTES {
                return None;
            } else if !odometer.advance() {
                return Some(inputs);
            }
        }
        None
    }
}
