//! Makes the generator's choices in an exhaustive search.

/// Goes through all sequences of decisions, like the wheels of a counter.
#[derive(Default)]
pub struct Enumerator {
    /// Each decision, and how many options it had.
    wheels: Vec<(u128, u128)>,
    next: usize,
}

impl Enumerator {
    /// The next decision of the current sequence. The range is not empty.
    pub fn pick(&mut self, low: i128, high: i128) -> i128 {
        if self.next == self.wheels.len() {
            self.wheels.push((0, high.abs_diff(low).saturating_add(1)));
        }
        self.next += 1;
        low.wrapping_add_unsigned(self.wheels[self.next - 1].0).min(high)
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
    pub fn estimate(&self) -> u128 {
        self.wheels.iter().fold(1, |product, wheel| product.saturating_mul(wheel.1))
    }
}
