//! Writes an input again with one change, and mends whatever depends on it. The result may still be
//! invalid, so the caller reads it back.

use crate::input::expr::{Expr, Values, Var};
use crate::input::read::{Components, Node, Tree};
use crate::input::syntax::{Block, Graph, Group, Item, Line, Rows, separate, write_whole};
use std::collections::HashMap;
use std::slice::Iter;

#[derive(Clone, Copy)]
pub enum Edit {
    /// Lowers the size with this id by `len`, and removes that run from all that it counts.
    Remove { size: usize, start: i128, len: i128 },
    /// Sets the values and letters with these ids to their simplest.
    Flatten { start: usize, end: usize },
    /// Replaces a value: everywhere, or only at one id.
    Lower { only: Option<usize>, from: i128, to: i128 },
}

struct Editor<'a> {
    block: &'a Block,
    input: &'a [u8],
    edit: Edit,
    text: Vec<u8>,
    values: Values,
    /// The id of each number's latest value.
    ids: Vec<usize>,
    /// Counts that must follow, because edges went with their vertices.
    recounts: HashMap<usize, i128>,
    /// New names for distinct values, and for the vertices of a tree.
    renamed_values: HashMap<(Var, i128), i128>,
    renamed_vertices: HashMap<(usize, i128), i128>,
}

pub fn apply(block: &Block, input: &[u8], tree: &Tree, edit: Edit) -> Option<Vec<u8>> {
    let mut recounts = HashMap::new();
    // A count comes before its rows, so the first pass can only find out what it should be.
    for is_first_pass in [true, false] {
        let mut editor = Editor {
            block,
            input,
            edit,
            text: Vec::new(),
            values: block.blank_values(),
            ids: vec![usize::MAX; block.numbers.len()],
            recounts,
            renamed_values: HashMap::new(),
            renamed_vertices: HashMap::new(),
        };
        editor.lines(&block.lines, &tree.nodes)?;
        if editor.recounts.is_empty() || !is_first_pass {
            return Some(editor.text);
        }
        recounts = editor.recounts;
    }
    None
}

