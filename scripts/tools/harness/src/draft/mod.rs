//! Drafts an input block. A solution's `input!` calls give the names and the shape, and where they
//! cannot, the stored inputs do. Those also give the line breaks and some guesses. Bounds are left
//! as `?`.

mod align;
mod count;
mod function;
mod guesses;
mod infer;
mod rust;
mod shape;
mod source;
pub mod template;
#[cfg(test)]
mod tests;
mod writer;

use crate::base::{escape, files, shown};
use crate::cases::{Case, Cases, Content, block_source, samples_first, store};
use crate::problem::{Problem, header_lines};
use align::Aligner;
use anyhow::{Context, Result, bail, ensure};
use input::{Block, Guessed, Parameter, Source};
use shape::Node;

/// Further inputs must fit the draft too, but are not looked at for it.
const MAX_BYTES_LOOKED_AT: usize = 8 * 1024;

/// Checking a guess on a longer input would take many times its length in memory.
const MAX_BYTES_FOR_A_GUESS: usize = 1 << 20;

const GUESS_COMMENT: &str = "  // guess: ";

/// What a draft is for.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// The user fills in its bounds, and checks its guesses.
    Header,
    /// Inputs are guessed from it. It leaves open the bounds and the relations, which that guessing
    /// finds for itself and knows how to break.
    Guessing,
}

/// Drafts a block, adds it to the end of the solution's header, and returns its lines.
pub fn add_draft(problem: &Problem) -> Result<Vec<String>> {
    let file = shown(&problem.source);
    if let Some(block) = &problem.header.input_block {
        bail!("{file}:{} has an input block already", block.line);
    }
    let cases = stored_cases(problem)?;
    ensure!(
        !problem.is_a_class(),
        "no block was drafted: a block cannot describe the calls of a class; a generator can"
    );
    let lines = lines_of(problem, &cases, Use::Header).with_context(|| {
        let cause = if cases.is_empty() {
            format!(
                "the `input!` calls of {file} do not give the shape, and no case is stored; add a sample"
            )
        } else {
            format!("no simple shape fits every input in {}", shown(&problem.testcases))
        };
        format!("no block was drafted: {cause}; docs/input-block.md says how to write one")
    })?;
    let old = files::read_decoded(&problem.source)?;
    store::replace_text(&problem.source, &old, &with_block(&old, &problem.text, &lines))?;
    Ok(lines)
}

/// The draft, made in memory. It reads inputs, and generates none.
pub fn draft(problem: &Problem, cases: &[Content]) -> Option<Block> {
    parse(&lines_of(problem, cases, Use::Header)?, parameters(problem))
}

/// The problem's block or else its draft, with what the stored inputs show in place of each `?`.
pub fn guessed(problem: &Problem, cases: &[Content]) -> Option<Guessed> {
    let inputs: Vec<_> = cases.iter().map(|case| &case.input[..]).collect();
    if let Some(source) = block_source(problem) {
        return Guessed::new(&source, &inputs);
    }
    let lines = lines_of(problem, cases, Use::Guessing)?;
    let mut guessed = Guessed::new(&source(&lines, parameters(problem)), &inputs)?;
    let claims = lines.iter().filter_map(|line| line.split_once(GUESS_COMMENT));
    guessed.assumptions.extend(claims.map(|(_, claim)| claim.to_owned()));
    Some(guessed)
}

fn lines_of(problem: &Problem, cases: &[Content], purpose: Use) -> Option<Vec<String>> {
    match problem.function() {
        Some(function) => function::lines(function.parameters()?, cases, purpose),
        None => Some(writer::lines(&shape_of(&problem.text, cases)?, purpose)),
    }
}

fn parameters(problem: &Problem) -> Option<&[Parameter]> {
    problem.function()?.parameters()
}

/// The lines of a `main` that reads the problem's input. `from` goes at the start of each `input!`.
pub fn reading_code(problem: &Problem, from: &str) -> Option<String> {
    let nodes = shape_of(&problem.text, &stored_cases(problem).ok()?)?;
    Some(rust::reading(&nodes, &nodes, from).iter().map(|line| format!("    {line}\n")).collect())
}

fn stored_cases(problem: &Problem) -> Result<Vec<Content>> {
    samples_first(&Cases::find(problem)?.cases).into_iter().map(Case::read).collect()
}

fn shape_of(solution: &str, cases: &[Content]) -> Option<Vec<Node>> {
    let texts: Vec<_> = cases.iter().map(|case| String::from_utf8_lossy(&case.input)).collect();
    let inputs: Vec<_> = texts.iter().map(|text| &**text).collect();
    let aligner = Aligner::new(looked_at(&inputs));
    let accept = |nodes| aligner.with_texts(nodes).filter(|nodes| fits(nodes, &inputs));

    let in_source = source::read(solution);
    let has_tests = cases.iter().all(|case| case.test_count().is_some())
        && cases.iter().any(|case| case.test_count() > Some(1));
    let nodes = aligner.with_line_breaks(&in_source, true).and_then(accept);
    let nodes = nodes.or_else(|| infer::search(&aligner, &in_source, has_tests, &accept))?;

    let short: Vec<_> =
        inputs.iter().copied().filter(|input| input.len() <= MAX_BYTES_FOR_A_GUESS).collect();
    guesses::make(&nodes, &|| !short.is_empty() && fits(&nodes, &short));
    Some(nodes)
}

/// The first input that is not empty, however long, and as many more as there is room for.
fn looked_at<'a>(inputs: &'a [&'a str]) -> &'a [&'a str] {
    let mut bytes = 0;
    for (index, input) in inputs.iter().enumerate() {
        if bytes > 0 && bytes + input.len() > MAX_BYTES_LOOKED_AT {
            return &inputs[..index];
        }
        bytes += input.len();
    }
    inputs
}

fn fits(nodes: &[Node], inputs: &[&str]) -> bool {
    let lines = writer::lines(nodes, Use::Header);
    let fits_all =
        |block: Block| inputs.iter().all(|input| block.mismatch(input.as_bytes()).is_none());
    lines.concat().chars().all(escape::is_visible) && parse(&lines, None).is_some_and(fits_all)
}

fn parse(lines: &[String], parameters: Option<&[Parameter]>) -> Option<Block> {
    Block::parse(&source(lines, parameters)).ok()
}

fn source<'a>(lines: &'a [String], parameters: Option<&'a [Parameter]>) -> Source<'a> {
    Source { parameters, ..Source::unplaced(lines.iter().map(String::as_str)) }
}

/// The new lines end as the file's own do.
fn with_block(saved: &[u8], text: &str, block: &[String]) -> Vec<u8> {
    let header_end = header_lines(text).last().map(|line| line.number);
    let has_shebang = text.starts_with("#!") && !text.starts_with("#![");
    let line_end =
        ["\r\n", "\r"].into_iter().find(|end| text::contains(saved, end)).unwrap_or("\n");
    let lines = saved.split_inclusive(|byte| line_end.as_bytes().ends_with(&[*byte]));
    let (before, after) =
        saved.split_at(lines.take(header_end.unwrap_or(has_shebang.into())).map(<[u8]>::len).sum());
    let mut added = String::from(if header_end.is_some() { "//!\n" } else { "" });
    added += "//! ```input\n";
    added.extend(block.iter().map(|line| format!("//! {line}\n")));
    added += "//! ```\n";
    [before, added.replace('\n', line_end).as_bytes(), after].concat()
}
