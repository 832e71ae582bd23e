//! A binary tree, between the site's level order and the block's array of nodes.
//!
//! The block lists the nodes from left to right, each with a key, and the first least key of a run
//! marks its root. So every array is a tree, removing a node leaves a tree, keys in order give a
//! path, and sorted values give a search tree. Nothing here recurses, since a tree may be a path.

use std::collections::VecDeque;
use text::value::Value;

/// The left and the right child of each node.
type Children = Vec<[Option<usize>; 2]>;

/// Takes each node's value and key.
pub fn level_order<'a>(nodes: &[(&'a str, usize)]) -> Vec<Value<'a>> {
    let mut children: Children = vec![[None; 2]; nodes.len()];
    let mut right_edge: Vec<usize> = Vec::new();
    for (node, &(_, key)) in nodes.iter().enumerate() {
        while let Some(lower) = right_edge.pop_if(|above| nodes[*above].1 > key) {
            children[node][0] = Some(lower);
        }
        if let Some(&parent) = right_edge.last() {
            children[parent][1] = Some(node);
        }
        right_edge.push(node);
    }

    let mut levels = Vec::new();
    let mut queue = VecDeque::from([right_edge.first().copied()]);
    while let Some(place) = queue.pop_front() {
        levels.push(place.map_or(Value::NULL, |node| Value::Atom(nodes[node].0)));
        if let Some(node) = place {
            queue.extend(children[node]);
        }
    }
    while levels.pop_if(|last| *last == Value::NULL).is_some() {}
    levels
}

/// Returns each node's value and depth, or None if this is no tree.
pub fn left_to_right<'a>(levels: &[Value<'a>]) -> Option<Vec<(&'a str, usize)>> {
    let mut nodes: Vec<(&str, usize)> = Vec::new();
    let mut children = Children::new();
    for (position, value) in levels.iter().enumerate() {
        let &Value::Atom(value) = value else { return None };
        if value == "null" {
            continue;
        }
        let mut depth = 0;
        if let Some(place) = position.checked_sub(1) {
            children.get_mut(place / 2)?[place % 2] = Some(nodes.len());
            depth = nodes[place / 2].1 + 1;
        }
        nodes.push((value, depth));
        children.push([None; 2]);
    }

    let mut in_order = Vec::new();
    let mut waiting = Vec::new();
    let mut next = (!nodes.is_empty()).then_some(0);
    loop {
        while let Some(node) = next {
            waiting.push(node);
            next = children[node][0];
        }
        let Some(node) = waiting.pop() else { return Some(in_order) };
        in_order.push(nodes[node]);
        next = children[node][1];
    }
}
