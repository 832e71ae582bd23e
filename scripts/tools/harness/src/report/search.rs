//! Reports the failure that a search found, or else what it tried.

use super::failure::Explanation;
use super::{Report, location};
use crate::base::{brief, count, duration, file_name, memory, shell_word, shown};
use crate::problem::{Problem, Role};
use crate::search::{Cause, End, Example, Failure, Fault, Origin, Record, Warning};
use crate::verdict::Verdict;

impl Report<'_> {
    pub fn record(&self, problem: &Problem, record: &Record) {
        match &record.end {
            Some(End::Failed(failure)) => self.unstored_failure(problem, record, failure),
            Some(End::HelperBroke(fault)) => self.fault(problem, fault),
            None => self.clean_search(record),
        }
        self.search_warnings(problem, record);
    }

    pub fn search_warnings(&self, problem: &Problem, record: &Record) {
        for Warning { what, input, is_note } in &record.warnings {
            let mut line = what.clone();
            line.extend(input.iter().map(|input| format!("; input: {}", brief(input))));
            if *is_note { self.note_once(&line) } else { self.warning(&line) }
        }
        if let Some(cause) = &record.weakness {
            let longer = self.command("stress", &["--seconds", "60"], &[&problem.name]);
            self.warning(&format!("a weak search, as {cause}; for a longer one: {longer}"));
        }
        if let (Some(slowest), Some(run), None) = (&record.slowest, &record.slow_run, &record.end) {
            let (used, input) =
                (problem.limits().time_used(slowest.usage.time()), slowest.origin.description());
            self.warning(&format!("over half of the time limit, {used}, on {input}"));
            let mut lines = run
                .clues
                .trace
                .as_ref()
                .map(|trace| location::lines(&run.ending(), trace))
                .unwrap_or_default();
            let file = self.keep(&problem.name, "slowest.in", &run.content.input);
            lines.extend(file.map(|file| format!("whole input: {}", shown(&file))));
            lines.iter().for_each(|line| self.line(&format!("    {line}")));
        }
    }

    /// What the user could add to the problem, so that the search finds more.
    pub fn stronger_search(&self, problem: &Problem, record: Option<&Record>) -> Option<String> {
        let (advice, flag) = if record.is_none_or(|it| it.oracle.is_none())
            && Role::BruteForce.files(problem).is_empty()
        {
            ("to compare answers on more inputs, write a brute force", "--brute")
        } else if !problem.has_a_source_of_inputs() {
            ("to search up to the real limits, add a block", "--block")
        } else {
            return None;
        };
        Some(format!("{advice}: {}", self.command("new", &[flag], &[&problem.name])))
    }

    /// The call that runs the solution on the input of the first suspicion.
    pub fn look_at_suspicion(&self, problem: &Problem, record: &Record) -> Option<String> {
        let file = self.keep(&problem.name, "suspect.in", &record.suspicions.first()?.input)?;
        Some(self.command("run", &[], &[&problem.name, &shown(&file)]))
    }

    /// Shows a failure that is not stored as a case. Its input is kept outside `testcases`, because
    /// a case there with no answer would block copy.sh.
    fn unstored_failure(&self, problem: &Problem, record: &Record, failure: &Failure) {
        let Failure { run, cause, origin, was_shrunk, file } = failure;
        let judge = record.oracle.as_ref().map(|(_, file)| file_name(file)).unwrap_or_default();
        let is_wrong = run.verdict == Verdict::WrongAnswer;
        let paste_differs =
            |how: &str| Some(format!("the pasted text means something else: {how}"));
        let is_generated = matches!(origin, Origin::Generated(_));
        let culprit = if is_generated { "generator may be wrong" } else { "block may be too wide" };
        let mut lines = Explanation::new(self, problem, "search", false).of_kept_input(run);
        lines.extend(match cause {
            Cause::BothCrash => Some(format!("{judge} crashes on it too, so the {culprit}")),
            Cause::PasteDiffers if is_wrong => {
                paste_differs("`expected` is what it prints in this workspace")
            }
            Cause::PasteDiffers => paste_differs("it crashes only in this workspace"),
            Cause::OnlyPastePanics => paste_differs("it does not crash in this workspace"),
            Cause::Verdict if is_wrong && run.content.expected.is_some() => {
                Some(format!("`expected` is from {judge}"))
            }
            Cause::Verdict => None,
        });
        lines.extend(file.iter().map(|file| format!("tried first from now on: {}", shown(file))));
        let how = if *was_shrunk { ", shrunk" } else { "" };
        self.line("");
        if record.is_guessed {
            self.warning(
                "this input is a guess from the stored cases; check it against the statement",
            );
            self.explanation(run.verdict, "a guessed input", &lines);
            let name = format!("guessed-{:06x}.in", text::hash(&run.content.input) >> 40);
            if let Some(file) = self.keep(&problem.name, &name, &run.content.input) {
                let add = self.shell_command("add", &[], &[&problem.name]);
                self.line(&format!(
                    "if it is valid, store it: {add} < {}",
                    shell_word(&shown(&file))
                ));
            }
            return;
        }
        self.explanation(run.verdict, &format!("{}{how}", origin.description()), &lines);
        let is_slow_at_size =
            run.verdict == Verdict::TimeLimit && matches!(origin, Origin::Boundary(_));
        if record.can_be_a_case(failure) {
            let stress = self.command("stress", &[], &[&problem.name]);
            self.line(&format!("to keep it as a case: {stress}"));
        } else if is_slow_at_size && !Role::BruteForce.is_written(problem) {
            let [from, to] = [&problem.source, &problem.testcases.join("brute.rs")]
                .map(|it| shell_word(&shown(it)));
            self.note(&format!("this slow version can be kept as the brute force: cp {from} {to}"));
        }
    }

    fn fault(&self, problem: &Problem, Fault { role, cause, origin, input, example, .. }: &Fault) {
        self.error(cause);
        if let Origin::Random(generate) | Origin::Generated(generate) = origin {
            self.line(&format!("seed      {}, size {}", generate.seed, generate.size));
        }
        let Some(input) = input else { return };
        let output = example.as_ref().filter(|_| *role == Role::Checker).map(|it| &*it.output);
        self.line(
            &Explanation::new(self, problem, "blamed", false).of_texts(input, output).join("\n"),
        );
        if matches!(role, Role::Checker | Role::Interactor) {
            self.line("the solution's output may be malformed");
        }
    }

    fn clean_search(&self, record: &Record) {
        let (Some(smallest), Some(largest)) = (&record.smallest, &record.largest) else { return };
        let example = |Example { input, output, is_compared, .. }: &Example| {
            let caveat = if *is_compared || record.agreed == 0 { "" } else { " (not compared)" };
            format!("{} → {}{caveat}", brief(input), brief(output))
        };
        if !matches!(record.oracle, Some((Role::Interactor, _))) {
            let caveat = if record.agreed == 0 { "   (not compared)" } else { "" };
            let [smallest, largest] = [smallest, largest].map(example);
            self.line(&format!("  smallest: {smallest}   largest: {largest}{caveat}"));
        }
        let slowest =
            record.slowest.iter().map(|it| format!("slowest {}", duration(it.usage.time())));
        let peak = record.most_memory.iter().map(|it| it.usage.memory).filter(|&bytes| bytes > 0);
        let usage =
            Vec::from_iter(slowest.chain(peak.map(|bytes| format!("peak {}", memory(bytes)))));
        let gap =
            if record.were_the_largest_rejected { "; the largest inputs never ran" } else { "" };
        self.line(&format!("  {}{gap}   {}", what_was_tried(record), usage.join(", ")));
    }
}

