//! Finds the line of the user's code where a run failed or spent its time, by running a second
//! build that can tell. The verdict is never taken from that run.

use super::{Grader, Habit, Run, Spot, Trace, Verdict};
use crate::base::{MB, files};
use crate::build::{Builder, Profile, Program, TRACED_SOURCE, Unit};
use crate::problem::Problem;
use crate::process::{Ending, Start};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

/// How many samples the probe takes.
const SAMPLES: u32 = 12;
/// They are taken shortly before the middle of the run. That is past its set-up, and does not wait for its
/// end.
const SAMPLED_PART: std::ops::Range<f64> = 0.37..0.45;
/// Two programs that wait for each other are stopped at once, and are sampled for this long.
const SHORTEST_WAIT: Duration = Duration::from_millis(100);
/// The extra time that the traced run needs, to read its debug information.
const EXTRA_TIME: Duration = Duration::from_secs(3);
const EXTRA_MEMORY: u64 = 512 * MB;
/// Each with the functions that show it in a backtrace. The first that fits is taken.
const HABITS: [(Habit, [&str; 2]); 3] = [
    (Habit::DebugOutput, ["stdio::_eprint", "stdio::Stderr"]),
    (Habit::UnbufferedOutput, ["stdio::_print", "linewritershim"]),
    (Habit::ReadingToTheEnd, ["read_to_end", "read_to_string"]),
];

pub struct Tracer<'a> {
    builder: &'a Builder<'a>,
    unit: &'a Unit<'a>,
    grader: &'a Grader<'a>,
    /// The lines of the main file after this are inlined crates, a driver or the probe.
    own_lines: usize,
    /// The unit with the probe, or None if that does not compile.
    probed: OnceLock<Option<Program>>,
}

struct Backtrace {
    spots: Vec<Spot>,
    habit: Option<Habit>,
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

    /// Whether finding its line means waiting for much of the time limit again.
    pub fn is_slow_to_trace(&self) -> bool {
        let has_stalled = self.dialogue.as_ref().is_some_and(|dialogue| dialogue.stall.is_some());
        self.verdict == Verdict::TimeLimit && !has_stalled
    }
}

impl<'a> Tracer<'a> {
    pub fn new(
        builder: &'a Builder,
        problem: &Problem,
        unit: &'a Unit,
        grader: &'a Grader,
    ) -> Self {
        let own_lines = match (&unit.text, problem.function()) {
            (Some(text), _) if unit.source != problem.source => text::line_breaks(text),
            (_, Some(function)) => function.site_text.lines().count(),
            _ => problem.text.lines().count(),
        };
        Self { builder, unit, grader, own_lines, probed: OnceLock::new() }
    }

    /// A program that breaks a limit takes long to run again, so only the first of each verdict is.
    pub fn add_traces(&self, failures: &mut [&mut Run]) {
        let trace = |&index: &usize| {
            let failure = &failures[index];
            let is_first =
                failures[..index].iter().all(|earlier| earlier.verdict != failure.verdict);
            if is_first || matches!(failure.ending(), Ending::Panic(_)) {
                self.failing_line(failure)
            } else {
                None
            }
        };
        let indexes: Vec<_> = (0..failures.len()).collect();
        let traces = self.builder.pool.map(&indexes, trace);
        for (failure, trace) in failures.iter_mut().zip(traces) {
            failure.clues.trace = trace;
        }
    }

    /// Returns None if the failure does not happen again, or not in the user's code.
    fn failing_line(&self, failure: &Run) -> Option<Trace> {
        let ending = failure.ending();
        let spots = match &ending {
            Ending::OutOfTime { .. } | Ending::TooMuchOutput => return self.slow_line(failure),
            // No one line is to blame for many small requests.
            Ending::OutOfMemory { .. } | Ending::AllocationRefused => self
                .first_sample(failure, &format!("memory {}", failure.finished.limits.memory / 2))?,
            Ending::StackOverflow { .. } => {
                let spots = self.first_sample(failure, "crash")?;
                let recursive_call = most_common(&spots)?.clone();
                spots.into_iter().skip_while(|spot| *spot != recursive_call).collect()
            }
            // The panic knows its own line, where optimised code may have merged several.
            Ending::Panic(panic) => {
                let calls = self.first_sample(failure, "crash").unwrap_or_default();
                self.spot(&panic.place).into_iter().chain(calls).collect()
            }
            _ => self.first_sample(failure, "crash")?,
        };
        (!spots.is_empty()).then(|| Trace {
            spots: with_their_text(&spots),
            is_sampled: false,
            habit: None,
        })
    }

