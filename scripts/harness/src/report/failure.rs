//! Explains one failure in a few lines.

use super::excerpt::{self, Focus};
use super::{count, duration, memory, shown};
use crate::compare::{Comparison, Difference, is_separator};
use crate::grade::{Grader, Objection, Outcome, Verdict};
use crate::process::{Excess, Finished, Limits, OUTPUT_LIMIT};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;

/// A small grid is worth showing whole. Of a longer input, the start is enough to recognise it.
const WHOLE_INPUT_LINES: usize = 12;
const LONG_INPUT_LINES: usize = 5;
const STDERR_LINES: usize = 4;
const MESSAGE_WIDTH: usize = 200;
const COMPILER_LINES: usize = 28;

const SIGNALS: &[(i32, &str)] = &[
    (libc::SIGSEGV, "SIGSEGV (a bad memory access)"),
    (libc::SIGBUS, "SIGBUS (a bad memory access)"),
    (libc::SIGABRT, "SIGABRT"),
    (libc::SIGILL, "SIGILL"),
    (libc::SIGFPE, "SIGFPE"),
    (libc::SIGTRAP, "SIGTRAP"),
    (libc::SIGKILL, "SIGKILL"),
    (libc::SIGTERM, "SIGTERM"),
    (libc::SIGINT, "SIGINT"),
    (libc::SIGHUP, "SIGHUP"),
    (libc::SIGQUIT, "SIGQUIT"),
    (libc::SIGPIPE, "SIGPIPE"),
    (libc::SIGALRM, "SIGALRM"),
    (libc::SIGUSR1, "SIGUSR1"),
    (libc::SIGUSR2, "SIGUSR2"),
    (libc::SIGXFSZ, "SIGXFSZ (it wrote too large a file)"),
];

/// `keep_output` stores the whole output, and is called only if the lines cannot show it.
pub fn explain(
    outcome: &Outcome,
    grader: &Grader,
    keep_output: impl FnOnce() -> Option<PathBuf>,
) -> Vec<String> {
    let mut lines = input(&outcome.input);
    let shows_all_output = match (&outcome.objection, &outcome.expected) {
        (Some(Objection::Differs(difference)), Some(expected)) => {
            compare(&mut lines, expected, &outcome.output, *difference, grader.comparison)
        }
        _ if outcome.finished.exit.is_clean() => {
            if let Some(expected) = &outcome.expected {
                lines.extend(labelled("expected", excerpt::head(expected, 3).lines));
            }
            let output = excerpt::head(
                &outcome.output,
                if outcome.verdict == Verdict::NotJudged { 10 } else { 3 },
            );
            lines.extend(labelled("got", output.lines));
            output.is_whole
        }
        _ => true,
    };
    if let Some(Objection::Checker(reason)) = &outcome.objection {
        let reason = String::from_utf8_lossy(&reason[..reason.len().min(4096)]);
        let reason = if reason.trim().is_empty() {
            "rejects the output, and gives no reason"
        } else {
            reason.trim()
        };
        lines.extend(labelled("checker", reason.lines().take(STDERR_LINES).map(message)));
    }
    if !shows_all_output {
        lines.extend(keep_output().map(|file| format!("whole output: {}", shown(&file))));
    }
    lines.extend(ending(&outcome.finished, grader.limits));
    if outcome.finished.said("attempt to ") && outcome.finished.said(" with overflow") {
        lines.push("a judge would wrap around silently, and so does --as-judge".into());
    }
    if outcome.verdict == Verdict::RuntimeError && str::from_utf8(&outcome.input).is_err() {
        lines.push("the input file is not UTF-8; save it as UTF-8".into());
    }
    lines
}

pub fn input(text: &[u8]) -> Vec<String> {
    let is_short = excerpt::line_breaks(text) <= WHOLE_INPUT_LINES;
    labelled(
        "input",
        excerpt::head(text, if is_short { WHOLE_INPUT_LINES } else { LONG_INPUT_LINES }).lines,
    )
}

/// Why a program's end was not clean, if it was not, and what else it said on standard error.
pub fn ending(finished: &Finished, limits: Limits) -> Vec<String> {
    let stderr = String::from_utf8_lossy(&finished.stderr);
    let is_boilerplate =
        |line: &str| line.trim().is_empty() || line.starts_with("note: run with `RUST_BACKTRACE");
    let mut said: Vec<_> = stderr.lines().filter(|line| !is_boilerplate(line)).collect();
    // The first panic is the cause; a `join().unwrap()` only repeats it.
    let panic =
        said.iter().position(|line| line.starts_with("thread '") && line.contains(" panicked at "));
    let (status, usage) = (finished.exit.status, finished.exit.usage);

    let mut lines = match (finished.exit.excess, panic) {
        _ if finished.exit.is_clean() => Vec::new(),
        (Some(Excess::Output), _) => {
            vec![format!("wrote more than the limit of {}", memory(OUTPUT_LIMIT))]
        }
        _ if finished.overflowed_stack() => vec![format!(
            "stack overflow (SIGABRT): the main thread has {}, others what they ask for",
            memory(limits.stack)
        )],
        (Some(Excess::Memory), _) => vec![format!(
            "used {}, over the limit of {}",
            memory(usage.memory),
            memory(limits.memory)
        )],
        (Some(Excess::Time), _) => vec![format!(
            "ran out of time: {} of CPU, limit {}",
            duration(usage.cpu),
            duration(limits.time)
        )],
        (Some(Excess::Waiting), _) => {
            vec![format!("ran out of time asleep or blocked, limit {}", duration(limits.time))]
        }
        (None, Some(start)) => panic_message(&said.split_off(start)),
        (None, None) => vec![match status.signal() {
            Some(signal) => SIGNALS
                .iter()
                .find(|&&(known, _)| known == signal)
                .map_or(format!("killed by signal {signal}"), |(_, name)| {
                    format!("killed by {name}")
                }),
            None => format!("exit code {}", status.code().unwrap_or_default()),
        }],
    };
    let skipped = said.len().saturating_sub(STDERR_LINES);
    let last_lines = said[skipped..].iter().map(|line| message(line));
    lines.extend(labelled(
        "stderr",
        (skipped > 0).then(|| "…".into()).into_iter().chain(last_lines),
    ));
    lines
}

