//! Draws the edges of a tree or a graph.

use super::Shape;
use super::numbers::Shuffle;
use crate::input::syntax::Graph;
use fastrand::Rng;
use std::collections::HashSet;

/// Vertices count from 0 until the end.
type Pair = (u128, u128);

/// The count must be one that such a graph can have. The smaller vertex comes first.
pub(super) fn draw(
    kind: Graph,
    vertices: u128,
    count: usize,
    shape: Shape,
    random: &mut Rng,
) -> Vec<(i128, i128)> {
    let mut edges = match shape {
        // The first n - 1 pairs in either order are a tree, so they connect the graph.
        Shape::Path => (1..vertices)
            .flat_map(|gap| (0..vertices - gap).map(move |from| (from, from + gap)))
            .take(count)
            .collect(),
        Shape::Star => (0..vertices)
            .flat_map(|from| (from + 1..vertices).map(move |to| (from, to)))
            .take(count)
            .collect(),
        Shape::Random if kind == Graph::Simple => {
            with_random_pairs(Vec::new(), vertices, count, random)
        }
        Shape::Random => {
            with_random_pairs(random_tree(vertices as usize, random), vertices, count, random)
        }
    };
    if shape == Shape::Random {
        random.shuffle(&mut edges);
    }
    edges.into_iter().map(|(from, to)| (from as i128 + 1, to as i128 + 1)).collect()
}

fn random_tree(vertices: usize, random: &mut Rng) -> Vec<Pair> {
    let mut labels: Vec<_> = (0..vertices as u128).collect();
    random.shuffle(&mut labels);
    let edge = |child: usize| {
        let (a, b) = (labels[random.usize(..child)], labels[child]);
        (a.min(b), a.max(b))
    };
    (1..vertices).map(edge).collect()
}

/// Shuffling all pairs meets each edge of the tree once at most, so a dense graph is as quick.
fn with_random_pairs(
    mut edges: Vec<Pair>,
    vertices: u128,
    count: usize,
    random: &mut Rng,
) -> Vec<Pair> {
    if edges.len() == count {
        return edges;
    }
    let tree: HashSet<_> = edges.iter().copied().collect();
    let (pairs, mut shuffle) = (vertices * (vertices - 1) / 2, Shuffle::new(count));
    for position in 0..count {
        // Each vertex is paired with those up to half way round a ring after it.
        let number = shuffle.step(position, random.u128(position as u128..pairs));
        let (a, b) = (number % vertices, (number % vertices + 1 + number / vertices) % vertices);
        let pair = (a.min(b), a.max(b));
        if edges.len() < count && !tree.contains(&pair) {
            edges.push(pair);
        }
    }
    edges
}
