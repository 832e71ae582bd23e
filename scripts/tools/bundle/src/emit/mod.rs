//! Writes what is kept: the user's code as it was written, and a third party's minified.

mod imports;
mod licence;
mod minify;

use crate::reach::{Reached, Resolver};
use crate::tokens::{self, Brackets, Parens, Token, Word};
use crate::tree::{Crate, Kind, NodeId, Origin, ROOT, SOLUTION, Tree};
use anyhow::Result;
use minify::minify;
use std::collections::BTreeMap;
use wire::{Bundle, Pruning, Request};

/// In the text for the linter, this comment marks an item that may be unused. The item's id and
/// `*/` follow it.
pub const MARKER: &str = "/*in question: ";
/// Lints that are errors unless allowed. A crate's own `allow` is not kept, and few crates need
/// one.
const DENIED_BY_DEFAULT: [&str; 5] = [
    "arithmetic_overflow",
    "overflowing_literals",
    "unconditional_panic",
    "static_mut_refs",
    "unknown_lints",
];

struct Writer<'a> {
    tree: &'a Tree<'a>,
    reached: &'a Reached,
    resolver: Resolver<'a>,
    is_for_the_linter: bool,
    minifies_own: bool,
    /// What the crates' modules allow.
    allowed: Vec<String>,
}

pub fn bundle(tree: &Tree, reached: &Reached, request: &Request) -> Result<Bundle> {
    let writer = Writer::new(tree, reached, request)?;
    let (own, others): (Vec<_>, Vec<_>) =
        writer.kept_crates().partition(|krate| krate.package.is_local);
    let packages: Vec<_> = own.iter().chain(&others).map(|krate| krate.package).collect();
    let notice = licence::notice(&packages, &request.packages);
    let mut costs = writer.costs()?;
    costs.push((notice.len(), "the licences".into()));
    costs.sort_by(|a, b| b.cmp(a));

    let mut text = tree.preamble.clone() + &writer.body(ROOT)?;
    let library_lines = append(&mut text, &writer.crates(&own)?);
    append(&mut text, &(notice + &writer.crates(&others)?));
    let inlined = packages.iter().map(|package| package.title.clone()).collect();
    let is_fallback = request.pruning != Pruning::Tight;
    let is_minified = request.minifies_own;
    Ok(Bundle { text, library_lines, inlined, costs, is_fallback, is_minified })
}

/// Returns the lines that the part takes.
fn append(text: &mut String, part: &str) -> Vec<usize> {
    if !part.is_empty() {
        *text += if text.ends_with('\n') { "\n" } else { "\n\n" };
    }
    let first = text.lines().count() + 1;
    *text += part;
    (first..first + part.lines().count()).collect()
}

/// Writes the text with a marker and a lint on each item that may be unused.
pub fn for_the_linter(tree: &Tree, reached: &Reached, request: &Request) -> Result<String> {
    let writer = Writer { is_for_the_linter: true, ..Writer::new(tree, reached, request)? };
    Ok(writer.body(ROOT)? + "\n" + &writer.crates(&writer.kept_crates().collect::<Vec<_>>())?)
}

impl<'a> Writer<'a> {
    fn new(tree: &'a Tree, reached: &'a Reached, request: &Request) -> Result<Self> {
        let mut allowed = vec!["warnings".to_owned()];
        if request.pruning != Pruning::Tight {
            allowed.extend(DENIED_BY_DEFAULT.map(String::from));
        }
        // What the solution denies itself, such as `unsafe_code`, is not the crates' concern.
        for attribute in tokens::lex(tree[ROOT].body.as_ref().map_or("", |body| &body.opening))? {
            if let Brackets(_, inside) = attribute
                && let [Word("deny" | "forbid"), Parens(_, lints)] = &inside[..]
            {
                let lints = tokens::split_at_commas(lints)
                    .filter(|lint| !matches!(lint, [Word("reason"), ..]));
                allowed.extend(lints.map(|lint| lint.iter().map(Token::text).collect()));
            }
        }
        let resolver = Resolver::new(tree);
        let minifies_own = request.minifies_own;
        Ok(Self { tree, reached, resolver, is_for_the_linter: false, minifies_own, allowed })
    }

    fn kept_crates(&self) -> impl Iterator<Item = &'a Crate<'a>> {
        self.tree.crates[1..]
            .iter()
            .filter(|krate| krate.root.is_some_and(|root| self.reached.has(root)))
    }

    fn crates(&self, crates: &[&Crate]) -> Result<String> {
        let mut text = String::new();
        for root in crates.iter().filter_map(|krate| krate.root) {
            let gap = if self.is_readable(root) { "\n" } else { "" };
            text += &format!("#[allow({})]{gap}{}\n", self.allowed.join(","), self.node(root)?);
        }
        Ok(text)
    }