/// Whole errors while they fit on a screen.
pub fn compiler_errors(errors: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, error) in errors.iter().enumerate() {
        if index > 0 && lines.len() + error.lines().count() > COMPILER_LINES {
            lines.push(format!("… and {}", count(errors.len() - index, "more error")));
            break;
        }
        lines.extend(error.trim_end().lines().take(COMPILER_LINES).map(message));
    }
    lines
}

fn panic_message(panic: &[&str]) -> Vec<String> {
    let place = panic[0].split_once(" panicked at ").map_or("", |(_, place)| place);
    // A crate's full path is mostly Cargo's cache: /…/registry/src/INDEX/proconio-0.5.0/src/lib.rs
    let place = place
        .split_once("/registry/src/")
        .and_then(|(_, rest)| rest.split_once('/'))
        .map_or(place, |(_, file)| file);
    let mut text = panic[1..]
        .iter()
        .take_while(|line| !line.starts_with("thread '"))
        .take(STDERR_LINES)
        .copied();
    let first = format!("{place} {}", text.next().unwrap_or_default());
    [&*first].into_iter().chain(text).map(message).collect()
}

/// Adds both sides of the first difference. Returns whether that showed the whole output.
fn compare(
    lines: &mut Vec<String>,
    expected: &[u8],
    output: &[u8],
    difference: Difference,
    comparison: Comparison,
) -> bool {
    let Difference { in_expected, in_output } = difference;
    let sides = [(expected, in_expected), (output, in_output)];
    let positions =
        sides.map(|(text, offset)| offset.map(|offset| excerpt::position(text, offset)));
    lines.push(match &positions {
        [Some(_), Some(place)] => format!("line {}, token {}", place.line, place.token),
        [None, Some(place)] => {
            format!("line {}: the output goes on after the expected end", place.line)
        }
        [Some(place), None] => format!("line {}: the output ends too early", place.line),
        [None, None] => unreachable!("two texts that have both run out do not differ"),
    });

    let has_many_lines = sides.iter().any(|(text, _)| text.trim_ascii_end().contains(&b'\n'));
    let last_line =
        positions.iter().flatten().map(|place| place.line + 1).max().unwrap_or_default();
    let characters = sides.map(|(text, offset)| excerpt::char_at(text, offset?));
    let focus = Focus {
        gutter: if has_many_lines { last_line.to_string().len() } else { 0 },
        shows_spaces: characters.contains(&Some(' ')) && tokens_agree(expected, output, false),
        has_caret: false,
    };
    lines.extend(labelled("expected", excerpt::around(expected, in_expected, focus).lines));
    let got = excerpt::around(output, in_output, Focus { has_caret: true, ..focus });
    lines.extend(labelled("got", got.lines));
    lines.extend(hint(expected, output, characters, comparison));
    got.is_whole
}

fn hint(
    expected: &[u8],
    output: &[u8],
    characters: [Option<char>; 2],
    comparison: Comparison,
) -> Option<String> {
    let is_odd = |c: char| !c.is_ascii() || (c.is_control() && !is_separator(c as u8));
    Some(match characters {
        _ if str::from_utf8(expected).is_err() => {
            "the expected file is not UTF-8, so bytes were compared; save it as UTF-8".into()
        }
        _ if str::from_utf8(output).is_err() => "the output is not UTF-8".into(),
        _ if comparison == Comparison::Lines && tokens_agree(expected, output, false) => {
            "only spacing differs; if the judge ignores it, add `//! compare: tokens`".into()
        }
        _ if tokens_agree(expected, output, true) => {
            "only case differs; if the judge ignores it, add `//! compare: tokens ignore-case`"
                .into()
        }
        [Some(wanted), Some(got)] if is_odd(wanted) || is_odd(got) => {
            format!("expected U+{:04X}, got U+{:04X}", wanted as u32, got as u32)
        }
        _ => return None,
    })
}

fn tokens_agree(expected: &[u8], output: &[u8], ignore_case: bool) -> bool {
    Comparison::Tokens { ignore_case, tolerance: None }.first_difference(expected, output).is_none()
}

fn labelled(label: &str, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels.zip(lines).map(|(label, line)| format!("{label:<10}{line}")).collect()
}

fn message(line: &str) -> String {
    excerpt::crop(line.as_bytes(), MESSAGE_WIDTH)
}
