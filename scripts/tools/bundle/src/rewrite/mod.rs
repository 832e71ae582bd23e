//! Edits an item's text so that it means in the pasted file what it meant in its own crate. The
//! edits are small, and keep every line where it is.

mod attributes;
mod macros;
mod paths;
mod proconio;

use crate::tokens::{self, Braces, Literal, Punct, Token, Word};
use crate::tree::{Crate, CrateId, Kind, Node, NodeId, SOLUTION, Tree};
use anyhow::{Context, Result, bail};
use std::ops::Range;

pub struct Editor<'a> {
    pub tree: &'a Tree<'a>,
    pub node: &'a Node,
    pub krate: &'a Crate<'a>,
    id: NodeId,
    module: NodeId,
    source: &'a str,
    /// The names that the blocks around the current token import or declare. They hide crates.
    local_names: Vec<String>,
    edits: Vec<(Range<usize>, String)>,
}

/// What surrounds a token.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// In a macro, or in a module inside the item, so the code may end up in another module.
    may_move: bool,
    in_arguments: bool,
    in_exported_macro: bool,
    has_local_inner_macros: bool,
    /// In the braces of `use a::{…}`, where a word continues a path.
    continues_path: bool,
    in_use: bool,
}

impl Tree<'_> {
    pub fn rewritten(&self, id: NodeId) -> Result<&str> {
        if self[id].rewritten.get().is_none() {
            let text = self.rewrite(id, &self[id].text)?;
            let _ = self[id].rewritten.set(text);
        }
        Ok(self[id].rewritten.get().map_or("", String::as_str))
    }

    /// Rewrites any text as if it stood in the node's place.
    pub fn rewrite(&self, id: NodeId, source: &str) -> Result<String> {
        let node = &self[id];
        let krate = self.crate_of(id);
        let module = self.module_of(id);
        let mut scope = Scope::default();
        if let Kind::Macro { is_exported, has_local_inner_macros, .. } = node.kind {
            scope.may_move = true;
            scope.in_exported_macro = is_exported;
            scope.has_local_inner_macros = has_local_inner_macros;
        }
        let tokens = tokens::lex(source)?;
        let mut editor = Editor {
            tree: self,
            node,
            krate,
            id,
            module,
            source,
            local_names: Vec::new(),
            edits: Vec::new(),
        };
        editor.level(&tokens, scope).with_context(|| self.refusal(node.krate))?;
        Ok(editor.finish())
    }

    /// Names the crate, and the solution's own dependency that has brought it in.
    pub fn refusal(&self, krate: CrateId) -> String {
        if krate == SOLUTION {
            return "the solution cannot be made one file".into();
        }
        let title = &self.crates[krate].package.title;
        let direct = &self.crates[SOLUTION].package.dependencies;
        let is_direct = direct.iter().any(|dependency| dependency.index == krate);
        match direct.iter().find(|dependency| self.depends_on(dependency.index, krate)) {
            Some(user) if !is_direct => {
                format!("the crate `{}` needs `{title}`, which cannot be inlined", user.name)
            }
            _ => format!("the crate `{title}` cannot be inlined"),
        }
    }

    fn depends_on(&self, user: CrateId, krate: CrateId) -> bool {
        let mut dependencies = self.crates[user].package.dependencies.iter();
        dependencies.any(|next| next.index == krate || self.depends_on(next.index, krate))
    }
}