impl Editor<'_> {
    fn lines(&mut self, lines: &[Line], nodes: &[Node]) -> Option<()> {
        let nodes = &mut nodes.iter();
        for line in lines {
            match line {
                Line::Items(items, _) => {
                    items.iter().try_for_each(|item| self.item(item, nodes))?;
                    self.text.push(b'\n');
                }
                Line::Repeat(repeat) => {
                    for row in self.kept_rows(&repeat.rows, nodes)? {
                        let [Node::Lines { nodes, .. }] = row else { return None };
                        self.lines(&repeat.body, nodes)?;
                    }
                }
                Line::Either(forms) => {
                    let Node::Lines { form, nodes, .. } = nodes.next()? else { return None };
                    self.lines(&forms[*form], nodes)?;
                }
                Line::Where(..) => {}
            }
        }
        Some(())
    }

    fn item(&mut self, item: &Item, nodes: &mut Iter<Node>) -> Option<()> {
        match item {
            Item::Number(_) => self.number(nodes.next()?)?,
            Item::Array(element, rows) => {
                for row in self.kept_rows(rows, nodes)? {
                    self.item(element, &mut row.iter())?;
                }
            }
            Item::OneOf(words, _) => {
                let Node::Word { id, span } = nodes.next()? else { return None };
                let word = if self.is_flattened(*id) {
                    words[0].as_bytes()
                } else {
                    &self.input[span.clone()]
                };
                separate(&mut self.text);
                self.text.extend_from_slice(word);
            }
            Item::Chars(index) => self.chars(*index, nodes)?,
            Item::Edge(index) => {
                let &Node::Edge(from, to) = nodes.next()? else { return None };
                let [from, to] =
                    [from, to].map(|vertex| match self.renamed_vertices.get(&(*index, vertex)) {
                        Some(&renamed) => renamed,
                        None => self.renumbered(vertex, &self.block.edges[*index].vertices),
                    });
                for vertex in [from.min(to), from.max(to)] {
                    separate(&mut self.text);
                    write_whole(vertex, &mut self.text);
                }
            }
        }
        Some(())
    }

    fn number(&mut self, node: &Node) -> Option<()> {
        let &Node::Number { id, var, value, simplest } = node else { return None };
        let number = &self.block.numbers[var];
        let edited = match self.edit {
            Edit::Remove { size, len, .. } if size == id => value - len,
            _ if number.is_size => self.recounts.get(&id).copied().unwrap_or(value),
            Edit::Lower { only, from, to }
                if value == from && only.is_none_or(|only| only == id) =>
            {
                to
            }
            _ if self.is_flattened(id) => simplest,
            _ => self
                .renamed_values
                .get(&(var, value))
                .copied()
                .unwrap_or_else(|| self.renumbered(value, &number.high)),
        };
        let (low, high) = (self.value(&number.low)?, self.value(&number.high)?);
        let value = edited.min(high).max(low);
        (self.values.vars[var], self.ids[var]) = (value, id);
        if number.is_printed {
            separate(&mut self.text);
            number.write(value, &mut self.text);
        }
        Some(())
    }

    fn chars(&mut self, index: usize, nodes: &mut Iter<Node>) -> Option<()> {
        let word = &self.block.words[index];
        if word.len.unprinted.is_some() {
            self.number(nodes.next()?)?;
        }
        let Node::Word { id, span } = nodes.next()? else { return None };
        let letters = str::from_utf8(&self.input[span.clone()]).ok()?.chars().zip(*id..).map(
            |(letter, id)| {
                let is_once = letter.is_ascii() && word.once.contains(&(letter as u8));
                if self.is_flattened(id) && !is_once { word.alphabet[0] } else { letter }
            },
        );
        let mut letters: Vec<_> = letters.collect();
        letters.drain(self.surplus(letters.len(), &word.len.expr)?);
        if !letters.is_empty() {
            separate(&mut self.text);
        }
        self.text.extend_from_slice(String::from_iter(letters).as_bytes());
        Some(())
    }

    /// The nodes of each row that stays.
    fn kept_rows<'n>(
        &mut self,
        rows: &Rows,
        nodes: &mut Iter<'n, Node>,
    ) -> Option<Vec<&'n [Node]>> {
        if rows.count.unprinted.is_some() {
            self.number(nodes.next()?)?;
        }
        let Node::List(list) = nodes.next()? else { return None };
        // An element is one node, or two if it is a word with the number for its length.
        let starts_with_a_length = matches!(list.first(), Some(Node::Number { var, .. }) if !self.block.numbers[*var].is_printed);
        let mut kept: Vec<_> = list.chunks(1 + usize::from(starts_with_a_length)).collect();
        let edge = rows
            .groups
            .iter()
            .find_map(|group| if let Group::Edge(index) = group { Some(*index) } else { None });
        if let Some(index) = edge.filter(|&index| self.block.edges[index].kind != Graph::Tree) {
            self.drop_edges_of_removed_vertices(index, rows, &mut kept);
        }
        let surplus = self.surplus(kept.len(), &rows.count.expr).unwrap_or(0..0);
        let removed: Vec<_> = kept.drain(surplus).collect();
        if let Some(index) = edge.filter(|&index| self.block.edges[index].kind == Graph::Tree) {
            self.contract(index, kept.len() + removed.len() + 1, &removed);
        }
        for group in &rows.groups {
            if let Group::Ordered(var) = *group {
                self.fit_distinct_values(var, &kept)?;
            }
        }
        Some(kept)
    }

    /// The run to remove from this many rows or letters, for the count that they now have.
    fn surplus(&self, present: usize, count: &Expr) -> Option<std::ops::Range<usize>> {
        let surplus = present.checked_sub(self.value(count)?.try_into().ok()?)?;
        let start = match self.edit {
            // A size may count several rows for each of its units.
            Edit::Remove { start, len, .. } => (start.saturating_mul(surplus as i128) / len)
                .min((present - surplus) as i128)
                as usize,
            _ => 0,
        };
        Some(start..start + surplus)
    }

    fn drop_edges_of_removed_vertices(
        &mut self,
        index: usize,
        rows: &Rows,
        kept: &mut Vec<&[Node]>,
    ) {
        let Some((start, len)) = self.removal_under(&self.block.edges[index].vertices) else {
            return;
        };
        let is_gone = |vertex: i128| start < vertex && vertex <= start + len;
        kept.retain(|row| first_edge(row).is_none_or(|(from, to)| !is_gone(from) && !is_gone(to)));
        if let Expr::Var(count) = rows.count.expr {
            self.recounts.insert(self.ids[count], kept.len() as i128);
        }
    }

    /// A tree stays one if each edge that goes has its two ends merged.
    fn contract(&mut self, index: usize, vertices: usize, removed: &[&[Node]]) {
        self.renamed_vertices.retain(|(other, _), _| *other != index);
        if removed.is_empty() {
            return;
        }
        let mut components = Components::new(vertices);
        for (from, to) in removed.iter().filter_map(|row| first_edge(row)) {
            components.join(from as usize, to as usize);
        }
        let mut names = 0;
        for vertex in 1..=vertices {
            let root = components.root(vertex);
            names += i128::from(root == vertex);
            let name =
                if root == vertex { names } else { self.renamed_vertices[&(index, root as i128)] };
            self.renamed_vertices.insert((index, vertex as i128), name);
        }
    }

    /// What is left of a permutation keeps its order, and becomes a permutation again.
    fn fit_distinct_values(&mut self, var: Var, rows: &[&[Node]]) -> Option<()> {
        let number = &self.block.numbers[var];
        self.renamed_values.retain(|(other, _), _| *other != var);
        if number.is_distinct && self.removal_under(&number.high).is_some() {
            let value = |node: &Node| match node {
                Node::Number { var: found, value, .. } if *found == var => Some(*value),
                _ => None,
            };
            let mut values: Vec<_> = rows.iter().filter_map(|row| find_in(row, &value)).collect();
            values.sort();
            let low = self.value(&number.low)?;
            self.renamed_values.extend(
                values
                    .into_iter()
                    .zip(0..)
                    .map(|(value, rank)| ((var, value), low.saturating_add(rank))),
            );
        }
        Some(())
    }

    /// An index follows its element when earlier ones are removed.
    fn renumbered(&self, index: i128, bound: &Expr) -> i128 {
        match self.removal_under(bound) {
            Some((start, len)) if index > start => (index - len).max(start),
            _ => index,
        }
    }

    /// The run that is being removed, if this expression has the size that it is removed from.
    fn removal_under(&self, expr: &Expr) -> Option<(i128, i128)> {
        let Edit::Remove { size, start, len } = self.edit else { return None };
        let has_size =
            !matches!(expr, Expr::Const(_)) && expr.vars().iter().any(|&var| self.ids[var] == size);
        has_size.then_some((start, len))
    }

    fn is_flattened(&self, id: usize) -> bool {
        matches!(self.edit, Edit::Flatten { start, end } if (start..end).contains(&id))
    }

    fn value(&self, expr: &Expr) -> Option<i128> {
        expr.value(&self.values).ok()
    }
}

fn first_edge(row: &[Node]) -> Option<(i128, i128)> {
    find_in(row, &|node| if let Node::Edge(from, to) = node { Some((*from, *to)) } else { None })
}

/// Looks in a row, but not in the lists inside it, which have groups of their own.
fn find_in<T>(nodes: &[Node], wanted: &dyn Fn(&Node) -> Option<T>) -> Option<T> {
    nodes.iter().find_map(|node| match node {
        Node::Lines { nodes, .. } => find_in(nodes, wanted),
        _ => wanted(node),
    })
}
