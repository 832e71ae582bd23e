//! Points the solution at the inlined crates, with small edits that keep every line where it is.

use crate::library::{ItemId, Library};
use crate::mentions::Mentions;
use crate::minify::minify;
use crate::tokens::{self, Tokens};
use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, TokenStream};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

const BOM: &str = "\u{feff}";

pub struct Solution<'a> {
    bom: &'a str,
    source: &'a str,
    tokens: TokenStream,
}

struct Editor<'a> {
    library: &'a Library,
    /// The macros that `#[macro_use] extern crate` offers everywhere, each with its crate.
    global_macros: HashMap<String, String>,
    /// What `#[fastout]` and `#[derive_readable]` are called here, and which each one is.
    attributes: HashMap<String, Attribute>,
    edits: Vec<(Range<usize>, String)>,
}

#[derive(Clone, Copy)]
enum Attribute {
    Fastout,
    DeriveReadable,
}

#[derive(Clone, Copy)]
struct Place {
    /// Outside the root module, where the crates' names are no longer in scope by themselves.
    is_nested: bool,
    /// Where the `use` statement starts, inside one.
    use_start: Option<usize>,
    /// Whether that statement is a `pub use`.
    is_plain_pub: bool,
    /// Inside the braces of `use a::{…}`, where a word continues a path.
    has_prefix: bool,
}

impl<'a> Solution<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let (bom, source) = text.split_at(if text.starts_with(BOM) { BOM.len() } else { 0 });
        Ok(Self { bom, source, tokens: lex(source)? })
    }

    pub fn words(&self) -> HashSet<String> {
        tokens::words(self.tokens.clone())
    }

    /// The edited text, and what it mentions.
    pub fn redirect(&self, library: &Library) -> Result<(String, Mentions)> {
        let mut editor = Editor::new(library, &self.tokens);
        editor.visit(
            &Tokens::new(self.tokens.clone()),
            Place { is_nested: false, use_start: None, is_plain_pub: false, has_prefix: false },
        );
        editor.edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut copied) = (String::new(), 0);
        for (range, replacement) in editor.edits {
            let line_breaks = self.source[range.clone()].matches('\n');
            text.extend(
                [&self.source[copied..range.start], &replacement].into_iter().chain(line_breaks),
            );
            copied = range.end;
        }
        text += &self.source[copied..];
        let mentions = Mentions::of(lex(&text)?);
        Ok((self.bom.to_owned() + &text, mentions))
    }
}

impl<'a> Editor<'a> {
    fn new(library: &'a Library, solution: &TokenStream) -> Self {
        let mut attributes = HashMap::from([
            ("fastout".into(), Attribute::Fastout),
            ("derive_readable".into(), Attribute::DeriveReadable),
        ]);
        let (mut global_macros, mut own_macros) = (HashMap::new(), Vec::new());
        for import in Mentions::of(solution.clone()).imports {
            let attribute = import.path.last().and_then(|name| attributes.get(name)).copied();
            attributes.extend(import.name.zip(attribute));
        }
        tokens::each_level(solution.clone(), &mut |tokens| {
            for at in 0..tokens.0.len() {
                own_macros.extend(
                    tokens.is_word(at, "macro_rules").then(|| tokens.word(at + 2)).flatten(),
                );
                if let Some((name, root)) = extern_crate(library, tokens, at)
                    .filter(|_| macro_use_before(tokens, at).is_some())
                {
                    global_macros.extend(
                        library
                            .exported_macros(root)
                            .map(|exported| (exported.into(), name.clone())),
                    );
                }
            }
        });
        global_macros.retain(|name, _| !own_macros.contains(name));
        Self { library, global_macros, attributes, edits: Vec::new() }
    }

