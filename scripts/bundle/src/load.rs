//! Reads the crates' sources from where Cargo keeps them, and splits them into items.

use crate::clean::{clean, is_disabled};
use crate::library::{Item, ItemId, Kind, Library, Package, ROOT};
use crate::mentions::{Mentions, Path};
use crate::tokens::{Tokens, each_level, words};
use crate::{imports, macros};
use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::collections::HashSet;

/// What edition 2024 asks for in itertools, which is written for 2018: a `ref` in a pattern that
/// borrows implicitly.
const EDITION_PATCHES: [(&str, &str); 1] = [(
    "PermutationState::Buffered { ref k, min_n } =>",
    "&mut PermutationState::Buffered { ref k, ref mut min_n } =>",
)];

impl Library {
    /// `solution_words` are all the identifiers in the solution.
    pub fn load(packages: &[&Package], solution_words: &HashSet<String>) -> Result<Self> {
        let mut library = Self { items: Vec::new() };
        library.add(ROOT, "", Kind::Module, TokenStream::new());
        for package in packages {
            let name = format_ident!("{}", package.name);
            let root = library.add(
                ROOT,
                &package.name,
                Kind::Module,
                quote!(#[allow(warnings)] mod #name),
            );
            library.add_file(root, package, &package.folder.join("src/lib.rs"))?;
            if package.name == "proconio" {
                library.add_source(
                    root,
                    package,
                    include_str!("attributes.rs"),
                    &package.folder,
                )?;
            }
        }
        macros::trim(&mut library, solution_words);
        Ok(library)
    }

    fn add_file(
        &mut self,
        module: ItemId,
        package: &Package,
        file: &std::path::Path,
    ) -> Result<()> {
        let source = std::fs::read_to_string(file)
            .with_context(|| format!("cannot read {}", file.display()))?;
        // Most of the text is documentation, and lexing it would take most of the time.
        let is_code =
            |line: &&str| !["///", "//!"].iter().any(|doc| line.trim_start().starts_with(doc));
        let source: String = source.split_inclusive('\n').filter(is_code).collect();
        let source =
            EDITION_PATCHES.iter().fold(source, |source, (old, new)| source.replace(old, new));
        let owns_folder = file.ends_with("lib.rs") || file.ends_with("mod.rs");
        let folder = if owns_folder { file.with_file_name("") } else { file.with_extension("") };
        self.add_source(module, package, &source, &folder)
            .with_context(|| format!("in {}", file.display()))
    }

    fn add_source(
        &mut self,
        module: ItemId,
        package: &Package,
        source: &str,
        folder: &std::path::Path,
    ) -> Result<()> {
        let tokens = clean(source.parse().map_err(|error| anyhow!("{error}"))?, package);
        // Edition 2018 lacks this trait in its prelude.
        let lacks_import = source.contains("FromIterator")
            && !source.lines().any(|line| line.contains("use ") && line.contains("FromIterator"));
        let import = lacks_import.then(|| {
            quote!(
                use std::iter::FromIterator;
            )
        });
        self.add_items(
            module,
            package,
            &syn::parse2::<syn::File>(quote!(#import #tokens))?.items,
            folder,
        )
    }

    fn add_items(
        &mut self,
        module: ItemId,
        package: &Package,
        items: &[syn::Item],
        folder: &std::path::Path,
    ) -> Result<()> {
        for item in items {
            let tokens = item.to_token_stream();
            if is_disabled(&Tokens::new(tokens.clone())) {
                continue;
            }
            let mut define = |name: &syn::Ident, kind| {
                _ = self.add(module, &name.to_string(), kind, tokens.clone())
            };
            match item {
                syn::Item::Fn(function) => define(&function.sig.ident, Kind::Function),
                syn::Item::Const(syn::ItemConst { ident, .. })
                | syn::Item::Static(syn::ItemStatic { ident, .. }) => define(ident, Kind::Function),
                syn::Item::Struct(definition) => {
                    define(&definition.ident, Kind::Type { variants: Vec::new() })
                }
                syn::Item::Enum(syn::ItemEnum { ident, variants, .. }) => define(
                    ident,
                    Kind::Type {
                        variants: variants
                            .iter()
                            .map(|variant| variant.ident.to_string())
                            .collect(),
                    },
                ),
                syn::Item::Type(alias) => {
                    define(&alias.ident, Kind::Alias(paths(alias.ty.to_token_stream())))
                }
                syn::Item::Trait(definition) => self.add_trait(module, definition, tokens),
                syn::Item::Impl(block) => self.add_impl(module, block, tokens),
                syn::Item::Macro(call) => self.add_macro(module, call, tokens),
                syn::Item::Use(syn::ItemUse { attrs, vis, tree, .. }) => {
                    for import in imports::flatten(tree) {
                        self.add(
                            module,
                            &import.name.clone().unwrap_or_default(),
                            Kind::Import(import),
                            quote!(#(#attrs)* #vis),
                        );
                    }
                }
                syn::Item::Mod(syn::ItemMod { attrs, vis, ident, content, .. }) => {
                    let name = ident.to_string();
                    let inner =
                        self.add(module, &name, Kind::Module, quote!(#(#attrs)* #vis mod #ident));
                    let (file, folder) = (folder.join(format!("{name}.rs")), folder.join(name));
                    match content {
                        Some((_, items)) => self.add_items(inner, package, items, &folder)?,
                        None => self.add_file(
                            inner,
                            package,
                            &if file.exists() { file } else { folder.join("mod.rs") },
                        )?,
                    }
                }
                _ => {} // `extern crate`: core and alloc are reached through std.
            }
        }
        Ok(())
    }

    fn add_trait(&mut self, module: ItemId, definition: &syn::ItemTrait, tokens: TokenStream) {
        let methods = definition.items.iter().filter_map(|member| match member {
            syn::TraitItem::Fn(method) => {
                Some((method.sig.ident.to_string(), method.to_token_stream()))
            }
            _ => None,
        });
        let methods: Vec<_> = methods.collect();
        let (name, kind) = (
            definition.ident.to_string(),
            Kind::Trait { methods: methods.iter().map(|(name, _)| name.clone()).collect() },
        );
        if name == "Itertools" {
            self.add_split(module, &name, kind, tokens, methods);
        } else {
            self.add(module, &name, kind, tokens);
        }
    }

    fn add_impl(&mut self, module: ItemId, block: &syn::ItemImpl, tokens: TokenStream) {
        let (self_type, implemented) =
            (&block.self_ty, block.trait_.as_ref().map(|(_, path, _)| path));
        let header = paths(quote!(#implemented, #self_type));
        if implemented.is_some() {
            self.add(module, "", Kind::TraitImpls(vec![header]), tokens);
            return;
        }
        let members = block.items.iter().filter_map(|member| match member {
            syn::ImplItem::Fn(syn::ImplItemFn { sig: syn::Signature { ident, .. }, .. })
            | syn::ImplItem::Const(syn::ImplItemConst { ident, .. }) => {
                Some((ident.to_string(), member.to_token_stream()))
            }
            _ => None,
        });
        self.add_split(module, "", Kind::InherentImpl(header), tokens, members.collect());
    }

    fn add_macro(&mut self, module: ItemId, call: &syn::ItemMacro, tokens: TokenStream) {
        let body = &call.mac.tokens;
        if let Some(name) = &call.ident {
            let is_exported =
                call.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export"));
            self.add(
                module,
                &name.to_string(),
                Kind::Macro { is_exported },
                quote!(macro_rules! #name { #body }),
            );
            return;
        }
        let called = words(call.mac.path.to_token_stream());
        let definitions = self.children(module).filter(|(_, item)| {
            matches!(item.kind, Kind::Macro { .. }) && called.contains(&item.name)
        });
        let headers = definitions
            .flat_map(|(_, definition)| impl_headers(definition.tokens.clone()))
            .collect();
        self.add(module, "", Kind::TraitImpls(headers), tokens);
    }

    fn add_split(
        &mut self,
        module: ItemId,
        name: &str,
        kind: Kind,
        tokens: TokenStream,
        members: Vec<(String, TokenStream)>,
    ) {
        let whole = Tokens::new(tokens);
        let parent = self.add(module, name, kind, whole.stream(0..whole.0.len() - 1));
        for (name, tokens) in members {
            if !is_disabled(&Tokens::new(tokens.clone())) {
                self.add(parent, &name, Kind::Function, tokens);
            }
        }
    }

    fn add(&mut self, parent: ItemId, name: &str, kind: Kind, tokens: TokenStream) -> ItemId {
        let id = self.items.len();
        let has_pub = tokens
            .clone()
            .into_iter()
            .any(|token| matches!(token, proc_macro2::TokenTree::Ident(word) if word == "pub"));
        let is_private = !has_pub && !matches!(kind, Kind::Macro { is_exported: true });
        self.items.push(Item {
            name: name.into(),
            kind,
            is_private,
            tokens,
            parent,
            children: Vec::new(),
        });
        if id != ROOT {
            self.items[parent].children.push(id);
        }
        id
    }
}

/// The paths between each `impl` and its `where` or its braces.
fn impl_headers(macro_body: TokenStream) -> Vec<Vec<Path>> {
    let mut headers = Vec::new();
    each_level(macro_body, &mut |tokens| {
        for start in (0..tokens.0.len()).filter(|&at| tokens.is_word(at, "impl")) {
            let end = tokens.find(start, |at| {
                tokens.is_word(at, "where") || tokens.delimited(at, Delimiter::Brace).is_some()
            });
            headers.extend(end.map(|end| paths(tokens.stream(start + 1..end))));
        }
    });
    headers
}

fn paths(tokens: TokenStream) -> Vec<Path> {
    Mentions::of(tokens)
        .paths
        .into_iter()
        .filter(|mention| !mention.is_macro())
        .map(|mention| mention.path)
        .collect()
}
