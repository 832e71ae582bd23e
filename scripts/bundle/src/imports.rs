//! Flattens `use` trees, so that each name can be kept or dropped alone.

use crate::mentions::Path;
use syn::UseTree;

#[derive(Clone)]
pub struct Import {
    pub path: Path,
    /// The name that it binds. None for a glob.
    pub name: Option<String>,
}

pub fn flatten(tree: &UseTree) -> Vec<Import> {
    let mut imports = Vec::new();
    walk(tree, &[], &mut imports);
    imports
}

fn walk(tree: &UseTree, prefix: &[String], imports: &mut Vec<Import>) {
    let extended = |segment: &syn::Ident| match segment == "self" && !prefix.is_empty() {
        true => prefix.to_vec(),
        false => [prefix, &[segment.to_string()]].concat(),
    };
    match tree {
        UseTree::Path(path) => walk(&path.tree, &extended(&path.ident), imports),
        UseTree::Group(group) => group.items.iter().for_each(|tree| walk(tree, prefix, imports)),
        UseTree::Glob(_) => imports.push(Import { path: prefix.to_vec(), name: None }),
        UseTree::Rename(rename) => imports
            .push(Import { path: extended(&rename.ident), name: Some(rename.rename.to_string()) }),
        UseTree::Name(leaf) => {
            let path = extended(&leaf.ident);
            imports.push(Import { name: path.last().cloned(), path });
        }
    }
}
