//! Writes what is kept: the user's code as it was written, and a third party's minified.

mod imports;
mod licence;
mod minify;

use crate::reach::{Reached, Resolver};
use crate::request::{Cut, Request};
use crate::tokens::{self, Brackets, Parens, Token, Word};
use crate::tree::{Crate, Kind, NodeId, Origin, ROOT, SOLUTION, Tree};
use anyhow::Result;
use minify::{minify, minify_rule};
use std::collections::BTreeMap;
use std::ops::Range;

/// In the text for the linter: stands before an item in question, with its id and then `*/`.
pub const MARKER: &str = "/*in question: ";
/// Lints that are errors unless allowed. A crate's own `allow` is not kept, and few crates need one.
const DENIED_BY_DEFAULT: [&str; 5] = [
    "arithmetic_overflow",
    "overflowing_literals",
    "unconditional_panic",
    "static_mut_refs",
    "unknown_lints",
];

pub struct Bundle {
    pub text: String,
    pub inlined: Vec<String>,
    /// The lines that the user's own libraries take, counted from 1.
    pub library_lines: Range<usize>,
    /// The bytes that each thing the solution uses adds, most first.
    pub costs: Vec<(usize, String)>,
}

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
    let writer = Writer::new(tree, reached, request, false)?;
    let kept =
        tree.crates[1..].iter().filter(|krate| krate.root.is_some_and(|root| reached.has(root)));
    let (own, others): (Vec<_>, Vec<_>) = kept.partition(|krate| krate.package.is_local);
    let modules = |crates: &[&Crate]| -> Result<String> {
        crates.iter().filter_map(|krate| krate.root).map(|root| writer.krate(root)).collect()
    };
    let packages = |crates: &[&Crate<'_>]| {
        Vec::from_iter(crates.iter().map(|krate| krate.package.title.clone()))
    };

    let mut text = tree.preamble.clone() + &writer.body(ROOT)?;
    let notice = licence::notice(
        &Vec::from_iter(own.iter().chain(&others).map(|it| it.package)),
        &request.packages,
    );
    let mut costs = writer.costs()?;
    costs.push((notice.len(), "the licences".into()));
    costs.sort_by(|a, b| b.cmp(a));
    let library_lines = append(&mut text, &modules(&own)?);
    append(&mut text, &(notice + &modules(&others)?));
    Ok(Bundle { text, library_lines, inlined: [packages(&own), packages(&others)].concat(), costs })
}

/// Returns the lines that the part takes.
fn append(text: &mut String, part: &str) -> Range<usize> {
    if !part.is_empty() {
        *text += if text.ends_with('\n') { "\n" } else { "\n\n" };
    }
    let first = text.lines().count() + 1;
    *text += part;
    first..first + part.lines().count()
}

/// With a marker and a lint on each item in question.
pub fn for_the_linter(tree: &Tree, reached: &Reached, request: &Request) -> Result<String> {
    let writer = Writer::new(tree, reached, request, true)?;
    let roots =
        tree.crates[1..].iter().filter_map(|krate| krate.root).filter(|&root| reached.has(root));
    Ok(writer.body(ROOT)?
        + "\n"
        + &roots.map(|root| writer.krate(root)).collect::<Result<String>>()?)
}

