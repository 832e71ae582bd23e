//! Makes one self-contained file of a solution, its modules and the crates that its judge lacks.
//!
//! It takes a [`Request`] as JSON on standard input, and answers in JSON. The stages are:
//!
//! - `load` reads everything into one `tree` of items, laid out as the pasted file will be;
//! - `rewrite` makes an item's text mean there what it meant where it came from;
//! - `reach` marks every item that may be needed, keeping whatever is in doubt;
//! - `unused` asks the compiler which of those are not, and `reach` runs again without them;
//! - `emit` writes what is left.

mod cfg;
mod emit;
mod load;
mod reach;
mod request;
mod rewrite;
mod special;
mod tokens;
mod tree;
mod unused;

use anyhow::Result;
use reach::{Impls, Reached};
use request::{Cut, Request};
use std::collections::HashSet;
use std::process::ExitCode;

fn main() -> ExitCode {
    match run() {
        Ok(answer) => {
            println!("{answer}");
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("{cause:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<jzon::JsonValue> {
    let request = Request::parse(&std::io::read_to_string(std::io::stdin())?)?;
    let tree = load::load(&request)?;
    let reached = match request.cut {
        Cut::Whole => Reached::everything(&tree)?,
        Cut::Cautious => Reached::from_solution(&tree, &HashSet::new(), Impls::ByOuterNames)?,
        Cut::Tight => {
            let named = Reached::from_solution(&tree, &HashSet::new(), Impls::ByAllNames)?;
            Reached::from_solution(
                &tree,
                &unused::find(&tree, &named, &request)?,
                Impls::ByAllNames,
            )?
        }
    };
    let bundle = emit::bundle(&tree, &reached, &request)?;
    let costs =
        bundle.costs.into_iter().map(|(bytes, name)| jzon::object! { bytes: bytes, name: name });
    Ok(
        jzon::object! { text: bundle.text, inlined: bundle.inlined, library_lines: [bundle.library_lines.start, bundle.library_lines.end], costs: Vec::from_iter(costs) },
    )
}
