//! Finds the line of the user's code where a run failed, by running a second build that can tell.
//! The verdict is never taken from that run.

use super::{Grader, Run, Spot, Stream, Trace, Verdict};
use crate::base::{MB, files};
use crate::build::{Builder, Program, TRACED_SOURCE, Unit};
use crate::problem::Problem;
use crate::process::Ending;
use std::path::Path;
use std::time::Duration;

/// How many samples the probe takes.
const SAMPLES: u32 = 12;
/// Two programs that wait for each other are stopped at once, and are sampled for this long.
const SHORTEST_WAIT: Duration = Duration::from_millis(30);
/// The extra time that the traced run needs, to read its debug information.
const EXTRA_TIME: Duration = Duration::from_secs(3);
const EXTRA_MEMORY: u64 = 512 * MB;

struct Tracer<'a> {
    builder: &'a Builder<'a>,
    unit: &'a Unit<'a>,
    program: Program,
    /// The lines of the main file after this are inlined crates, or the probe.
    own_lines: usize,
}

struct Backtrace {
    spots: Vec<Spot>,
    writing_to: Option<Stream>,
}

impl Run {
    pub fn has_a_line_to_blame(&self) -> bool {
        match self.ending() {
            Ending::Clean | Ending::Code(_) => false,
            Ending::Panic(_) => true,
            // The probe that finds the others is for Linux only.
            _ => cfg!(target_os = "linux"),
        }
    }
}

/// A program that breaks a limit takes long to run again, so only the first of each verdict is.
pub fn add_traces(
    builder: &Builder,
    problem: &Problem,
    unit: &Unit,
    grader: &Grader,
    failures: &mut [&mut Run],
) {
    let Ok(program) = builder.build_with_probe(unit) else { return };
    let own_lines = match unit.text {
        Some(text) if unit.source != problem.source => text::line_breaks(text),
        _ => problem.text.lines().count(),
    };
    let tracer = Tracer { builder, unit, program, own_lines };
    let trace = |&index: &usize| {
        let (failure, earlier) = (&failures[index], &failures[..index]);
        let is_first = matches!(failure.ending(), Ending::Panic(_))
            || earlier.iter().all(|it| it.verdict != failure.verdict);
        let trace =
            || tracer.trace(grader, failure).or_else(|| tracer.trace_unoptimised(grader, failure));
        (is_first && failure.has_a_line_to_blame()).then(trace).flatten()
    };
    let indexes = Vec::from_iter(0..failures.len());
    let traces = builder.pool.map(&indexes, trace);
    failures.iter_mut().zip(traces).for_each(|(failure, trace)| failure.clues.trace = trace);
}

