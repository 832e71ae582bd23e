//! Decides which of the library's items the solution asks for.
//!
//! Without types some names are in doubt: `.get(…)` is nearly always std's, and `merge` the
//! solution's own. Those are left out unless they are in `keep`. A wrong guess cannot pass unseen,
//! because the caller compiles the result, and asks again with the names that the compiler missed.

use crate::imports::Import;
use crate::library::{ItemId, Kind, Library, ROOT};
use crate::mentions::{Mention, Mentions, Path, is_capitalised};
use crate::resolve::Namespace;
use std::collections::{BTreeSet, HashSet};

/// Methods of `Itertools` that slices, strings, ranges, cells or maps have too.
const ALSO_IN_STD: [&str; 8] =
    ["chunk_by", "chunks", "concat", "contains", "dedup", "dedup_by", "get", "update"];
/// How many imports may build on each other, as in `use proconio as p; use p::marker;`.
const IMPORT_DEPTH: usize = 4;

pub struct Roots {
    /// What the solution wrote, and the items that this needs.
    pub uses: Vec<(String, Vec<ItemId>)>,
    pub methods: BTreeSet<String>,
}

pub fn find(library: &Library, solution: &Mentions, keep: &HashSet<String>) -> Roots {
    let scope = Scope::new(library, &solution.imports);
    let is_kept = |name: &String| keep.contains(name) || keep.contains("*");
    let is_own = |name: &String| {
        solution.declared.contains(name)
            || solution.imports.iter().any(|import| import.name.as_ref() == Some(name))
    };
    let resolve =
        |path: &Path, namespace| library.resolve(ROOT, path, namespace).all().collect::<Vec<_>>();
    // A method that is named through one of the solution's macros shows only in `keep`.
    let methods: BTreeSet<_> = solution.methods.iter().chain(keep).cloned().collect();
    let mut uses = Vec::new();

    for Import { path, name } in &scope.imports {
        let mut items = resolve(path, Namespace::Any);
        if name.is_none() {
            let traits = library
                .resolve(ROOT, path, Namespace::Container)
                .targets
                .into_iter()
                .flat_map(|module| library.traits_in(module));
            let is_needed = |&(target, named): &(ItemId, ItemId)| {
                let is_called = library[target].is_trait_with_any_of(&solution.methods);
                !library[named].is_private && (is_called || !library[target].children.is_empty())
            };
            items.extend(traits.filter(is_needed).map(|(_, named)| named));
        }
        uses.push((path[1..].join("::"), items));
    }

    for mention @ Mention { path, .. } in &solution.paths {
        let namespace = if mention.is_macro() { Namespace::Macro } else { Namespace::NotMacro };
        let name = &path[0];
        let is_in_doubt =
            path.len() == 1 && !mention.is_macro() && (mention.may_be_local() || is_own(name));
        let candidates = scope.expand(path, !is_in_doubt || is_kept(name));
        uses.push((
            path.join("::"),
            candidates.iter().flat_map(|path| resolve(path, namespace)).collect(),
        ));
    }

    // A type that is an iterator may have a method of its own that the trait's would silently hide.
    let has_own_iterator = solution.declared.contains("next");
    let extension = library
        .items
        .iter()
        .position(|item| matches!(item.kind, Kind::Trait { .. }) && !item.children.is_empty());
    for (id, method) in extension.iter().flat_map(|&extension| library.children(extension)) {
        let name = &method.name;
        let is_in_doubt = ALSO_IN_STD.contains(&&**name) || solution.declared.contains(name);
        if methods.contains(name) && (!is_in_doubt || has_own_iterator || is_kept(name)) {
            uses.push((format!(".{name}()"), vec![id]));
        }
    }
    Roots { uses, methods }
}

/// The solution's imports of the library, from all of its modules at once, as paths from `crate`.
struct Scope<'a> {
    library: &'a Library,
    imports: Vec<Import>,
}

impl<'a> Scope<'a> {
    fn new(library: &'a Library, written: &[Import]) -> Self {
        let mut scope = Self { library, imports: Vec::new() };
        for _ in 0..IMPORT_DEPTH {
            let expanded = written.iter().flat_map(|import| {
                scope.expand(&import.path, true).into_iter().map(|path| (path, import.name.clone()))
            });
            scope.imports = expanded
                .collect::<BTreeSet<_>>()
                .into_iter()
                .map(|(path, name)| Import { path, name })
                .collect();
        }
        scope
    }

    /// Every path from `crate` that this one may stand for.
    fn expand(&self, path: &[String], through_globs: bool) -> Vec<Path> {
        let Some((first, rest)) = path
            .split_first()
            .filter(|(first, _)| !["std", "core", "alloc"].contains(&first.as_str()))
        else {
            return Vec::new();
        };
        if self.library.root_of(first).is_some() {
            return vec![[&["crate".into()], path].concat()];
        }
        let candidates = self.imports.iter().filter_map(|import| match &import.name {
            Some(name) => (name == first).then(|| [&import.path, rest].concat()),
            None => (through_globs && self.glob_offers(&import.path, first))
                .then(|| [&import.path, path].concat()),
        });
        let mut candidates: Vec<_> = candidates.collect();
        if candidates.is_empty() && !is_capitalised(first) {
            // Perhaps `crate`, `super` or a module of the solution's, which may re-export the rest.
            candidates = self.expand(rest, through_globs);
        }
        candidates
    }

    fn glob_offers(&self, glob: &Path, name: &str) -> bool {
        let modules = self.library.resolve(ROOT, glob, Namespace::Container).targets;
        modules.into_iter().any(|module| {
            !self.library.look_up_from_outside(module, name, Namespace::Any, &[]).is_empty()
        })
    }
}
