//! Marks every item that the solution may need.
//!
//! It has no types, and never guesses. A word keeps everything that it could name, a method call
//! keeps every method of that name on a type or trait that is kept, and an impl stays if all that
//! its header names does. So whatever the compiler would choose is there, and what is left out
//! could never have been chosen.

mod mentions;
mod resolve;

pub use mentions::Namespace;
pub use resolve::Resolver;

use crate::tree::{CrateId, Header, Kind, NodeId, Origin, ROOT, SOLUTION, Tree};
use anyhow::{Result, bail};
use mentions::{ANY_METHOD, Mentions, Path};
use resolve::Route;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

#[derive(Default)]
pub struct Reached {
    /// For each node that is kept, the first thing in the solution that needed it.
    pub causes: Vec<Option<Rc<str>>>,
    /// Needed in a way that the compiler would not count as a use.
    pinned: HashSet<NodeId>,
    pinned_members: HashSet<String>,
    /// For each trait's name, the methods that some impl overrides.
    overrides: HashMap<String, HashSet<String>>,
}

/// When a trait's impl is kept. An inherent one goes by its outer name and its methods' in any
/// case.
#[derive(Clone, Copy, PartialEq)]
pub enum Impls {
    /// `impl Show for Graph<Directed>` needs all three.
    ByAllNames,
    /// It needs only `Show` and `Graph`, since inference may find `Directed` through it.
    ByOuterNames,
}

struct Marker<'a> {
    tree: &'a Tree<'a>,
    resolver: Resolver<'a>,
    /// What the compiler found unused.
    unused: &'a HashSet<NodeId>,
    reached: Reached,
    cause: Rc<str>,
    pending: Vec<NodeId>,
    /// Items that no path names, each with the definitions in its header: one of each list is
    /// needed.
    waiting: Vec<(NodeId, Rc<Vec<Vec<NodeId>>>)>,
    has_news: bool,
    /// For each crate, the members that it or a crate which can see it mentions.
    members: Vec<HashSet<String>>,
    macro_words: HashSet<String>,
    /// The crates whose macros build paths from their arguments, and the crates that those can see.
    crates_with_open_paths: HashSet<CrateId>,
    followed: HashSet<(NodeId, Path, Namespace, bool)>,
    traits_in_scope: HashMap<NodeId, Rc<Vec<Route>>>,
    /// The names in a macro are looked up wherever it is called.
    callers: HashMap<NodeId, BTreeSet<NodeId>>,
}

impl Reached {
    pub fn from_solution(tree: &Tree, unused: &HashSet<NodeId>, impls: Impls) -> Result<Self> {
        let mut marker = Marker::new(tree, unused, impls)?;
        for id in (0..tree.nodes.len()).filter(|&id| tree[id].origin == Origin::Fixed) {
            marker.mark_fixed(id)?;
        }
        marker.settle()?;
        Ok(marker.reached)
    }

    /// All of each crate that is needed at all.
    pub fn everything(tree: &Tree) -> Result<Self> {
        let nothing = HashSet::new();
        let mut marker = Marker::new(tree, &nothing, Impls::ByOuterNames)?;
        marker.pending.push(ROOT);
        while !marker.pending.is_empty() {
            marker.settle()?;
            let is_due = |&id: &NodeId| {
                !marker.reached.has(id)
                    && tree.crate_of(id).root.is_some_and(|root| marker.reached.has(root))
            };
            marker.pending = (0..tree.nodes.len()).filter(is_due).collect();
            for id in marker.pending.clone() {
                marker.pin_import(id);
            }
        }
        Ok(marker.reached)
    }

    pub fn has(&self, id: NodeId) -> bool {
        self.causes[id].is_some()
    }

    fn may_be_overridden(&self, tree: &Tree, method: NodeId) -> bool {
        let overridden = self.overrides.get(&tree[tree[method].parent].name);
        overridden
            .is_some_and(|names| names.contains(&tree[method].name) || names.contains(ANY_METHOD))
    }

