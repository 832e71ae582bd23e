//! Writes `use` statements with only the names that are kept.

use super::Writer;
use super::minify::minify;
use crate::reach::Namespace;
use crate::tokens::{self, Import};
use crate::tree::{NodeId, Origin, SOLUTION};
use anyhow::Result;
use std::collections::BTreeMap;

type Path = Vec<String>;

impl Writer<'_> {
    /// In the user's code: as it was written, if nothing about it has to change.
    pub(super) fn use_statement(&self, id: NodeId) -> Result<String> {
        let (node, text) = (&self.tree[id], self.tree.rewritten(id)?);
        let kept = self.kept_imports(id);
        let is_unchanged = kept.len() == node.children.len()
            && !(self.is_for_the_linter && node.origin != Origin::Fixed);
        if is_unchanged {
            let exports_a_macro = kept.iter().any(|&import| self.names_an_exported_macro(import));
            return Ok(text.replacen("pub use", "pub(crate) use", exports_a_macro.into()));
        }
        let line_breaks = if node.origin == Origin::Fixed { text.matches('\n').count() } else { 0 };
        Ok(self.statements(&kept, ", ")? + &"\n".repeat(line_breaks))
    }

    pub(super) fn merged_imports(&self, statements: &[NodeId]) -> Result<String> {
        let imports = statements.iter().flat_map(|&statement| self.kept_imports(statement));
        self.statements(&Vec::from_iter(imports), ",")
    }

    fn kept_imports(&self, statement: NodeId) -> Vec<NodeId> {
        let imports = self.tree[statement].children.iter().copied();
        imports.filter(|&id| self.reached.has(id) && !self.tree.is_redundant(id)).collect()
    }

    /// One for each set of attributes and visibility.
    fn statements(&self, imports: &[NodeId], comma: &str) -> Result<String> {
        let mut by_head = BTreeMap::<_, Vec<_>>::new();
        for &id in imports {
            let statement = tokens::lex(self.tree.rewritten(self.tree[id].parent)?)?;
            let mut head = minify(tokens::before(&statement, "use"));
            if head.ends_with("pub") {
                head += if self.names_an_exported_macro(id) { "(crate)" } else { " " };
            }
            let paths = by_head.entry(self.marker(id) + &head).or_default();
            paths.extend(self.tree[id].import().map(segments));
        }
        let statement =
            |(head, paths): (_, Vec<_>)| format!("{head}use {};", use_tree(&paths, comma));
        Ok(by_head.into_iter().map(statement).collect())
    }

    /// An inlined macro is visible in this crate only, and a re-export may not claim more.
    fn names_an_exported_macro(&self, import: NodeId) -> bool {
        let is_named = self.tree[import].import().is_some_and(|import| import.name.is_some());
        let is_inlined = |id: NodeId| {
            let node = &self.tree[id];
            node.is_exported_macro() && node.krate != SOLUTION && self.reached.has(id)
        };
        let routes = self.resolver.follow(import, Namespace::Macro);
        is_named && routes.iter().any(|route| route.target.is_some_and(is_inlined))
    }
}

fn segments(Import { path, name }: &Import) -> Path {
    let mut path = path.clone();
    match (name, path.last_mut()) {
        (Some(name), Some(last)) if name != last => *last += &format!(" as {name}"),
        (Some(_), _) => {}
        (None, _) => path.push("*".into()),
    }
    path
}

/// Merges paths on their common beginnings: `std::{fmt,io::{Read,Write}}`.
fn use_tree(paths: &[Path], comma: &str) -> String {
    let (mut branches, mut rests_by_first) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for path in paths {
        match &path[..] {
            [leaf] => branches.push(leaf.clone()),
            _ => rests_by_first.entry(&path[0]).or_default().push(path[1..].to_vec()),
        }
    }
    for (first, rests) in rests_by_first {
        branches.push(format!("{first}::{}", use_tree(&rests, comma)));
    }
    if branches.len() == 1 { branches.remove(0) } else { format!("{{{}}}", branches.join(comma)) }
}
