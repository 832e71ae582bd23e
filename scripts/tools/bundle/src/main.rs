//! Makes one self-contained file of a solution, its modules and the crates that its judge lacks.
//!
//! It takes a [`Request`] on standard input, and answers with a [`wire::Bundle`]. The stages are:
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
mod rewrite;
mod special;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;
mod unused;

use anyhow::Result;
use reach::{Impls, Reached};
use std::collections::HashSet;
use std::io::{self, Write};
use std::process::ExitCode;
use wire::{Bundle, Encode, Pruning, Request};

fn main() -> ExitCode {
    let Err(cause) = run() else { return ExitCode::SUCCESS };
    eprintln!("{cause:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let request = Request::take(&mut io::stdin())?;
    Ok(io::stdout().write_all(&inline(&request)?.to_bytes())?)
}

fn inline(request: &Request) -> Result<Bundle> {
    let tree = load::load(request)?;
    let reached = match request.pruning {
        Pruning::Whole => Reached::everything(&tree)?,
        Pruning::Cautious => Reached::from_solution(&tree, &HashSet::new(), Impls::ByOuterNames)?,
        Pruning::Tight => {
            let named = Reached::from_solution(&tree, &HashSet::new(), Impls::ByAllNames)?;
            let unused = unused::find(&tree, &named, request)?;
            Reached::from_solution(&tree, &unused, Impls::ByAllNames)?
        }
    };
    emit::bundle(&tree, &reached, request)
}