    /// Whether it may be left out on the compiler's word.
    pub fn is_in_question(&self, tree: &Tree, id: NodeId) -> bool {
        let node = &tree[id];
        let parent = &tree[tree[id].parent];
        let is_a_pinned_member = !parent.is_module()
            && (self.pinned_members.contains(&node.name) || self.may_be_overridden(tree, id));
        let is_linted = match node.kind {
            Kind::Function => !node.name.starts_with('_') && !is_a_pinned_member,
            Kind::Import(_) => true,
            _ => false,
        };
        is_linted && node.origin == Origin::Written && !self.pinned.contains(&id)
    }
}

impl<'a> Marker<'a> {
    fn new(tree: &'a Tree, unused: &'a HashSet<NodeId>, impls: Impls) -> Result<Self> {
        let causes = vec![None; tree.nodes.len()];
        let mut marker = Self {
            tree,
            resolver: Resolver::new(tree),
            unused,
            reached: Reached { causes, ..Reached::default() },
            cause: "the rest".into(),
            pending: Vec::new(),
            waiting: Vec::new(),
            has_news: false,
            members: vec![HashSet::new(); tree.crates.len()],
            macro_words: HashSet::new(),
            crates_with_open_paths: HashSet::new(),
            followed: HashSet::new(),
            traits_in_scope: HashMap::new(),
            callers: HashMap::new(),
        };
        for (id, node) in tree.nodes.iter().enumerate() {
            let root = vec![tree.crate_of(id).root.unwrap_or(ROOT)];
            match &node.kind {
                _ if node.origin == Origin::Fixed => {}
                Kind::Impl { header, members } => {
                    let is_inherent = members.is_some() || node.body.is_some();
                    let by = if is_inherent { Impls::ByOuterNames } else { impls };
                    let header =
                        Rc::new([marker.definitions(id, header, by)?, vec![root]].concat());
                    let parts = if node.body.is_some() { node.children.clone() } else { vec![id] };
                    marker.waiting.extend(parts.into_iter().map(|part| (part, header.clone())));
                }
                Kind::Trait { .. } => {
                    let itself = Rc::new(vec![vec![id]]);
                    marker
                        .waiting
                        .extend(node.children.iter().map(|&child| (child, itself.clone())));
                }
                Kind::Required if tree[node.parent].is_module() => {
                    marker.waiting.push((id, Rc::new(vec![root])))
                }
                _ => {}
            }
        }
        Ok(marker)
    }

    /// Takes its mentions one at a time, to tell what each costs.
    fn mark_fixed(&mut self, id: NodeId) -> Result<()> {
        self.reached.causes[id] = Some("the solution's own code".into());
        let node = &self.tree[id];
        let module = self.tree.module_of(id);
        if let Some(import) = node.import() {
            self.cause = import.path.join("::").into();
            self.pin_import(id);
        }
        if !matches!(node.kind, Kind::Use) {
            let mentions = Mentions::of(self.tree.rewritten(id)?)?;
            self.mark_dependents(id);
            self.note_words(id, &mentions);
            for (path, namespace) in &mentions.paths {
                self.cause = path.join("::").into();
                self.follow_path(module, path, *namespace, mentions.is_conditional)?;
                self.settle()?;
            }
            for member in &mentions.members {
                self.cause = format!(".{member}()").into();
                self.follow_members(module, &[member.clone()].into(), mentions.is_conditional);
                self.settle()?;
            }
            self.follow_members(module, &BTreeSet::new(), mentions.is_conditional);
        }
        self.settle()
    }

    fn settle(&mut self) -> Result<()> {
        loop {
            while let Some(id) = self.pending.pop() {
                self.mark(id)?;
            }
            if !std::mem::take(&mut self.has_news) {
                return Ok(());
            }
            let is_met = |header: &[Vec<NodeId>]| {
                header.iter().all(|any| any.iter().any(|&id| self.is_kept(id)))
            };
            let due = self.waiting.iter().filter(|(id, header)| {
                !self.reached.has(*id) && is_met(header) && self.is_called_for(*id)
            });
            self.pending = due.map(|&(id, _)| id).collect();
            self.follow_open_paths()?;
        }
    }

