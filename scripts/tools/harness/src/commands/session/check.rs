//! Takes one problem through the steps, and keeps what they find.

use super::built::Built;
use super::loaded::Loaded;
use super::{Request, Session, searching};
use crate::build::{Fallible, Submission};
use crate::findings::{Findings, last_status};
use crate::problem::Problem;
use crate::report::{self, Layout};
use crate::search::Record;
use crate::verdict::{Run, Trace};
use anyhow::Result;

pub struct Check<'a> {
    session: &'a Session<'a>,
    pub problem: &'a Problem,
    request: Request<'a>,
    /// A hash of the problem's files, taken before any was read.
    stamp: String,
    /// None if it could not be built. The findings then have the error.
    pub built: Option<Built<'a>>,
    pub findings: Findings,
}

impl<'a> Check<'a> {
    /// Does all that can be done before anything runs.
    pub fn prepare(
        session: &'a Session<'a>,
        problem: &'a Problem,
        request: Request<'a>,
        pasted: Option<&'a Submission>,
    ) -> Self {
        let stamp = last_status::stamp(session.workspace, &problem.text, &problem.testcases);
        let mut findings = Findings { warnings: problem.warnings.clone(), ..Findings::default() };
        let built = Loaded::new(session, problem, request, &mut findings)
            .and_then(|loaded| Built::new(loaded, pasted, &mut findings))
            .and_then(ensure_it_can_be_judged);
        Self { session, problem, request, stamp, built: findings.keep_error(built), findings }
    }

    /// Runs the stored cases and the search, and shows each result as soon as it is known.
    pub fn run_and_report(&mut self) -> Result<()> {
        self.judge_cases()?;
        self.report_cases()?;
        self.search_if_passed()?;
        self.with_layout(|layout| {
            report::show_conclusion(self.session.report, self.problem, &self.findings, layout)
        });
        Ok(self.session.interrupt.fail_if_pending()?)
    }

    pub fn report_cases(&self) -> Result<()> {
        self.with_layout(|layout| {
            report::show_verdict(self.session.report, self.problem, &self.findings, layout)
        });
        Ok(self.session.interrupt.fail_if_pending()?)
    }

    /// Lends a layout that seeks the slow line of a TLE once its verdict is on the screen.
    pub fn with_layout<T>(&self, show: impl FnOnce(Layout) -> T) -> T {
        let find_slow_line = |run: &Run| self.slow_line(run);
        show(Layout {
            find_slow_line: Some(&find_slow_line),
            ..self.request.layout(self.findings.cases)
        })
    }

    fn slow_line(&self, run: &Run) -> Option<Trace> {
        let built = self.built.as_ref()?;
        self.session.report.progress("finding the slow line");
        built.tracer(&built.solution).slow_line(run)
    }

    pub fn judge_cases(&mut self) -> Result<()> {
        if let Some(built) = &mut self.built
            && !built.loaded.cases.is_empty()
        {
            let result = built.judge_cases(&mut self.findings);
            self.findings.keep_error(result);
        }
        self.record_status()
    }

    pub fn search_if_passed(&mut self) -> Result<()> {
        if self.request.budget.is_none() || !self.findings.passed() {
            return Ok(());
        }
        let result = self.search();
        self.findings.keep_error(result);
        let is_confirmed = self.findings.cases > 0
            || self.findings.record.as_ref().is_some_and(Record::confirms_the_solution);
        if let Some(built) = &self.built
            && self.findings.passed()
            && !is_confirmed
        {
            self.findings.error = Some(built.loaded.error_of_no_cases());
        }
        self.record_status()
    }

    /// Gives the findings their record, if there is anything to generate inputs from.
    pub fn search(&mut self) -> Fallible<()> {
        let (Some(built), Some(budget)) = (&mut self.built, self.request.budget) else {
            return Ok(());
        };
        let budget = self.session.most_inputs.map_or(budget, |inputs| budget.counted_in(inputs));
        searching::search(built, budget, &self.stamp, &mut self.findings)
    }

    /// Some of the cases can show that a solution fails, but not that it passes.
    fn record_status(&self) -> Result<()> {
        self.session.interrupt.fail_if_pending()?;
        let has_run = self.findings.suite.is_some() || self.findings.record.is_some();
        if (has_run && self.request.cases.is_empty()) || !self.findings.passed() {
            last_status::record(
                self.session.workspace,
                &self.problem.name,
                &self.stamp,
                self.findings.status(),
            );
        }
        Ok(())
    }
}

fn ensure_it_can_be_judged(built: Built) -> Fallible<Built> {
    if built.loaded.cases.is_empty() && !built.loaded.will_search_within_limits() {
        return Err(built.loaded.error_of_no_cases());
    }
    Ok(built)
}
