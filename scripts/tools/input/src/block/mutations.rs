//! Inputs that differ from a given one by a few small changes. A stored input has a structure, such
//! as a solved grid, that no random one comes near.

use super::Block;
use super::edit::{edited, respelt, survey};
use crate::passes::{Edit, Leaf, LeafKind};
use crate::styles::style::{between, seeded};
use fastrand::Rng;
use std::collections::BTreeSet;

const KINDS: [LeafKind; 4] = [LeafKind::Size, LeafKind::Value, LeafKind::Symbol, LeafKind::Vertex];
const TRIES: usize = 12;

/// A valid input, if this one is valid and a few tries find another.
pub fn mutation(block: &Block, input: &[u8], seed: u64) -> Option<Vec<u8>> {
    let random = &mut seeded(seed, 0);
    let mut mutation = step(block, &block.tokens_of(input).ok()?, random)?;
    while random.u8(..5) < 2 {
        let Some(further) = step(block, &mutation, random) else { break };
        mutation = further;
    }
    Some(block.input_of(mutation))
}

fn step(block: &Block, input: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let value = block.read(input)?;
    let mut leaves = survey(block, &value, &KINDS).leaves;
    leaves.retain(|leaf| leaf.low < leaf.high);
    (0..TRIES).find_map(|_| {
        let changed = match random.u8(..10) {
            // A token that has moved takes the format of its new place.
            0 | 1 => respelt(block, &with_a_part_moved(input, b" \n", random)?)?,
            2 | 3 => respelt(block, &with_a_part_moved(input, b"\n", random)?)?,
            _ => edited(block, &value, random_edit(&leaves, random)?)?,
        };
        (changed != input && block.may_be_made(&changed)).then_some(changed)
    })
}

/// Copies one token, or one line, over another, or swaps the two.
fn with_a_part_moved(input: &[u8], separators: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let parts = input.split_inclusive(|byte| separators.contains(byte));
    let (mut parts, ends): (Vec<_>, Vec<_>) =
        parts.map(|part| part.split_at(part.trim_ascii_end().len())).unzip();
    let from = random.choice(0..parts.len())?;
    let to = random.usize(..parts.len());
    if random.bool() {
        parts.swap(from, to)
    } else {
        parts[to] = parts[from]
    }
    Some(parts.into_iter().zip(ends).flat_map(|(part, end)| [part, end].concat()).collect())
}

fn random_edit(leaves: &[Leaf], random: &mut Rng) -> Option<Edit> {
    let is_a_resize = random.u8(..4) == 0;
    let leaf = random_leaf(leaves, random, &|leaf| (leaf.kind == LeafKind::Size) == is_a_resize)?;
    let row = random.i128(0..leaf.value.max(1));
    Some(match random.u8(..6) {
        0..3 if is_a_resize => Edit::Remove { size: leaf.id, start: row, len: 1 },
        _ if is_a_resize => Edit::Double { size: leaf.id, row: row as usize },
        0..3 => Edit::Set(leaf.id, nudged(leaf, random)),
        way => {
            // A tie with the value beside it is the likeliest to be mishandled.
            let reach = if way == 3 { usize::MAX } else { 1 };
            let is_near = |other: &Leaf| (1..=reach).contains(&other.id.abs_diff(leaf.id));
            Edit::Set(leaf.id, random_leaf(leaves, random, &is_near)?.value)
        }
    })
}

/// Half of the time each item is as likely, so that a scalar is not lost among many.
fn random_leaf(
    leaves: &[Leaf],
    random: &mut Rng,
    is_wanted: &dyn Fn(&Leaf) -> bool,
) -> Option<Leaf> {
    let mut leaves: Vec<_> = leaves.iter().copied().filter(is_wanted).collect();
    if random.bool() {
        let item = random.choice(leaves.iter().map(|leaf| leaf.item).collect::<BTreeSet<_>>())?;
        leaves.retain(|leaf| leaf.item == item);
    }
    random.choice(leaves)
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
