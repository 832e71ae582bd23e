//! Takes out of a source whatever is there only to build it away from the site. Each line that is
//! left stays where it was, so an error names the right one.

use super::items::{self, Item};
use super::{PRELUDE, Signature};
use crate::base::{Token, spelling, tokens};
use std::path::Path;
use text::value::Type;

const TEMPLATE_HINT: &str = "// Paste the site's starter code here.";

pub fn without_local_parts(source: &str, items: &[Item], signature: &Signature) -> String {
    let defined = defined_by_the_site(signature);
    let mut text = String::new();
    let mut done = 0;
    for item in items {
        text += &without_inner_docs(&source[done..item.span.start]);
        done = item.span.start;
        for part in local_parts(item, items, &defined) {
            text += &source[done..part.start];
            text.extend(source[part.clone()].matches('\n'));
            done = part.end;
        }
        text += &source[done..item.span.end];
        done = item.span.end;
    }
    text += &without_inner_docs(&source[done..]);
    text.replacen(TEMPLATE_HINT, "", 1).trim_end().to_owned() + "\n"
}

/// A node is the site's only where the signature has it. A cache may have a `ListNode` of its own.
fn defined_by_the_site(signature: &Signature) -> Vec<&'static str> {
    let mut names = Vec::new();
    if matches!(signature, Signature::Function(_)) {
        names.push("Solution");
    }
    if signature.uses(&Type::LinkedList) {
        names.push("ListNode");
    }
    if signature.uses(&Type::Tree) {
        names.push("TreeNode");
    }
    names
}

fn local_parts(item: &Item, file: &[Item], defined: &[&str]) -> Vec<std::ops::Range<usize>> {
    let is_the_sites = defined.contains(&item.name());
    let is_local = match item.keyword() {
        "#" => true,
        "struct" => is_the_sites,
        "fn" => item.name() == "main",
        "include" => spelling(item.tokens).contains(PRELUDE),
        "use" => {
            imports_only(item.tokens, defined) || imports_from_another_project(item, file, defined)
        }
        // A node's constructor is the site's, and any other method is the user's.
        "impl" if is_the_sites && item.name() != "Solution" && !item.is_for_tests => {
            let members = item.members();
            let constructor = members.iter().find(|member| member.name() == "new");
            if members.len() > 1 {
                return constructor.map(|new| new.span.clone()).into_iter().collect();
            }
            constructor.is_some()
        }
        _ => false,
    };
    if is_local || item.is_for_tests { vec![item.span.clone()] } else { Vec::new() }
}

/// As in `use super::*;`, or `use crate::util::{to_list, ListNode};` where there is no `util`.
fn imports_from_another_project(import: &Item, file: &[Item], defined: &[&str]) -> bool {
    let path: Vec<_> = import.tokens.iter().map(|token| token.text).take(4).collect();
    match path[..] {
        [_, "super", ..] => true,
        [_, "crate", _, module] => {
            let is_here = module == "{"
                || file.iter().any(|item| item.keyword() == "mod" && item.name() == module);
            !is_here && defined.iter().any(|name| import.mentions(name))
        }
        _ => false,
    }
}

/// Whether a `use` brings in nothing but these names.
fn imports_only(statement: &[Token], names: &[&str]) -> bool {
    let [.., last, _semicolon] = statement else { return false };
    let is_one = |token: &Token| names.contains(&token.text);
    is_one(last)
        || (!last.inside.is_empty()
            && last.inside.iter().all(|token| token.text == "," || is_one(token)))
}

fn without_inner_docs(comments: &str) -> String {
    comments.replace("//!", "//").replace("/*!", "/*")
}

/// The text is compiled away from its folder, so each `mod` must say where its file is.
pub fn with_absolute_paths(text: &str, folder: &Path) -> String {
    if !text.contains("mod ") {
        return text.into();
    }
    let mut edited = text.to_owned();
    let tokens = tokens(text);
    for item in items::split(&tokens).iter().rev() {
        let [Token { text: "mod", .. }, name, Token { text: ";", .. }] = item.tokens else {
            continue;
        };
        let written = &text[item.span.clone()];
        let beside = folder.join(name.text).with_extension("rs");
        let file = match written.split_once("path").and_then(|(_, rest)| rest.split('"').nth(1)) {
            Some(relative) => folder.join(relative),
            None if beside.exists() => beside,
            None => folder.join(name.text).join("mod.rs"),
        };
        // Of two such attributes, the compiler takes the first.
        edited.insert_str(item.span.start, &format!("#[path = {file:?}] "));
    }
    edited
}