    fn visit(&mut self, tokens: &Tokens, mut place: Place) {
        let mut at = 0;
        while at < tokens.0.len() {
            if tokens.is_word(at, "use") {
                let visibility = (1..=2)
                    .filter_map(|back| at.checked_sub(back))
                    .find(|&at| tokens.is_word(at, "pub"));
                place.is_plain_pub = tokens.is_word(at.wrapping_sub(1), "pub");
                place.use_start = Some(span(tokens, visibility.unwrap_or(at)).start);
            } else if tokens.is_punct(at, ';') {
                place.use_start = None;
            }
            if let Some(end) =
                self.edit_extern_crate(tokens, at).or_else(|| self.edit_attribute(tokens, at))
            {
                at = end;
            } else if let Some(group) = tokens.group(at) {
                // A macro that is defined in the root may be expanded in any module.
                let opens_scope = tokens.is_word(at.wrapping_sub(2), "mod")
                    || tokens.is_word(at.wrapping_sub(3), "macro_rules");
                let has_prefix = place.use_start.is_some()
                    && (place.has_prefix || tokens.follows_path_separator(at));
                self.visit(
                    &Tokens::new(group.stream()),
                    Place { is_nested: place.is_nested || opens_scope, has_prefix, ..place },
                );
            } else if let Some(word) = tokens.word(at).filter(|_| {
                !place.has_prefix
                    && tokens.starts_path(at)
                    && !tokens.is_punct(at.wrapping_sub(1), '$')
            }) {
                self.edit_path(tokens, at, &word, place);
            }
            at += 1;
        }
    }

    fn edit_path(&mut self, tokens: &Tokens, at: usize, word: &str, place: Place) {
        let start = span(tokens, at).start;
        if let Some(owner) = self.global_macros.get(word).filter(|_| tokens.is_macro_call(at + 1)) {
            self.insert(start, format!("crate::{owner}::"));
        }
        let is_path = tokens.is_path_separator(at + 1)
            || (place.use_start.is_some() && !tokens.is_word(at.wrapping_sub(1), "as"));
        if !is_path || !is_inlined(self.library, word) {
            return;
        }
        let is_global = tokens.follows_path_separator(at);
        let start = if is_global { span(tokens, at - 2).start } else { start };
        // The inlined macros are visible in this crate only, and a re-export may not claim more.
        if let Some(start) = place.use_start.filter(|_| place.is_plain_pub) {
            self.insert_once(start + "pub".len(), "(crate)".into());
        }
        // An import of the crate's own name goes: in the root it would clash with the new module,
        // and elsewhere every path that relied on it now starts from `crate`.
        if !tokens.is_path_separator(at + 1) && !tokens.is_word(at + 1, "as") {
            return self.remove_import(start..span(tokens, at).end, "std::{}", place);
        }
        if is_global || place.is_nested {
            self.insert(start, if is_global { "crate" } else { "crate::" }.into());
        }
        if let Some(list) = tokens.group(at + 3).map(|group| Tokens::new(group.stream()))
            && let Some(itself) =
                list.find(0, |at| list.is_word(at, "self") && !list.is_word(at + 1, "as"))
        {
            let last = itself + usize::from(list.is_punct(itself + 1, ','));
            self.remove_import(span(&list, itself).start..span(&list, last).end, "", place);
        }
    }

    /// What is left of the statement may import nothing, which would draw a warning.
    fn remove_import(&mut self, range: Range<usize>, replacement: &str, place: Place) {
        self.edits.push((range, replacement.into()));
        if let Some(start) = place.use_start {
            self.insert_once(start, "#[allow(unused_imports)] ".into());
        }
    }

    /// `extern crate a as b;` becomes an import. Returns where the statement ends.
    fn edit_extern_crate(&mut self, tokens: &Tokens, at: usize) -> Option<usize> {
        extern_crate(self.library, tokens, at)?;
        if let Some(attribute) = macro_use_before(tokens, at) {
            self.edits.push((
                span(tokens, attribute).start..span(tokens, attribute + 1).end,
                String::new(),
            ));
        }
        let end = tokens.find(at, |at| tokens.is_punct(at, ';'))?;
        let keywords = span(tokens, at).start..span(tokens, at + 2).start;
        self.edits.push(match tokens.is_word(at + 3, "as") {
            true => (keywords, "use crate::".into()),
            // An empty import keeps any other attributes valid.
            false => {
                (keywords.start..span(tokens, end).start, "#[allow(unused)] use std::{}".into())
            }
        });
        Some(end)
    }