    /// The line where a run spent most of its time, whether or not it was stopped.
    pub fn slow_line(&self, run: &Run) -> Option<Trace> {
        if !cfg!(target_os = "linux") {
            return None;
        }
        let goal = sampling_goal(run);
        let mut samples = self.samples(self.probed()?, run, &goal);
        if samples.is_empty() && run.verdict != Verdict::OutputLimit {
            // Optimised code that ends in a call into a library leaves no frame of the user's.
            samples = self.samples(&self.build_with(self.unit.profile.quick())?, run, &goal);
        }
        let takes_most = |habit: &Habit| {
            2 * samples.iter().filter(|sample| sample.habit == Some(*habit)).count()
                >= samples.len()
        };
        let is_to_blame = |habit: &Habit| {
            run.verdict != Verdict::OutputLimit
                && (*habit == Habit::ReadingToTheEnd) == run.dialogue.is_some()
        };
        let habit = HABITS.map(|(habit, _)| habit).into_iter().find(takes_most).filter(is_to_blame);
        let innermost: Vec<_> = samples.iter().map(|sample| sample.spots[0].clone()).collect();
        let usual = most_common(&innermost)?;
        let sample = samples.iter().rfind(|sample| sample.spots[0] == *usual)?;
        Some(Trace { spots: with_their_text(&sample.spots), is_sampled: true, habit })
    }

    fn probed(&self) -> Option<&Program> {
        self.probed.get_or_init(|| self.build_with(self.unit.profile)).as_ref()
    }

    fn build_with(&self, profile: Profile) -> Option<Program> {
        self.builder.build_with_probe(&Unit { profile, ..self.unit.clone() }).ok()
    }

    fn first_sample(&self, failure: &Run, goal: &str) -> Option<Vec<Spot>> {
        let program = if failure.has_broken_an_unsafe_rule() {
            &self.build_with(self.unit.profile.with_std_checks())?
        } else {
            self.probed()?
        };
        Some(self.samples(program, failure, goal).into_iter().next()?.spots)
    }

    /// Runs the input again, and returns the backtraces that reach the user's code. `build/probe.rs`
    /// describes the goal.
    fn samples(&self, program: &Program, run: &Run, goal: &str) -> Vec<Backtrace> {
        let mut probed = self
            .grader
            .executable_of(program)
            .with_env("RUST_BACKTRACE", "1")
            .with_env("PROBE", goal);
        probed.limits.time = run.finished.limits.time + EXTRA_TIME;
        probed.limits.memory = run.finished.limits.memory + EXTRA_MEMORY;
        let Ok(rerun) = self.grader.run_once(&probed, run.content.clone(), Start::Ordinary) else {
            return Vec::new();
        };
        let said = String::from_utf8_lossy(&rerun.finished.stderr);
        let backtraces =
            said.split("stack backtrace:").skip(1).map(|text| self.parse_backtrace(text));
        backtraces.filter(|backtrace| !backtrace.spots.is_empty()).collect()
    }

    fn parse_backtrace(&self, text: &str) -> Backtrace {
        let frames = text.split("\nnote: ").next().unwrap_or_default();
        let places = frames.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
        let habit =
            HABITS.iter().find(|(_, functions)| functions.iter().any(|name| frames.contains(name)));
        Backtrace {
            spots: places.filter_map(|place| self.spot(place)).collect(),
            habit: habit.map(|&(habit, _)| habit),
        }
    }

    /// Parses `file:line` or `file:line:column`. Returns None unless that is in the user's code.
    fn spot(&self, place: &str) -> Option<Spot> {
        let (mut file, mut line) = place.rsplit_once(':')?;
        if let Some((path, number)) = file.rsplit_once(':')
            && number.parse::<usize>().is_ok()
        {
            file = path;
            line = number;
        }
        let line: usize = line.parse().ok().filter(|&line| line > 0)?;
        let main = self.unit.source.canonicalize().ok()?;
        let file = if file.ends_with(TRACED_SOURCE) {
            main.clone()
        } else {
            self.builder.workspace.root.join(file).canonicalize().ok()?
        };
        let is_users = if file == main {
            line <= self.own_lines
        } else {
            self.builder.crates.is_users_file(&file)
        };
        is_users.then_some(Spot { file, line })
    }
}

/// Each spot once, with its line of code.
fn with_their_text(spots: &[Spot]) -> Vec<(Spot, String)> {
    let mut lines: Vec<(Spot, String)> = Vec::new();
    for spot in spots {
        if lines.iter().all(|(earlier, _)| earlier != spot) {
            lines.push((spot.clone(), line_of(&spot.file, spot.line).unwrap_or_default()));
        }
    }
    lines
}

fn line_of(file: &Path, number: usize) -> Option<String> {
    Some(files::read_lossy(file).ok()?.lines().nth(number - 1)?.trim().into())
}

/// A program that was mostly asleep is sampled by the wall clock.
fn sampling_goal(run: &Run) -> String {
    let usage = run.finished.exit.usage;
    let limit = run.finished.limits.time;
    let (clock, time) = if run.verdict != Verdict::OutputLimit && usage.cpu < limit / 2 {
        ("wall", usage.time().clamp(SHORTEST_WAIT.min(limit), limit))
    } else {
        ("cpu", usage.cpu)
    };
    let interval = time.mul_f64(SAMPLED_PART.end - SAMPLED_PART.start) / (SAMPLES + 1);
    format!(
        "{clock} {} {}",
        interval.as_micros().max(1),
        time.mul_f64(SAMPLED_PART.start).as_micros()
    )
}

/// Returns the commonest spot. Of several that are as common, it takes the first.
fn most_common(spots: &[Spot]) -> Option<&Spot> {
    spots.iter().rev().max_by_key(|&spot| spots.iter().filter(|&other| other == spot).count())
}
