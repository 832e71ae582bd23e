//! Draws one number.

use super::{Aim, Drawer, Drawn, Plan, Stuck, solve};
use crate::input::expr::Var;
use crate::input::syntax::{Number, separate, write_whole};
use fastrand::Rng;
use std::collections::HashMap;

/// Where a `sorted` or `distinct` item has got to in its rows.
#[derive(Clone, Default)]
pub(super) struct Order {
    /// The row and the value of the last draw, and the value in the row before that.
    latest: Option<(usize, i128)>,
    earlier: Option<i128>,
    /// How far through its range a sorted item is, from 0 to 1.
    progress: f64,
    shuffle: Shuffle,
}

/// Fisher and Yates's shuffle of 0, 1, 2..., a step at a time. It never rejects a draw, however dense.
#[derive(Clone, Default)]
pub(super) struct Shuffle {
    /// The first positions, which are all that a dense shuffle has.
    near: Vec<u128>,
    far: HashMap<u128, u128>,
}

impl Shuffle {
    /// For this many steps.
    pub fn new(steps: usize) -> Self {
        Self { near: (0..steps as u128).collect(), far: HashMap::new() }
    }

    /// Swaps the element at `other` into `position`, and returns it.
    pub fn step(&mut self, position: usize, other: u128) -> u128 {
        if other < self.near.len() as u128 {
            self.near.swap(position, other as usize);
        } else {
            self.near[position] = self.far.insert(other, self.near[position]).unwrap_or(other);
        }
        self.near[position]
    }
}

impl Order {
    pub fn new(number: &Number, rows: usize) -> Self {
        let steps = if number.is_sorted { 0 } else { rows };
        Self { shuffle: Shuffle::new(steps), ..Self::default() }
    }
}

