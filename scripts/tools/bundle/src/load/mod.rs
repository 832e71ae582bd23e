//! Reads the solution, and each crate that something names, into the tree.

mod expand;
mod imports;
mod items;
mod macros;
mod source;

use crate::tree::{Crate, CrateId, Kind, Node, NodeId, Origin, ROOT, SOLUTION, Tree};
use crate::{special, tokens};
use anyhow::{Context, Result};
use source::Piece;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use wire::{Manifest, Request};

/// The tree, while it grows.
struct Loader<'a> {
    tree: Tree<'a>,
}

/// Where items are being added.
#[derive(Clone)]
struct Site {
    parent: NodeId,
    krate: CrateId,
    origin: Origin,
    file: Rc<PathBuf>,
    /// Where `mod x;` looks for its file, and what `#[path]` is relative to.
    module_folder: PathBuf,
    path_folder: PathBuf,
    /// How many macro calls the items are inside.
    depth: usize,
}

pub fn load(request: &Request) -> Result<Tree<'_>> {
    let (preamble, text) = source::split_preamble(&request.text);
    let crates = request.packages.iter().map(Crate::new).collect();
    let tree = Tree { crates, preamble: preamble.into(), ..Tree::default() };
    let mut loader = Loader { tree };
    loader.name_modules(text);

    let site =
        Site::of_file(ROOT, SOLUTION, Origin::Fixed, &request.packages[SOLUTION].source, true);
    loader.add(&site, Kind::module(), "", Piece::default());
    loader.tree.crates[SOLUTION].root = Some(ROOT);
    loader.add_body(&site, text)?;
    imports::add_all(&mut loader.tree)?;
    Ok(loader.tree)
}

impl<'a> Crate<'a> {
    fn new(package: &'a Manifest) -> Self {
        Self {
            package,
            module: String::new(),
            root: None,
            obstacle: package.obstacle.clone().or_else(|| special::obstacle(package)),
            externs: package
                .dependencies
                .iter()
                .map(|dependency| (dependency.name.clone(), dependency.index))
                .collect(),
            macro_sources: Vec::new(),
            macros: Vec::new(),
            renames: HashMap::new(),
            names_of_alloc: Vec::new(),
            expansions: 0,
        }
    }
}

impl Kind {
    fn module() -> Self {
        Self::Module { shadows: HashSet::new(), has_unknown_items: false }
    }
}

impl Site {
    fn of_file(
        parent: NodeId,
        krate: CrateId,
        origin: Origin,
        file: &Path,
        owns_folder: bool,
    ) -> Self {
        let path_folder = file.with_file_name("");
        let module_folder = if owns_folder { path_folder.clone() } else { file.with_extension("") };
        Self {
            parent,
            krate,
            origin,
            file: Rc::new(file.into()),
            module_folder,
            path_folder,
            depth: 0,
        }
    }
}

impl Loader<'_> {
    /// The solution's crates keep the names that it has for them. Any other gets one that is free.
    fn name_modules(&mut self, solution: &str) {
        let crates = &mut self.tree.crates;
        for dependency in &crates[SOLUTION].package.dependencies {
            crates[dependency.index].module = dependency.name.clone();
        }
        let words: HashSet<_> = tokens::words(solution).collect();
        for krate in 1..crates.len() {
            let mut name = crates[krate].package.name.clone();
            while crates[krate].module.is_empty() {
                let is_taken =
                    words.contains(&*name) || crates.iter().any(|other| other.module == name);
                if is_taken { name += "_" } else { crates[krate].module = name.clone() }
            }
        }
    }

    fn load_crate(&mut self, krate: CrateId) {
        let Crate { package, module, root, obstacle, .. } = &self.tree.crates[krate];
        if root.is_some() || package.is_on_judge {
            return;
        }
        let package = *package;
        let name = module.clone();
        let has_obstacle = obstacle.is_some();
        let site = Site::of_file(ROOT, krate, Origin::Written, &package.source, true);
        let root = self.add(&site, Kind::module(), &name, Piece::bare(&format!("mod {name} ")));
        self.tree.crates[krate].root = Some(root);
        // What cannot be inlined matters only if the solution turns out to need it.
        if !has_obstacle && let Err(cause) = self.add_file(&Site { parent: root, ..site }) {
            self.tree.crates[krate].obstacle = Some(format!("{cause:#}"));
        }
    }

    fn add_file(&mut self, site: &Site) -> Result<()> {
        let text = source::read(&site.file)?;
        let text = special::patched(self.tree.crates[site.krate].package, &site.file, text);
        self.add_body(site, source::split_preamble(&text).1)
    }

    /// Fills a module from all the text of its file, or all between its braces.
    fn add_body(&mut self, site: &Site, text: &str) -> Result<()> {
        for dependency in &self.tree.crates[site.krate].package.dependencies {
            if text.contains(&dependency.name) {
                self.load_crate(dependency.index);
            }
        }
        let file: syn::File = syn::parse_str(text)
            .with_context(|| format!("cannot parse {}", site.file.display()))?;
        let body = self.add_items(site, text, 0..text.len(), &file.attrs, &file.items)?;
        self.tree.nodes[site.parent].body.get_or_insert(body);
        Ok(())
    }

    fn add(&mut self, site: &Site, kind: Kind, name: &str, piece: Piece) -> NodeId {
        let has_a_path = !name.is_empty() && !matches!(kind, Kind::Macro { .. });
        let id = self.tree.add_node(Node {
            name: name.into(),
            text: piece.text.into(),
            lead: piece.lead.into(),
            trail: piece.trail.into(),
            kind,
            parent: site.parent,
            krate: site.krate,
            origin: site.origin,
            file: site.file.clone(),
            ..Node::default()
        });
        if has_a_path && self.tree[site.parent].is_module() {
            self.tree.add_name(site.parent, name, id);
        }
        id
    }
}
