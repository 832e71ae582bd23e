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
use reach::Reached;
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
        Cut::Cautious => Reached::from_solution(&tree, &HashSet::new())?,
        Cut::Tight => {
            let cautious = Reached::from_solution(&tree, &HashSet::new())?;
            Reached::from_solution(&tree, &unused::find(&tree, &cautious, &request)?)?
        }
    };
    let bundle = emit::bundle(&tree, &reached, &request)?;
    let costs =
        bundle.costs.into_iter().map(|(bytes, name)| jzon::object! { bytes: bytes, name: name });
    Ok(jzon::object! { text: bundle.text, inlined: bundle.inlined, costs: Vec::from_iter(costs) })
}
