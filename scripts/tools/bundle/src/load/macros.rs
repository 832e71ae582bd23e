//! Adds macro definitions, and macro calls that stand where items do.

use super::items::attributes_of;
use super::source::{self, Piece};
use super::{Loader, Site, expand};
use crate::tokens::{self, Punct, Word};
use crate::tree::{Kind, NodeId, Origin, SOLUTION};
use anyhow::{Context, Result, ensure};
use quote::{ToTokens, quote};
use syn::Item;

const MAX_EXPANSION_DEPTH: usize = 64;
/// Bounds the work on a crate that is made of macros. The tested crates need far fewer.
const MAX_EXPANSIONS: usize = 4000;

impl Loader<'_> {
    pub(super) fn add_macro(
        &mut self,
        site: &Site,
        item: &syn::ItemMacro,
        piece: Piece,
    ) -> Result<()> {
        if let Some(name) = &item.ident {
            return self.add_definition(site, &name.to_string(), item, piece);
        }
        let name =
            item.mac.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
        let arguments = item.mac.tokens.to_string();
        if name == "include" {
            return self.add_included(site, item);
        } else if name == "thread_local" {
            let id = self.add(site, Kind::Value, "", piece);
            for (_, rest) in tokens::positions(&tokens::lex(&arguments)?) {
                if let [Word("static"), Word(name), ..] = rest {
                    self.tree.add_name(site.parent, name, id);
                }
            }
            return Ok(());
        }
        let is_plain = item.mac.path.get_ident().is_some();
        let Some((mut text, mut file)) = self.expansion(site, &name, is_plain, &arguments) else {
            self.add_unknown(site, piece);
            return Ok(());
        };
        self.tree.crates[site.krate].expansions += 1;
        ensure!(
            self.tree.crates[site.krate].expansions <= MAX_EXPANSIONS,
            "its macros expand to too much code"
        );
        // As `cfg_if!` may. The file or the macro must be inlined, so the call gives way to its
        // items.
        let is_replaced = site.origin == Origin::Written && reaches_outside(&file.items);
        if is_replaced && !item.attrs.is_empty() {
            // The call's own conditions pass to each of its items.
            let conditions: Vec<_> =
                item.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg")).collect();
            text = file
                .items
                .iter()
                .map(|own| format!("{}\n", quote!(#(#conditions)* #own)))
                .collect();
            file = syn::parse_str(&text)?;
        }
        let origin = match site.origin {
            Origin::Written if !is_replaced => {
                Origin::Expanded(self.add(site, Kind::MacroCall, "", piece))
            }
            origin => origin,
        };
        let site = Site { origin, depth: site.depth + 1, ..site.clone() };
        self.add_items(&site, &text, 0..text.len(), &[], &file.items).map(drop)
    }

    fn add_definition(
        &mut self,
        site: &Site,
        name: &str,
        item: &syn::ItemMacro,
        piece: Piece,
    ) -> Result<()> {
        let export = item.attrs.iter().find(|attribute| attribute.path().is_ident("macro_export"));
        let has_local_inner_macros = export.is_some_and(|attribute| {
            attribute.to_token_stream().to_string().contains("local_inner_macros")
        });
        let is_exported = export.is_some();
        let kind = Kind::Macro { is_exported, has_local_inner_macros, home: site.parent };
        let root = self.tree.crates[site.krate].root.context("a crate's root comes first")?;
        // An exported macro's path is in its crate's root, so that is where it goes.
        let moves = is_exported && site.krate != SOLUTION;
        let site = Site { parent: if moves { root } else { site.parent }, ..site.clone() };
        let id = self.add(&site, kind, name, piece);
        self.tree.crates[site.krate].macros.push(id);
        if is_exported {
            self.tree.add_name(root, name, id);
        }
        Ok(())
    }

    fn add_included(&mut self, site: &Site, call: &syn::ItemMacro) -> Result<()> {
        let path: syn::LitStr =
            call.mac.parse_body().ok().context("it includes a generated file")?;
        let file = site.file.with_file_name(path.value());
        let text = format!("\n{}\n", source::read(&file)?);
        let items = syn::parse_str::<syn::File>(&text)?.items;
        let site = Site::of_file(site.parent, site.krate, Origin::Written, &file, true);
        self.add_items(&site, &text, 0..text.len(), &[], &items)?;
        // Its last line may be a comment.
        self.add(&site, Kind::Required, "", Piece { lead: "\n", ..Piece::default() });
        Ok(())
    }

    /// Expands a macro call. Returns None wherever there is doubt, and the call is then kept as it
    /// is.
    fn expansion(
        &self,
        site: &Site,
        name: &str,
        is_plain: bool,
        arguments: &str,
    ) -> Option<(String, syn::File)> {
        if site.origin == Origin::Fixed || site.depth == MAX_EXPANSION_DEPTH {
            return None;
        }
        let definition = &self.tree[self.definition(site, name, is_plain)?];
        let externs = &self.tree.crates[site.krate].externs;
        let its_crate = if definition.krate == site.krate {
            "crate"
        } else {
            externs.iter().find(|(_, krate)| **krate == definition.krate)?.0
        };
        let text = expand::expand(&definition.text, arguments, its_crate)?;
        let file = syn::parse_str(&text).ok()?;
        Some((text, file))
    }

    fn definition(&self, site: &Site, name: &str, is_plain: bool) -> Option<NodeId> {
        let own: Vec<_> = self.tree.macros_named(site.krate, name).collect();
        let is_around = |&id: &NodeId| {
            self.tree.ancestry(site.parent).any(|module| module == self.tree[id].parent)
        };
        let externs =
            self.tree.crates[site.krate].externs.values().filter(|&&krate| krate != site.krate);
        let foreign = externs.flat_map(|&krate| self.tree.macros_named(krate, name));
        let mut candidates = own.clone();
        candidates.extend(foreign.filter(|&id| self.tree[id].is_exported_macro()));
        candidates.dedup();
        match (&candidates[..], own.last()) {
            ([only], _) => Some(*only),
            // The latest one in an enclosing module hides the others, unless it has a condition.
            (_, Some(latest))
                if is_plain && is_around(latest) && !self.tree[*latest].text.contains("#[cfg") =>
            {
                Some(*latest)
            }
            _ => None,
        }
    }
}

/// Whether any of these items has its own file or is an exported macro, or is a call that may make
/// one.
fn reaches_outside(items: &[Item]) -> bool {
    items.iter().any(|item| match item {
        Item::Mod(module) => {
            module.content.as_ref().is_none_or(|(_, items)| reaches_outside(items))
        }
        Item::Macro(call) if call.ident.is_none() => {
            let mut has_file = false;
            let arguments = call.mac.tokens.to_string();
            tokens::walk(&tokens::lex(&arguments).unwrap_or_default(), &mut |_, rest| {
                has_file |= matches!(
                    rest,
                    [Word("mod"), Word(_), Punct(";"), ..] | [Word("macro_export"), ..]
                );
            });
            has_file
        }
        _ => attributes_of(item).iter().any(|attribute| attribute.path().is_ident("macro_export")),
    })
}
