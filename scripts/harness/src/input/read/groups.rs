//! Checks what must hold across the rows of an array or a repeat.

use super::{Misfit, Read, Reader};
use crate::input::Place;
use crate::input::syntax::{Graph, Group};
use std::collections::HashSet;

/// One value, letter or edge of a group.
pub(super) struct Entry {
    group: Group,
    pair: (i128, i128),
    offset: usize,
}

/// Which vertices the edges so far have joined.
pub(in crate::input) struct Components(Vec<usize>);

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
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

impl Reader<'_> {
    pub(super) fn log(&mut self, group: Group, first: i128, second: i128) {
        self.entries.push(Entry { group, pair: (first, second), offset: self.cursor.offset() });
    }

    /// Checks and removes these groups' entries, from `first` on.
    pub(super) fn check_groups(&mut self, groups: &[Group], first: usize) -> Read {
        for &group in groups {
            let (own, others): (Vec<_>, Vec<_>) =
                self.entries.split_off(first).into_iter().partition(|it| it.group == group);
            self.entries.extend(others);
            match group {
                Group::Ordered(var) => self.check_order(var, &own)?,
                Group::Edge(index) => self.check_edges(index, &own)?,
                Group::Once(index) => {
                    let word = &self.block.words[index];
                    for &letter in &word.once {
                        let times =
                            own.iter().filter(|entry| entry.pair.0 == letter.into()).count();
                        if times != 1 {
                            return Err(self.misfit(
                                word.place,
                                &format!("`{}` comes {times} times, and not once", letter as char),
                            ));
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn check_order(&self, var: usize, entries: &[Entry]) -> Read {
        let number = &self.block.numbers[var];
        if number.is_sorted
            && let Some(pair) = entries.windows(2).find(|pair| pair[0].pair > pair[1].pair)
        {
            return Err(pair[1].misfit(number.place, "this is less than the value before it"));
        }
        let mut seen = HashSet::new();
        match entries.iter().find(|entry| number.is_distinct && !seen.insert(entry.pair)) {
            Some(repeated) => Err(repeated.misfit(number.place, "this value came before")),
            None => Ok(()),
        }
    }

    fn check_edges(&self, index: usize, entries: &[Entry]) -> Read {
        let edge = &self.block.edges[index];
        let vertices = self.value(&edge.vertices, edge.place)?;
        let mut seen = HashSet::new();
        for entry in entries {
            let (from, to) = (entry.pair.0.min(entry.pair.1), entry.pair.0.max(entry.pair.1));
            if from < 1 || to > vertices {
                return Err(entry.misfit(edge.place, &format!("a vertex is not in 1..={vertices}")));
            } else if from == to || !seen.insert((from, to)) {
                return Err(entry.misfit(edge.place, "this edge is a loop, or came before"));
            }
        }
        if edge.kind != Graph::Simple {
            // The count of edges has been checked, so the vertices are few enough to list.
            let mut components = Components::new(vertices as usize);
            let joins =
                entries.iter().filter(|it| components.join(it.pair.0 as usize, it.pair.1 as usize));
            if (joins.count() as i128) < vertices - 1 {
                return Err(self.misfit(edge.place, "the edges do not connect all vertices"));
            }
        }
        Ok(())
    }
}

impl Entry {
    fn misfit(&self, place: Place, cause: &str) -> Box<Misfit> {
        Misfit { place, offset: self.offset, cause: cause.into() }.into()
    }
}
