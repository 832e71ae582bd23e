//! Explains one run in a few lines. Whatever they crop is kept in a file.

use super::excerpt::{self, Excerpt, Room, labelled};
use super::{Report, difference, location};
use crate::base::paths::{has_extension, shown};
use crate::base::units::count;
use crate::problem::Problem;
use crate::process::ending::Ending;
use crate::process::{Dialogue, Stall};
use crate::verdict::Verdict;
use crate::verdict::referee::Rejection;
use crate::verdict::run::{Objection, Run};
use std::path::Path;
use text::line_breaks;

/// A small grid is worth showing whole. Of a longer input, the start is enough to recognise it.
const WHOLE_INPUT_LINES: usize = 12;
const LONG_INPUT_LINES: usize = 5;
const TRANSCRIPT_ROOM: Room = Room::lines(9);
pub(super) const STDERR_ROOM: Room = Room { lines: 5, columns: 200 };

pub struct Explanation<'a> {
    report: &'a Report<'a>,
    problem: &'a Problem,
    /// For the files that it keeps.
    name: &'a str,
    is_whole: bool,
    lines: Vec<String>,
    /// Where the cropped texts are.
    files: Vec<String>,
}

/// One of the texts of a run.
#[derive(Clone, Copy)]
struct Text<'a> {
    label: &'a str,
    noun: &'a str,
    extension: &'a str,
    bytes: &'a [u8],
    stored: Option<&'a Path>,
}

impl<'a> Explanation<'a> {
    pub fn new(report: &'a Report, problem: &'a Problem, name: &'a str) -> Self {
        Self { report, problem, name, is_whole: false, lines: Vec::new(), files: Vec::new() }
    }

    /// With the input, the output and standard error in full, up to a few hundred lines each.
    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    pub fn of(mut self, run: &Run) -> Vec<String> {
        let Run { content, clues, .. } = run;
        if self.is_whole || clues.failed_test.is_none() {
            self.input(&content.input, content.input_file.as_deref());
        }
        if self.is_whole {
            self.streams_in_full(run);
        }
        if let Some(test) = &clues.failed_test {
            self.lines.push(format!("test {} of {}", test.number, test.of));
            let input = content.input[test.input.clone()].trim_ascii();
            self.add(Text::unstored("input", "test", "test", input), input_excerpt(input));
        }
        self.after_the_input(run)
    }

    /// For a caller who says where the input is.
    pub fn of_kept_input(mut self, run: &Run) -> Vec<String> {
        self.lines = labelled("input", input_excerpt(&run.content.input).lines);
        self.after_the_input(run)
    }

    /// They come before the cause, so that the cause is what stays on the screen.
    fn streams_in_full(&mut self, run: &Run) {
        let output = Text::unstored("output", "output", "txt", &run.finished.stdout);
        match &run.dialogue {
            Some(dialogue) => self.transcript(dialogue, Room::WHOLE),
            None => self.add(output, excerpt::head(output.bytes, Room::WHOLE)),
        }
        self.stderr(run, Room::WHOLE);
    }

    fn stderr(&mut self, run: &Run, room: Room) {
        let stderr =
            Text::unstored("stderr", "stderr", "err", run.finished.own_stderr().trim_ascii_end());
        if !stderr.bytes.is_empty() {
            self.add(stderr, excerpt::tail(stderr.bytes, room));
        }
    }

    fn after_the_input(mut self, run: &Run) -> Vec<String> {
        let Run { content, clues, .. } = run;
        match &run.dialogue {
            Some(_) if self.is_whole => {}
            Some(dialogue) => self.transcript(dialogue, TRANSCRIPT_ROOM),
            None => self.output(run),
        }
        if let Some(Objection::Rejected(rejection)) = &run.objection {
            self.rejection(rejection);
        }
        self.cause(run);
        if !self.is_whole {
            self.stderr(run, STDERR_ROOM);
        }
        self.lines.extend(
            clues.breach.iter().map(|breach| format!("this input breaks the block at {breach}")),
        );
        if run.verdict == Verdict::NotJudged {
            let file = content.input_file.as_ref().filter(|file| has_extension(file, "in"));
            let place = file.map(|file| format!("in {}", shown(&file.with_extension("out"))));
            let place = place.unwrap_or("beside the input".into());
            self.lines.push(format!("no expected output: put the right answer {place}"));
        }
        [self.lines, self.files].concat()
    }

    pub fn of_texts(mut self, input: &[u8], output: Option<&[u8]>) -> Vec<String> {
        self.input(input, None);
        self.lines.extend(
            output
                .into_iter()
                .flat_map(|it| labelled("output", excerpt::head(it, Room::lines(5)).lines)),
        );
        [self.lines, self.files].concat()
    }

    fn input(&mut self, bytes: &[u8], stored: Option<&Path>) {
        let excerpt =
            if self.is_whole { excerpt::head(bytes, Room::WHOLE) } else { input_excerpt(bytes) };
        self.add(Text { stored, ..Text::unstored("input", "input", "in", bytes) }, excerpt);
    }

