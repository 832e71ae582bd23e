//! proconio's two attributes need a compiler plug-in, so they become calls of
//! `special/stand_ins.rs`.

use super::Editor;
use crate::tokens::{self, Braces, Brackets, Parens, Punct, Token, Variable, Word};

/// Turns `#[fastout]` and `#[derive_readable]` into calls of their stand-ins. `rest` starts at a
/// `#`.
pub fn edit_attribute(editor: &mut Editor, mut before: &[Token], rest: &[Token]) {
    let [hash, brackets @ Brackets(_, inside), item @ ..] = rest else { return };
    let (condition, path) = match &inside[..] {
        [Word("cfg_attr"), Parens(_, inside)] => {
            match tokens::split_at_commas(inside).collect::<Vec<_>>()[..] {
                [condition, path] => (format!("@if[{}]", tokens::to_text(condition)), path),
                _ => return,
            }
        }
        path => (String::new(), path),
    };
    let [.., Word(written)] = path else { return };
    let name = editor.krate.renames.get(*written).map_or(*written, String::as_str);
    let crates = &editor.tree.crates;
    let is_inlined_proconio = |&&krate: &&usize| {
        crates[krate].package.title == "proconio" && crates[krate].root.is_some()
    };
    let Some(&proconio) = editor.krate.externs.values().find(is_inlined_proconio) else { return };
    // A name with no path is called as written, which keeps its import in use.
    let is_imported = path.len() == 1 && !editor.krate.macro_sources.contains(&proconio);
    let call = if is_imported {
        format!("{written}!{{{condition}")
    } else {
        format!("{}::{name}!{{{condition}", editor.root_of(proconio))
    };

    match name {
        "fastout" => match function_body(item) {
            Some(body @ Braces(_, statements)) => {
                let start = last_inner_attribute(statements)
                    .map_or(editor.range(body).start + 1, |token| editor.range(token).end);
                editor.insert(start, &call);
                editor.insert(editor.range(body).end - 1, "}");
            }
            Some(variable) => {
                editor.replace(variable, variable, &format!("{{{call}{}}}}}", variable.text()))
            }
            None => return,
        },
        "derive_readable" => {
            let Some(last) = item.iter().find(|token| matches!(token, Braces(..) | Punct(";")))
            else {
                return;
            };
            let mut first = hash;
            while let [earlier @ .., hash @ Punct("#"), Brackets(..)] = before {
                before = earlier;
                first = hash;
            }
            editor.insert(editor.start_with_documentation(before, first), &call);
            editor.insert(editor.range(last).end, "}");
        }
        _ => return,
    }
    editor.replace(hash, brackets, "");
}

/// Returns the function's braces. Inside a macro, the body may be a variable such as `$body`.
fn function_body<'t, 'a>(item: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    let from_name = item.splitn(2, |token| matches!(token, Word("fn"))).nth(1)?;
    let own = from_name.split(|token| matches!(token, Punct("#" | ";"))).next()?;
    own.iter()
        .find(|token| matches!(token, Braces(..)))
        .or(own.last().filter(|last| matches!(last, Variable(_))))
}

fn last_inner_attribute<'t, 'a>(mut statements: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    let mut last = None;
    while let [Punct("#"), Punct("!"), brackets, rest @ ..] = statements {
        last = Some(brackets);
        statements = rest;
    }
    last
}
