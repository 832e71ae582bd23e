//! Drafts an input block. A solution's `input!` calls give the names and the shape, and the stored
//! inputs give the line breaks and some guesses. Bounds are left as `?`.

mod count;
mod guesses;
mod samples;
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
use anyhow::{Result, anyhow, bail, ensure};
use guesses::Guess;
use input::{Block, Place};
use samples::Sample;
use shape::{Field, Node};
use writer::{Line, Writer};

/// Longer inputs must fit the draft too, but are not looked at for it.
const MAX_SAMPLE_LEN: usize = 64 * 1024;

pub struct Draft {
    pub lines: Vec<String>,
    /// What was taken from the samples, and may not hold for all inputs.
    pub guesses: Vec<String>,
    pub has_holes: bool,
}

/// Why there is no draft.
#[derive(Debug)]
struct Obstacle {
    line: Option<usize>,
    cause: String,
}

impl Obstacle {
    fn at(line: Option<usize>, cause: &str) -> Self {
        Self { line, cause: cause.into() }
    }
}

/// Adds it to the end of the solution's header.
pub fn add_draft(problem: &Problem) -> Result<Draft> {
    let file = shown(&problem.source);
    if let Some(block) = &problem.header.input_block {
        bail!("{file}:{} has an input block already", block.line);
    }
    let mut cases = Cases::find(problem)?.cases;
    cases.sort_by_cached_key(|case| case.trial_order());
    let mut samples = Vec::new();
    for case in cases {
        samples.push(Sample { text: case.input()?, name: case.name });
    }
    let draft = draft(&problem.text, &samples).map_err(|Obstacle { line, cause }| {
        let line = line.map_or(String::new(), |line| format!(":{line}"));
        anyhow!(
            "no block was drafted: {file}{line}: {cause}; docs/input-block.md says how to write one"
        )
    })?;
    let old = files::read_raw(&problem.source)?;
    let is_plain = text::decode_wide(&old).is_none() && !text::has_bare_cr(&old);
    ensure!(is_plain, "lines can be added to {file} only if it is saved as UTF-8 with LF or CRLF");
    store::extend_file(&problem.source, &old, &with_block(&old, &problem.text, &draft.lines))?;
    Ok(draft)
}

/// The solution's first `input!` calls, as the lines of a `main`.
pub fn reading_code(solution: &str) -> Option<String> {
    let calls = source::read(solution).ok()?.first_calls;
    let statement =
        |call: &String| format!("    {call}{}\n", if call.ends_with('}') { "" } else { ";" });
    Some(calls.iter().map(statement).collect::<String>()).filter(|code| !code.is_empty())
}

fn draft(solution: &str, samples: &[Sample]) -> Result<Draft, Obstacle> {
    let reading = source::read(solution)?;
    let short = samples.iter().take_while(|sample| sample.text.len() <= MAX_SAMPLE_LEN).count();
    let seen =
        samples::align(&reading.nodes, reading.ids, &samples[..short.max(1).min(samples.len())])?;
    let write = |guesses: &[Guess]| Writer { all: &reading.nodes, seen: &seen, guesses }.lines();
    check(&write(&[]), samples)?;

    let mut sizes = Vec::new();
    let mut claims = Vec::new();
    shape::each(&reading.nodes, &mut |node| {
        let Node::Field(field @ Field { name, .. }) = node else { return };
        sizes.extend(name.clone().filter(|name| shape::counts_by(&reading.nodes, name)));
        if guesses::is_word(field, &seen[field.id].texts) && claims.is_empty() {
            claims.push("the alphabets".to_owned());
        }
    });
    let mut taken = Vec::<Guess>::new();
    for guess in guesses::all(&reading.nodes, &seen, &sizes) {
        let is_covered = |other: &Guess| {
            other.field == guess.field || (other.takes_two && other.field + 1 == guess.field)
        };
        if !taken.iter().any(is_covered) {
            taken.push(guess);
            if check(&write(&taken), samples).is_err() {
                taken.pop();
            }
        }
    }
    let lines: Vec<_> = write(&taken).into_iter().map(|(line, _)| line).collect();
    claims.extend(taken.into_iter().map(|guess| guess.claim));
    claims.dedup();
    if samples.is_empty() {
        claims = vec!["the line breaks, since no case is stored".into()];
    }
    Ok(Draft { has_holes: lines.concat().contains('?'), lines, guesses: claims })
}

fn check(lines: &[Line], samples: &[Sample]) -> Result<(), Obstacle> {
    let at = |place: Place, cause: &str| Obstacle::at(lines.get(place.line).map(|it| it.1), cause);
    if let Some((_, line)) = lines.iter().find(|(line, _)| !line.chars().all(escape::is_visible)) {
        return Err(Obstacle::at(Some(*line), "the input has an invisible character here"));
    }
    let placed = lines
        .iter()
        .enumerate()
        .map(|(line, (text, _))| (Place { line, column: 0 }, text.as_str()));
    let block = Block::parse(Place::default(), &Vec::from_iter(placed));
    let block = block.map_err(|mistake| {
        at(mistake.place, &format!("a block cannot say this ({})", mistake.cause))
    })?;
    for Sample { name, text } in samples {
        if let Some(misfit) = block.misfit(text) {
            let line = text::position(text, misfit.offset).line;
            return Err(at(misfit.place, &format!("on line {line} of {name}, {}", misfit.cause)));
        }
    }
    Ok(())
}

/// Every byte of the file stays as it is.
fn with_block(saved: &[u8], text: &str, block: &[String]) -> Vec<u8> {
    let header_end = header_lines(text).last().map(|line| line.number);
    let has_shebang = text.starts_with("#!") && !text.starts_with("#![");
    let mut at = if saved.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    for _ in 0..header_end.unwrap_or(has_shebang.into()) {
        at = saved.len().min(text::line_end(saved, at) + 1);
    }
    let mut lines = String::from(if header_end.is_some() { "//!\n" } else { "" });
    lines += "//! ```input\n";
    lines.extend(block.iter().map(|line| format!("//! {line}\n")));
    lines += "//! ```\n";
    if text::contains(saved, "\r\n") {
        lines = lines.replace('\n', "\r\n");
    }
    [&saved[..at], lines.as_bytes(), &saved[at..]].concat()
}
