//! The steps from a problem to its findings: prepare, judge the stored cases, and search.

use super::{BuiltSolution, Request, Session};
use crate::base::paths::shown;
use crate::base::{interrupt, names};
use crate::build::{Fallible, Setback};
use crate::cases::block::InputBlock;
use crate::cases::{Case, Cases};
use crate::problem::Problem;
use crate::verdict::findings::Findings;
use crate::verdict::search::Evidence;
use crate::verdict::suite::{Scope, Suite};
use crate::verdict::{clues, quick, standings};
use anyhow::{Result, anyhow};

/// A problem on its way through the steps. After a setback, the later ones do nothing.
pub struct Judged<'a> {
    pub problem: &'a Problem,
    pub cases: Vec<Case>,
    pub block: Option<InputBlock<'a>>,
    pub solution: Option<BuiltSolution<'a>>,
    /// For copy.sh, whose solution is the text to paste.
    pub is_pasted: bool,
    pub findings: Findings,
}

impl<'a> Session<'a> {
    /// All the steps after the first, with each result shown as soon as it is known.
    pub fn judge_aloud(
        &self,
        judged: &mut Judged<'a>,
        request: &Request,
        after_verdict: &dyn Fn(&Judged),
    ) -> Result<()> {
        let layout = request.layout(judged.cases.len());
        self.judge_cases(judged, request)?;
        self.report.verdict(judged.problem, &judged.findings, layout);
        after_verdict(judged);
        self.search_after_cases(judged, request)?;
        self.report.conclusion(judged.problem, &judged.findings);
        Ok(())
    }

    /// All that can be done for a problem before anything runs.
    pub fn prepare(&self, problem: &'a Problem, request: &Request) -> Judged<'a> {
        self.prepare_with(problem, request, |cases| self.first_build(problem, cases, request))
    }

    pub fn prepare_with(
        &self,
        problem: &'a Problem,
        request: &Request,
        build: impl FnOnce(&[Case]) -> Fallible<BuiltSolution<'a>>,
    ) -> Judged<'a> {
        let findings =
            Findings { warnings: problem.header_warnings(self.workspace), ..Findings::default() };
        let mut judged = Judged {
            problem,
            cases: Vec::new(),
            block: None,
            solution: None,
            is_pasted: false,
            findings,
        };
        let built = self
            .load(&mut judged, request)
            .map_err(Setback::from)
            .and_then(|()| build(&judged.cases));
        match built {
            Ok(solution) => {
                let sources = &solution.program.sources;
                let conflicts = self.builder.crate_conflicts(problem.judge, &sources.crates);
                judged.findings.warnings.extend(conflicts);
                judged.findings.needs_inlining =
                    self.builder.needs_inlining(problem.judge, sources);
                judged.solution = Some(solution);
            }
            Err(setback) => judged.findings.setback = Some(setback),
        }
        let can_search = request.budget.is_some() && problem.has_a_source_of_inputs();
        if judged.cases.is_empty() && !can_search {
            judged.findings.setback.get_or_insert_with(|| self.no_cases(problem));
        }
        judged
    }

    pub fn judge_cases(&self, judged: &mut Judged<'a>, request: &Request) -> Result<()> {
        if judged.findings.setback.is_none() && !judged.cases.is_empty() {
            match self.run_suite(judged, request) {
                Ok(suite) => judged.findings.suite = Some(suite),
                Err(setback) => judged.findings.setback = Some(setback),
            }
        }
        self.record(judged, request)
    }

    /// If the request has a budget, and nothing has failed so far.
    pub fn search_after_cases(&self, judged: &mut Judged<'a>, request: &Request) -> Result<()> {
        let Some(budget) = request
            .budget
            .filter(|_| judged.findings.passed() && judged.problem.has_a_source_of_inputs())
        else {
            return Ok(());
        };
        match self.search(judged, request, budget) {
            Ok(mut evidence) => {
                judged.findings.setback = evidence.fault.take().map(|fault| fault.cause);
                judged.findings.evidence = Some(evidence);
            }
            Err(setback) => judged.findings.setback = Some(setback),
        }
        let is_vouched_for = !judged.cases.is_empty()
            || judged.findings.evidence.as_ref().is_some_and(Evidence::vouches);
        if judged.findings.passed() && !is_vouched_for {
            judged.findings.setback = Some(self.no_cases(judged.problem));
        }
        self.record(judged, request)
    }