    /// An attribute becomes a call of the macro that stands in for it. Returns where it ended.
    fn edit_attribute(&mut self, tokens: &Tokens, at: usize) -> Option<usize> {
        let (inside, condition) = unwrap_cfg_attr(tokens.attribute(at)?);
        let words: Vec<_> = (0..inside.0.len()).filter_map(|at| inside.word(at)).collect();
        let attribute = *self.attributes.get(words.last()?)?;
        let name = match attribute {
            Attribute::Fastout => "fastout",
            Attribute::DeriveReadable => "derive_readable",
        };
        // A lone name is called as written, which keeps its import in use.
        let is_imported = words.len() == 1 && !self.global_macros.contains_key(&words[0]);
        let call = if is_imported {
            format!("{}!{{", words[0])
        } else {
            format!("crate::proconio::{name}!{{")
        };

        let last = tokens.find(at, |at| {
            tokens.delimited(at, Delimiter::Brace).is_some() || tokens.is_punct(at, ';')
        })?;
        let Range { start: body, end } = span(tokens, last);
        let mut first = at;
        while tokens.attribute(first.wrapping_sub(2)).is_some() {
            first -= 2;
        }
        let (open, close) = match attribute {
            Attribute::Fastout => (body + 1, end - 1),
            Attribute::DeriveReadable => (span(tokens, first).start, end),
        };
        self.insert(
            open,
            call + &condition.map_or(String::new(), |condition| format!("@if[{condition}]")),
        );
        self.edits.push((span(tokens, at).start..span(tokens, at + 1).end, String::new()));
        self.insert(close, "}".into());
        Some(at + 1)
    }

    /// For an edit to a whole statement, which several of its paths may ask for.
    fn insert_once(&mut self, offset: usize, text: String) {
        if !self.edits.contains(&(offset..offset, text.clone())) {
            self.insert(offset, text);
        }
    }

    fn insert(&mut self, offset: usize, text: String) {
        self.edits.push((offset..offset, text));
    }
}

/// The attribute inside `cfg_attr(condition, attribute)`, and the condition.
fn unwrap_cfg_attr(attribute: Tokens) -> (Tokens, Option<String>) {
    if let Some(arguments) = attribute.group(1).map(|group| Tokens::new(group.stream()))
        && attribute.is_word(0, "cfg_attr")
        && let Some(comma) = arguments.find(0, |at| arguments.is_punct(at, ','))
    {
        return (
            Tokens::new(arguments.stream(comma + 1..arguments.0.len())),
            Some(minify(arguments.stream(0..comma))),
        );
    }
    (attribute, None)
}

/// either comes with itertools, but is no dependency of the solution: that name is the solution's.
fn is_inlined(library: &Library, name: &str) -> bool {
    name != "either" && library.root_of(name).is_some()
}

fn extern_crate(library: &Library, tokens: &Tokens, at: usize) -> Option<(String, ItemId)> {
    let name = tokens.word(at + 2).filter(|name| {
        tokens.is_word(at, "extern") && tokens.is_word(at + 1, "crate") && is_inlined(library, name)
    })?;
    library.root_of(&name).map(|root| (name, root))
}

/// Where `#[macro_use]` is among the attributes that end here.
fn macro_use_before(tokens: &Tokens, at: usize) -> Option<usize> {
    let mut attributes = (1..)
        .map_while(|back| at.checked_sub(2 * back))
        .map_while(|at| Some((at, tokens.attribute(at)?)));
    attributes.find(|(_, attribute)| attribute.is_word(0, "macro_use")).map(|(at, _)| at)
}

fn span(tokens: &Tokens, at: usize) -> Range<usize> {
    tokens.0[at].span().byte_range()
}

fn lex(source: &str) -> Result<TokenStream> {
    source.parse().map_err(|error| anyhow!("cannot read the solution's tokens: {error}"))
}
