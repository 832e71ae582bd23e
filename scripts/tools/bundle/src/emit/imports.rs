//! Writes `use` statements with only the names that are kept.

use super::Writer;
use super::minify::minify;
use crate::reach::Namespace;
use crate::tokens::{self, Import};
use crate::tree::{NodeId, Origin, SOLUTION};
use anyhow::Result;
use std::collections::BTreeMap;

impl Writer<'_> {
    /// Writes one of the user's own `use` statements. It stays as it was written if nothing has to
    /// change.
    pub(super) fn use_statement(&self, id: NodeId) -> Result<String> {
        let node = &self.tree[id];
        let text = self.tree.rewritten(id)?;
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
        self.statements(&imports.collect::<Vec<_>>(), ",")
    }

    fn kept_imports(&self, statement: NodeId) -> Vec<NodeId> {
        let imports = self.tree[statement].children.iter().copied();
        imports.filter(|&id| self.reached.has(id) && !self.tree.is_redundant(id)).collect()
    }

    /// Writes one `use` statement for each combination of attributes and visibility.
    fn statements(&self, imports: &[NodeId], comma: &str) -> Result<String> {
        let mut by_head = BTreeMap::<_, Vec<_>>::new();
        for &id in imports {
            let statement = tokens::lex(self.tree.rewritten(self.tree[id].parent)?)?;
            let mut head = minify(tokens::before(&statement, "use"));
            if head.ends_with("pub") {
                head += if self.names_an_exported_macro(id) { "(crate)" } else { " " };
            }
            let paths = by_head.entry(self.marker(id) + &head).or_default();
            paths.extend(self.tree[id].import().map(written));
        }
        let statement =
            |(head, paths): (_, Vec<_>)| format!("{head}use {};", use_tree(paths, comma));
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

fn written(Import { path, name }: &Import) -> String {
    let whole = path.join("::");
    match name {
        None => whole + "::*",
        Some(name) if Some(name) == path.last() => whole,
        Some(name) => format!("{whole} as {name}"),
    }
}

fn use_tree(mut paths: Vec<String>, comma: &str) -> String {
    if paths.len() == 1 { paths.remove(0) } else { format!("{{{}}}", paths.join(comma)) }
}
