//! Appends the parts of proconio and itertools that a solution uses, so that it compiles alone.
//!
//! ```text
//! bundle FILE (--package NAME FOLDER FEATURES)... (--inline NAME)... (--keep NAME)...
//! ```
//!
//! The text goes to standard output, and what each use costs (`BYTES NAME`) to standard error.
//! The stages are: solution -> load (clean) -> shake (mentions, resolve) -> emit (minify, licence).

mod clean;
mod emit;
mod imports;
mod library;
mod licence;
mod load;
mod macros;
mod mentions;
mod minify;
mod resolve;
mod roots;
mod shake;
mod solution;
mod tokens;

use anyhow::{Context, Result};
use lexopt::prelude::*;
use library::{Library, Package};
use solution::Solution;
use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

#[derive(Default)]
struct Options {
    file: PathBuf,
    packages: Vec<Package>,
    inline: Vec<String>,
    keep: HashSet<String>,
}

fn main() -> Result<()> {
    let mut options = parse_arguments()?;
    let source = std::fs::read_to_string(&options.file).context("cannot read the solution")?;
    let package = |name: &str| {
        options
            .packages
            .iter()
            .find(|package| package.name == name)
            .with_context(|| format!("Cargo has not built {name}"))
    };
    if options.inline.iter().any(|name| name == "itertools") {
        options.inline.push("either".into());
    }
    let packages: Vec<_> =
        options.inline.iter().map(|name| package(name)).collect::<Result<_>>()?;

    let solution = Solution::parse(&source)?;
    let library = Library::load(&packages, &solution.words())?;
    let (edited, mentions) = solution.redirect(&library)?;
    let shaken = shake::shake(&library, &roots::find(&library, &mentions, &options.keep));
    let code = emit::library(&library, &shaken);

    let used: Vec<_> = packages
        .into_iter()
        .filter(|package| library.root_of(&package.name).is_some_and(|root| shaken.is_live(root)))
        .collect();
    let notice = licence::notice(&used, &options.packages)?;
    let gap = if edited.ends_with('\n') { "\n" } else { "\n\n" };
    std::io::stdout().write_all([&*edited, gap, &notice, &code].concat().as_bytes())?;

    let mut costs = emit::costs(&library, &shaken);
    costs.extend([
        (edited.len(), "the solution's own code".into()),
        (notice.len(), "the licence".into()),
    ]);
    costs.sort_by(|a, b| b.cmp(a));
    costs.iter().for_each(|(bytes, name)| eprintln!("{bytes} {name}"));
    Ok(())
}

fn parse_arguments() -> Result<Options> {
    let (mut parser, mut options) = (lexopt::Parser::from_env(), Options::default());
    while let Some(argument) = parser.next()? {
        match argument {
            Long("package") => options.packages.push(Package {
                name: parser.value()?.string()?,
                folder: parser.value()?.into(),
                features: parser.value()?.string()?.split(',').map(String::from).collect(),
            }),
            Long("inline") => options.inline.push(parser.value()?.string()?),
            Long("keep") => _ = options.keep.insert(parser.value()?.string()?),
            Value(file) => options.file = file.into(),
            _ => return Err(argument.unexpected().into()),
        }
    }
    Ok(options)
}