impl Editor<'_> {
    fn level(&mut self, tokens: &[Token], mut scope: Scope) -> Result<()> {
        let is_in_use_group = scope.in_use;
        for (before, rest) in tokens::positions(tokens) {
            if self.is_replaced(&rest[0]) {
                continue;
            }
            match rest {
                [Word("use"), next, ..] => scope.in_use = !matches!(next, Punct("<")),
                [Punct(";"), ..] => scope.in_use = is_in_use_group,
                [Punct("#"), ..] => {
                    proconio::edit_attribute(self, before, rest);
                    self.attributes(before, rest, scope);
                }
                [Word("include" | "include_str" | "include_bytes"), Punct("!"), arguments, ..] => {
                    self.include(before, &rest[0], arguments)?
                }
                _ => {}
            }
            if self.is_replaced(&rest[0]) {
                continue;
            }
            match rest[0].inside() {
                Some(inside) => {
                    let outer_names = self.local_names.len();
                    self.local_names.extend(names_declared_in(inside));
                    self.level(inside, scope.inside(before, &rest[0]))?;
                    self.local_names.truncate(outer_names);
                }
                None => {
                    self.condition(rest);
                    self.path(before, rest, scope);
                }
            }
        }
        Ok(())
    }

    fn include(&mut self, before: &[Token], name: &Token, arguments: &Token) -> Result<()> {
        let Some([Literal(path)] | [Literal(path), Punct(",")]) = arguments.inside() else {
            bail!("it includes a generated file, or one whose name is computed");
        };
        let file = self.node.file.with_file_name(syn::parse_str::<syn::LitStr>(path)?.value());
        // The compiler has not missed it, so it is under a condition that is false.
        let Ok(content) = std::fs::read(&file) else { return Ok(()) };
        let text = match name.text() {
            "include_bytes" => format!("b\"{}\"", content.escape_ascii()),
            "include_str" => format!("{:?}", String::from_utf8(content)?),
            _ => format!("({}\n)", String::from_utf8(content)?),
        };
        let first = match before {
            [.., library @ Word("std" | "core"), Punct("::")] => library,
            _ => name,
        };
        self.replace(first, arguments, &text);
        Ok(())
    }

    pub fn range(&self, token: &Token) -> Range<usize> {
        token.range_in(self.source)
    }

    /// Where an item starts, with the comments that document it.
    pub fn start_with_documentation(&self, before: &[Token], first: &Token) -> usize {
        let start = self.range(first).start;
        let gap_start = before.last().map_or(0, |last| self.range(last).end);
        let gap = &self.source[gap_start..start];
        // With nothing before it in a group, the gap reaches back over the code outside.
        let own_lines =
            gap.rsplit('\n').skip(1).take_while(|line| line.trim_start().starts_with("///"));
        let indentation = gap.rsplit('\n').next().filter(|line| line.trim().is_empty());
        indentation.map_or(start, |before| {
            start - before.len() - own_lines.map(|line| line.len() + 1).sum::<usize>()
        })
    }

    pub fn replace(&mut self, first: &Token, last: &Token, text: &str) {
        self.edits.push((self.range(first).start..self.range(last).end, text.into()));
    }

    pub fn insert(&mut self, offset: usize, text: &str) {
        self.edits.push((offset..offset, text.into()));
    }

    fn is_replaced(&self, token: &Token) -> bool {
        let start = self.range(token).start;
        self.edits.iter().any(|(range, _)| range.contains(&start))
    }

    fn finish(mut self) -> String {
        self.edits
            .sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        let mut text = String::new();
        let mut done = 0;
        for (range, replacement) in &self.edits {
            // An edit inside a range that another has replaced is moot.
            if range.start >= done {
                text += &self.source[done..range.start];
                text += replacement;
                text.extend(self.source[range.clone()].matches('\n'));
                done = range.end;
            }
        }
        text + &self.source[done..]
    }
}

/// The modules and the imports of one block.
fn names_declared_in(block: &[Token]) -> Vec<String> {
    let mut names = Vec::new();
    for (_, rest) in tokens::positions(block) {
        match rest {
            [Word("mod"), Word(name), ..] => names.push(name.to_string()),
            [Word("use"), tree @ ..] => {
                for import in tokens::imports(tree) {
                    // An import that starts with its own name, as `use either;` does, hides no crate.
                    let first = import.path.iter().find(|segment| !segment.is_empty());
                    names.extend(import.name.clone().filter(|name| Some(name) != first));
                }
            }
            _ => {}
        }
    }
    names
}

impl Scope {
    fn inside(self, before: &[Token], group: &Token) -> Self {
        let is_module = matches!((before, group), ([.., Word("mod"), _], Braces(..)));
        let is_definition = matches!(before, [.., Word("macro_rules"), Punct("!"), _]);
        let in_arguments = self.in_arguments || tokens::opens_arguments(before);
        Self {
            may_move: self.may_move || is_module || is_definition,
            in_arguments,
            continues_path: self.in_use
                && (self.continues_path || matches!(before, [.., _, Punct("::")])),
            ..self
        }
    }
}
