//! Finds everything that a path may mean. Where the compiler would pick one, this gives them all.

use super::mentions::Namespace;
use crate::tree::{Kind, NodeId, Origin, ROOT, Tree};
use std::cell::RefCell;
use std::collections::HashMap;

#[derive(Clone)]
pub struct Route {
    /// None for what is not in the tree, such as an item of std.
    pub target: Option<NodeId>,
    /// The imports and modules on the way.
    pub via: Vec<NodeId>,
}

pub struct Resolver<'a> {
    tree: &'a Tree<'a>,
    /// The imports that are being followed, so that none leads to itself.
    following: RefCell<Vec<NodeId>>,
    glob_sources: RefCell<HashMap<NodeId, Vec<Route>>>,
}

/// A module or an enum whose names are on offer in another, as seen from the module with the glob.
struct Offer {
    source: Route,
    viewer: NodeId,
}

impl Route {
    fn to(target: impl Into<Option<NodeId>>) -> Self {
        Self { target: target.into(), via: Vec::new() }
    }

    fn after(mut self, earlier: &[NodeId]) -> Self {
        self.via.extend(earlier);
        self
    }
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, following: RefCell::default(), glob_sources: RefCell::default() }
    }

    pub fn resolve(&self, module: NodeId, path: &[String], namespace: Namespace) -> Vec<Route> {
        let Some((first, rest)) = path.split_first() else { return Vec::new() };
        let mut routes = match &**first {
            "crate" => vec![Route::to(ROOT)],
            "self" if !rest.is_empty() || namespace == Namespace::Container => {
                vec![Route::to(module)]
            }
            // In a module inside a function, it is this one.
            "super" => vec![Route::to(self.tree.module_of(module)), Route::to(module)],
            "" | "std" => vec![Route::to(None)],
            _ if rest.is_empty() => self.look_up(module, first, namespace),
            _ => self.look_up(module, first, Namespace::Container),
        };
        if rest.is_empty() && matches!(namespace, Namespace::Macro | Namespace::Any) {
            // These are in scope by their place in the text, and not by a path.
            routes.extend(self.tree.macros_named(self.tree[module].krate, first).map(Route::to));
        }
        if routes.is_empty() && !rest.is_empty() {
            return vec![Route::to(None)];
        }
        for (index, segment) in rest.iter().enumerate() {
            let wanted = if index + 1 == rest.len() { namespace } else { Namespace::Container };
            routes = merged(routes.into_iter().flat_map(|route| self.step(route, segment, wanted)));
        }
        routes
    }

    pub fn follow(&self, import: NodeId, namespace: Namespace) -> Vec<Route> {
        if self.following.borrow().contains(&import) {
            return Vec::new();
        }
        let Some(leaf) = self.tree[import].import() else { return Vec::new() };
        self.following.borrow_mut().push(import);
        let mut routes = self.resolve(self.tree.module_of(import), &leaf.path, namespace);
        self.following.borrow_mut().pop();
        if routes.is_empty() && leaf.path.len() == 1 && namespace != Namespace::Item {
            routes.push(Route::to(None)); // A crate that the judge has.
        }
        routes.into_iter().map(|route| route.after(&[import])).collect()
    }

    /// The traits whose methods can be called in a module, and what may be such a trait of std's.
    pub fn traits_in_scope(&self, module: NodeId) -> Vec<Route> {
        let mut routes = Vec::new();
        for offer in self.offers(module) {
            let Some(source) = offer.source.target else {
                routes.push(offer.source);
                continue;
            };
            let named = self.tree.imports_in(source).filter(|(_, import)| import.name.is_some());
            for id in self.tree[source].children.iter().copied().chain(named.map(|(id, _)| id)) {
                if !self.is_visible(id, offer.viewer) {
                    continue;
                }
                let found = match self.tree[id].import() {
                    Some(import) if may_be_a_trait(&import.path) => {
                        self.follow(id, Namespace::Container)
                    }
                    _ => vec![Route::to(id)],
                };
                let is_trait = |route: &Route| {
                    route
                        .target
                        .is_none_or(|target| matches!(self.tree[target].kind, Kind::Trait { .. }))
                };
                let traits = found.into_iter().filter(is_trait);
                routes.extend(traits.map(|route| route.after(&offer.source.via)));
            }
        }
        routes
    }

    fn step(&self, from: Route, segment: &str, namespace: Namespace) -> Vec<Route> {
        // What follows a type or a trait is a member, and those go by name alone.
        let Some(module) = from.target.filter(|&id| self.tree[id].is_module()) else {
            return vec![from];
        };
        let found = match segment {
            "super" => vec![Route::to(self.tree.module_of(module))],
            _ if self.tree.crate_of(module).obstacle.is_some() => return vec![from],
            _ => self.look_up(module, segment, namespace),
        };
        found.into_iter().map(|route| route.after(&from.via).after(&[module])).collect()
    }

    fn look_up(&self, module: NodeId, name: &str, namespace: Namespace) -> Vec<Route> {
        let mut routes = Vec::new();
        for offer in self.offers(module) {
            let found = match offer.source.target.map(|id| (id, &self.tree[id].kind)) {
                None if self.shadows_globs(module, name, namespace) => Vec::new(),
                Some((_, Kind::Type { variants }))
                    if !variants.iter().any(|variant| variant == name) =>
                {
                    Vec::new()
                }
                Some((source, Kind::Module { has_unknown_items, .. })) => {
                    let mut found = self.defined_in(source, name, namespace, offer.viewer);
                    if *has_unknown_items && found.is_empty() {
                        found.push(Route::to(None).after(&[source]));
                    }
                    found
                }
                _ => vec![Route::to(offer.source.target)],
            };
            routes.extend(found.into_iter().map(|route| route.after(&offer.source.via)));
        }
        merged(routes)
    }

    /// Whether the module defines the name itself, so that it cannot come from `use
    /// std::collections::*`.
    fn shadows_globs(&self, module: NodeId, name: &str, namespace: Namespace) -> bool {
        let is_in_a_function = |id: NodeId| {
            self.tree.ancestry(id).any(|ancestor| self.tree[ancestor].origin == Origin::Inner)
        };
        let is_of_the_module = |route: &Route| {
            route.target.is_some_and(|target| {
                !route.via.iter().chain([&target]).any(|&id| is_in_a_function(id))
            })
        };
        namespace != Namespace::Any
            && self.defined_in(module, name, namespace, module).iter().any(is_of_the_module)
    }

    fn defined_in(
        &self,
        module: NodeId,
        name: &str,
        namespace: Namespace,
        viewer: NodeId,
    ) -> Vec<Route> {
        let named = self.tree.names.get(&(module, name.into())).into_iter().flatten();
        let routes_of = |&id: &NodeId| {
            let is_wanted = match (&self.tree[id].kind, namespace) {
                (Kind::Import(_), _) => return self.follow(id, namespace),
                (_, Namespace::Any) => true,
                (Kind::Macro { .. }, wanted) => wanted == Namespace::Macro,
                (Kind::Module { .. }, wanted) => wanted == Namespace::Container,
                (Kind::Function | Kind::Value, wanted) => wanted == Namespace::Item,
                (_, wanted) => wanted != Namespace::Macro,
            };
            if is_wanted { vec![Route::to(id)] } else { Vec::new() }
        };
        named.filter(|&&id| self.is_visible(id, viewer)).flat_map(routes_of).collect()
    }

    /// The module itself, and whatever its globs reach, each once.
    fn offers(&self, module: NodeId) -> Vec<Offer> {
        let mut offers = vec![Offer { source: Route::to(module), viewer: module }];
        let mut next = 0;
        while let Some(Offer { source, viewer }) = offers.get(next) {
            let via = source.via.clone();
            let viewer = *viewer;
            next += 1;
            let Some(holder) = source.target else { continue };
            let globs = self.tree.names.get(&(holder, String::new())).into_iter().flatten();
            for &glob in globs.filter(|&&glob| self.is_visible(glob, viewer)) {
                for source in self.glob_sources(glob) {
                    let is_same = |offer: &Offer| {
                        offer.source.target == source.target && offer.viewer == holder
                    };
                    if source.target.is_none() || !offers.iter().any(is_same) {
                        offers.push(Offer { source: source.after(&via), viewer: holder });
                    }
                }
            }
        }
        offers
    }

    fn glob_sources(&self, glob: NodeId) -> Vec<Route> {
        if let Some(known) = self.glob_sources.borrow().get(&glob) {
            return known.clone();
        }
        // A glob's own path may be looked up among globs, and must not find itself there.
        self.glob_sources.borrow_mut().insert(glob, Vec::new());
        let following = self.following.take();
        let mut sources = self.follow(glob, Namespace::Container);
        self.following.replace(following);
        if sources.iter().any(|source| source.target.is_some()) {
            sources.retain(|source| source.target.is_some());
        }
        self.glob_sources.borrow_mut().insert(glob, sources.clone());
        sources
    }

    fn is_visible(&self, id: NodeId, viewer: NodeId) -> bool {
        let home = self.tree.module_of(id);
        !self.tree[id].is_private || self.tree.ancestry(viewer).any(|module| module == home)
    }
}

/// One route for each target, by way of all that any route to it passes. Otherwise a crate with
/// many globs multiplies the routes at every step.
fn merged(routes: impl IntoIterator<Item = Route>) -> Vec<Route> {
    let mut merged: Vec<Route> = Vec::new();
    for route in routes {
        match merged.iter_mut().find(|known| known.target == route.target) {
            Some(known) => known.via.extend(route.via),
            None => merged.push(route),
        }
    }
    for route in &mut merged {
        route.via.sort_unstable();
        route.via.dedup();
    }
    merged
}

fn may_be_a_trait(path: &[String]) -> bool {
    path.last().is_some_and(|name| !name.starts_with(char::is_lowercase))
}
