//! Finds the function, or the class, that the site calls.

use super::items::Item;
use super::signature::takes_self;
use super::{Class, Method, Signature};
use crate::base::names::prefer;
use anyhow::{Result, bail, ensure};

/// What helps to choose among several functions.
pub struct Clues<'a> {
    /// The name that the user has asked for.
    pub name: Option<&'a str>,
    /// Reads one stored input.
    pub example: &'a dyn Fn() -> Option<Vec<u8>>,
}

struct Candidate<'t> {
    name: &'t str,
    is_public: bool,
    /// Whether another of the candidates calls it.
    is_a_helper: bool,
    signature: Result<Signature>,
}

pub fn choose(items: &[Item], clues: &Clues) -> Result<Signature> {
    let mut candidates = functions(items);
    if candidates.is_empty() {
        candidates = classes(items);
    }
    ensure!(
        !candidates.is_empty(),
        "it has no function to call; paste the site's starter code at the end of the file"
    );
    if let Some(name) = clues.name {
        candidates.retain(|candidate| candidate.name == name);
        ensure!(!candidates.is_empty(), "it has no function `{name}`");
    }
    if candidates.len() > 1
        && let Some(example) = (clues.example)()
    {
        prefer(&mut candidates, |candidate| {
            candidate
                .signature
                .as_ref()
                .is_ok_and(|signature| signature.read_input(&example).is_ok())
        });
    }
    prefer(&mut candidates, |candidate| !candidate.is_a_helper);
    prefer(&mut candidates, |candidate| candidate.is_public);
    if let [first, second, ..] = &candidates[..] {
        bail!(
            "the site could call `{0}` or `{1}`; say which in the header, as in `//! function: {0}`",
            first.name,
            second.name
        );
    }
    candidates.remove(0).signature
}

/// The functions of `impl Solution`, or else a free one that is called `solution`.
fn functions<'t>(items: &[Item<'t>]) -> Vec<Candidate<'t>> {
    let members = functions_of("Solution", items);
    if members.iter().any(|member| member.name() == "new") {
        return Vec::new();
    }
    let free = items.iter().find(|item| item.is_function() && item.name() == "solution");
    let (owner, functions) = match free {
        Some(function) if members.is_empty() => (None, vec![function]),
        _ => (Some("Solution"), members.iter().filter(|member| !takes_self(member)).collect()),
    };
    let candidate = |function: &&Item<'t>| {
        let name = function.name();
        let read = Method::read(owner, function, items).and_then(|method| {
            ensure!(
                method.answer_type().is_some(),
                "`{name}` returns nothing and has no `&mut` parameter, so it has no answer"
            );
            Ok(Signature::Function(method))
        });
        let is_a_helper =
            functions.iter().any(|other| other.name() != name && other.mentions(name));
        Candidate { name, is_public: function.is_public, is_a_helper, signature: read }
    };
    functions.iter().map(candidate).collect()
}

/// The structs that have a `new` and a method.
fn classes<'t>(items: &[Item<'t>]) -> Vec<Candidate<'t>> {
    let mut candidates = Vec::new();
    for item in items.iter().filter(|item| item.keyword() == "struct") {
        let name = item.name();
        let members = functions_of(name, items);
        if members.iter().any(|member| member.name() == "new") && members.iter().any(takes_self) {
            let holds_it = |other: &Item| {
                other.keyword() == "struct" && other.name() != name && other.mentions(name)
            };
            candidates.push(Candidate {
                name,
                is_public: false,
                is_a_helper: items.iter().any(holds_it),
                signature: Class::read(name, &members, items).map(Signature::Class),
            });
        }
    }
    candidates
}

fn functions_of<'t>(owner: &str, items: &[Item<'t>]) -> Vec<Item<'t>> {
    let blocks = items.iter().filter(|item| item.name() == owner && !item.is_for_tests);
    blocks.flat_map(Item::members).filter(Item::is_function).collect()
}
