//! Explains one run in a few lines. Whatever they crop is kept in a file.

use super::excerpt::{Excerpt, Room, labelled};
use super::{Report, difference, excerpt, location};
use crate::base::{count, has_extension, shown};
use crate::problem::Problem;
use crate::process::{Dialogue, Ending, Stall};
use crate::verdict::{Habit, Objection, Rejection, Run, Verdict};
use input::Parameter;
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
    /// The name for any file that it keeps.
    name: &'a str,
    is_whole: bool,
    lines: Vec<String>,
    /// Where the cropped texts are.
    files: Vec<String>,
}

/// What one of the texts of a run is called.
#[derive(Clone, Copy)]
struct Names {
    /// On the screen, beside the text.
    label: &'static str,
    /// In a sentence.
    noun: &'static str,
    extension: &'static str,
}

const INPUT: Names = Names { label: "input", noun: "input", extension: "in" };
const TEST: Names = Names { label: "input", noun: "test", extension: "test" };
const EXPECTED: Names = Names { label: "expected", noun: "answer", extension: "out" };
const OUTPUT: Names = Names { label: "output", noun: "output", extension: "txt" };
const PRINTED: Names = Names { label: "printed", ..OUTPUT };
const GOT: Names = Names { label: "got", ..OUTPUT };
const STDERR: Names = Names { label: "stderr", noun: "stderr", extension: "err" };
const DEBUG: Names = Names { label: "printed", noun: "debug output", ..STDERR };
const DIALOGUE: Names = Names { label: "dialogue", noun: "transcript", extension: "log" };
const REASON: Names = Names { label: "", noun: "reason", extension: "why" };
const MESSAGE: Names = Names { label: "", noun: "message", extension: "end" };

const READS_TO_THE_END: &str =
    "it waits for the end of the input, which does not end in a dialogue; read one line at a time";

