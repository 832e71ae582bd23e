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

/// What a macro that is called by its bare name needs before it, to stay the same macro.
pub(super) fn prefix(editor: &Editor, name: &str, scope: Scope) -> Option<String> {
    let tree = editor.tree;
    let own = editor.node.krate;
    let is_own = tree.macros_named(own, name).next().is_some()
        || editor.source.contains(&format!("macro_rules! {name} "));
    let exporter = |crates: &[CrateId]| {
        let krate = crates.iter().find(|&&krate| tree.exports_macro(krate, name))?;
        Some(editor.root_of(*krate))
    };
    if scope.in_exported_macro && own != SOLUTION {
        let is_taken_whole = tree.crates.iter().any(|krate| krate.macro_sources.contains(&own));
        return if scope.has_local_inner_macros || is_taken_whole {
            exporter(&[own])
        } else {
            None
        };
    } else if own != SOLUTION && tree.exports_macro(own, name) {
        return prefix_beside_an_exported_one(editor, name);
    } else if is_own {
        return None;
    }
    // The solution's macros come earlier in the file, so they would hide those of std.
    let would_be_hidden = own != SOLUTION && tree.macros_named(SOLUTION, name).next().is_some();
    let externs: Vec<_> = editor.krate.externs.values().copied().collect();
    let unhidden = would_be_hidden.then(|| exporter(&externs).unwrap_or("::std".into()));
    exporter(&editor.krate.macro_sources).or(unhidden)
}

/// A library's exported macros move to its top, where all of it sees them and any other hides
/// them.
fn prefix_beside_an_exported_one(editor: &Editor, name: &str) -> Option<String> {
    let tree = editor.tree;
    let own = editor.node.krate;
    if editor.source.contains(&format!("macro_rules! {name} ")) && editor.node.name != name {
        return None;
    }
    let in_scope: Vec<_> = tree
        .macros_named(own, name)
        .filter(|&definition| is_in_scope_by_text(editor, definition))
        .collect();
    match in_scope[..] {
        [_, .., latest] if tree[latest].is_exported_macro() => Some(editor.root_of(own)),
        [_, ..] => None,
        [] if tree.names.contains_key(&(editor.module, name.into())) => None,
        [] => {
            let foreign =
                editor.krate.macro_sources.iter().find(|&&krate| tree.exports_macro(krate, name));
            let of_std = || MACROS_OF_STD.contains(&name).then(|| "::std".into());
            foreign.map(|&krate| editor.root_of(krate)).or_else(of_std)
        }
    }
}

/// Whether a definition comes earlier, in this module, one around it or one with
/// `#[macro_use]`.
fn is_in_scope_by_text(editor: &Editor, definition: NodeId) -> bool {
    let tree = editor.tree;
    let Kind::Macro { home, .. } = tree[definition].kind else { return false };
    let passes_macros_on = |&module: &NodeId| {
        let opening = tree[module].body.as_ref().map_or("", |body| &body.opening);
        tree[module].text.contains("macro_use") || opening.contains("#![macro_use]")
    };
    let outermost = tree.ancestry(home).find(|module| !passes_macros_on(module));
    definition <= editor.id && tree.ancestry(editor.id).any(|module| Some(module) == outermost)
}
