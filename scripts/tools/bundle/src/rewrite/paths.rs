//! Points paths, macro calls and visibilities at the crates' new places.

use super::{Editor, Scope, macros};
use crate::tokens::{self, Parens, Punct, Token, Variable, Word};
use crate::tree::{CrateId, Kind, NodeId, ROOT, SOLUTION};

impl Editor<'_> {
    pub(super) fn path(&mut self, before: &[Token], rest: &[Token], scope: Scope) {
        let first = &rest[0];
        let is_library = self.node.krate != SOLUTION;
        // In an exported macro, `crate` is the caller's.
        let means_own_crate = is_library && !scope.in_exported_macro;
        match rest {
            [Word("extern"), Word("crate"), ..] => self.extern_crate(rest),
            [Variable("$crate"), ..] if is_library => self.replace(first, first, &self.own_root()),
            [Word("crate"), Punct("::") | Word("as"), ..] if means_own_crate => {
                self.replace(first, first, &self.own_root())
            }
            [Word("pub"), within @ Parens(_, inside), ..]
                if means_own_crate && matches!(inside[..], [Word("crate")]) =>
            {
                self.replace(first, within, &self.visible_in_own_crate(scope))
            }
            // A keyword since edition 2024.
            [Word("gen"), ..] if is_library => self.replace(first, first, "r#gen"),
            [Word(_), ..] if scope.continues_path || !tokens::starts_path(before) => {}
            [Word(name), Punct("!"), arguments, ..] if arguments.inside().is_some() => {
                if let Some(prefix) = macros::prefix(self, name, scope)
                    && !matches!(before, [.., Punct("::")])
                {
                    self.insert(self.range(first).start, &format!("{prefix}::"));
                }
            }
            [Word(name), Punct("::"), ..] => self.first_segment(name, before, first, scope),
            [Word("as" | "use"), ..] => {}
            [Word(name), ..] if scope.in_use && !matches!(before, [.., Word("as")]) => {
                self.first_segment(name, before, first, scope)
            }
            _ => {}
        }
    }

    fn first_segment(&mut self, name: &str, before: &[Token], token: &Token, scope: Scope) {
        let colons = before.last().filter(|last| matches!(last, Punct("::")));
        let is_declared_in = |module: NodeId| match &self.tree[module].kind {
            Kind::Module { shadows, .. } => shadows.contains(name),
            _ => false,
        };
        let is_in_module = is_declared_in(self.module);
        let is_in_block = self.local_names.iter().any(|local| local == name);
        let is_shadowed = colons.is_none() && (is_in_module || is_in_block);
        let is_library = self.node.krate != SOLUTION;
        // Edition 2015 takes these paths from the crate's root.
        let is_from_root =
            self.krate.package.edition == "2015" && (scope.in_use || colons.is_some());
        match self.krate.externs.get(name) {
            _ if ["std", "self", "super", "crate"].contains(&name) => {}
            _ if is_shadowed && !is_from_root => {}
            Some(&krate) => {
                let named = &self.tree.crates[krate];
                let is_an_alias = self
                    .krate
                    .package
                    .dependencies
                    .iter()
                    .all(|dependency| dependency.name != name);
                let stays_in_root = colons.is_none() && self.module == ROOT && !scope.may_move;
                let is_in_scope = if named.package.is_on_judge {
                    named.package.name == name
                } else {
                    stays_in_root && (named.module == name || is_an_alias)
                };
                if !is_in_scope && (named.root.is_some() || named.package.is_on_judge) {
                    self.replace(colons.unwrap_or(token), token, &self.root_of(krate));
                }
            }
            // A judge's file has no `extern crate alloc`. `core` needs none.
            None if is_library && self.krate.names_of_alloc.iter().any(|alloc| alloc == name) => {
                self.replace(token, token, "std")
            }
            // `#![no_std]` puts it in the root unseen.
            None if name == "core" && !self.krate.root.is_some_and(is_declared_in) => {}
            None if is_from_root && is_library => self.replace(
                colons.unwrap_or(token),
                token,
                &format!("{}::{name}", self.own_root()),
            ),
            None => {}
        }
    }

    /// `extern crate a as b;` becomes an import.
    fn extern_crate(&mut self, statement: &[Token]) {
        let [keyword, _, last @ Word(name), rest @ ..] = statement else { return };
        let path = match (*name, self.krate.externs.get(*name)) {
            (_, Some(&krate)) if self.tree.crates[krate].root.is_some() => self.root_of(krate),
            _ if self.node.krate == SOLUTION => return,
            (_, Some(&krate)) => self.root_of(krate),
            ("self", None) => self.own_root(),
            _ => "::std".into(),
        };
        let alias =
            if matches!(rest, [Word("as"), ..]) { String::new() } else { format!(" as {name}") };
        self.replace(keyword, last, &format!("use {path}{alias}"));
    }

    /// `pub(crate)` would now show an item to the solution, where it could hide another.
    fn visible_in_own_crate(&self, scope: Scope) -> String {
        let is_in_place = !scope.may_move && !scope.in_arguments;
        match self.tree.ancestry(self.module).position(|id| Some(id) == self.krate.root) {
            Some(0) if is_in_place => String::new(),
            Some(1) if is_in_place => "pub(super)".into(),
            _ => format!("pub(in {})", self.own_root()),
        }
    }

    fn own_root(&self) -> String {
        self.root_of(self.node.krate)
    }

    pub fn root_of(&self, krate: CrateId) -> String {
        match &self.tree.crates[krate] {
            _ if krate == SOLUTION => "crate".into(),
            named if named.package.is_on_judge => format!("::{}", named.package.name),
            named => format!("crate::{}", named.module),
        }
    }
}
