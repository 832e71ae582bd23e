//! Builds what a search needs, runs it, and finds the line of what it found.

use super::{BuiltSolution, Judged, Request, Session};
use crate::base::files;
use crate::build::{Fallible, Profile};
use crate::cases::remembered::Remembered;
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::verdict::clues;
use crate::verdict::search::{Budget, Cause, Evidence, Helpers, Search};

impl<'a> Session<'a> {
    pub fn search(
        &self,
        judged: &mut Judged<'a>,
        request: &Request,
        budget: Budget,
    ) -> Fallible<Evidence> {
        let problem = judged.problem;
        let roles = self.roles(problem, budget);
        let (helpers, workspace_build) = std::thread::scope(|scope| {
            let helpers = scope.spawn(|| Helpers::build(self.builder, problem, &roles, &budget));
            let workspace_build = self.build_for_search(judged, request, &roles);
            (helpers.join().expect("a worker panicked"), workspace_build)
        });
        let (helpers, workspace_build) = (helpers?, workspace_build?);
        if let Some(block) = &mut judged.block {
            let brute =
                helpers.brute.as_ref().and_then(|it| files::read_lossy(&it.helper.source).ok());
            block.block.take_hints_from(&brute.unwrap_or_default());
            block.block.take_hints_from(&problem.text);
        }

        let solution = judged.solution.as_ref().expect("there has been no setback");
        let search = Search {
            workspace: self.workspace,
            problem,
            cases: &judged.cases,
            block: judged.block.as_ref(),
            grader: &solution.grader,
            workspace_build: workspace_build.as_ref().map(|build| &build.grader),
            checks_overflow: !request.as_judge || workspace_build.is_some(),
            budget,
            on_progress: &|text| self.report.progress(text),
        };
        let mut evidence = search.run(helpers)?;
        if let Some(failure) = &mut evidence.failure {
            let is_workspaces = matches!(failure.cause, Cause::Overflow | Cause::PasteDiffers);
            let failed = workspace_build.as_ref().filter(|_| is_workspaces).unwrap_or(solution);
            // Remembered first, since finding the line takes time, and a save may cut that short.
            search.remember(failure)?;
            self.trace(problem, failed, &mut [&mut failure.outcome])?;
            if failure.cause != Cause::PasteDiffers {
                clues::add_clues(&mut failure.outcome, None);
            }
        }
        Ok(evidence)
    }

    /// With no time to search, only a remembered failure is worth building a helper for.
    fn roles(&self, problem: &Problem, budget: Budget) -> Vec<Role> {
        let remembered =
            if budget.has_time() { Vec::new() } else { Remembered::all(self.workspace, problem) };
        let mut roles = vec![Role::Validator];
        if budget.has_time() || remembered.iter().any(|it| it.needs_judge) {
            roles.push(Role::BruteForce);
        }
        if budget.has_time() || remembered.iter().any(|it| it.generator.is_some()) {
            roles.push(Role::Generator);
        }
        roles
    }

    /// Makes the solution an optimised one. Beside a pasted text, it gives the workspace's own build.
    fn build_for_search(
        &self,
        judged: &mut Judged<'a>,
        request: &Request,
        roles: &[Role],
    ) -> Fallible<Option<BuiltSolution<'a>>> {
        let problem = judged.problem;
        let solution = judged.solution.as_mut().expect("there has been no setback");
        let can_draw = judged.block.as_ref().is_some_and(|it| it.block.holes().is_empty());
        let can_generate =
            roles.contains(&Role::Generator) && Role::Generator.find(problem)?.is_some();
        if !can_draw && !can_generate {
            return Ok(None);
        }
        if solution.unit.profile.is_quick() {
            *solution = self.rebuild(problem, solution, request.profile(problem))?;
        }
        // An interactor judges every answer, so nothing can wrap or differ unseen.
        if !judged.is_pasted || solution.grader.interactor.is_some() {
            return Ok(None);
        }
        self.rebuild(problem, solution, Profile::as_judge(problem).with_overflow_checks()).map(Some)
    }
}