impl<'a> Explanation<'a> {
    /// `is_whole` shows the input, the output and standard error in full, up to a few hundred
    /// lines.
    pub fn new(report: &'a Report, problem: &'a Problem, name: &'a str, is_whole: bool) -> Self {
        Self { report, problem, name, is_whole, lines: Vec::new(), files: Vec::new() }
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
            self.add(TEST, input, None, input_excerpt(input));
        }
        self.after_the_input(run)
    }

    /// Explains a run without naming its input's file, since the caller does that.
    pub fn of_kept_input(mut self, run: &Run) -> Vec<String> {
        self.lines = labelled("input", input_excerpt(&run.content.input).lines);
        self.after_the_input(run)
    }

    /// Adds the whole output and standard error. They come before the cause, so that the cause
    /// stays on the screen.
    fn streams_in_full(&mut self, run: &Run) {
        let output = &run.finished.stdout;
        match &run.dialogue {
            Some(dialogue) => self.transcript(dialogue, Room::WHOLE),
            None => self.add_start(OUTPUT, output, Room::WHOLE),
        }
        self.stderr(run, Room::WHOLE);
    }

    fn stderr(&mut self, run: &Run, room: Room) {
        let said = run.finished.own_stderr().trim_ascii_end();
        if !said.is_empty() {
            let names = if self.problem.files().output.is_some() { DEBUG } else { STDERR };
            self.add(names, said, None, excerpt::tail(said, room));
        }
    }

    fn after_the_input(mut self, run: &Run) -> Vec<String> {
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
        if let Some(breach) = &run.clues.breach {
            self.lines.push(format!("this input breaks the block at {breach}"));
        }
        if run.verdict == Verdict::NotJudged {
            self.lines.push(self.how_to_add_an_answer(run.content.input_file.as_deref()));
        }
        [self.lines, self.files].concat()
    }

    fn how_to_add_an_answer(&self, input_file: Option<&Path>) -> String {
        match input_file.filter(|file| file.starts_with(&self.problem.testcases)) {
            Some(file) if has_extension(file, "in") => format!(
                "no expected output: put the right answer in {}",
                shown(&file.with_extension("out"))
            ),
            Some(_) => "no expected output: put the right answer beside the input".into(),
            None => "no expected output, and no brute force gave one".into(),
        }
    }

    pub fn of_texts(mut self, input: &[u8], output: Option<&[u8]>) -> Vec<String> {
        self.input(input, None);
        if let Some(output) = output {
            self.add_start(OUTPUT, output, Room::lines(5));
        }
        [self.lines, self.files].concat()
    }

    /// A function's stored arguments are shown by name. Any others stay ready to paste into the site.
    fn input(&mut self, bytes: &[u8], stored: Option<&Path>) {
        let parameters = self.problem.function().and_then(|function| function.parameters());
        let bytes = match parameters {
            Some(parameters) if stored.is_some() => &with_names(parameters, bytes),
            _ => bytes,
        };
        let excerpt =
            if self.is_whole { excerpt::head(bytes, Room::WHOLE) } else { input_excerpt(bytes) };
        self.add(INPUT, bytes, stored, excerpt);
    }

    fn output(&mut self, run: &Run) {
        let got = &run.finished.stdout;
        let stored = run.content.answer_file.as_deref();
        match (&run.objection, run.content.expected.as_deref()) {
            (Some(Objection::NoOutputFile), _) => self.lines.push(lacking_output(self.problem)),
            (Some(Objection::Differs(difference, comparison)), Some(expected)) => {
                let mut shown =
                    difference::show(expected, got, *difference, *comparison, &run.clues);
                shown.got.is_whole |= self.is_whole;
                self.lines.extend(shown.place);
                self.add(EXPECTED, expected, stored, shown.expected);
                self.add(GOT, got, None, shown.got);
                self.lines.extend(shown.hint);
            }
            _ if self.is_whole => {}
            (_, expected) if run.finished.exit.is_clean() => {
                if let Some(expected) = expected {
                    self.add(EXPECTED, expected, stored, excerpt::head(expected, Room::lines(3)));
                }
                let lines = if run.verdict == Verdict::NotJudged { 10 } else { 3 };
                self.add_start(GOT, got, Room::lines(lines));
            }
            _ if got.is_empty() => {}
            _ => self.add(PRINTED, got, None, excerpt::tail(got, Room::lines(3))),
        }
    }

    fn transcript(&mut self, Dialogue { transcript, exchanges, .. }: &Dialogue, room: Room) {
        let mut excerpt = excerpt::tail(transcript, room);
        excerpt.lines.insert(0, count(*exchanges, "exchange"));
        self.add(DIALOGUE, transcript, None, excerpt);
    }

    fn rejection(&mut self, Rejection { by, reason, score }: &Rejection) {
        let reason = Some(reason.trim_ascii()).filter(|reason| !reason.is_empty());
        let reason = reason.unwrap_or(b"rejects the output, and gives no reason");
        self.add_start(Names { label: by, ..REASON }, reason, STDERR_ROOM);
        if let Some(score) = score {
            self.lines.push(format!("a partial score of {score}, which is not an acceptance"));
        }
    }

    fn cause(&mut self, run: &Run) {
        let trace = run.clues.trace.as_ref();
        let end = run.ending();
        let stall = run.dialogue.as_ref().and_then(|dialogue| dialogue.stall);
        let habit = trace.and_then(|trace| trace.habit);
        let message = match (&end, stall) {
            (Ending::Clean, _) => String::new(),
            (_, Some(_)) if habit == Some(Habit::ReadingToTheEnd) => READS_TO_THE_END.into(),
            (_, Some(stall)) => stalled(stall).into(),
            // The trace has the place, and a better one if the panic was inside a library.
            (Ending::Panic(panic), _) if trace.is_some() => panic.message.join("\n"),
            _ => end.to_string(),
        };
        if !message.is_empty() {
            let room = if self.is_whole { Room::WHOLE } else { STDERR_ROOM };
            self.add_start(MESSAGE, message.as_bytes(), room);
        }
        self.lines.extend(trace.into_iter().flat_map(location::lines));
        if end.is_overflow() {
            self.lines.push("a judge would wrap around silently: use a wider or a signed type, or `wrapping_*` if that is meant".into());
        }
        self.lines.extend(advice_on_files(self.problem, run));
        if run.clues.has_passed_before {
            self.lines.push("this case passed on another run: the order of a HashMap or a HashSet is new each time".into());
        }
        if run.verdict == Verdict::RuntimeError && str::from_utf8(&run.content.input).is_err() {
            self.lines.push("the input file is not UTF-8; save it as UTF-8".into());
        }
    }

    fn add_start(&mut self, names: Names, text: &[u8], room: Room) {
        self.add(names, text, None, excerpt::head(text, room));
    }

    fn add(
        &mut self,
        Names { label, noun, extension }: Names,
        text: &[u8],
        stored: Option<&Path>,
        excerpt: Excerpt,
    ) {
        self.lines.extend(if label.is_empty() {
            excerpt.lines
        } else {
            labelled(label, excerpt.lines)
        });
        let keep =
            || self.report.keep(&self.problem.name, &format!("{}.{extension}", self.name), text);
        if !excerpt.is_whole
            && let Some(file) = stored.map(Path::to_owned).or_else(keep)
        {
            self.files.push(format!("whole {noun}: {}", shown(&file)));
        }
    }
}

/// Why a run that ended cleanly has no output.
pub fn lacking_output(problem: &Problem) -> String {
    match &problem.header.files.output {
        Some(name) => {
            format!("it wrote no {name}; the judge reads that file, and not standard output")
        }
        None => "the program ended before the function returned".into(),
    }
}

fn advice_on_files(problem: &Problem, run: &Run) -> Option<String> {
    let has_missed_a_file =
        run.verdict == Verdict::RuntimeError && run.finished.said("kind: NotFound");
    if has_missed_a_file && problem.uses_the_judges_cfg() {
        return Some("the source tests the judge's `cfg`; check.sh --as-judge sets it".into());
    }
    let Some(name) = &problem.header.files.input else {
        let advice =
            "the input is on standard input; if the judge names a file, add `//! input-file: NAME`";
        return has_missed_a_file.then(|| advice.into());
    };
    let mut code = problem.text.lines().filter(|line| !line.starts_with("//"));
    let may_not_open_it = has_missed_a_file
        || !code.clone().any(|line| line.contains(name))
        || code.any(|line| line.contains("stdin"));
    (run.verdict.is_failure() && may_not_open_it)
        .then(|| format!("the input is in the file {name}, and standard input is empty"))
}

/// Each argument is on a line of its own.
fn with_names(parameters: &[Parameter], arguments: &[u8]) -> Vec<u8> {
    let values = arguments.split_inclusive(|&byte| byte == b'\n');
    parameters
        .iter()
        .zip(values)
        .flat_map(|(parameter, value)| [parameter.name.as_bytes(), b" = ", value].concat())
        .collect()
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
