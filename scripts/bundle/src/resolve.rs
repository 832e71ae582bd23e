//! Finds what a path means in a module, much as the compiler does.

use crate::library::{ItemId, Kind, Library, ROOT};
use crate::mentions::is_capitalised;

/// A function may share its name with a module or a macro.
#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    /// What can stand before `::`.
    Container,
    Macro,
    NotMacro,
    /// An import brings in everything by that name.
    Any,
}

#[derive(Default)]
pub struct Resolution {
    /// What the path names. For `Type::method`, the type.
    pub targets: Vec<ItemId>,
    /// The imports that lead there. One of std's has no target.
    pub imports: Vec<ItemId>,
}

impl Resolution {
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.imports.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = ItemId> {
        self.targets.iter().chain(&self.imports).copied()
    }

    fn extend(&mut self, other: Resolution) {
        self.targets.extend(other.targets);
        self.imports.extend(other.imports);
    }
}

impl Library {
    pub fn resolve(&self, module: ItemId, path: &[String], namespace: Namespace) -> Resolution {
        self.resolve_avoiding(module, path, namespace, &[])
    }

    /// `open` are the imports being followed, which must not be followed again.
    fn resolve_avoiding(
        &self,
        module: ItemId,
        path: &[String],
        namespace: Namespace,
        open: &[ItemId],
    ) -> Resolution {
        let Some((name, rest)) = path.split_first() else {
            return Resolution { targets: vec![module], imports: Vec::new() };
        };
        let first = match &**name {
            "std" => return Resolution::default(),
            "crate" => return self.resolve_avoiding(ROOT, rest, namespace, open),
            "self" if !rest.is_empty() => {
                return self.resolve_avoiding(module, rest, namespace, open);
            }
            "super" => return self.resolve_avoiding(self[module].parent, rest, namespace, open),
            _ if rest.is_empty() => return self.look_up(module, name, namespace, open),
            _ => self.look_up(module, name, Namespace::Container, open),
        };
        let mut found = Resolution { targets: Vec::new(), imports: first.imports };
        for container in first.targets {
            let inner = self.resolve_avoiding(container, rest, namespace, open);
            if inner.is_empty() && !matches!(self[container].kind, Kind::Module) {
                found.targets.push(container);
            }
            found.extend(inner);
        }
        found
    }

    fn look_up(
        &self,
        module: ItemId,
        name: &str,
        namespace: Namespace,
        open: &[ItemId],
    ) -> Resolution {
        let mut found = Resolution::default();
        if matches!(&self[module].kind, Kind::Type { variants } if variants.iter().any(|variant| variant == name))
        {
            found.targets.push(module);
        }
        for (id, item) in
            self.children(module).filter(|(id, item)| item.name == name && !open.contains(id))
        {
            match (&item.kind, namespace) {
                (Kind::Import(import), _) => {
                    let inner = self.resolve_avoiding(
                        module,
                        &import.path,
                        namespace,
                        &[open, &[id]].concat(),
                    );
                    // `use Option::None as Ended` is from std too, by way of the prelude.
                    if !inner.is_empty()
                        || import.path[0] == "std"
                        || is_capitalised(&import.path[0])
                    {
                        found.imports.push(id);
                        found.extend(inner);
                    }
                }
                (Kind::Macro { .. }, Namespace::Macro) | (_, Namespace::Any) => {
                    found.targets.push(id)
                }
                (Kind::Macro { .. }, _)
                | (_, Namespace::Macro)
                | (Kind::Function, Namespace::Container) => {}
                _ => found.targets.push(id),
            }
        }
        // A module or a macro does not shadow a function that a glob brings in.
        let is_shadowed = match namespace {
            Namespace::Container | Namespace::Macro => !found.is_empty(),
            _ => {
                !found.imports.is_empty()
                    || found
                        .targets
                        .iter()
                        .any(|&id| !matches!(self[id].kind, Kind::Module | Kind::Macro { .. }))
            }
        };
        if !is_shadowed {
            found.extend(self.look_up_in_globs(module, name, namespace, open));
        }
        found
    }

    fn look_up_in_globs(
        &self,
        module: ItemId,
        name: &str,
        namespace: Namespace,
        open: &[ItemId],
    ) -> Resolution {
        let mut found = Resolution::default();
        for (id, item) in
            self.children(module).filter(|(id, item)| item.name.is_empty() && !open.contains(id))
        {
            let Kind::Import(glob) = &item.kind else { continue };
            let open = [open, &[id]].concat();
            for source in
                self.resolve_avoiding(module, &glob.path, Namespace::Container, &open).targets
            {
                let inner = self.look_up_from_outside(source, name, namespace, &open);
                if !inner.is_empty() {
                    found.imports.push(id);
                    found.extend(inner);
                }
            }
        }
        found
    }

    /// What `use module::*` brings in by this name.
    pub fn look_up_from_outside(
        &self,
        module: ItemId,
        name: &str,
        namespace: Namespace,
        open: &[ItemId],
    ) -> Resolution {
        let hidden = self
            .children(module)
            .filter(|(_, item)| item.is_private && item.name == name)
            .map(|(id, _)| id);
        self.look_up(
            module,
            name,
            namespace,
            &open.iter().copied().chain(hidden).collect::<Vec<_>>(),
        )
    }

    /// The traits that a module defines or imports, each with the item that names it there.
    pub fn traits_in(&self, module: ItemId) -> Vec<(ItemId, ItemId)> {
        let named = self.children(module).flat_map(|(id, item)| match &item.kind {
            Kind::Import(import) if import.name.is_some() => self
                .resolve(module, &import.path, Namespace::Container)
                .targets
                .into_iter()
                .map(|target| (target, id))
                .collect(),
            _ => vec![(id, id)],
        });
        named.filter(|&(target, _)| matches!(self[target].kind, Kind::Trait { .. })).collect()
    }
}