impl Tracer<'_> {
    /// Optimised code that ends in a call into a library leaves no frame of the user's on the
    /// stack.
    fn trace_unoptimised(&self, grader: &Grader, failure: &Run) -> Option<Trace> {
        if failure.verdict != Verdict::TimeLimit {
            return None;
        }
        let unit = Unit { profile: self.unit.profile.quick(), ..self.unit.clone() };
        let program = self.builder.build_with_probe(&unit).ok()?;
        Tracer { program, ..*self }.trace(grader, failure)
    }

    /// Runs the failure again with the probe. Returns None if it does not happen again, or not in
    /// the user's code.
    fn trace(&self, grader: &Grader, failure: &Run) -> Option<Trace> {
        let ending = failure.ending();
        let mut grader = grader.of(&self.program);
        grader.solution =
            grader.solution.env("RUST_BACKTRACE", "1").env("PROBE", goal(&ending, failure));
        grader.limits.time = failure.finished.limits.time + EXTRA_TIME;
        grader.limits.memory = failure.finished.limits.memory + EXTRA_MEMORY;
        let rerun = grader.run(failure.content.clone(), None).ok()?;
        let said = String::from_utf8_lossy(&rerun.finished.stderr);
        let mut samples: Vec<_> =
            said.split("stack backtrace:").skip(1).map(|it| self.sample(it)).collect();
        samples.retain(|sample| !sample.spots.is_empty());

        let mut unbuffered = None;
        let spots: Vec<_> = match ending {
            Ending::OutOfTime { .. } | Ending::TooMuchOutput => {
                let takes_most = |stream: &Stream| {
                    2 * samples.iter().filter(|it| it.writing_to == Some(*stream)).count()
                        >= samples.len()
                };
                unbuffered = [Stream::Output, Stream::Error].into_iter().find(takes_most);
                let innermost = Vec::from_iter(samples.iter().map(|it| it.spots[0].clone()));
                let usual = most_common(&innermost)?;
                samples.into_iter().rfind(|sample| sample.spots[0] == *usual)?.spots
            }
            Ending::StackOverflow { .. } => {
                let spots = &samples.first()?.spots;
                let recursive_call = most_common(spots)?;
                spots.iter().skip_while(|&spot| spot != recursive_call).cloned().collect()
            }
            // The panic knows its own line, where optimised code may have merged several.
            Ending::Panic(panic) => {
                let calls = samples.into_iter().take(1).flat_map(|sample| sample.spots);
                self.spot(&panic.place).into_iter().chain(calls).collect()
            }
            _ => samples.into_iter().next()?.spots,
        };
        if spots.is_empty() {
            return None;
        }
        let first_visits =
            spots.iter().enumerate().filter(|(index, spot)| !spots[..*index].contains(spot));
        let with_text = |(_, spot): (usize, &Spot)| {
            (spot.clone(), line_of(&spot.file, spot.line).unwrap_or_default())
        };
        Some(Trace {
            spots: first_visits.map(with_text).collect(),
            unbuffered: unbuffered
                .filter(|_| failure.verdict == Verdict::TimeLimit && failure.dialogue.is_none()),
        })
    }

    fn sample(&self, backtrace: &str) -> Backtrace {
        let frames = backtrace.split("\nnote: ").next().unwrap_or_default();
        let places = frames.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
        let is_in = |function: &str| frames.contains(function);
        let writing_to = if is_in("stdio::_eprint") || is_in("stdio::Stderr") {
            Some(Stream::Error)
        } else {
            (is_in("stdio::_print") || is_in("linewritershim")).then_some(Stream::Output)
        };
        Backtrace { spots: places.filter_map(|place| self.spot(place)).collect(), writing_to }
    }

    /// Parses `file:line` or `file:line:column`. Returns None unless that is in the user's code.
    fn spot(&self, place: &str) -> Option<Spot> {
        let (mut file, mut line) = place.rsplit_once(':')?;
        if let Some((path, number)) =
            file.rsplit_once(':').filter(|(_, it)| it.parse::<usize>().is_ok())
        {
            (file, line) = (path, number);
        }
        let line: usize = line.parse().ok().filter(|&line| line > 0)?;
        let (workspace, main) = (self.builder.workspace, self.unit.source);
        let file = match file.ends_with(TRACED_SOURCE) {
            true => main.canonicalize().ok()?,
            false => workspace.root.join(file).canonicalize().ok()?,
        };
        let is_main = main.canonicalize().is_ok_and(|main| main == file);
        let is_users =
            if is_main { line <= self.own_lines } else { self.builder.is_users_file(&file) };
        is_users.then_some(Spot { file, line })
    }
}

fn line_of(file: &Path, number: usize) -> Option<String> {
    Some(files::read_lossy(file).ok()?.lines().nth(number - 1)?.trim().into())
}

/// What the probe is to look for: see `build/probe.rs`.
fn goal(ending: &Ending, failure: &Run) -> String {
    let (usage, limits) = (failure.finished.exit.usage, failure.finished.limits);
    match ending {
        // No one line is to blame for many small requests.
        Ending::OutOfMemory { .. } | Ending::AllocationRefused => {
            format!("memory {}", limits.memory / 2)
        }
        Ending::OutOfTime { .. } if usage.cpu < limits.time / 2 => {
            second_half("wall", usage.time().clamp(SHORTEST_WAIT.min(limits.time), limits.time))
        }
        Ending::OutOfTime { .. } | Ending::TooMuchOutput => second_half("cpu", usage.cpu),
        _ => "crash".into(),
    }
}

/// The samples leave out the first half of the run, where a program sets itself up.
fn second_half(clock: &str, run: Duration) -> String {
    let interval = (run / 2 / (SAMPLES + 1)).as_micros().max(1);
    format!("{clock} {interval} {}", (run / 2).as_micros())
}

/// Returns the commonest spot. Of several that are as common, it takes the first.
fn most_common(spots: &[Spot]) -> Option<&Spot> {
    spots.iter().rev().max_by_key(|&spot| spots.iter().filter(|&other| other == spot).count())
}
