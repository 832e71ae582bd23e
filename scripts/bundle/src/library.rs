//! The crates as one tree of items, laid out as they will be in the pasted file: each crate is a
//! module under the solution's root.

use crate::imports::Import;
use crate::mentions::Path;
use proc_macro2::TokenStream;
use std::collections::BTreeSet;
use std::path::PathBuf;

pub struct Package {
    pub name: String,
    pub folder: PathBuf,
    pub features: Vec<String>,
}

pub type ItemId = usize;

/// The solution's own root, which `crate::` names.
pub const ROOT: ItemId = 0;

pub struct Library {
    pub items: Vec<Item>,
}

pub struct Item {
    /// Empty for what has none, such as an impl or a glob import.
    pub name: String,
    pub kind: Kind,
    pub is_private: bool,
    /// For an item with children, only what comes before its braces. For an import, before `use`.
    pub tokens: TokenStream,
    pub parent: ItemId,
    pub children: Vec<ItemId>,
}

pub enum Kind {
    Module,
    Import(Import),
    /// A function or a value. A method, if its parent is an impl or a trait.
    Function,
    /// A struct has no variants.
    Type {
        variants: Vec<String>,
    },
    /// With the paths in the type that it stands for.
    Alias(Vec<Path>),
    /// Only `Itertools` is split into children: nothing overrides its methods, so each can go.
    Trait {
        methods: Vec<String>,
    },
    Macro {
        is_exported: bool,
    },
    /// With the paths in its header. Its methods are children.
    InherentImpl(Vec<Path>),
    /// A trait impl, or a macro call that writes some: the paths in each header.
    TraitImpls(Vec<Vec<Path>>),
}

impl Item {
    pub fn is_trait_with_any_of(&self, called: &BTreeSet<String>) -> bool {
        matches!(&self.kind, Kind::Trait { methods } if methods.iter().any(|name| called.contains(name)))
    }
}

impl std::ops::Index<ItemId> for Library {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.items[id]
    }
}

impl Library {
    pub fn children(&self, id: ItemId) -> impl Iterator<Item = (ItemId, &Item)> {
        self[id].children.iter().map(|&child| (child, &self[child]))
    }

    /// The item itself, its parent, and so on up to its crate.
    pub fn ancestry(&self, id: ItemId) -> impl Iterator<Item = ItemId> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent)).take_while(|&id| id != ROOT)
    }

    pub fn module_of(&self, id: ItemId) -> ItemId {
        self.ancestry(id).skip(1).find(|&id| matches!(self[id].kind, Kind::Module)).unwrap_or(ROOT)
    }

    pub fn root_of(&self, crate_name: &str) -> Option<ItemId> {
        self.children(ROOT).find(|(_, item)| item.name == crate_name).map(|(id, _)| id)
    }

    pub fn exported_macros(&self, root: ItemId) -> impl Iterator<Item = &str> {
        let is_exported = |item: &&Item| matches!(item.kind, Kind::Macro { is_exported: true });
        self.children(root).map(|(_, item)| item).filter(is_exported).map(|item| &*item.name)
    }
}
