//! Inputs that differ from a given one by a few small changes. A stored input has a structure, such
//! as a solved grid, that no random one comes near.

use super::Block;
use crate::contexts::{Edit, Leaf, LeafKind, Survey};
use crate::data::style::{between, seeded};
use fastrand::Rng;

const KINDS: [LeafKind; 4] = [LeafKind::Size, LeafKind::Value, LeafKind::Symbol, LeafKind::Vertex];
const TRIES: usize = 12;

impl Block {
    /// A valid input, if this one is valid and a few tries find another.
    pub fn neighbour(&self, input: &[u8], seed: u64) -> Option<Vec<u8>> {
        let random = &mut seeded(seed, 0);
        let mut neighbour = self.step(input, random)?;
        while random.u8(..5) < 2 {
            let Some(further) = self.step(&neighbour, random) else { break };
            neighbour = further;
        }
        Some(neighbour)
    }

    fn step(&self, input: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
        let value = self.read(input)?;
        let survey = self.survey(&value, &KINDS);
        (0..TRIES).find_map(|_| {
            let edited = match random.u8(..10) {
                0 | 1 => with_a_part_copied(input, b" \n", random)?,
                2 => with_a_part_copied(input, b"\n", random)?,
                _ => self.edited(&value, survey.random_edit(random)?)?,
            };
            (edited != input && self.may_be_made(&edited)).then_some(edited)
        })
    }
}

/// Puts one token, or one line, in the place of another.
fn with_a_part_copied(input: &[u8], separators: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let mut parts: Vec<_> = input.split_inclusive(|byte| separators.contains(byte)).collect();
    let from = random.choice(&parts)?.trim_ascii_end();
    let to = random.usize(..parts.len());
    let copy = [from, &parts[to][parts[to].trim_ascii_end().len()..]].concat();
    parts[to] = &copy;
    Some(parts.concat())
}

impl Survey {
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
                let list = random.choice(0..self.lists.len())?;
                let len = self.lists[list];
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
        let mut leaves = self.leaves.clone();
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
