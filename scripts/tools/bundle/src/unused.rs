//! Asks the compiler which of the functions and imports that were kept are unused after all. It has
//! the types, so it can tell `Itertools::contains` from `Range::contains`.
//!
//! Only the items in question are linted. The compiler takes every other as used, so nothing that
//! stays can depend on one that goes.

use crate::emit::{self, MARKER};
use crate::reach::Reached;
use crate::tokens;
use crate::tree::{NodeId, Tree};
use anyhow::{Context, Result};
use jzon::JsonValue;
use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};
use wire::Request;

pub fn find(tree: &Tree, reached: &Reached, request: &Request) -> Result<HashSet<NodeId>> {
    let text = emit::for_the_linter(tree, reached, request)?.replace("\r\n", "\n");
    let mut rustc = Command::new(&request.rustc[0]);
    rustc.args(&request.rustc[1..]).args(["-Adead_code", "--cap-lints=warn", "-"]);
    let mut rustc =
        rustc.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    rustc.stdin.take().context("stdin is piped")?.write_all(text.as_bytes())?;
    let result = rustc.wait_with_output()?;
    let messages = String::from_utf8_lossy(&result.stderr);
    let messages: Vec<_> = messages.lines().filter_map(|line| jzon::parse(line).ok()).collect();
    if !result.status.success() {
        // The harness compiles the text too, and then asks for less to be removed.
        return Ok(HashSet::new());
    }

    let mut unused = HashSet::new();
    for message in &messages {
        let is_own = |span: &&JsonValue| span["is_primary"] == true && span["expansion"].is_null();
        let spans = message["spans"].members().filter(is_own);
        for start in spans.filter_map(|span| span["byte_start"].as_usize()) {
            let Some((id, between)) = text.get(..start).and_then(last_marker) else { continue };
            // The span must be the item's own, and not of something in its body or after it.
            let is_its_own = match (message["code"]["code"].as_str(), tree[id].import()) {
                (Some("dead_code"), None) => {
                    let words = tokens::code_lines(between).flat_map(tokens::words);
                    between.trim_end().ends_with("fn")
                        && words.filter(|word| *word == "fn").count() == 1
                }
                (Some("unused_imports"), Some(_)) => !between.contains(';'),
                _ => false,
            };
            if is_its_own {
                unused.insert(id);
            }
        }
    }
    Ok(unused)
}

/// Returns the id in the last marker, and the text after that marker.
fn last_marker(text: &str) -> Option<(NodeId, &str)> {
    let (id, after) = text.rsplit_once(MARKER)?.1.split_once("*/")?;
    Some((id.parse().ok()?, after))
}
