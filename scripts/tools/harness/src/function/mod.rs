//! Function-style problems, where the site calls the solution. This layer adapts one to the rest of
//! the harness: a driver makes it a program, and its cases become that program's input and answer.

mod cases;
mod choice;
mod driver;
mod items;
mod signature;
mod site_text;
pub mod statement;
#[cfg(test)]
mod tests;

pub use choice::Clues;
pub use driver::{ANSWER_FILE, DRIVER_MARK};
pub use signature::{Class, Method, Signature};

use crate::base::tokens;
use anyhow::Result;
use input::Parameter;
use std::path::Path;

/// The template includes this file, so that Cargo and editors know what the site defines.
const PRELUDE: &str = "templates/site.rs";

pub struct Function {
    pub signature: Signature,
    /// The source as the site takes it, with its lines where they were.
    pub site_text: String,
}

/// Whether the site calls this source, which then has no `main` that reads the input.
pub fn is_function_style(source: &str, is_for_such_a_site: bool) -> bool {
    if source.contains(PRELUDE) {
        return true;
    }
    let has_main = source.contains("fn main");
    let reads_input = ["stdin", "input!", "read!"].iter().any(|word| source.contains(word));
    let has_function = source.contains("impl Solution") || source.contains("fn solution(");
    if is_for_such_a_site { !(has_main && reads_input) } else { has_function && !has_main }
}

impl Function {
    /// Returns None if the source has an unclosed bracket or string, which the compiler explains
    /// best.
    pub fn find(source: &str, clues: &Clues) -> Result<Option<Self>> {
        let tokens = tokens(source);
        if tokens.is_empty() && source.contains('{') {
            return Ok(None);
        }
        let items = items::split(&tokens);
        let signature = choice::choose(&items, clues)?;
        let site_text = site_text::without_local_parts(source, &items, &signature);
        Ok(Some(Self { signature, site_text }))
    }

    /// None for a class, whose input is a list of calls.
    pub fn parameters(&self) -> Option<&[Parameter]> {
        match &self.signature {
            Signature::Function(function) => Some(&function.parameters),
            Signature::Class(_) => None,
        }
    }

    /// A whole program to build in place of the source, which is in `folder`.
    pub fn program(&self, folder: &Path) -> String {
        self.with_driver(&site_text::with_absolute_paths(&self.site_text, folder))
    }

    /// The text, and then the site's own definitions and our driver.
    pub fn with_driver(&self, text: &str) -> String {
        format!("{text}{}", driver::source(&self.signature))
    }

    /// The same, but also after a line of the site's, where `//!` and `#![…]` do not compile. That
    /// line joins the text's first, so that no line number changes.
    pub fn between_the_sites_lines(&self, text: &str) -> String {
        format!("use std as _; {}", self.with_driver(text))
    }
}
