//! The second step: builds the solution and whatever judges it, which can then run the stored cases.

use super::loaded::Loaded;
use crate::build::{Fallible, Profile, Program, Submission, Unit, offers};
use crate::draft::draft;
use crate::findings::Findings;
use crate::verdict::{Grader, Run, Suite, Tracer, UncheckedBuild, Verdict, clues, quick, reruns};
use std::sync::Arc;

pub struct Built<'a> {
    pub loaded: Loaded<'a>,
    pub solution: BuiltSolution<'a>,
    /// The workspace's own build, which the search compares with a text that has code inlined.
    pub original: Option<BuiltSolution<'a>>,
}

pub struct BuiltSolution<'a> {
    pub unit: Unit<'a>,
    pub program: Program,
    pub grader: Grader<'a>,
}

impl<'a> Built<'a> {
    /// copy.sh brings its own build, of the text to paste.
    pub fn new(
        loaded: Loaded<'a>,
        pasted: Option<&'a Submission>,
        findings: &mut Findings,
    ) -> Fallible<Self> {
        let builder = loaded.session.builder;
        let problem = loaded.problem;
        let (unit, program) = match pasted {
            Some(pasted) => (pasted.unit(problem), pasted.program.clone()),
            None => first_build(&loaded)?,
        };
        findings.warnings.extend(offers::conflicts(
            &builder.crates,
            problem.judge,
            &program.sources,
        ));
        findings.needs_inlining =
            offers::needs_inlining(&builder.crates, problem.judge, &program.sources);

        let mut grader = Grader::new(builder, problem, &program)?;
        if pasted.is_some() {
            let unit = Unit { profile: Profile::as_judge(problem), ..unit.clone() };
            grader.unchecked =
                Some(Arc::new(UncheckedBuild { builder, unit, has_met_the_limit: false.into() }));
        }
        if program.sources.has_unsafe_code && !loaded.request.is_debug {
            // Debug code of the user's own may not compile, and the judge never builds it.
            let checking =
                builder.build(&Unit { profile: unit.profile.with_std_checks(), ..unit.clone() });
            grader.with_std_checks = checking.ok().map(|program| grader.executable_of(&program));
        }

        let mut built =
            Self { loaded, solution: BuiltSolution { unit, program, grader }, original: None };
        if pasted.is_some_and(|pasted| pasted.is_inlined)
            && built.loaded.will_search_within_limits()
        {
            built.original = Some(built.rebuild(Profile::pasted(problem))?);
        }
        Ok(built)
    }

    /// Replaces an unoptimised build, which only the stored cases may use.
    pub fn optimise(&mut self) -> Fallible<()> {
        if self.solution.unit.profile.is_quick() {
            self.solution = self.rebuild(self.loaded.request.profile(self.loaded.problem))?;
        }
        Ok(())
    }

    /// Another build of the solution, which the same helpers judge.
    fn rebuild(&self, profile: Profile) -> Fallible<BuiltSolution<'a>> {
        let Loaded { session, problem, .. } = self.loaded;
        let program = session.builder.solution_or_advice(problem, profile)?;
        let unit = session.builder.solution(problem, profile);
        Ok(BuiltSolution { grader: self.solution.grader.of(&program), unit, program })
    }

    pub fn tracer<'t>(&'t self, build: &'t BuiltSolution) -> Tracer<'t> {
        Tracer::new(self.loaded.session.builder, self.loaded.problem, &build.unit, &build.grader)
    }

    /// Adds to these failures the lines where they happened. A TLE is left for later, so that its
    /// verdict need not wait.
    pub fn trace(&self, build: &BuiltSolution, mut failures: Vec<&mut Run>) -> Fallible<()> {
        failures.retain(|failure| failure.has_a_line_to_blame() && !failure.is_slow_to_trace());
        if !failures.is_empty() {
            self.loaded.session.report.progress("finding the line");
            self.tracer(build).add_traces(&mut failures);
        }
        Ok(self.loaded.session.interrupt.fail_if_pending()?)
    }

    pub fn judge_cases(&mut self, findings: &mut Findings) -> Fallible<()> {
        let is_shown_whole = self.loaded.request.layout(self.loaded.cases.len()).shows_whole;
        let mut suite = self.run_cases(is_shown_whole)?;
        let Loaded { session, problem, request, cases, .. } = &self.loaded;
        let BuiltSolution { program, grader, .. } = &self.solution;
        reruns::fail_unsteady_case(&mut suite, cases, program, grader, request.reruns)?;

        let is_broken = suite.results.iter().any(|result| result.verdict == Verdict::Broken);
        let has_failed = suite.failures().next().is_some();
        findings.is_not_started = has_failed
            && !is_broken
            && !is_shown_whole
            && session.workspace.is_template(&problem.text);
        if !findings.is_not_started {
            self.trace(&self.solution, suite.failures().collect())?;
            for failure in suite.failures() {
                self.add_clues(failure);
            }
        }
        findings.warnings.extend(suite.warning_of_a_lax_referee(grader, cases));
        findings.warnings.extend(self.warning_of_padding(&suite));
        findings.suite = Some(suite);
        Ok(())
    }

    fn run_cases(&mut self, keeps_passes: bool) -> Fallible<Suite> {
        loop {
            let Loaded { session, problem, cases, .. } = &self.loaded;
            let progress =
                |done| session.report.progress(&format!("{done}/{} {}", cases.len(), problem.name));
            let is_quick = self.solution.unit.profile.is_quick();
            match Suite::run(&self.solution.grader, cases, is_quick, keeps_passes, &progress)? {
                Some(suite) => return Ok(suite),
                None => self.optimise()?,
            }
        }
    }

    fn add_clues(&self, failure: &mut Run) {
        if let Some(stated) = &self.loaded.block {
            failure.clues.breach = stated.breach(&failure.content.input);
            return clues::add_clues(failure, Some(&stated.block));
        }
        let has_tests = failure.objection.is_some() && failure.content.test_count() > Some(1);
        let drafted = if has_tests {
            draft(self.loaded.problem, std::slice::from_ref(&failure.content))
        } else {
            None
        };
        clues::add_clues(failure, drafted.as_ref());
    }

    /// A stored sample may have lost its own padding, so either output may be the right one.
    fn warning_of_padding(&self, suite: &Suite) -> Option<String> {
        let problem = self.loaded.problem;
        if !problem.judge.may_reject_padding
            || problem.header.comparison.is_some()
            || suite.judged_by.is_some()
        {
            return None;
        }
        let case = &suite.results.iter().find(|result| result.is_padded)?.name;
        let site = problem.judge.title;
        Some(format!(
            "on {case}, a line ends in two or more extra spaces; {site} rejects that, unless its own answer has them"
        ))
    }
}

fn first_build<'a>(loaded: &Loaded<'a>) -> Fallible<(Unit<'a>, Program)> {
    let Loaded { session, problem, request, cases, .. } = loaded;
    let builder = session.builder;
    let profile = request.profile(problem);
    let unit = builder.solution(problem, profile);
    if request.allows_unoptimised
        && profile.optimises()
        && quick::is_worth_trying(problem, cases)
        && !builder.is_built(&unit)
    {
        let program = builder.solution_or_advice(problem, profile.quick())?;
        if quick::computes_the_same(&program) {
            return Ok((Unit { profile: profile.quick(), ..unit }, program));
        }
    }
    Ok((unit, builder.solution_or_advice(problem, profile)?))
}
