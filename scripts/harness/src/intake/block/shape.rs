//! The shape of an input, as a solution's code reads it.

use super::count::Count;

pub enum Node {
    Field(Field),
    /// An array, or a loop that reads.
    Rows(Rows),
    /// The rest depends on a field, as in a query that starts with its type.
    Branch(Branch),
}

pub struct Field {
    pub id: usize,
    /// The line of the source that reads it.
    pub line: usize,
    /// As the block will call it.
    pub name: Option<String>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    /// `Usize1`
    Index,
    Decimal,
    Letter,
    Word,
    /// A type of the user's own.
    Unknown,
}

pub struct Rows {
    pub id: usize,
    pub line: usize,
    pub name: Option<String>,
    /// None if the code does not tell.
    pub count: Option<Count>,
    /// The index of a loop, and its first value.
    pub index: Option<(String, Count)>,
    pub body: Vec<Node>,
}

pub struct Branch {
    pub selector: Field,
    /// What is read between the selector and the branch.
    pub shared: Vec<Node>,
    pub arms: Vec<Arm>,
}

pub struct Arm {
    /// The texts of the selector that lead here. With none, all others do.
    pub texts: Vec<String>,
    pub body: Vec<Node>,
}

impl Branch {
    pub fn arm_for(&self, text: &str) -> Option<usize> {
        let own = self.arms.iter().position(|arm| arm.texts.iter().any(|it| it == text));
        own.or(self.arms.iter().position(|arm| arm.texts.is_empty()))
    }
}

/// Calls `visit` on each node, outer ones first.
pub fn each<'a>(nodes: &'a [Node], visit: &mut dyn FnMut(&'a Node)) {
    for node in nodes {
        visit(node);
        match node {
            Node::Field(_) => {}
            Node::Rows(rows) => each(&rows.body, visit),
            Node::Branch(branch) => {
                each(&branch.shared, visit);
                branch.arms.iter().for_each(|arm| each(&arm.body, visit));
            }
        }
    }
}

/// Whether some count among these depends on the name.
pub fn counts_by(nodes: &[Node], name: &str) -> bool {
    let mut is_used = false;
    each(nodes, &mut |node| {
        if let Node::Rows(Rows { count: Some(count), .. }) = node {
            is_used |= count.names(name);
        }
    });
    is_used
}
