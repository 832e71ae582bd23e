//! Everything as one tree of items, laid out as the pasted file will be: each crate is a module
//! under the solution's root.

use crate::tokens::Import;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;
use wire::Manifest;

pub type NodeId = usize;
/// An index in [`Tree::crates`], as in the request's packages.
pub type CrateId = usize;

/// The solution's own root, which `crate::` names.
pub const ROOT: NodeId = 0;
pub const SOLUTION: CrateId = 0;

#[derive(Default)]
pub struct Tree<'a> {
    pub nodes: Vec<Node>,
    pub crates: Vec<Crate<'a>>,
    /// What each module calls by each name.
    pub names: HashMap<(NodeId, String), Vec<NodeId>>,
    /// A `#!` line.
    pub preamble: String,
}

pub struct Crate<'a> {
    pub package: &'a Manifest,
    /// The name of its module.
    pub module: String,
    /// None until something names it.
    pub root: Option<NodeId>,
    /// Why it cannot be inlined.
    pub obstacle: Option<String>,
    /// The crates that its code can name.
    pub externs: HashMap<String, CrateId>,
    /// The crates whose macros it takes with `#[macro_use] extern crate`.
    pub macro_sources: Vec<CrateId>,
    pub macros: Vec<NodeId>,
    /// `use a as b`, from b to a.
    pub renames: HashMap<String, String>,
    /// What its `extern crate alloc` calls that crate. Without one, `alloc` is a name of its own.
    pub names_of_alloc: Vec<String>,
    /// How many of its macro calls have been expanded.
    pub expansions: usize,
}

#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    pub parent: NodeId,
    pub krate: CrateId,
    pub origin: Origin,
    /// Empty for what has none, such as an impl.
    pub name: String,
    pub is_private: bool,
    /// For an item with a body of children, only what comes before that.
    pub text: String,
    /// The blanks and comments before it, and a comment after it on its last line.
    pub lead: String,
    pub trail: String,
    pub body: Option<Body>,
    pub children: Vec<NodeId>,
    /// What it needs whenever it is kept: the items of its expansion, and its inner imports.
    pub dependents: Vec<NodeId>,
    pub file: Rc<PathBuf>,
    /// The text as it is pasted, worked out when first needed.
    pub rewritten: OnceCell<String>,
}

/// What stands in an item's braces around its children.
#[derive(Default)]
pub struct Body {
    pub opening: String,
    pub closing: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    /// In the solution's own file, so it always stays.
    Fixed,
    #[default]
    Written,
    /// Made by this macro call. It stays or goes with the call, and is never written itself.
    Expanded(NodeId),
    /// An import inside an item. The tree has no scopes, so it counts for the whole module.
    Inner,
}

#[derive(Default)]
pub enum Kind {
    /// A module. `shadows` has the names in it that would hide a crate's name.
    Module {
        shadows: HashSet<String>,
        has_unknown_items: bool,
    },
    /// A statement, whose children are its imports.
    Use,
    Import(Import),
    /// A function in a module, an impl or a trait.
    Function,
    /// A constant or a static.
    Value,
    /// A struct has no variants.
    Type {
        variants: Vec<String>,
    },
    /// A type alias, with the type that it stands for.
    Alias(Header),
    Trait {
        members: Vec<String>,
    },
    /// An impl. An inherent one is needed only if one of its `members` is. Any other has None.
    Impl {
        header: Header,
        members: Option<Vec<String>>,
    },
    Macro {
        is_exported: bool,
        has_local_inner_macros: bool,
        /// The module that it was written in. An exported one's parent is its crate's root.
        home: NodeId,
    },
    /// A macro call whose expansion is known.
    MacroCall,
    /// Stays whenever its parent does, or its crate if the parent is a module.
    #[default]
    Required,
}

/// The trait and the type of an impl.
pub struct Header {
    pub text: String,
    pub parameters: Vec<String>,
}

impl std::ops::Index<NodeId> for Tree<'_> {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Node {
    pub fn is_module(&self) -> bool {
        matches!(self.kind, Kind::Module { .. })
    }

    pub fn is_exported_macro(&self) -> bool {
        matches!(self.kind, Kind::Macro { is_exported: true, .. })
    }

    pub fn import(&self) -> Option<&Import> {
        if let Kind::Import(import) = &self.kind { Some(import) } else { None }
    }
}

impl Tree<'_> {
    /// The node itself, its parent, and so on up to the root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self[id].parent))
    }

    /// Where the names in a node's text are looked up.
    pub fn module_of(&self, id: NodeId) -> NodeId {
        self.ancestry(id).skip(1).find(|&id| self[id].is_module()).unwrap_or(ROOT)
    }

    pub fn crate_of(&self, id: NodeId) -> &Crate<'_> {
        &self.crates[self[id].krate]
    }

    pub fn imports_in(&self, module: NodeId) -> impl Iterator<Item = (NodeId, &Import)> {
        let statements =
            self[module].children.iter().filter(|&&id| matches!(self[id].kind, Kind::Use));
        statements
            .flat_map(|&id| &self[id].children)
            .filter_map(|&id| Some((id, self[id].import()?)))
    }

    pub fn macros_named(&self, krate: CrateId, name: &str) -> impl Iterator<Item = NodeId> {
        self.crates[krate].macros.iter().copied().filter(move |&id| self[id].name == name)
    }

    pub fn exports_macro(&self, krate: CrateId, name: &str) -> bool {
        self.macros_named(krate, name).any(|id| self[id].is_exported_macro())
    }

    /// An import of a crate by its own name, in the solution. In the root it would clash with the
    /// crate's module, and elsewhere every path that relied on it now starts from `crate`.
    pub fn is_redundant(&self, id: NodeId) -> bool {
        let node = &self[id];
        let Some(import) = node.import() else { return false };
        let path = import.path.strip_prefix(&["crate".to_owned()]).unwrap_or(&import.path);
        let is_a_crate =
            self.crates[1..].iter().any(|krate| krate.root.is_some() && krate.module == node.name);
        let is_needless = node.is_private || self.module_of(id) == ROOT;
        node.krate == SOLUTION
            && node.origin != Origin::Inner
            && is_needless
            && is_a_crate
            && path == [node.name.clone()]
    }

    pub fn add_node(&mut self, node: Node) -> NodeId {
        let id = self.nodes.len();
        if id != ROOT {
            self.nodes[node.parent].children.push(id);
        }
        if let Origin::Expanded(call) = node.origin {
            self.nodes[call].dependents.push(id);
        }
        self.nodes.push(node);
        id
    }

    pub fn add_name(&mut self, module: NodeId, name: &str, id: NodeId) {
        self.names.entry((module, name.into())).or_default().push(id);
    }
}
