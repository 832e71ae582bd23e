//! Makes and checks lists of edges. Vertices count from 1.

use super::Graph;
use crate::data::Shape;
use crate::kinds::order::Shuffle;
use fastrand::Rng;
use std::collections::{HashMap, HashSet};

pub type Pair = (i128, i128);

/// The count must be one that such a graph can have.
pub fn draw(
    graph: Graph,
    vertices: i128,
    count: usize,
    shape: Shape,
    random: &mut Rng,
) -> Vec<Pair> {
    let is_directed = graph == Graph::Directed;
    let mut edges = Vec::with_capacity(count);
    if let Shape::Path | Shape::Star = shape {
        // The first n - 1 pairs in either order are a tree, so they connect the graph.
        for outer in 1..vertices {
            for inner in (1..=vertices - outer).take(count - edges.len()) {
                let first = if shape == Shape::Path { inner } else { outer };
                edges.push((first, inner + outer));
            }
            if edges.len() == count {
                break;
            }
        }
        for index in 0..count - edges.len() {
            edges.push((edges[index].1, edges[index].0));
        }
        return edges;
    }
    if let Graph::Tree | Graph::Connected = graph {
        edges = random_tree(vertices as usize, shape, random);
    }
    add_random_pairs(&mut edges, vertices as u128, count, is_directed, random);
    random.shuffle(&mut edges);
    edges
}

/// Gives each vertex another name.
pub fn relabel(edges: &mut [Pair], vertices: i128, random: &mut Rng) {
    let mut shuffle = Shuffle::new(vertices.min(2 * edges.len() as i128) as usize);
    let mut labels = HashMap::new();
    let mut label = |vertex: i128| {
        let next = labels.len();
        let draw = || shuffle.step(next, random.u128(next as u128..vertices as u128));
        *labels.entry(vertex as u128).or_insert_with(draw) as i128 + 1
    };
    for edge in edges {
        *edge = (label(edge.0), label(edge.1));
    }
}

fn random_tree(vertices: usize, shape: Shape, random: &mut Rng) -> Vec<Pair> {
    let mut labels: Vec<_> = (1..=vertices as u32).collect();
    random.shuffle(&mut labels);
    let mut edges = Vec::with_capacity(vertices);
    for child in 1..vertices {
        let first = if shape == Shape::Deep { child.saturating_sub(2) } else { 0 };
        let (a, b) = (labels[random.usize(first..child)], labels[child]);
        edges.push((a.min(b).into(), a.max(b).into()));
    }
    edges
}

/// Shuffling all pairs meets each edge of the tree once at most, so a dense graph is as quick.
fn add_random_pairs(
    edges: &mut Vec<Pair>,
    vertices: u128,
    count: usize,
    is_directed: bool,
    random: &mut Rng,
) {
    if edges.len() == count {
        return;
    }
    let tree: HashSet<_> = edges.iter().copied().collect();
    let pairs = vertices * (vertices - 1) / if is_directed { 1 } else { 2 };
    let mut shuffle = Shuffle::new(count);
    for position in 0..count {
        // Each vertex is paired with those after it on a ring: half way round, or all the way.
        let number = shuffle.step(position, random.u128(position as u128..pairs));
        let a = (number % vertices) as i128 + 1;
        let b = ((number % vertices + 1 + number / vertices) % vertices) as i128 + 1;
        let pair = if is_directed { (a, b) } else { (a.min(b), a.max(b)) };
        if edges.len() < count && !tree.contains(&pair) {
            edges.push(pair);
        }
    }
}

/// Kahn's algorithm, in O(m log m).
pub fn has_cycle(mut edges: Vec<Pair>) -> bool {
    edges.sort_unstable();
    let mut entering = HashMap::<u128, u128>::new();
    for &(_, to) in &edges {
        *entering.entry(to as u128).or_default() += 1;
    }
    let mut free: Vec<_> = edges.iter().map(|edge| edge.0).collect();
    free.dedup();
    free.retain(|&vertex| !entering.contains_key(&(vertex as u128)));
    let mut removed = 0;
    while let Some(vertex) = free.pop() {
        let first = edges.partition_point(|edge| edge.0 < vertex);
        for &(_, to) in edges[first..].iter().take_while(|edge| edge.0 == vertex) {
            removed += 1;
            let left = entering.entry(to as u128).or_default();
            *left -= 1;
            if *left == 0 {
                free.push(to);
            }
        }
    }
    removed < edges.len()
}

/// Which vertices the edges so far have joined.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self((0..=vertices).collect())
    }

    /// The least vertex that this one is joined to.
    pub fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// False if they were joined already.
    pub fn join(&mut self, (a, b): Pair) -> bool {
        let (a, b) = (self.root(a as usize), self.root(b as usize));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
