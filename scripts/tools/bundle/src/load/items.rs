//! Turns items into nodes.

use super::source::{self, Piece};
use super::{Loader, Site};
use crate::cfg::Condition;
use crate::tokens::{self, Literal, Parens, Punct, Word};
use crate::tree::{Body, Header, Kind, NodeId, Origin};
use anyhow::Result;
use quote::ToTokens;
use std::ops::Range;
use syn::{Attribute, ImplItem, Item, TraitItem, Visibility};

/// Nothing names an item that has one of these, and yet it counts.
const LINKED_ATTRIBUTES: [&str; 5] =
    ["no_mangle", "export_name", "global_allocator", "used", "link_section"];

/// An item in a trait or an impl. A macro call has no name.
struct Member<'a> {
    name: String,
    kind: Kind,
    attributes: &'a [Attribute],
}

impl<'a> Member<'a> {
    const UNKNOWN: Self = Self { name: String::new(), kind: Kind::Required, attributes: &[] };

    fn new(name: &syn::Ident, kind: Kind, attributes: &'a [Attribute]) -> Self {
        Self { name: name.to_string(), kind, attributes }
    }

    fn of_trait(member: &'a TraitItem) -> Self {
        match member {
            TraitItem::Fn(item) if item.default.is_some() => {
                Self::new(&item.sig.ident, Kind::Function, &item.attrs)
            }
            TraitItem::Fn(item) => Self::new(&item.sig.ident, Kind::Required, &item.attrs),
            TraitItem::Const(item) => Self::new(&item.ident, Kind::Required, &item.attrs),
            TraitItem::Type(item) => Self::new(&item.ident, Kind::Required, &item.attrs),
            _ => Self::UNKNOWN,
        }
    }

    fn of_impl(member: &'a ImplItem) -> Self {
        match member {
            ImplItem::Fn(item) => Self::new(&item.sig.ident, Kind::Function, &item.attrs),
            ImplItem::Const(item) => Self::new(&item.ident, Kind::Value, &item.attrs),
            _ => Self::UNKNOWN,
        }
    }
}