impl<'a> Writer<'a> {
    fn new(
        tree: &'a Tree,
        reached: &'a Reached,
        request: &Request,
        is_for_the_linter: bool,
    ) -> Result<Self> {
        let mut allowed = vec!["warnings".to_owned()];
        if request.cut != Cut::Tight {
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
        Ok(Self {
            tree,
            reached,
            resolver: Resolver::new(tree),
            is_for_the_linter,
            minifies_own: request.minifies_own,
            allowed,
        })
    }

    fn krate(&self, root: NodeId) -> Result<String> {
        let gap = if self.is_readable(root) { "\n" } else { "" };
        Ok(format!("#[allow({})]{gap}{}\n", self.allowed.join(","), self.node(root)?))
    }

    fn node(&self, id: NodeId) -> Result<String> {
        let node = &self.tree[id];
        let mut text = match node.kind {
            Kind::Use => self.use_statement(id)?,
            Kind::Macro { .. } if !node.children.is_empty() => self.macro_by_rules(id)?,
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
        let (exported, children): (Vec<_>, Vec<_>) = children
            .partition(|&it| self.tree[it].is_exported_macro() && self.tree[it].krate != SOLUTION);
        let all =
            |nodes: &[NodeId]| nodes.iter().map(|&id| self.node(id)).collect::<Result<String>>();
        let macros = self.exported_macros(id, &exported)?;
        if !self.is_readable(id) {
            // Imports come last, since one of a macro must follow it.
            let (statements, items): (Vec<_>, Vec<_>) =
                children.into_iter().partition(|&it| matches!(self.tree[it].kind, Kind::Use));
            return Ok(macros + &all(&items)? + &self.merged_imports(&statements)?);
        }
        let Some(body) = &self.tree[id].body else { return Ok(String::new()) };
        let is_a_library = id != ROOT && self.tree.crate_of(id).root == Some(id);
        let opening = format!(
            "{}{}",
            if is_a_library { "\n" } else { "" },
            self.tree.rewrite(id, &body.opening)?
        );
        let mut items = all(&children)?;
        // What came first may be gone, and with it the line break after a `//!` comment.
        if opening.lines().last().is_some_and(|line| line.contains("//"))
            && !opening.ends_with('\n')
            && !items.starts_with(['\n', '\r'])
            && id != ROOT
        {
            items.insert(0, '\n');
        }
        let closing = if is_a_library {
            format!("{}\n", body.closing.trim_end())
        } else {
            body.closing.clone()
        };
        Ok(opening + &macros + &items + &closing)
    }

    /// `#[macro_export]` would put them in the solution's root. A module of their own gives them a
    /// path in the crate's, even where a function or a module there has the same name.
    fn exported_macros(&self, root: NodeId, macros: &[NodeId]) -> Result<String> {
        if macros.is_empty() {
            return Ok(String::new());
        }
        let definitions = macros.iter().map(|&id| self.node(id)).collect::<Result<String>>()?;
        let mut names: Vec<_> = macros.iter().map(|&id| &*self.tree[id].name).collect();
        names.dedup();
        Ok(match self.is_readable(root) {
            true => format!(
                "\n#[macro_use]\nmod exported_macros {{\n{}\npub(crate) use {{{}}};\n}}\npub(crate) use exported_macros::*;\n",
                definitions.trim(),
                names.join(", ")
            ),
            false => format!(
                "#[macro_use]mod _m{{{definitions}pub(crate)use{{{}}};}}pub(crate)use _m::*;",
                names.join(",")
            ),
        })
    }

    fn macro_by_rules(&self, id: NodeId) -> Result<String> {
        let definition = tokens::lex(self.tree.rewritten(id)?)?;
        let attributes = definition
            .split(|token| matches!(token, Word("macro_rules")))
            .next()
            .unwrap_or_default();
        let rules = self.tree[id].children.iter().filter(|&&rule| self.reached.has(rule));
        let mut rules = rules.map(|&rule| self.code(rule)).collect::<Result<Vec<_>>>()?;
        if rules.is_empty() {
            rules.push("()=>{}".into());
        }
        Ok(format!(
            "{}macro_rules!{}{{{}}}",
            minify(attributes),
            self.tree[id].name,
            rules.join(";")
        ))
    }

    fn code(&self, id: NodeId) -> Result<String> {
        let text = self.tree.rewritten(id)?;
        Ok(match self.tree[id].kind {
            _ if self.is_readable(id) => text.into(),
            Kind::Rule { .. } => minify_rule(&tokens::lex(text)?),
            _ => minify(&tokens::lex(text)?),
        })
    }

    /// An import that is not linted for dead code counts as a use of what it names.
    fn marker(&self, id: NodeId) -> String {
        let is_marked = self.is_for_the_linter && self.reached.is_in_question(self.tree, id);
        if is_marked {
            format!("\n{MARKER}{id}*/#[deny(dead_code, unused_imports)] ")
        } else {
            String::new()
        }
    }

    fn is_readable(&self, id: NodeId) -> bool {
        self.tree[id].origin == Origin::Fixed
            || (self.tree.crate_of(id).package.is_local && !self.minifies_own)
    }

    /// Roughly.
    fn costs(&self) -> Result<Vec<(usize, String)>> {
        let mut costs = BTreeMap::new();
        for (id, node) in self.tree.nodes.iter().enumerate() {
            let is_split_into_rules =
                matches!(node.kind, Kind::Macro { .. }) && !node.children.is_empty();
            if let Some(cause) = &self.reached.causes[id]
                && matches!(node.origin, Origin::Fixed | Origin::Written)
                && !is_split_into_rules
            {
                let comments =
                    if self.is_readable(id) { node.lead.len() + node.trail.len() } else { 0 };
                *costs.entry(cause.to_string()).or_default() += self.code(id)?.len() + comments;
            }
        }
        Ok(costs.into_iter().map(|(cause, bytes)| (bytes, cause)).collect())
    }
}