fn what_was_tried(record: &Record) -> String {
    let Record { ran, agreed, boundaries, completeness, .. } = *record;
    let which = completeness.unwrap_or_default();
    let all = |number: usize| match completeness {
        Some(_) if number == ran && number > 1 => format!("all {number} possible inputs"),
        _ => count(number, if record.is_guessed { "guessed input" } else { "input" }),
    };
    let Some((role, judge)) = record.oracle.as_ref().filter(|_| agreed > 0) else {
        let has_boundaries = boundaries > 0 && completeness.is_none();
        let boundaries =
            has_boundaries.then(|| format!(", with {}", count(boundaries, "boundary input")));
        let boundaries = boundaries.unwrap_or_default();
        return format!("{} ran{boundaries}{which}; answers were not compared", all(ran));
    };
    let verb = match (role, agreed) {
        (Role::BruteForce, 1) => "agrees with",
        (Role::BruteForce, _) => "agree with",
        _ => "accepted by",
    };
    let mut line = format!("{} {verb} {}", all(agreed), file_name(judge));
    let is_partial = completeness.is_none() || agreed < ran;
    if let Some((name, value)) = record.extent.as_ref().filter(|_| is_partial) {
        line += &format!(", up to {name} = {value}");
    }
    if agreed < ran {
        return format!("{line}; {} more only ran", ran - agreed);
    }
    line + which
}