    fn node(&self, id: NodeId) -> Result<String> {
        let node = &self.tree[id];
        let mut text = match node.kind {
            Kind::Use => self.use_statement(id)?,
            _ => self.marker(id) + &self.code(id)?,
        };
        if node.body.is_some() {
            text += &format!("{{{}}}", self.body(id)?);
        }
        Ok(if self.is_readable(id) { format!("{}{text}{}", node.lead, node.trail) } else { text })
    }

    fn body(&self, id: NodeId) -> Result<String> {
        let is_written = |&child: &NodeId| {
            let is_a_crate = self.tree[child].krate != self.tree[id].krate;
            self.reached.has(child)
                && !is_a_crate
                && matches!(self.tree[child].origin, Origin::Fixed | Origin::Written)
        };
        let children = self.tree[id].children.iter().copied().filter(is_written);
        let (exported, children): (Vec<_>, Vec<_>) = children.partition(|&child| {
            self.tree[child].is_exported_macro() && self.tree[child].krate != SOLUTION
        });
        let all =
            |nodes: &[NodeId]| nodes.iter().map(|&id| self.node(id)).collect::<Result<String>>();
        let macros = self.exported_macros(&exported)?;
        if !self.is_readable(id) {
            // Imports come last, since one of a macro must follow it.
            let (statements, items): (Vec<_>, Vec<_>) =
                children.into_iter().partition(|&child| matches!(self.tree[child].kind, Kind::Use));
            return Ok(macros + &all(&items)? + &self.merged_imports(&statements)?);
        }
        let Some(body) = &self.tree[id].body else { return Ok(String::new()) };
        let is_a_library = id != ROOT && self.tree.crate_of(id).root == Some(id);
        let mut opening = self.tree.rewrite(id, &body.opening)?;
        let mut closing = body.closing.clone();
        if is_a_library {
            opening = format!("\n{opening}");
            closing = format!("{}\n", closing.trim_end());
        }
        let mut items = all(&children)?;
        // What came first may be gone, and with it the line break after a `//!` comment.
        let ends_in_a_comment = opening.rsplit('\n').next().is_some_and(|line| line.contains("//"));
        if ends_in_a_comment && !items.starts_with(['\n', '\r']) && id != ROOT {
            items.insert(0, '\n');
        }
        Ok(opening + &macros + &items + &closing)
    }

    /// `#[macro_export]` would put them in the solution's root. A module of their own gives them a
    /// path in the crate's, even where a function or a module there has the same name.
    fn exported_macros(&self, macros: &[NodeId]) -> Result<String> {
        if macros.is_empty() {
            return Ok(String::new());
        }
        let definitions = macros.iter().map(|&id| self.node(id)).collect::<Result<String>>()?;
        let mut names: Vec<_> = macros.iter().map(|&id| &*self.tree[id].name).collect();
        names.dedup();
        Ok(format!(
            "\n#[macro_use]\nmod exported_macros {{\n{}\npub(crate) use {{{}}};\n}}\npub(crate) use exported_macros::*;\n",
            definitions.trim(),
            names.join(", ")
        ))
    }

    fn code(&self, id: NodeId) -> Result<String> {
        let text = self.tree.rewritten(id)?;
        Ok(if self.is_readable(id) { text.into() } else { minify(&tokens::lex(text)?) })
    }

    /// An import that is not linted for dead code counts as a use of what it names.
    fn marker(&self, id: NodeId) -> String {
        let is_marked = self.is_for_the_linter && self.reached.is_in_question(self.tree, id);
        let marker = || format!("\n{MARKER}{id}*/#[deny(dead_code, unused_imports)] ");
        is_marked.then(marker).unwrap_or_default()
    }

    fn is_readable(&self, id: NodeId) -> bool {
        self.tree[id].origin == Origin::Fixed
            || (self.tree.crate_of(id).package.is_local && !self.minifies_own)
    }

    /// Estimates the bytes that each thing which the solution uses adds to the text.
    fn costs(&self) -> Result<Vec<(usize, String)>> {
        let mut costs = BTreeMap::new();
        for (id, node) in self.tree.nodes.iter().enumerate() {
            if let Some(cause) = &self.reached.causes[id]
                && matches!(node.origin, Origin::Fixed | Origin::Written)
            {
                let comments =
                    if self.is_readable(id) { node.lead.len() + node.trail.len() } else { 0 };
                *costs.entry(cause.to_string()).or_default() += self.code(id)?.len() + comments;
            }
        }
        Ok(costs.into_iter().map(|(cause, bytes)| (bytes, cause)).collect())
    }
}
