//! The steps from a problem to its findings: prepare, judge the stored cases, and search.

use super::{BuiltSolution, Request, Session};
use crate::base::{has_extension, interrupt, names, shown};
use crate::build::{CheckError, Fallible, Profile, Program, Submission, Unit};
use crate::cases::{Case, Cases, InputBlock};
use crate::draft::draft;
use crate::findings::{Findings, last_status};
use crate::problem::{Problem, Role};
use crate::report::list;
use crate::search::Record;
use crate::verdict::{Grader, Suite, Verdict, clues, quick};
use anyhow::{Result, anyhow};
use std::path::PathBuf;

const CODE_EXTENSIONS: [&str; 7] = ["rs", "py", "cpp", "cc", "cxx", "c", "java"];
const HOW_TO_NAME_A_HELPER: &str =
    "a helper is named brute, gen, valid, checker or interactor, with .rs, .py or .cpp";

/// A solution on its way through the steps. After an error, the later ones do nothing.
pub struct Candidate<'a> {
    pub(super) session: &'a Session<'a>,
    pub problem: &'a Problem,
    pub(super) request: Request<'a>,
    pub cases: Vec<Case>,
    pub(super) block: Option<InputBlock<'a>>,
    pub solution: Option<BuiltSolution<'a>>,
    /// The workspace's own build, which the search compares with a text that has code inlined.
    pub(super) original: Option<BuiltSolution<'a>>,
    /// A hash of the problem's files, taken before anything ran.
    stamp: String,
    pub findings: Findings,
}

impl<'a> Candidate<'a> {
    /// All that can be done before anything runs. copy.sh brings its own build, of the text to
    /// paste.
    pub fn prepare(
        session: &'a Session<'a>,
        problem: &'a Problem,
        request: Request<'a>,
        pasted: Option<&'a Submission>,
    ) -> Self {
        let mut candidate = Self {
            session,
            problem,
            request,
            cases: Vec::new(),
            block: None,
            solution: None,
            original: None,
            stamp: last_status::stamp(session.workspace, &problem.text, &problem.testcases),
            findings: Findings::default(),
        };
        candidate.findings.warnings = problem.warnings.clone();
        candidate.findings.error = candidate.load().and_then(|()| candidate.build(pasted)).err();
        if candidate.cases.is_empty() && !candidate.can_search() && candidate.findings.passed() {
            candidate.findings.error = Some(candidate.no_cases());
        }
        candidate
    }

    /// Runs the stored cases and the search, and shows each result as soon as it is known.
    pub fn judge_aloud(&mut self) -> Result<()> {
        let report = self.session.report;
        self.judge_cases()?;
        report.verdict(self.problem, &self.findings, self.request.layout(self.cases.len()));
        self.search_after_cases()?;
        report.conclusion(self.problem, &self.findings);
        Ok(())
    }

    pub fn judge_cases(&mut self) -> Result<()> {
        if self.findings.error.is_none() && !self.cases.is_empty() {
            self.findings.error = self.run_suite().err();
        }
        self.record_status()
    }

    pub fn search_after_cases(&mut self) -> Result<()> {
        if self.request.budget.is_none() || !self.findings.passed() {
            return Ok(());
        }
        self.findings.error = self.search().err();
        let is_confirmed = !self.cases.is_empty()
            || self.findings.record.as_ref().is_some_and(Record::confirms_the_solution);
        if self.findings.passed() && !is_confirmed {
            self.findings.error = Some(self.no_cases());
        }
        self.record_status()
    }

    /// Whether a generator, or a block with no `?`, says what the inputs are.
    pub fn has_limits(&self) -> bool {
        let has_block = self.block.as_ref().is_some_and(|it| it.block.open_bounds().is_empty());
        has_block || Role::Generator.is_written(self.problem)
    }

    fn can_search(&self) -> bool {
        self.request.budget.is_some() && self.has_limits()
    }

    fn load(&mut self) -> Fallible<()> {
        let mut found = Cases::find(self.problem)?;
        self.findings.cases = found.cases.len();
        let is_code = |file: &&PathBuf| CODE_EXTENSIONS.iter().any(|it| has_extension(file, it));
        let (code, others): (Vec<_>, _) = found.unrecognised.iter().partition(is_code);
        for (files, rule) in
            [(code, HOW_TO_NAME_A_HELPER), (others, "a case is NAME.in with NAME.out")]
        {
            if !files.is_empty() {
                let names = list(&Vec::from_iter(files.into_iter().map(|file| shown(file))));
                self.findings.warnings.push(format!("not run, since {rule}: {names}"));
            }
        }
        for file in Role::ALL.iter().filter_map(|role| role.untouched_template(self.problem)) {
            self.findings
                .notes
                .push(format!("{} is still the template, so it is not used", shown(&file)));
        }
        if let Some(file) = found.misnamed_answer.as_deref().map(shown) {
            let advice = format!("rename {file} and the others");
            return Err(anyhow!("a package's answers are `.ans` files; {advice}").into());
        }
        self.block = InputBlock::load(self.problem, &found.cases)?;
        found.retain(self.request.cases)?;
        self.findings.cases = found.cases.len();
        self.cases = found.cases;
        self.findings.notes.extend(
            self.block
                .iter()
                .filter(|_| self.request.budget.is_some())
                .filter_map(InputBlock::what_is_unfinished),
        );
        for case in self.cases.iter_mut().filter(|case| case.is_outside) {
            match self.session.brute_answer(self.problem, &case.input()?) {
                Err(failed @ CheckError::HelperFailed(_)) => {
                    self.findings.warnings.push(failed.headline())
                }
                answer => case.computed_answer = answer?,
            }
        }
        Ok(())
    }

