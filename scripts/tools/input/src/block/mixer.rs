//! Generates the input of a mix of styles, small or at full size.

use super::{Block, sizes};
use crate::passes::GenerateError;
use crate::styles::{Mix, Plan, Purpose};
use crate::values::{MAX_BYTES, Var};

/// A small input is made smaller still if it has more bytes than this for each unit of its size.
const BYTES_FOR_A_UNIT: usize = 32;

pub struct Mixer<'a> {
    block: &'a Block,
    full_size: i128,
    shared: Option<(Var, i128)>,
}

impl<'a> Mixer<'a> {
    pub fn new(block: &'a Block) -> Self {
        let full_size = sizes::largest(block, &|number| number.is_size()).into();
        let first_sharer =
            block.constraints.numbers.iter().position(|number| number.shares_a_limit);
        Self { block, full_size, shared: first_sharer.zip(sizes::shared_most(block)) }
    }

    /// With no `size`, the input is as large as the mix and the block allow.
    pub fn input(
        &self,
        mix: Mix,
        size: Option<usize>,
        may_go_on: &dyn Fn(usize) -> bool,
    ) -> Option<Vec<u8>> {
        let max_bytes = size.map_or(MAX_BYTES, |size| size * BYTES_FOR_A_UNIT);
        let mut size_limit = size.map_or(i128::MAX, |size| size as i128);
        loop {
            let size = self.full_size.min(size_limit);
            let plan =
                Plan::worst_case(mix, self.full_size, size_limit, self.shared).up_to(max_bytes);
            match self.block.generate(&plan, may_go_on) {
                Err(GenerateError::TooLarge(_)) if size > 1 => size_limit = size / 2,
                generated => return generated.ok(),
            }
        }
    }

    /// Says what a full-size input of this mix is like, as in `n = 200000, a all equal`.
    pub fn describe(&self, mix: Mix, input: &[u8]) -> String {
        let plan = Plan::worst_case(mix, self.full_size, i128::MAX, self.shared);
        let constraints = &self.block.constraints;
        let mut parts = Vec::new();
        for (number, largest) in constraints.numbers.iter().zip(self.block.largest_values(input)) {
            match (&number.name, number.purpose) {
                _ if number.is_exact() => {}
                (name, Purpose::Many) => {
                    let order = plan.styles.of(number.id, Purpose::Many, None).description();
                    parts.push(format!("{} {order}", name.as_deref().unwrap_or("values")));
                }
                (Some(name), _) if largest > i128::MIN => {
                    parts.push(format!("{name} = {}", number.shown(largest)))
                }
                _ => {}
            }
        }
        if let Some(items) = constraints.shaped_items {
            parts.push(format!("{items} {}", plan.shape.description()));
        }
        parts.dedup();
        if parts.is_empty() { "the largest sizes".into() } else { parts.join(", ") }
    }
}