impl Drawer<'_> {
    pub(super) fn number(&mut self, var: Var) -> Drawn {
        let number = &self.block.numbers[var];
        let (low, high) = self.range(number)?;
        let value = if self.is_rehearsal || !(number.is_sorted || number.is_distinct) {
            let target = self.target(var, low, high, self.row);
            self.nearest_allowed(var, target, low, high)?
        } else if number.is_sorted {
            self.next_sorted(var, low, high)?
        } else {
            let value = self.next_distinct(var, low, high);
            self.nearest_allowed(var, value, value, value)?
        };
        self.block.assign(&mut self.values, var, value);
        if number.is_printed {
            separate(&mut self.text);
            number.write(value, &mut self.text);
        }
        Ok(())
    }

    /// The usual bulk of an input, drawn without the bookkeeping. False if the number needs that.
    pub(super) fn plain_numbers(&mut self, var: Var, count: usize) -> Drawn<bool> {
        let number = &self.block.numbers[var];
        let is_plain = !number.is_sorted && !number.is_distinct && number.sums.is_empty();
        if !is_plain || number.decimal_places > 0 || !self.lessons[var].is_empty() || count == 0 {
            return Ok(false);
        }
        let (low, high) = self.range(number)?;
        let window = (self.aim(var) == Aim::Random).then(|| self.window(var, low, high, 1));
        for index in 0..count {
            let value = match window {
                Some((from, to)) => between(&mut self.random, from, to),
                None => self.target(var, low, high, (index, count)),
            };
            separate(&mut self.text);
            write_whole(value, &mut self.text);
        }
        self.ensure_room(0, number.place).map(|()| true)
    }

    /// One of this many words or letters, at a position among others.
    pub(super) fn choose(&mut self, options: usize, (index, count): (usize, usize)) -> usize {
        let rising = || (index as u128 * options as u128 / count as u128) as usize;
        match self.plan.values {
            Aim::Smallest if self.slack == 0 => 0,
            Aim::Largest if self.slack == 0 => options - 1,
            Aim::Ascending => rising(),
            Aim::Descending => options - 1 - rising(),
            _ => self.random.usize(..options),
        }
    }

    fn range(&self, number: &Number) -> Drawn<(i128, i128)> {
        let (low, high) =
            (self.value(&number.low, number.place)?, self.value(&number.high, number.place)?);
        if low > high {
            self.require(number.non_empty())?;
        }
        Ok((low, high))
    }

    fn aim(&self, var: Var) -> Aim {
        let number = &self.block.numbers[var];
        let fills_a_budget = || {
            let mut exact = self.block.budgets.iter().filter(|budget| budget.is_exact);
            exact.any(|budget| self.block.summed_vars(&budget.total).contains(&var))
        };
        if !number.sums.is_empty() && !self.is_rehearsal && fills_a_budget() {
            Aim::Largest
        } else if self.plan.exception == Some(var) {
            Aim::Smallest
        } else if number.is_size {
            self.plan.sizes
        } else {
            self.plan.values
        }
    }

    fn target(&mut self, var: Var, low: i128, high: i128, (index, count): (usize, usize)) -> i128 {
        let span = high.abs_diff(low);
        let offset = match self.aim(var) {
            Aim::Random => {
                let (from, to) = self.window(var, low, high, 1);
                // Half of the sizes are the largest on offer, so that growing them has an effect.
                let is_full = self.block.numbers[var].is_size && self.random.bool();
                return if is_full { to } else { between(&mut self.random, from, to) };
            }
            Aim::Smallest => 0,
            Aim::Ascending if count > 1 => share(span, index, count - 1),
            Aim::Descending if count > 1 => span - share(span, index, count - 1),
            _ => span,
        };
        let stray =
            if self.slack == 0 { 0 } else { self.random.u128(..=self.leeway(var).min(span)) };
        let offset = if offset <= span / 2 {
            offset.saturating_add(stray).min(span)
        } else {
            offset.saturating_sub(stray)
        };
        low.wrapping_add_unsigned(offset)
    }

    /// The part of the range that random values come from: at least `needed` of them, and the same
    /// part all through one input. A narrow one makes ties.
    fn window(&self, var: Var, low: i128, high: i128, needed: usize) -> (i128, i128) {
        let (number, Some(reach)) = (&self.block.numbers[var], self.plan.reach) else {
            return (low, high);
        };
        let mut style = Rng::with_seed(self.plan.seed.wrapping_mul(0x9E37_79B9) ^ var as u64);
        let is_one_of_many = number.is_in_array || number.is_in_repeat;
        let width = match number.is_size || !is_one_of_many {
            true => reach - 1,
            false => [style.u64(1..=reach.min(3)), style.u64(1..=reach)][style.usize(..2)],
        };
        let width = u128::from(width).max(needed as u128 - 1).saturating_add(self.leeway(var));
        let middle = match style.u8(..4) {
            _ if number.is_size => low,
            0 | 1 if Plan::is_wide(self.plan.seed) => return (low, high),
            2 if Plan::is_wide(self.plan.seed) => [low, high, high][style.usize(..3)],
            _ => 0.clamp(low, high),
        };
        let width = if low < middle && middle < high { width.max(1) } else { width };
        (
            middle.saturating_sub_unsigned(width).max(low),
            middle.saturating_add_unsigned(width).min(high),
        )
    }

    /// How far the number may stray. Sizes give way later, since they make an extreme what it is.
    fn leeway(&self, var: Var) -> u128 {
        let bits = if self.block.numbers[var].is_size { self.slack / 4 } else { self.slack / 2 };
        (1 << bits.min(127)) - u128::from(self.slack == 0)
    }

    fn next_sorted(&mut self, var: Var, low: i128, high: i128) -> Drawn<i128> {
        let (number, (index, count)) = (&self.block.numbers[var], self.row);
        let order = &mut self.orders[var];
        if let Some((_, value)) = order.latest.filter(|&(row, _)| row < index) {
            order.earlier = Some(value);
        }
        // The least of the values that are still to come, were they drawn at random.
        order.progress +=
            (1.0 - order.progress) * (1.0 - self.random.f64().powf(1.0 / (count - index) as f64));
        let progress = order.progress;
        let gap = i128::from(number.is_distinct);
        let from =
            order.earlier.map_or(Some(low), |earlier| Some(earlier.checked_add(gap)?.max(low)));
        let to = high.checked_sub(gap * (count - 1 - index) as i128);
        let Some((from, to)) = from.zip(to).filter(|(from, to)| from <= to) else {
            return Err(Stuck::Unlucky(
                number.place.mistake("these values cannot be in order"),
                None,
            )
            .into());
        };
        let target = match self.aim(var) {
            Aim::Random => {
                let (start, end) =
                    self.window(var, low, high, if number.is_distinct { count } else { 1 });
                start
                    .saturating_add_unsigned(
                        ((end.abs_diff(start) as f64 + 1.0) * progress) as u128,
                    )
                    .min(end)
            }
            _ => self.target(var, low, high, self.row),
        };
        let value = self.nearest_allowed(var, target.clamp(from, to), from, to)?;
        self.orders[var].latest = Some((index, value));
        Ok(value)
    }

    fn next_distinct(&mut self, var: Var, low: i128, high: i128) -> i128 {
        let ((index, count), aim) = (self.row, self.aim(var));
        // Every row must have the same window, whatever slack it was given.
        let slack = std::mem::take(&mut self.slack);
        let (low, high) = if aim == Aim::Random && self.lessons[var].is_empty() {
            self.window(var, low, high, count)
        } else {
            (low, high)
        };
        self.slack = slack;
        let is_random = aim == Aim::Random || slack > 0;
        let other = if is_random {
            self.random.u128(index as u128..=high.abs_diff(low))
        } else {
            index as u128
        };
        let offset = self.orders[var].shuffle.step(index, other);
        match aim {
            Aim::Largest | Aim::Descending => high.wrapping_sub_unsigned(offset),
            _ => low.wrapping_add_unsigned(offset),
        }
    }

    fn nearest_allowed(&mut self, var: Var, target: i128, low: i128, high: i128) -> Drawn<i128> {
        const REDRAWS: usize = 8;
        if self.lessons[var].is_empty() {
            return Ok(target);
        }
        let redraws = if self.aim(var) == Aim::Random { REDRAWS } else { 0 };
        let mut candidate = target;
        for _ in 0..=redraws {
            if solve::is_allowed(self.block, &self.lessons[var], &mut self.values, candidate) {
                return Ok(candidate);
            }
            candidate = self.target(var, low, high, self.row);
        }
        let lessons = &self.lessons[var];
        match solve::nearest(self.block, lessons, &mut self.values, target, low..=high) {
            Some(value) => Ok(value),
            None => {
                let (earlier, condition) = solve::for_earlier_number(self.block, lessons);
                let failure = lessons[lessons.len() - 1].failure.clone();
                Err(self.learn(
                    earlier.filter(|_| !self.block.numbers[var].is_distinct),
                    condition,
                    failure,
                ))
            }
        }
    }
}

#[inline]
fn between(random: &mut Rng, low: i128, high: i128) -> i128 {
    match u64::try_from(high.abs_diff(low)) {
        Ok(span) => low + i128::from(random.u64(..=span)),
        Err(_) => random.i128(low..=high),
    }
}

/// `whole * part / parts`, without overflow.
fn share(whole: u128, part: usize, parts: usize) -> u128 {
    if let Some(product) =
        u64::try_from(whole).ok().and_then(|whole| whole.checked_mul(part as u64))
    {
        return (product / parts as u64).into();
    }
    let (part, parts) = (part as u128, parts as u128);
    whole / parts * part + whole % parts * part / parts
}
