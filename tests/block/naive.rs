//! A naive interpreter of small blocks. It tries every way to read an input.

use std::cell::Cell;

/// The numbers that an item had in each of its rows.
pub type Rows = [Vec<i64>];

pub struct Kind {
    pub text: &'static str,
    pub tokens: usize,
    /// It is given one value, and n.
    pub allows: fn(&[&str], i64) -> bool,
    /// What must hold over the nearest array or repeat.
    pub across: Option<fn(&Rows, i64) -> bool>,
}

#[derive(Clone)]
pub enum Node {
    /// `n: 1..=MOST`
    Size(i64),
    Item(&'static Kind),
    Tag(i64),
    Line(Vec<Node>),
    Lines(Vec<Node>),
    Array(Box<Node>, Count),
    Repeat(Box<Node>, Count),
    Either(Box<[Node; 2]>),
    /// `where n != NUMBER`
    Unless(i64),
}

#[derive(Clone, Copy)]
pub enum Count {
    N,
    NLessOne,
    Two,
    OneOrTwo,
}

#[derive(Clone, PartialEq)]
struct State {
    next: usize,
    n: i64,
    /// Each value of the current rows, by the address of its node.
    log: Vec<(*const Node, Vec<i64>)>,
}

pub struct Reader<'a> {
    tokens: Vec<&'a str>,
    pub has_run_out: Cell<bool>,
}

impl Node {
    pub fn text(&self) -> String {
        let join =
            |nodes: &[Node], glue| nodes.iter().map(Self::text).collect::<Vec<_>>().join(glue);
        let count = |count: &Count| ["n", "n - 1", "2", "1..=2"][*count as usize];
        match self {
            Self::Size(most) => format!("n: 1..={most}"),
            Self::Item(kind) => kind.text.into(),
            Self::Tag(tag) => tag.to_string(),
            Self::Line(items) => join(items, ", "),
            Self::Lines(lines) => join(lines, "\n"),
            Self::Array(item, len) => format!("[{}; {}]", item.text(), count(len)),
            Self::Repeat(body, rows) => format!("repeat {} {{\n{}\n}}", count(rows), body.text()),
            Self::Either(forms) => format!("either {{\n{}\n}}", join(&forms[..], "\n} or {\n")),
            Self::Unless(number) => format!("where n != {number}"),
        }
    }

    /// The items whose nearest rows are those around this node.
    fn members(&self) -> Vec<&Node> {
        match self {
            Self::Item(_) => vec![self],
            Self::Line(nodes) | Self::Lines(nodes) => {
                nodes.iter().flat_map(Self::members).collect()
            }
            Self::Either(forms) => forms.iter().flat_map(Self::members).collect(),
            _ => Vec::new(),
        }
    }
}

impl<'a> Reader<'a> {
    /// A line's end is a token too.
    pub fn new(input: &'a str) -> Self {
        let tokens = input
            .split_inclusive('\n')
            .flat_map(|line| line.split_whitespace().chain(line.ends_with('\n').then_some("\n")));
        Self { tokens: tokens.collect(), has_run_out: Cell::new(false) }
    }

    pub fn accepts(&self, block: &Node) -> bool {
        let ends = self.read(block, State { next: 0, n: 0, log: Vec::new() });
        ends.iter().any(|end| end.next == self.tokens.len())
    }

    fn take(&self, state: &mut State, count: usize) -> Option<&[&'a str]> {
        state.next += count;
        self.has_run_out.set(self.has_run_out.get() || state.next > self.tokens.len());
        self.tokens.get(state.next - count..state.next)
    }

    fn read_each(&self, node: &Node, states: Vec<State>) -> Vec<State> {
        states.into_iter().flat_map(|state| self.read(node, state)).collect()
    }

    /// Each state that reading the node can end in.
    fn read(&self, node: &Node, mut state: State) -> Vec<State> {
        let n = state.n;
        let fits = match node {
            Node::Size(most) => {
                state.n =
                    self.take(&mut state, 1).and_then(|tokens| tokens[0].parse().ok()).unwrap_or(0);
                (1..=*most).contains(&state.n)
            }
            Node::Tag(tag) => {
                self.take(&mut state, 1).is_some_and(|tokens| tokens[0] == tag.to_string())
            }
            Node::Unless(number) => n != *number,
            Node::Item(kind) => self.take(&mut state, kind.tokens).is_some_and(|tokens| {
                state.log.push((node, tokens.iter().flat_map(|token| token.parse()).collect()));
                (kind.allows)(tokens, n)
            }),
            Node::Line(nodes) | Node::Lines(nodes) => {
                let mut ends =
                    nodes.iter().fold(vec![state], |states, part| self.read_each(part, states));
                ends.retain_mut(|end| {
                    matches!(node, Node::Lines(_)) || self.take(end, 1) == Some(&["\n"])
                });
                return ends;
            }
            Node::Either(forms) => {
                return forms.iter().flat_map(|form| self.read(form, state.clone())).collect();
            }
            Node::Array(body, count) | Node::Repeat(body, count) => {
                let counts = [n..=n, n - 1..=n - 1, 2..=2, 1..=2][*count as usize].clone();
                return counts.flat_map(|count| self.read_rows(body, count, &state)).collect();
            }
        };
        if fits { vec![state] } else { Vec::new() }
    }

    fn read_rows(&self, body: &Node, count: i64, start: &State) -> Vec<State> {
        let first = State { log: Vec::new(), ..start.clone() };
        let mut ends = (0..count).fold(vec![first], |states, _| self.read_each(body, states));
        ends.retain(|end| {
            body.members().into_iter().all(|member| {
                let Node::Item(Kind { across: Some(holds), .. }) = member else { return true };
                let own = end.log.iter().filter(|(node, _)| std::ptr::eq(*node, member));
                holds(&own.map(|(_, value)| value.clone()).collect::<Vec<_>>(), start.n)
            })
        });
        ends.into_iter().map(|end| State { log: start.log.clone(), ..end }).collect()
    }
}