    fn output(&mut self, run: &Run) {
        let Run { content, finished, .. } = run;
        let got = Text::unstored("got", "output", "txt", &finished.stdout);
        let expected = content.expected.as_deref().map(|bytes| Text {
            stored: content.answer_file.as_deref(),
            ..Text::unstored("expected", "answer", "out", bytes)
        });
        match (&run.objection, expected) {
            (Some(Objection::Differs(difference, _)), Some(expected)) => {
                let shown =
                    difference::show(expected.bytes, got.bytes, *difference, run.clues.looser_rule);
                self.lines.push(shown.place);
                self.add(expected, shown.expected);
                self.add(
                    got,
                    Excerpt { is_whole: self.is_whole || shown.got.is_whole, ..shown.got },
                );
                self.lines.extend(shown.hint);
            }
            _ if self.is_whole => {}
            _ if finished.exit.is_clean() => {
                if let Some(expected) = expected {
                    self.add(expected, excerpt::head(expected.bytes, Room::lines(3)));
                }
                let lines = if run.verdict == Verdict::NotJudged { 10 } else { 3 };
                self.add(got, excerpt::head(got.bytes, Room::lines(lines)));
            }
            _ if got.bytes.is_empty() => {}
            _ => {
                self.add(Text { label: "printed", ..got }, excerpt::tail(got.bytes, Room::lines(3)))
            }
        }
    }

    fn transcript(&mut self, dialogue: &Dialogue, room: Room) {
        let text = Text::unstored("dialogue", "transcript", "log", &dialogue.transcript);
        let mut excerpt = excerpt::tail(text.bytes, room);
        excerpt.lines.insert(0, count(dialogue.exchanges, "exchange"));
        self.add(text, excerpt);
    }

    fn rejection(&mut self, Rejection { by, reason, score }: &Rejection) {
        let reason = Some(reason.trim_ascii()).filter(|reason| !reason.is_empty());
        let reason = reason.unwrap_or(b"rejects the output, and gives no reason");
        self.add(Text::unstored(by, "reason", "why", reason), excerpt::head(reason, STDERR_ROOM));
        if let Some(score) = score {
            self.lines.push(format!("a partial score of {score}, which is not an acceptance"));
        }
    }

    fn cause(&mut self, run: &Run) {
        let trace = run.clues.trace.as_ref();
        let end = run.ending();
        let stall = run.dialogue.as_ref().and_then(|dialogue| dialogue.stall);
        let message = match (&end, stall) {
            (Ending::Clean, _) => String::new(),
            (_, Some(stall)) => stalled(stall).into(),
            // The trace has the place, and a better one if the panic was inside a library.
            (Ending::Panic(panic), _) if trace.is_some() => panic.message.join("\n"),
            _ => end.to_string(),
        };
        if !message.is_empty() {
            let room = if self.is_whole { Room::WHOLE } else { STDERR_ROOM };
            let excerpt = excerpt::head(message.as_bytes(), room);
            self.lines.extend(excerpt.lines);
            if !excerpt.is_whole {
                self.point_to(Text::unstored("", "message", "end", message.as_bytes()));
            }
        }
        self.lines.extend(trace.into_iter().flat_map(|trace| location::lines(&end, trace)));
        if end.is_overflow() {
            self.lines.push("a judge would wrap around silently; if that is meant, use `wrapping_add` and its kin".into());
        }
        if run.verdict == Verdict::RuntimeError && run.finished.said("kind: NotFound") {
            self.lines
                .push("named files are not judged: cases use standard input and output".into());
        }
        if run.verdict == Verdict::RuntimeError && str::from_utf8(&run.content.input).is_err() {
            self.lines.push("the input file is not UTF-8; save it as UTF-8".into());
        }
    }

    fn add(&mut self, text: Text, excerpt: Excerpt) {
        self.lines.extend(labelled(text.label, excerpt.lines));
        if !excerpt.is_whole {
            self.point_to(text);
        }
    }

    fn point_to(&mut self, text: Text) {
        let name = format!("{}.{}", self.name, text.extension);
        let keep = || self.report.keep(&self.problem.name, &name, text.bytes);
        let file = text.stored.map(Path::to_owned).or_else(keep);
        self.files.extend(file.map(|file| format!("whole {}: {}", text.noun, shown(&file))));
    }
}

impl<'a> Text<'a> {
    fn unstored(label: &'a str, noun: &'a str, extension: &'a str, bytes: &'a [u8]) -> Self {
        Self { label, noun, extension, bytes, stored: None }
    }
}

fn input_excerpt(input: &[u8]) -> Excerpt {
    let is_short = line_breaks(input) <= WHOLE_INPUT_LINES;
    excerpt::head(input, Room::lines(if is_short { WHOLE_INPUT_LINES } else { LONG_INPUT_LINES }))
}

pub fn stalled(stall: Stall) -> &'static str {
    match stall {
        Stall::BothReading => {
            "both are waiting to read: flush after each line (BufWriter and #[fastout] hold it back)"
        }
        Stall::BothWriting => "both are waiting to write: read each reply before the pipes fill up",
    }
}

/// Why a program's end was not clean, if it was not.
pub fn ending(ending: &Ending) -> Vec<String> {
    match ending {
        Ending::Clean => Vec::new(),
        _ => excerpt::head(ending.to_string().as_bytes(), STDERR_ROOM).lines,
    }
}
