//! Writes the live items back out as modules.

use crate::imports::Import;
use crate::library::{ItemId, Kind, Library, ROOT};
use crate::mentions::Path;
use crate::minify::minify;
use crate::shake::Shaken;
use std::collections::BTreeMap;

/// Imports that only a `no_std` crate needs.
const PRELUDE: [&str; 4] =
    ["std::boxed::Box", "std::iter::IntoIterator", "std::string::String", "std::vec::Vec"];

/// One line for each crate.
pub fn library(library: &Library, shaken: &Shaken) -> String {
    library
        .children(ROOT)
        .filter(|&(id, _)| shaken.is_live(id))
        .map(|(id, _)| item(library, shaken, id) + "\n")
        .collect()
}

/// Roughly how many bytes each of the solution's uses brought in.
pub fn costs(library: &Library, shaken: &Shaken) -> Vec<(usize, String)> {
    let mut costs = BTreeMap::new();
    for (item, cause) in library.items.iter().zip(&shaken.causes) {
        if let Some(cause) = cause {
            *costs.entry(cause).or_default() += minify(item.tokens.clone()).len();
        }
    }
    costs.into_iter().map(|(cause, bytes)| (bytes, cause.clone())).collect()
}

fn item(library: &Library, shaken: &Shaken, id: ItemId) -> String {
    let (this, head) = (&library[id], minify(library[id].tokens.clone()));
    match this.kind {
        // #[macro_export] would put it in the solution's root, where its own import has that name.
        Kind::Macro { is_exported: true } => format!("{head}pub(crate)use {};", this.name),
        Kind::Module => format!("{head}{{{}}}", contents(library, shaken, id)),
        _ if !this.children.is_empty() => format!("{head}{{{}}}", contents(library, shaken, id)),
        _ => head,
    }
}

fn contents(library: &Library, shaken: &Shaken, parent: ItemId) -> String {
    let (mut imports_by_head, mut others) = (BTreeMap::<_, Vec<_>>::new(), String::new());
    for (id, child) in library.children(parent).filter(|&(id, _)| shaken.is_live(id)) {
        match &child.kind {
            Kind::Import(import) if PRELUDE.contains(&&*import.path.join("::")) => {}
            Kind::Import(import) => imports_by_head
                .entry(minify(child.tokens.clone()))
                .or_default()
                .push(segments(import)),
            _ => others += &item(library, shaken, id),
        }
    }
    let statement = |(head, imports): (String, Vec<Path>)| {
        format!("{head}{}use {};", if head.ends_with("pub") { " " } else { "" }, use_tree(&imports))
    };
    imports_by_head.into_iter().map(statement).collect::<String>() + &others
}

fn segments(Import { path, name }: &Import) -> Path {
    match name {
        None => [path, &["*".into()][..]].concat(),
        Some(name) if path.last() == Some(name) => path.clone(),
        Some(name) => {
            [&path[..path.len() - 1], &[format!("{} as {name}", path[path.len() - 1])]].concat()
        }
    }
}

/// Merges paths on their common beginnings: `std::{fmt,io::{Read,Write}}`.
fn use_tree(paths: &[Path]) -> String {
    let (mut branches, mut rests_by_first) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for path in paths {
        match &path[..] {
            [leaf] => branches.push(leaf.clone()),
            _ => rests_by_first.entry(&path[0]).or_default().push(path[1..].to_vec()),
        }
    }
    branches.extend(
        rests_by_first.into_iter().map(|(first, rests)| format!("{first}::{}", use_tree(&rests))),
    );
    if branches.len() == 1 { branches.remove(0) } else { format!("{{{}}}", branches.join(",")) }
}