    fn build(&mut self, pasted: Option<&'a Submission>) -> Fallible<()> {
        let (builder, problem) = (self.session.builder, self.problem);
        let (unit, program) = match pasted {
            Some(pasted) => (pasted.unit(problem), pasted.program.clone()),
            None => self.first_build()?,
        };
        let mut grader = Grader::new(builder, problem, &program)?;
        if pasted.is_some() {
            grader.unchecked =
                Some((builder, Unit { profile: Profile::as_judge(problem), ..unit.clone() }));
        }
        let conflicts = builder.crate_conflicts(problem.judge, &program.sources.crates);
        self.findings.warnings.extend(conflicts);
        self.findings.needs_inlining = builder.needs_inlining(problem.judge, &program.sources);
        let solution = BuiltSolution { unit, program, grader };
        if pasted.is_some_and(|it| !it.is_as_written) && self.can_search() {
            self.original =
                Some(self.session.rebuild(problem, &solution, Profile::pasted(problem))?);
        }
        self.solution = Some(solution);
        Ok(())
    }

    fn first_build(&self) -> Fallible<(Unit<'a>, Program)> {
        let (builder, problem) = (self.session.builder, self.problem);
        let profile = self.request.profile(problem);
        let unit = builder.solution(&problem.source, profile);
        if self.request.allows_unoptimised
            && quick::is_worth_trying(problem, &self.cases)
            && !builder.is_built(&unit)
        {
            let program = builder.solution_or_advice(problem, profile.quick())?;
            if quick::computes_the_same(&program) {
                return Ok((Unit { profile: profile.quick(), ..unit }, program));
            }
        }
        Ok((unit, builder.solution_or_advice(problem, profile)?))
    }

    fn run_suite(&mut self) -> Fallible<()> {
        let Self { session, problem, request, cases, block, solution, findings, .. } = self;
        let solution = solution.as_mut().expect("there has been no error");
        let keeps_passes = request.layout(cases.len()).shows_whole;
        let progress =
            |done| session.report.progress(&format!("{done}/{} {}", cases.len(), problem.name));
        let mut suite = loop {
            let is_quick = solution.unit.profile.is_quick();
            match Suite::run(&solution.grader, cases, is_quick, keeps_passes, &progress)? {
                Some(suite) => break suite,
                None => *solution = session.rebuild(problem, solution, request.profile(problem))?,
            }
        };
        let is_broken = suite.results.iter().any(|it| it.verdict == Verdict::Broken);
        let mut failures: Vec<_> = suite.failures().collect();
        findings.is_not_started = !failures.is_empty()
            && !is_broken
            && !keeps_passes
            && session.workspace.is_template(&problem.text);
        if !findings.is_not_started {
            session.trace(problem, solution, &mut failures)?;
            for failure in failures {
                let has_tests = block.is_none()
                    && failure.objection.is_some()
                    && failure.content.test_count() > Some(1);
                let draft = has_tests
                    .then(|| draft(problem, std::slice::from_ref(&failure.content)))
                    .flatten();
                failure.clues.breach =
                    block.as_ref().and_then(|it| it.breach(&failure.content.input));
                clues::add_clues(failure, block.as_ref().map(|it| &it.block).or(draft.as_ref()));
            }
        }
        findings.warnings.extend(suite.laxness(&solution.grader, cases));
        findings.suite = Some(suite);
        Ok(())
    }

    /// Some of the cases can show that a solution fails, but not that it passes.
    fn record_status(&self) -> Result<()> {
        interrupt::fail_if_interrupted()?;
        let has_run = self.findings.suite.is_some() || self.findings.record.is_some();
        if (has_run && self.request.cases.is_empty()) || !self.findings.passed() {
            let status = self.findings.status();
            last_status::record(self.session.workspace, &self.problem.name, &self.stamp, status);
        }
        Ok(())
    }

    fn no_cases(&self) -> CheckError {
        let problem = self.problem;
        let strays = self.session.workspace.stray_folders().unwrap_or_default();
        let step = match names::nearest(&problem.name, strays.iter().map(|stray| &*stray.name)) {
            Some(stray) => {
                format!("are they in testcases/{stray}, which matches no solution? Or add one")
            }
            None => "add NAME.in and NAME.out there, or use".into(),
        };
        let add = self.session.report.command("add", &[], &[&problem.name]);
        anyhow!("no cases in {}; {step}: {add}", shown(&problem.testcases)).into()
    }
}
