//! Keeps each call of a macro a call of the same one. A bare name finds a macro by its place in the
//! text, and pasting changes the order of the text.

use super::{Editor, Scope};
use crate::tree::{CrateId, Kind, NodeId, SOLUTION};

#[rustfmt::skip]
const MACROS_OF_STD: [&str; 35] = [
    "assert", "assert_eq", "assert_ne", "cfg", "column", "compile_error", "concat", "dbg",
    "debug_assert", "debug_assert_eq", "debug_assert_ne", "env", "eprint", "eprintln", "file", "format",
    "format_args", "include", "include_bytes", "include_str", "line", "matches", "module_path",
    "option_env", "panic", "print", "println", "stringify", "thread_local", "todo", "unimplemented",
    "unreachable", "vec", "write", "writeln",
];

impl Editor<'_> {
    /// What a macro that is called by its bare name needs before it, to stay the same macro.
    pub(super) fn macro_prefix(&self, name: &str, scope: Scope) -> Option<String> {
        let tree = self.tree;
        let own = self.node.krate;
        let is_own = tree.macros_named(own, name).next().is_some()
            || self.source.contains(&format!("macro_rules! {name} "));
        let exporter = |crates: &[CrateId]| {
            let krate = crates.iter().find(|&&krate| tree.exports_macro(krate, name))?;
            Some(self.root_of(*krate))
        };
        if scope.in_exported_macro && own != SOLUTION {
            let is_taken_whole = tree.crates.iter().any(|krate| krate.macro_sources.contains(&own));
            return if scope.has_local_inner_macros || is_taken_whole {
                exporter(&[own])
            } else {
                None
            };
        } else if own != SOLUTION && tree.exports_macro(own, name) {
            return self.prefix_beside_an_exported_one(name);
        } else if is_own {
            return None;
        }
        // The solution's macros come earlier in the file, so they would hide those of std.
        let would_be_hidden = own != SOLUTION && tree.macros_named(SOLUTION, name).next().is_some();
        let externs: Vec<_> = self.krate.externs.values().copied().collect();
        let unhidden = would_be_hidden.then(|| exporter(&externs).unwrap_or("::std".into()));
        exporter(&self.krate.macro_sources).or(unhidden)
    }

    /// A library's exported macros move to its top, where all of it sees them and any other hides
    /// them.
    fn prefix_beside_an_exported_one(&self, name: &str) -> Option<String> {
        let tree = self.tree;
        let own = self.node.krate;
        if self.source.contains(&format!("macro_rules! {name} ")) && self.node.name != name {
            return None;
        }
        let in_scope: Vec<_> = tree
            .macros_named(own, name)
            .filter(|&definition| self.is_in_scope_by_text(definition))
            .collect();
        match in_scope[..] {
            [_, .., latest] if tree[latest].is_exported_macro() => Some(self.root_of(own)),
            [_, ..] => None,
            [] if tree.names.contains_key(&(self.module, name.into())) => None,
            [] => {
                let foreign =
                    self.krate.macro_sources.iter().find(|&&it| tree.exports_macro(it, name));
                let of_std = || MACROS_OF_STD.contains(&name).then(|| "::std".into());
                foreign.map(|&krate| self.root_of(krate)).or_else(of_std)
            }
        }
    }

    /// Whether a definition comes earlier, in this module, one around it or one with
    /// `#[macro_use]`.
    fn is_in_scope_by_text(&self, definition: NodeId) -> bool {
        let tree = self.tree;
        let Kind::Macro { home, .. } = tree[definition].kind else { return false };
        let passes_macros_on = |&module: &NodeId| {
            let opening = tree[module].body.as_ref().map_or("", |body| &body.opening);
            tree[module].text.contains("macro_use") || opening.contains("#![macro_use]")
        };
        let outermost = tree.ancestry(home).find(|module| !passes_macros_on(module));
        definition <= self.id && tree.ancestry(self.id).any(|module| Some(module) == outermost)
    }
}
