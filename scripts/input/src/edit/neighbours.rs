//! Inputs that differ from a given one by a few small changes. A stored input has a structure, such
//! as a solved grid, that no random one comes near.

use super::{Edit, Leaf, LeafKind, Survey};
use crate::Block;
use crate::style::{between, seeded};
use crate::value::Value;
use fastrand::Rng;

const KINDS: [LeafKind; 4] = [LeafKind::Size, LeafKind::Value, LeafKind::Symbol, LeafKind::Vertex];
const TRIES: usize = 12;

pub struct Neighbours<'a> {
    block: &'a Block,
    value: Value,
    survey: Survey,
}

impl<'a> Neighbours<'a> {
    /// None if the input breaks the block.
    pub fn of(block: &'a Block, input: &[u8]) -> Option<Self> {
        let value = block.read(input)?;
        Some(Self { block, survey: block.survey(&value, &KINDS), value })
    }

    /// A valid input, if a few tries find one.
    pub fn draw(&self, seed: u64) -> Option<Vec<u8>> {
        let random = &mut seeded(seed, 0);
        let mut input = self.step(random)?;
        while random.u8(..5) < 2 {
            let Some(further) = Self::of(self.block, &input)?.step(random) else { break };
            input = further;
        }
        Some(input)
    }

    fn step(&self, random: &mut Rng) -> Option<Vec<u8>> {
        for _ in 0..TRIES {
            if let Some(edit) = self.random_edit(random)
                && let Some(input) = self.block.edited(&self.value, edit)
                && self.block.misfit(&input).is_none()
            {
                return Some(input);
            }
        }
        None
    }

    fn random_edit(&self, random: &mut Rng) -> Option<Edit> {
        match random.u8(..10) {
            0..4 => {
                let leaf = self.random_leaf(random, &|leaf| leaf.kind != LeafKind::Size)?;
                Some(Edit::Set([(leaf.id, nudged(leaf, random)); 2]))
            }
            4 | 5 => {
                let leaf = self.random_leaf(random, &|leaf| leaf.kind != LeafKind::Size)?;
                let differs = |other: &Leaf| other.item == leaf.item && other.value != leaf.value;
                let other = self.random_leaf(random, &differs)?;
                // They are swapped, or one is copied.
                let others_value = if random.bool() { leaf.value } else { other.value };
                Some(Edit::Set([(leaf.id, other.value), (other.id, others_value)]))
            }
            6 | 7 => {
                let list = random.choice(0..self.survey.lists.len())?;
                let len = self.survey.lists[list];
                let rows = [random.choice(0..len)?, random.choice(0..len)?];
                (rows[0] != rows[1]).then_some(Edit::SwapRows { list, rows })
            }
            _ => {
                let size = self.random_leaf(random, &|leaf| leaf.kind == LeafKind::Size)?;
                let row = random.i128(0..size.value.max(1));
                Some(match random.bool() {
                    true => Edit::Remove { size: size.id, start: row, len: 1 },
                    false => Edit::Double { size: size.id, row: row as usize },
                })
            }
        }
    }

    /// Half of the time each item is as likely, so that a lone number is not lost among many.
    fn random_leaf(&self, random: &mut Rng, is_wanted: &dyn Fn(&Leaf) -> bool) -> Option<Leaf> {
        let mut leaves = self.survey.leaves.clone();
        leaves.retain(|leaf| leaf.low < leaf.high && is_wanted(leaf));
        if random.bool() {
            let mut items = Vec::new();
            for leaf in &leaves {
                if !items.contains(&leaf.item) {
                    items.push(leaf.item);
                }
            }
            let item = random.choice(items)?;
            leaves.retain(|leaf| leaf.item == item);
        }
        random.choice(leaves)
    }
}

fn nudged(leaf: Leaf, random: &mut Rng) -> i128 {
    let Leaf { value, low, high, .. } = leaf;
    match random.u8(..12) {
        _ if leaf.kind != LeafKind::Value => between(random, low, high),
        0..3 => value.saturating_add(1),
        3..6 => value.saturating_sub(1),
        6 => value.saturating_add(random.i128(-9..=9)),
        7 => [value.saturating_mul(2), value / 2, value.saturating_neg()][random.usize(..3)],
        8 => leaf.simplest(),
        9 => [low, high][random.usize(..2)],
        _ => between(random, low, high),
    }
}