    fn load(&self, judged: &mut Judged<'a>, request: &Request) -> Result<()> {
        let mut found = Cases::find(judged.problem)?;
        judged.findings.cases = found.cases.len();
        judged.findings.unrecognised_files = std::mem::take(&mut found.unrecognised);
        if let Some(file) = &found.misnamed_answer {
            return Err(anyhow!(
                "a package's answers are `.ans` files; rename {} and the others",
                shown(file)
            ));
        }
        judged.block = InputBlock::load(judged.problem)?;
        if let Some(block) = &judged.block {
            block.ensure_one_fits(&found.cases)?;
        }
        found.retain(request.cases)?;
        judged.findings.cases = found.cases.len();
        judged.cases = found.cases;
        Ok(())
    }

    fn first_build(
        &self,
        problem: &'a Problem,
        cases: &[Case],
        request: &Request,
    ) -> Fallible<BuiltSolution<'a>> {
        let profile = request.profile(problem);
        if request.allows_unoptimised
            && quick::is_worth_trying(problem, cases)
            && !self.builder.is_built(&self.builder.solution(&problem.source, profile))
        {
            let solution = self.build(problem, profile.quick())?;
            if quick::computes_the_same(&solution.program) {
                return Ok(solution);
            }
        }
        self.build(problem, profile)
    }

    fn run_suite(&self, judged: &mut Judged<'a>, request: &Request) -> Fallible<Suite> {
        let Judged { problem, cases, block, solution, findings, .. } = judged;
        let solution = solution.as_mut().expect("there has been no setback");
        let keeps_passes = request.layout(cases.len()).shows_whole;
        let progress =
            |done| self.report.progress(&format!("{done}/{} {}", cases.len(), problem.name));
        let mut suite = loop {
            let scope = Scope { is_quick: solution.unit.profile.is_quick(), keeps_passes };
            match Suite::run(&solution.grader, cases, scope, &progress)? {
                Some(suite) => break suite,
                None => *solution = self.rebuild(problem, solution, request.profile(problem))?,
            }
        };
        let is_broken = suite.has_a_broken_case();
        let mut failures: Vec<_> = suite.failures().collect();
        findings.is_not_started = !failures.is_empty()
            && !is_broken
            && !keeps_passes
            && self.workspace.is_template(&problem.text);
        if !findings.is_not_started {
            self.trace(problem, solution, &mut failures)?;
            failures.into_iter().for_each(|failure| clues::add_clues(failure, block.as_ref()));
        }
        Ok(suite)
    }

    /// Some of the cases can show that a solution fails, but not that it passes.
    fn record(&self, judged: &Judged, request: &Request) -> Result<()> {
        interrupt::fail_if_interrupted()?;
        let has_run_all = request.cases.is_empty()
            && (judged.findings.suite.is_some() || judged.findings.evidence.is_some());
        if has_run_all || !judged.findings.passed() {
            standings::record(self.workspace, judged.problem, judged.findings.standing());
        }
        Ok(())
    }

    fn no_cases(&self, problem: &Problem) -> Setback {
        let strays = self.workspace.stray_folders().unwrap_or_default();
        let step = match names::nearest(&problem.name, strays.iter().map(|stray| &*stray.name)) {
            Some(stray) => {
                format!("are they in testcases/{stray}, which matches no solution? Or add one")
            }
            None => "add NAME.in and NAME.out there, or use".into(),
        };
        let add = self.report.command("add", &[], &[&problem.name]);
        anyhow!("no cases in {}; {step}: {add}", shown(&problem.testcases)).into()
    }
}
