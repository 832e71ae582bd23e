//! Tries a solution on input as a judge's files may have it. Otherwise it only ever gets clean
//! text.

use super::Grader;
use crate::build::Fallible;
use crate::cases::Case;

const CASES_TRIED: usize = 2;
const MAX_INPUT_LEN: u64 = 1 << 20;

/// Each variant has its description, the end of each line, and the end of the last line.
const WAYS: [(&str, &[u8], &[u8]); 3] = [
    ("has CRLF line ends", b"\r\n", b"\r\n"),
    ("has spaces at the ends of lines", b" \n", b" \n"),
    ("has no final newline", b"\n", b""),
];

/// The first way of saving that turns one of these accepted cases into a failure, and that case.
pub fn first_failure<'a>(grader: &Grader, accepted: &'a [Case]) -> Option<(&'static str, &'a str)> {
    let mut small = Vec::from_iter(accepted);
    small.retain(|it| grader.interactor.is_none() && (1..=MAX_INPUT_LEN).contains(&it.input_len()));
    small.sort_by_cached_key(|case| case.trial_order());
    small.truncate(CASES_TRIED);
    let try_way = |&(way, line_end, last_end): &(_, _, _)| {
        let first =
            small.iter().find(|it| fails(grader, it, line_end, last_end).unwrap_or(false))?;
        Some((way, &*first.name))
    };
    grader.pool.map(&WAYS, try_way).into_iter().flatten().next()
}

fn fails(grader: &Grader, case: &Case, line_end: &[u8], last_end: &[u8]) -> Fallible<bool> {
    let content = case.read()?;
    let lines =
        content.input.strip_suffix(b"\n").unwrap_or(&content.input).split(|&byte| byte == b'\n');
    let variant = [&Vec::from_iter(lines).join(line_end), last_end].concat();
    Ok(grader.judge_output(grader.run(content, Some(&variant))?)?.verdict.is_failure())
}