    /// Where a macro writes `module::$name`, any word that a macro is given may name an item of any
    /// module. Were that item left out, the path could still compile, and mean another.
    fn follow_open_paths(&mut self) -> Result<()> {
        if self.crates_with_open_paths.is_empty() {
            return Ok(());
        }
        let is_open = |module: NodeId| {
            self.is_kept(module) && self.crates_with_open_paths.contains(&self.tree[module].krate)
        };
        let mut named: Vec<_> = self.tree.names.keys().collect();
        named.retain(|(module, name)| is_open(*module) && self.macro_words.contains(name));
        named.sort();
        for (module, name) in named {
            self.follow_path(*module, &vec![name.clone()], Namespace::Any, false)?;
        }
        Ok(())
    }

    fn is_kept(&self, id: NodeId) -> bool {
        self.reached.has(id) || self.tree[id].origin == Origin::Fixed
    }

    fn is_called_for(&self, id: NodeId) -> bool {
        let node = &self.tree[id];
        let members = &self.members[self.tree[id].krate];
        match &node.kind {
            _ if self.unused.contains(&id) => false,
            Kind::Function | Kind::Value => {
                members.contains(&node.name) || self.reached.may_be_overridden(self.tree, id)
            }
            Kind::Impl { members: Some(names), .. } => {
                names.iter().any(|name| members.contains(name))
            }
            _ => true,
        }
    }

    fn mark(&mut self, id: NodeId) -> Result<()> {
        if self.reached.has(id) {
            return Ok(());
        }
        let node = &self.tree[id];
        let krate = self.tree.crate_of(id);
        if let Some(obstacle) = &krate.obstacle {
            bail!("{}: {obstacle}", self.tree.refusal(node.krate));
        }
        self.reached.causes[id] = Some(self.cause.clone());
        self.has_news = true;
        if node.origin == Origin::Inner {
            return Ok(());
        }
        self.pending.push(node.parent);
        if let Origin::Expanded(call) = node.origin {
            self.pending.push(call);
            self.pin_import(id);
        }
        self.mark_dependents(id);
        let callers = self.callers.get(&id).cloned().unwrap_or_default();
        self.follow_text(id, self.tree.module_of(id))?;
        callers.into_iter().try_for_each(|module| self.follow_text(id, module))
    }

    fn mark_dependents(&mut self, id: NodeId) {
        for &dependent in &self.tree[id].dependents {
            match self.tree[dependent].origin {
                Origin::Inner => {
                    for &import in &self.tree[dependent].children {
                        self.pin_import(import);
                    }
                }
                _ => self.pending.push(dependent),
            }
        }
    }

    /// Keeps whatever an import names, because that import is written even if nothing uses it.
    fn pin_import(&mut self, id: NodeId) {
        let Some(import) = self.tree[id].import() else { return };
        let namespace = if import.name.is_some() { Namespace::Any } else { Namespace::Container };
        for route in self.resolver.follow(id, namespace) {
            self.take(&route, true);
        }
    }

    fn follow_text(&mut self, id: NodeId, module: NodeId) -> Result<()> {
        let node = &self.tree[id];
        if matches!(node.kind, Kind::Use | Kind::Module { .. }) {
            return Ok(());
        }
        let mentions = Mentions::of(self.tree.rewritten(id)?)?;
        let has_cfg = |id| self.tree.rewritten(id).is_ok_and(|text| text.contains("#[cfg("));
        let is_conditional = mentions.is_conditional || self.tree.ancestry(id).skip(1).any(has_cfg);
        self.note_words(id, &mentions);
        for (path, namespace) in &mentions.paths {
            self.follow_path(module, path, *namespace, is_conditional)?;
        }
        self.follow_members(module, &mentions.members, is_conditional);
        Ok(())
    }

