//! Reads the solution, and each crate that something names, into the tree.

mod expand;
mod imports;
mod items;
mod macros;
mod source;

use crate::request::{Package, Request};
use crate::special;
use crate::tree::{Crate, CrateId, Kind, Node, NodeId, Origin, ROOT, SOLUTION, Tree};
use anyhow::{Context, Result};
use source::Piece;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

struct Loader<'a> {
    tree: Tree<'a>,
    /// How many macro calls the current item is inside.
    depth: usize,
}

/// Where items are being added.
#[derive(Clone)]
struct Site {
    parent: NodeId,
    krate: CrateId,
    origin: Origin,
    file: Rc<Path>,
    /// Where `mod x;` looks for its file, and what `#[path]` is relative to.
    module_folder: PathBuf,
    path_folder: PathBuf,
}

pub fn load(request: &Request) -> Result<Tree<'_>> {
    let (preamble, text) = source::split_preamble(&request.text);
    let crates = request.packages.iter().map(Crate::new).collect();
    let tree = Tree { nodes: Vec::new(), crates, names: HashMap::new(), preamble: preamble.into() };
    let mut loader = Loader { tree, depth: 0 };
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
    fn new(package: &'a Package) -> Self {
        Self {
            package,
            module: String::new(),
            root: None,
            obstacle: package.obstacle.clone(),
            externs: package.dependencies.iter().cloned().collect(),
            macro_sources: Vec::new(),
            macros: Vec::new(),
            renames: HashMap::new(),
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
        Self { parent, krate, origin, file: file.into(), module_folder, path_folder }
    }
}

impl Loader<'_> {
    /// The solution's crates keep the names that it has for them. Any other gets one that is free.
    fn name_modules(&mut self, solution: &str) {
        let crates = &mut self.tree.crates;
        for (name, krate) in crates[SOLUTION].package.dependencies.iter() {
            crates[*krate].module = name.clone();
        }
        let words: HashSet<_> =
            solution.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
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
        let (package, name, has_obstacle) = (*package, module.clone(), obstacle.is_some());
        let site = Site::of_file(ROOT, krate, Origin::Written, &package.source, true);
        let root = self.add(&site, Kind::module(), &name, Piece::bare(&format!("mod {name} ")));
        self.tree.crates[krate].root = Some(root);
        // What cannot be inlined matters only if the solution turns out to need it.
        if !has_obstacle && let Err(cause) = self.add_file(&Site { parent: root, ..site }) {
            self.tree.crates[krate].obstacle = Some(format!("{cause:#}"));
        }
    }

    fn add_file(&mut self, site: &Site) -> Result<()> {
        let text = std::fs::read_to_string(&site.file)
            .with_context(|| format!("cannot read {}", site.file.display()))?;
        let text = special::patched(self.tree.crates[site.krate].package, &site.file, text);
        self.add_body(site, source::split_preamble(&text).1)
    }

    /// Fills a module from all the text of its file, or all between its braces.
    fn add_body(&mut self, site: &Site, text: &str) -> Result<()> {
        let named = self.tree.crates[site.krate]
            .package
            .dependencies
            .iter()
            .filter(|(name, _)| text.contains(name));
        named.for_each(|&(_, krate)| self.load_crate(krate));
        let file: syn::File = syn::parse_str(text)
            .with_context(|| format!("cannot parse {}", site.file.display()))?;
        let body = self.add_items(site, text, 0..text.len(), &file.attrs, &file.items)?;
        self.tree.nodes[site.parent].body.get_or_insert(body);
        Ok(())
    }

    fn add(&mut self, site: &Site, kind: Kind, name: &str, piece: Piece) -> NodeId {
        let has_a_path = !name.is_empty() && !matches!(kind, Kind::Macro { .. });
        let id = self.tree.add(Node {
            kind,
            parent: site.parent,
            krate: site.krate,
            origin: site.origin,
            name: name.into(),
            is_private: false,
            text: piece.text.into(),
            lead: piece.lead.into(),
            trail: piece.trail.into(),
            body: None,
            children: Vec::new(),
            dependents: Vec::new(),
            file: site.file.clone(),
            rewritten: OnceCell::new(),
        });
        if has_a_path && self.tree[site.parent].is_module() {
            self.tree.add_name(site.parent, name, id);
        }
        id
    }
}
