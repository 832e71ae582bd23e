//! Gives each imported name a node of its own, so that it can be kept or left out alone.

use crate::tokens::{self, Import, Word};
use crate::tree::{Kind, Node, NodeId, Origin, Tree};
use anyhow::Result;

/// In the prelude since edition 2021. A crate that counts on that gets an import, for edition 2018.
const NEWER_PRELUDE: [[&str; 3]; 3] =
    [["std", "iter", "FromIterator"], ["std", "convert", "TryFrom"], ["std", "convert", "TryInto"]];

/// Paths can be rewritten only when all crates are loaded, so this comes last.
pub fn add_all(tree: &mut Tree) -> Result<()> {
    let loaded = 0..tree.nodes.len();
    for id in loaded.clone() {
        let node = &tree[id];
        let is_statement = matches!(tree[id].kind, Kind::Use);
        let has_use = |line: &str| line.contains("use ") || line.contains("extern ");
        let has_inner_use = tokens::code_lines(&node.text).any(has_use);
        if !(is_statement || (has_inner_use && node.children.is_empty())) {
            continue;
        }
        // A text that cannot be rewritten matters only if it turns out to be needed.
        let Ok(text) = tree.rewritten(id) else { continue };
        let mut imports = Vec::new();
        tokens::walk(&tokens::lex(text)?, &mut |_, rest| {
            if let [Word("use"), tree @ ..] = rest {
                imports.extend(tokens::imports(tree));
            }
        });
        if is_statement {
            add_leaves(tree, id, imports);
        } else if !imports.is_empty() {
            let statement = add_statement(tree, id, tree.module_of(id), Origin::Inner);
            add_leaves(tree, statement, imports);
            tree.nodes[id].dependents.push(statement);
        }
    }
    for id in loaded {
        let package = tree.crate_of(id).package;
        let has_newer_prelude = !package.is_local && &*package.edition >= "2021";
        if has_newer_prelude && tree[id].is_module() && tree[id].origin == Origin::Written {
            let is_missing = |path: &&[&str; 3]| !tree.names.contains_key(&(id, path[2].into()));
            let import = |path: &[&str; 3]| Import {
                path: path.map(String::from).into(),
                name: Some(path[2].into()),
            };
            let imports = NEWER_PRELUDE.iter().filter(is_missing).map(import).collect();
            let statement = add_statement(tree, id, id, Origin::Written);
            add_leaves(tree, statement, imports);
        }
    }
    Ok(())
}

fn add_statement(tree: &mut Tree, like: NodeId, module: NodeId, origin: Origin) -> NodeId {
    tree.add_node(Node { origin, is_private: true, ..blank(tree, like, module, Kind::Use) })
}

fn add_leaves(tree: &mut Tree, statement: NodeId, imports: Vec<Import>) {
    let module = tree[statement].parent;
    for import in imports {
        let name = import.name.clone().unwrap_or_default();
        let node = blank(tree, statement, statement, Kind::Import(import));
        let id = tree.add_node(Node { name: name.clone(), ..node });
        if !tree.is_redundant(id) {
            tree.add_name(module, &name, id);
        }
    }
}

fn blank(tree: &Tree, like: NodeId, parent: NodeId, kind: Kind) -> Node {
    let Node { krate, origin, is_private, ref file, .. } = tree[like];
    Node { kind, parent, krate, origin, is_private, file: file.clone(), ..Node::default() }
}