    fn note_words(&mut self, id: NodeId, mentions: &Mentions) {
        if mentions.has_open_path {
            self.crates_with_open_paths.extend(self.visible_crates(self.tree[id].krate));
        }
        self.macro_words.extend(mentions.macro_words.iter().cloned());
        for (owner, method) in &mentions.overrides {
            self.reached.overrides.entry(owner.clone()).or_default().insert(method.clone());
        }
        self.has_news = true;
    }

    fn follow_path(
        &mut self,
        module: NodeId,
        path: &Path,
        namespace: Namespace,
        pins: bool,
    ) -> Result<()> {
        if !self.followed.insert((module, path.clone(), namespace, pins)) {
            return Ok(());
        }
        for route in self.resolver.resolve(module, path, namespace) {
            self.take(&route, pins);
            if let Some(called) =
                route.target.filter(|&id| matches!(self.tree[id].kind, Kind::Macro { .. }))
                && self.callers.entry(called).or_default().insert(module)
                && self.is_kept(called)
            {
                self.follow_text(called, module)?;
            }
        }
        Ok(())
    }

    /// A trait is used through its methods, with no mention of its name.
    fn follow_members(&mut self, module: NodeId, members: &BTreeSet<String>, pins: bool) {
        for krate in self.visible_crates(self.tree[module].krate) {
            for member in members {
                self.has_news |= self.members[krate].insert(member.clone());
            }
        }
        if pins {
            self.reached.pinned_members.extend(members.iter().cloned());
        }
        let in_scope = || self.resolver.traits_in_scope(module).into();
        let routes = self.traits_in_scope.entry(module).or_insert_with(in_scope);
        for route in routes.clone().iter() {
            let may_be_called = match route.target.map(|id| &self.tree[id].kind) {
                Some(Kind::Trait { members: own }) => {
                    own.iter().any(|name| name.is_empty() || members.contains(name))
                }
                _ => true,
            };
            if may_be_called {
                self.take(route, pins);
            }
        }
    }

    fn take(&mut self, route: &Route, pins: bool) {
        let nodes = route.via.iter().chain(&route.target);
        if nodes.clone().all(|id| !self.unused.contains(id)) {
            self.pending.extend(nodes.clone().filter(|&&id| self.tree[id].origin != Origin::Fixed));
            if pins {
                self.reached.pinned.extend(nodes);
            }
        }
    }

    /// Returns the crates that this one can see. One pass is enough, since each crate but the
    /// solution comes after its dependencies.
    fn visible_crates(&self, krate: CrateId) -> BTreeSet<CrateId> {
        let mut visible = BTreeSet::from([krate]);
        for krate in [SOLUTION].into_iter().chain((1..self.tree.crates.len()).rev()) {
            if visible.contains(&krate) {
                visible.extend(
                    self.tree.crates[krate]
                        .package
                        .dependencies
                        .iter()
                        .map(|dependency| dependency.index),
                );
            }
        }
        visible
    }

    /// For each path in a header, the types and traits of the tree that it may mean.
    fn definitions(&self, owner: NodeId, header: &Header, by: Impls) -> Result<Vec<Vec<NodeId>>> {
        let mut text = self.tree.rewrite(owner, &header.text)?;
        if by == Impls::ByOuterNames {
            text = mentions::without_type_arguments(&text)?;
        }
        let mentions = Mentions::outside_macros(&text)?;
        let mut all = Vec::new();
        for (path, _) in &mentions.paths {
            let routes =
                self.resolver.resolve(self.tree.module_of(owner), path, Namespace::Container);
            let Some(targets) = routes.iter().map(|route| route.target).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let is_nominal =
                |&id: &NodeId| matches!(self.tree[id].kind, Kind::Type { .. } | Kind::Trait { .. });
            match (&targets[..], targets.first().map(|&id| &self.tree[id].kind)) {
                _ if targets.is_empty() || header.parameters.contains(&path[0]) => {}
                (&[alias], Some(Kind::Alias(aliased))) if alias != owner => {
                    all.extend(self.definitions(alias, aliased, by)?)
                }
                _ if targets.iter().all(is_nominal) => all.push(targets),
                _ => {}
            }
        }
        Ok(all)
    }
}
