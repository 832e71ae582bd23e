//! Drafts an input block. A solution's `input!` calls give the names and the shape, and where they
//! cannot, the stored inputs do. Those also give the line breaks and some guesses. Bounds are left as `?`.

mod align;
mod count;
mod guesses;
mod infer;
mod naming;
mod rust;
mod shape;
mod source;
#[cfg(test)]
mod tests;
mod writer;

use crate::base::paths::shown;
use crate::base::{escape, files};
use crate::cases::{Cases, store};
use crate::problem::Problem;
use crate::problem::header::header_lines;
use anyhow::{Context, Result, bail};
use input::{Block, Place};
use shape::Node;

/// Further inputs must fit the draft too, but are not looked at for it.
const MAX_BYTES_LOOKED_AT: usize = 8 * 1024;

pub struct Draft {
    pub lines: Vec<String>,
    /// What was taken from the samples, and may not hold for all inputs.
    pub guesses: Vec<String>,
    nodes: Vec<Node>,
}

/// Adds it to the end of the solution's header.
pub fn add_draft(problem: &Problem) -> Result<Draft> {
    let file = shown(&problem.source);
    if let Some(block) = &problem.header.input_block {
        bail!("{file}:{} has an input block already", block.line);
    }
    let inputs = stored_inputs(problem)?;
    let draft = draft(&problem.text, &inputs).with_context(|| {
        let cause = match inputs.len() {
            0 => format!("the `input!` calls of {file} do not give the shape, and no case is stored; add a sample"),
            _ => format!("no simple shape fits every input in {}", shown(&problem.testcases)),
        };
        format!("no block was drafted: {cause}; docs/input-block.md says how to write one")
    })?;
    let old = files::read_raw(&problem.source)?;
    let new = text::edit_as_saved(&old, &|saved| with_block(saved, &problem.text, &draft.lines));
    store::extend_file(&problem.source, &old, &new)?;
    Ok(draft)
}

/// The lines of a `main` that reads the problem's input. `from` goes at the start of each `input!`.
pub fn reading_code(problem: &Problem, from: &str) -> Option<String> {
    let nodes = draft(&problem.text, &stored_inputs(problem).ok()?)?.nodes;
    Some(rust::reading(&nodes, &nodes, from).iter().map(|line| format!("    {line}\n")).collect())
}

fn stored_inputs(problem: &Problem) -> Result<Vec<String>> {
    let mut cases = Cases::find(problem)?.cases;
    cases.sort_by_cached_key(|case| case.trial_order());
    cases.iter().map(|case| Ok(String::from_utf8_lossy(&case.input()?).into())).collect()
}

fn draft(solution: &str, inputs: &[String]) -> Option<Draft> {
    let mut bytes = 0;
    let has_room = |input: &&String| {
        bytes += input.len();
        bytes == input.len() || bytes <= MAX_BYTES_LOOKED_AT
    };
    let looked_at = &inputs[..inputs.iter().take_while(has_room).count()];
    let aligned = |nodes| align::align(nodes, looked_at).filter(|nodes| fits(nodes, inputs));
    let (in_source, is_whole) = source::read(solution);
    let mut guesses = Vec::new();
    let nodes = is_whole.then(|| aligned(in_source.clone())).flatten().or_else(|| {
        guesses.push("the shape, from the stored inputs alone".into());
        let texts = Vec::from_iter(looked_at.iter().map(|input| &**input));
        infer::search(&texts, &|outline, fit| aligned(naming::shape_of(outline, fit, &in_source)?))
    })?;
    guesses.extend(guesses::make(&nodes, &|| fits(&nodes, inputs)));
    if inputs.is_empty() {
        guesses = vec!["the line breaks, since no case is stored".into()];
    }
    Some(Draft { lines: writer::lines(&nodes), guesses, nodes })
}

fn fits(nodes: &[Node], inputs: &[String]) -> bool {
    let lines = writer::lines(nodes);
    let placed = Vec::from_iter(lines.iter().map(|line| (Place::default(), line.as_str())));
    let fits_all =
        |block: Block| inputs.iter().all(|input| block.misfit(input.as_bytes()).is_none());
    lines.concat().chars().all(escape::is_visible)
        && Block::parse(Place::default(), &placed).is_ok_and(fits_all)
}

/// Every byte of the file stays as it is.
fn with_block(saved: &[u8], text: &str, block: &[String]) -> Vec<u8> {
    let header_end = header_lines(text).last().map(|line| line.number);
    let has_shebang = text.starts_with("#!") && !text.starts_with("#![");
    let line_end =
        ["\r\n", "\r"].into_iter().find(|end| text::contains(saved, end)).unwrap_or("\n");
    let (mark, rest) = saved.split_at(if saved.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 });
    let lines = rest.split_inclusive(|byte| line_end.as_bytes().ends_with(&[*byte]));
    let (before, after) =
        rest.split_at(lines.take(header_end.unwrap_or(has_shebang.into())).map(<[u8]>::len).sum());
    let mut added = String::from(if header_end.is_some() { "//!\n" } else { "" });
    added += "//! ```input\n";
    added.extend(block.iter().map(|line| format!("//! {line}\n")));
    added += "//! ```\n";
    [mark, before, added.replace('\n', line_end).as_bytes(), after].concat()
}