impl Loader<'_> {
    pub(super) fn add_items(
        &mut self,
        site: &Site,
        source: &str,
        range: Range<usize>,
        attributes: &[Attribute],
        items: &[Item],
    ) -> Result<Body> {
        let (pieces, body) = source::cut(source, range, attributes, items);
        if self.is_enabled(site, attributes) {
            for (item, piece) in items.iter().zip(pieces) {
                if self.is_enabled(site, attributes_of(item)) {
                    self.add_item(site, source, item, piece)?;
                }
            }
        }
        Ok(body)
    }

    fn add_item(&mut self, site: &Site, source: &str, item: &Item, piece: Piece) -> Result<()> {
        let is_linked = texts_of(attributes_of(item))
            .any(|text| tokens::words(&text).any(|word| LINKED_ATTRIBUTES.contains(&word)));
        let mut define = |name: &syn::Ident, visibility, kind| {
            let kind = if is_linked || name == "_" { Kind::Required } else { kind };
            let id = self.add(site, kind, &name.to_string(), piece);
            self.declare(id, visibility);
        };
        match item {
            Item::Fn(item) => define(&item.sig.ident, &item.vis, Kind::Function),
            Item::Const(item) => define(&item.ident, &item.vis, Kind::Value),
            Item::Static(item) => define(&item.ident, &item.vis, Kind::Value),
            Item::Struct(item) => {
                define(&item.ident, &item.vis, Kind::Type { variants: Vec::new() })
            }
            Item::Union(item) => {
                define(&item.ident, &item.vis, Kind::Type { variants: Vec::new() })
            }
            Item::Enum(item) => {
                let variants =
                    item.variants.iter().map(|variant| variant.ident.to_string()).collect();
                define(&item.ident, &item.vis, Kind::Type { variants })
            }
            Item::Type(item) => {
                define(&item.ident, &item.vis, Kind::Alias(header(&item.ty, &item.generics)))
            }
            Item::Trait(item) => self.add_trait(site, source, item, piece),
            Item::Impl(item) => self.add_impl(site, source, item, piece),
            Item::Mod(item) => self.add_module(site, source, item, piece)?,
            Item::Macro(item) => self.add_macro(site, item, piece)?,
            Item::Use(item) => self.add_use(site, item, piece)?,
            Item::ExternCrate(item) => self.add_extern_crate(site, item, piece),
            _ => self.add_unknown(site, piece),
        }
        Ok(())
    }

    /// Adds an item that is not understood. It may define anything, so it is always kept.
    pub(super) fn add_unknown(&mut self, site: &Site, piece: Piece) {
        self.add(site, Kind::Required, "", piece);
        if let Kind::Module { has_unknown_items, .. } = &mut self.tree.nodes[site.parent].kind {
            *has_unknown_items = true;
        }
    }

    fn add_module(
        &mut self,
        site: &Site,
        source: &str,
        module: &syn::ItemMod,
        piece: Piece,
    ) -> Result<()> {
        let name = module.ident.to_string();
        let stem = name.trim_start_matches("r#");
        let path = self.path_attribute(site, &module.attrs).map(|path| site.path_folder.join(path));
        if let Some((braces, items)) = &module.content {
            let (head, inside) = piece.before(braces);
            let id = self.add(site, Kind::module(), &name, head);
            self.declare(id, &module.vis);
            let folder = path.unwrap_or(site.module_folder.join(stem));
            let site = Site {
                parent: id,
                module_folder: folder.clone(),
                path_folder: folder,
                ..site.clone()
            };
            let body = self.add_items(&site, source, inside, &module.attrs, items)?;
            self.tree.nodes[id].body = Some(body);
            return Ok(());
        }
        let beside = site.module_folder.join(format!("{stem}.rs"));
        let owns_folder = path.is_some() || !beside.exists();
        let inside = site.module_folder.join(stem).join("mod.rs");
        let file = path.unwrap_or(if owns_folder { inside } else { beside });
        // The compiler has not missed it, so its condition is false, as for `#[cfg(feature =
        // "local")]`.
        if !file.exists() || !self.conditions_may_hold(site, &module.attrs) {
            self.add(site, Kind::Required, "", piece);
            return Ok(());
        }
        let head = format!("{} ", piece.text.trim_end_matches(';'));
        let id = self.add(site, Kind::module(), &name, Piece { text: &head, ..piece });
        self.declare(id, &module.vis);
        self.add_file(&Site::of_file(id, site.krate, Origin::Written, &file, owns_folder))?;
        if let Some(body) = &mut self.tree.nodes[id].body {
            body.opening.insert(0, '\n');
            body.closing = format!("{}\n", body.closing.trim_end());
        }
        Ok(())
    }

    /// A method with a default body can go alone, if nothing calls or overrides it.
    fn add_trait(&mut self, site: &Site, source: &str, definition: &syn::ItemTrait, piece: Piece) {
        let members: Vec<_> = definition.items.iter().map(Member::of_trait).collect();
        let kind =
            Kind::Trait { members: members.iter().map(|member| member.name.clone()).collect() };
        let (head, inside) = piece.before(&definition.brace_token);
        let is_split = site.origin == Origin::Written;
        let own = if is_split { head } else { piece };
        let id = self.add(site, kind, &definition.ident.to_string(), own);
        self.declare(id, &definition.vis);
        if is_split {
            let pieces = source::cut(source, inside, &definition.attrs, &definition.items);
            self.add_members(site, id, pieces, members);
        }
    }

    fn add_impl(&mut self, site: &Site, source: &str, block: &syn::ItemImpl, piece: Piece) {
        let implemented = block.trait_.as_ref().map(|(_, path, _)| path);
        let self_type = &block.self_ty;
        let header = header(quote::quote!(#implemented, #self_type), &block.generics);
        let members: Vec<_> = block.items.iter().map(Member::of_impl).collect();
        let names: Vec<_> = members.iter().map(|member| member.name.clone()).collect();
        let is_inherent = implemented.is_none();
        // A macro among the members may make any method.
        let names = (is_inherent && !names.contains(&String::new())).then_some(names);
        let (head, inside) = piece.before(&block.brace_token);
        let is_split = is_inherent && site.origin == Origin::Written;
        let own = if is_split { head } else { piece };
        let id = self.add(site, Kind::Impl { header, members: names }, "", own);
        if is_split {
            let pieces = source::cut(source, inside, &block.attrs, &block.items);
            self.add_members(site, id, pieces, members);
        }
    }

    fn add_members(
        &mut self,
        site: &Site,
        parent: NodeId,
        (pieces, body): (Vec<Piece>, Body),
        members: Vec<Member>,
    ) {
        let site = Site { parent, ..site.clone() };
        self.tree.nodes[parent].body = Some(body);
        for (Member { name, kind, attributes }, piece) in members.into_iter().zip(pieces) {
            if self.is_enabled(&site, attributes) {
                self.add(&site, kind, &name, piece);
            }
        }
    }

    /// Adds a `use` statement. Its imports are added later, once its text can be rewritten.
    fn add_use(&mut self, site: &Site, item: &syn::ItemUse, piece: Piece) -> Result<()> {
        let id = self.add(site, Kind::Use, "", piece);
        self.declare(id, &item.vis);
        for import in tokens::imports(&tokens::lex(&item.tree.to_token_stream().to_string())?) {
            let (Some(name), Some(last)) = (import.name, import.path.last()) else { continue };
            if name != *last {
                self.tree.crates[site.krate].renames.insert(name.clone(), last.clone());
            }
            // An import that starts with its own name, as `use either;` does, hides no crate.
            if import.path.iter().find(|segment| !segment.is_empty()) != Some(&name) {
                self.shadow(site.parent, name);
            }
        }
        Ok(())
    }

    fn add_extern_crate(&mut self, site: &Site, item: &syn::ItemExternCrate, piece: Piece) {
        let id = self.add(site, Kind::Use, "", piece);
        self.declare(id, &item.vis);
        let krate = &mut self.tree.crates[site.krate];
        if item.ident == "alloc" {
            let name = item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias);
            krate.names_of_alloc.push(name.to_string());
        }
        let own = (item.ident == "self").then_some(&site.krate);
        let Some(&named) = own.or(krate.externs.get(&item.ident.to_string())) else { return };
        if let Some((_, alias)) = &item.rename {
            krate.externs.insert(alias.to_string(), named);
        }
        if item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_use")) {
            krate.macro_sources.push(named);
        }
    }

    fn declare(&mut self, id: NodeId, visibility: &Visibility) {
        let node = &mut self.tree.nodes[id];
        node.is_private = matches!(visibility, Visibility::Inherited);
        if matches!(
            node.kind,
            Kind::Module { .. } | Kind::Type { .. } | Kind::Alias(_) | Kind::Trait { .. }
        ) {
            let module = node.parent;
            let name = node.name.clone();
            self.shadow(module, name);
        }
    }

    fn shadow(&mut self, module: NodeId, name: String) {
        if let Kind::Module { shadows, .. } = &mut self.tree.nodes[module].kind {
            shadows.insert(name);
        }
    }

    fn is_enabled(&self, site: &Site, attributes: &[Attribute]) -> bool {
        site.origin == Origin::Fixed || self.conditions_may_hold(site, attributes)
    }

    fn conditions_may_hold(&self, site: &Site, attributes: &[Attribute]) -> bool {
        let is_false = |text: String| {
            let package = self.tree.crates[site.krate].package;
            tokens::lex(&text).is_ok_and(|attribute| {
                Condition::of_attribute(&attribute, package) == Condition::Settled(false)
            })
        };
        !texts_of(attributes).any(is_false)
    }

    /// Returns the path in `#[path = "…"]`, which may be inside a `cfg_attr`.
    fn path_attribute(&self, site: &Site, attributes: &[Attribute]) -> Option<String> {
        texts_of(attributes).find_map(|text| {
            let attribute = tokens::lex(&text).ok()?;
            let applied = match &attribute[..] {
                [Word("cfg_attr"), Parens(_, inside)] => {
                    let mut parts = tokens::split_at_commas(inside);
                    let condition =
                        Condition::of(parts.next()?, self.tree.crates[site.krate].package);
                    if condition != Condition::Settled(true) {
                        return None;
                    }
                    parts.next()?
                }
                plain => plain,
            };
            let [Word("path"), Punct("="), Literal(path)] = applied else { return None };
            Some(syn::parse_str::<syn::LitStr>(path).ok()?.value())
        })
    }
}

/// The inside of each that is not documentation.
fn texts_of(attributes: &[Attribute]) -> impl Iterator<Item = String> {
    let others = attributes.iter().filter(|attribute| !attribute.path().is_ident("doc"));
    others.map(|attribute| attribute.meta.to_token_stream().to_string())
}

fn header(tokens: impl ToTokens, generics: &syn::Generics) -> Header {
    let types = generics.type_params().map(|parameter| parameter.ident.to_string());
    let constants = generics.const_params().map(|parameter| parameter.ident.to_string());
    Header {
        text: tokens.to_token_stream().to_string(),
        parameters: types.chain(constants).collect(),
    }
}

pub(super) fn attributes_of(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::ExternCrate(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::ForeignMod(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Union(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}
