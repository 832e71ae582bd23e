//! Marks the items that are reachable from what the solution uses.

use crate::library::{ItemId, Kind, Library, ROOT};
use crate::mentions::{Mentions, Path, is_capitalised};
use crate::resolve::Namespace;
use crate::roots::Roots;
use std::collections::{BTreeSet, HashMap};

pub struct Shaken {
    /// For each live item, the first of the solution's uses that needed it.
    pub causes: Vec<Option<String>>,
}

impl Shaken {
    pub fn is_live(&self, id: ItemId) -> bool {
        self.causes[id].is_some()
    }
}

/// An impl is never named. It is needed once everything in its header is live, and a method of an
/// inherent impl only if something also calls a method of that name.
struct Conditional {
    item: ItemId,
    header: Vec<ItemId>,
    is_method: bool,
}

struct Shaker<'a> {
    library: &'a Library,
    shaken: Shaken,
    pending: Vec<ItemId>,
    methods: BTreeSet<String>,
    traits_by_module: HashMap<ItemId, Vec<(ItemId, ItemId)>>,
}

pub fn shake(library: &Library, roots: &Roots) -> Shaken {
    let conditionals = conditionals(library);
    let shaken = Shaken { causes: vec![None; library.items.len()] };
    let mut shaker = Shaker {
        library,
        shaken,
        pending: Vec::new(),
        methods: roots.methods.clone(),
        traits_by_module: HashMap::new(),
    };
    for (cause, items) in &roots.uses {
        shaker.pending.extend(items);
        while !shaker.pending.is_empty() {
            while let Some(id) = shaker.pending.pop() {
                shaker.mark(id, cause);
            }
            shaker.pending = conditionals
                .iter()
                .filter(|conditional| shaker.is_due(conditional))
                .map(|conditional| conditional.item)
                .collect();
        }
    }
    shaker.shaken
}

impl Shaker<'_> {
    fn is_due(&self, Conditional { item, header, is_method }: &Conditional) -> bool {
        !self.shaken.is_live(*item)
            && header.iter().all(|&id| self.shaken.is_live(id))
            && (!is_method || self.methods.contains(&self.library[*item].name))
    }

    fn mark(&mut self, id: ItemId, cause: &str) {
        if id == ROOT || self.shaken.is_live(id) {
            return;
        }
        self.shaken.causes[id] = Some(cause.into());
        let (item, module) = (&self.library[id], self.library.module_of(id));
        self.pending.push(item.parent);
        match &item.kind {
            Kind::Module => {}
            Kind::Import(import) => self
                .pending
                .extend(self.library.resolve(module, &import.path, Namespace::Any).all()),
            _ => self.follow(module, Mentions::of(item.tokens.clone())),
        }
    }

    fn follow(&mut self, module: ItemId, mentions: Mentions) {
        let library = self.library;
        let mut named = Vec::new();
        for import in &mentions.imports {
            named.extend(library.resolve(module, &import.path, Namespace::Any).all());
        }
        for mention in &mentions.paths {
            let found = library.resolve(
                module,
                &mention.path,
                if mention.is_macro() { Namespace::Macro } else { Namespace::NotMacro },
            );
            let is_beside = |&id: &ItemId| {
                library[id].parent == module && matches!(library[id].kind, Kind::Function)
            };
            match &mention.path[..] {
                [name] if mention.is_macro() && found.is_empty() => {
                    named.extend(textual_macros(library, module, name))
                }
                // A local named `min` is not the function; a neighbour passed by name may be.
                _ if mention.may_be_local() => {
                    named.extend(found.targets.iter().copied().filter(is_beside))
                }
                _ => named.extend(found.all()),
            }
        }

        // A trait is used through its methods, with no mention of its name.
        let in_module =
            self.traits_by_module.entry(module).or_insert_with(|| library.traits_in(module));
        for (id, named_by) in in_module.iter().copied().chain(named.iter().map(|&id| (id, id))) {
            if library[id].is_trait_with_any_of(&mentions.methods) {
                self.pending.push(named_by);
                self.pending.extend(
                    library
                        .children(id)
                        .filter(|(_, method)| mentions.methods.contains(&method.name))
                        .map(|(id, _)| id),
                );
            }
        }
        let std_traits = library.children(module).filter(|(_, item)| matches!(&item.kind, Kind::Import(import) if may_be_std_trait(&import.path)));
        self.pending.extend(std_traits.map(|(id, _)| id).chain(named));
        self.methods.extend(mentions.methods);
    }
}

/// `macro_rules!` macros are in scope by their place in the text, not by import.
fn textual_macros(library: &Library, module: ItemId, name: &str) -> Vec<ItemId> {
    let is_match = |&id: &ItemId| {
        library[id].name == name
            && matches!(library[id].kind, Kind::Macro { .. })
            && library.ancestry(id).last() == library.ancestry(module).last()
    };
    (0..library.items.len()).filter(is_match).collect()
}

fn may_be_std_trait(path: &Path) -> bool {
    let has_only_types = |module: &str| {
        ["boxed", "cell", "collections", "marker", "mem", "ptr", "rc", "string", "sync", "vec"]
            .contains(&module)
    };
    matches!(&path[..], [root, module, .., name] if root == "std" && is_capitalised(name) && !has_only_types(module))
}

fn conditionals(library: &Library) -> Vec<Conditional> {
    let mut conditionals = Vec::new();
    for (id, item) in library.items.iter().enumerate() {
        match &item.kind {
            Kind::InherentImpl(paths) => {
                let header = definitions(library, item.parent, paths);
                conditionals.extend(item.children.iter().map(|&item| Conditional {
                    item,
                    header: header.clone(),
                    is_method: true,
                }));
            }
            Kind::TraitImpls(headers) => {
                // A header that names nothing here is about a type that the same macro defines.
                let headers = headers
                    .iter()
                    .map(|paths| definitions(library, item.parent, paths))
                    .filter(|header| !header.is_empty());
                conditionals.extend(headers.map(|header| Conditional {
                    item: id,
                    header,
                    is_method: false,
                }));
            }
            _ => {}
        }
    }
    conditionals
}

/// The library's types and traits that the paths name, seen through aliases.
fn definitions(library: &Library, module: ItemId, paths: &[Path]) -> Vec<ItemId> {
    let targets =
        paths.iter().flat_map(|path| library.resolve(module, path, Namespace::Container).targets);
    let seen_through = |id: ItemId| match &library[id].kind {
        Kind::Alias(paths) => definitions(library, library[id].parent, paths),
        Kind::Type { .. } | Kind::Trait { .. } => vec![id],
        _ => Vec::new(),
    };
    targets.flat_map(seen_through).collect()
}
