//! Makes and checks lists of edges. Vertices count from 1.

use super::Graph;
use crate::items::order::Shuffle;
use crate::styles::Shape;
use fastrand::Rng;
use std::collections::{HashMap, HashSet};

pub type Pair = (i128, i128);
pub type Edges = Box<dyn Iterator<Item = Pair>>;

/// The count must be one that such a graph can have. A tree may have 10⁷ edges, so paths, stars and
/// grids are generated lazily.
pub fn generate(
    graph: Graph,
    vertices: i128,
    count: usize,
    shape: Shape,
    mut random: Rng,
) -> Edges {
    let edges: Edges = if let Shape::Path | Shape::Star | Shape::Grid = shape {
        // The first n - 1 pairs in each order are a tree, so they connect the graph.
        let pair =
            move |outer, inner| (if shape == Shape::Star { outer } else { inner }, inner + outer);
        // After the path, a grid joins each vertex to the one that is a row further on.
        let width = if shape == Shape::Grid { vertices.isqrt().max(2) } else { 2 };
        let pairs = [1, width]
            .into_iter()
            .chain((2..vertices).filter(move |&vertex| vertex != width))
            .flat_map(move |outer| (1..=vertices - outer).map(move |inner| pair(outer, inner)));
        Box::new(pairs.clone().chain(pairs.map(|(from, to)| (to, from))).take(count))
    } else if graph == Graph::Tree {
        random_tree(vertices as u32, shape, random.fork())
    } else {
        let mut edges = Vec::new();
        if graph == Graph::Connected {
            edges.extend(random_tree(vertices as u32, shape, random.fork()));
        }
        let tree: HashSet<_> = edges.iter().copied().collect();
        let others = random_pairs(vertices as u128, count, graph == Graph::Directed, random.fork());
        edges.extend(others.filter(|pair| !tree.contains(pair)).take(count - tree.len()));
        random.shuffle(&mut edges);
        Box::new(edges.into_iter())
    };
    if graph == Graph::Acyclic { relabelled(edges, vertices, count, random) } else { edges }
}

/// Gives each vertex another name.
fn relabelled(edges: Edges, vertices: i128, count: usize, mut random: Rng) -> Edges {
    let mut shuffle = Shuffle::new(vertices.min(2 * count as i128) as usize);
    let mut labels = HashMap::new();
    let mut label = move |vertex: i128| {
        let next = labels.len();
        let generate = || shuffle.step(next, random.u128(next as u128..vertices as u128));
        *labels.entry(vertex as u128).or_insert_with(generate) as i128 + 1
    };
    Box::new(edges.map(move |(from, to)| (label(from), label(to))))
}

fn random_tree(vertices: u32, shape: Shape, mut random: Rng) -> Edges {
    let mut labels: Vec<_> = (1..=vertices).collect();
    random.shuffle(&mut labels);
    let edge_to = |child: usize| {
        let parent = match shape {
            Shape::Deep => random.usize(child.saturating_sub(2)..child),
            Shape::Broom => (child - 1).min(labels.len() / 2),
            Shape::Binary => (child - 1) / 2,
            _ => random.usize(..child),
        };
        (labels[parent], labels[child])
    };
    let mut edges: Vec<_> = (1..labels.len()).map(edge_to).collect();
    random.shuffle(&mut edges);
    Box::new(edges.into_iter().map(|(a, b)| (a.min(b).into(), a.max(b).into())))
}

/// Shuffling all pairs meets each edge of the tree once at most, so a dense graph is as quick.
fn random_pairs(vertices: u128, count: usize, is_directed: bool, mut random: Rng) -> Edges {
    let pairs = vertices * (vertices - 1) / if is_directed { 1 } else { 2 };
    let mut shuffle = Shuffle::new(count);
    Box::new((0..count).map(move |position| {
        // Each vertex is paired with those after it on a ring: half way round, or all the way.
        let number = shuffle.step(position, random.u128(position as u128..pairs));
        let a = (number % vertices) as i128 + 1;
        let b = ((number % vertices + 1 + number / vertices) % vertices) as i128 + 1;
        if is_directed { (a, b) } else { (a.min(b), a.max(b)) }
    }))
}

/// Kahn's algorithm, in O(m log m).
pub fn has_cycle(edges: impl Iterator<Item = Pair>) -> bool {
    let mut edges: Vec<_> = edges.collect();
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

    /// Joins two vertices. Returns false if they were joined already.
    pub fn join(&mut self, (a, b): Pair) -> bool {
        let a = self.root(a as usize);
        let b = self.root(b as usize);
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
