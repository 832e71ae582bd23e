//! A typical contest solution, for timing the compiler: shortest routes, grouped by their length.

use itertools::Itertools;
use proconio::{input, marker::Usize1};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};

type Cost = u64;

const START: usize = 0;

fn distances(n: usize, roads: &[(usize, usize, Cost)]) -> HashMap<usize, Cost> {
    let mut next = vec![Vec::new(); n];
    for &(from, to, cost) in roads {
        next[from].push((to, cost));
        next[to].push((from, cost));
    }
    let mut best = HashMap::new();
    let mut queue = BinaryHeap::from([Reverse((0, START))]);
    while let Some(Reverse((distance, town))) = queue.pop() {
        if best.contains_key(&town) {
            continue;
        }
        best.insert(town, distance);
        for &(to, cost) in &next[town] {
            queue.push(Reverse((distance + cost, to)));
        }
    }
    best
}

fn solve(n: usize, roads: &[(usize, usize, u8)]) -> String {
    let mut roads = roads.iter().map(|&(a, b, cost)| (a, b, Cost::from(cost))).collect_vec();
    roads.sort_by_key(|road| road.2);
    let mut seen = HashSet::new();
    roads.retain(|&(a, b, _)| seen.insert((a.min(b), a.max(b))));

    let mut towns_at: BTreeMap<Cost, Vec<usize>> = BTreeMap::new();
    for (town, distance) in distances(n, &roads).into_iter().sorted() {
        towns_at.entry(distance).or_default().push(town + 1);
    }
    let gaps = towns_at.keys().tuple_windows().map(|(near, far)| far - near);
    let widest_gap = gaps.max().unwrap_or(0);
    format!("{widest_gap}: {}", towns_at.values().flatten().join(" "))
}

fn main() {
    input! { n: usize, m: usize, roads: [(Usize1, Usize1, u8); m] }
    println!("{}", solve(n, &roads));
}
