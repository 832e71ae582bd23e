//! The first step: finds a problem's cases and reads its block.

use super::{Request, Session};
use crate::base::{has_extension, names, shown};
use crate::build::{CheckError, Fallible};
use crate::cases::{Case, Cases, InputBlock};
use crate::findings::Findings;
use crate::problem::{Problem, Role};
use crate::process::Script;
use crate::report::list;
use anyhow::anyhow;
use std::path::PathBuf;

const CODE_EXTENSIONS: [&str; 7] = ["rs", "py", "cpp", "cc", "cxx", "c", "java"];
const HOW_TO_NAME_A_HELPER: &str =
    "a helper is named brute, gen, valid, checker or interactor, with .rs, .py or .cpp";
const HOW_TO_NAME_A_CASE: &str = "a case is NAME.in with NAME.out";

pub struct Loaded<'a> {
    pub session: &'a Session<'a>,
    pub problem: &'a Problem,
    pub request: Request<'a>,
    pub cases: Vec<Case>,
    pub block: Option<InputBlock<'a>>,
}

impl<'a> Loaded<'a> {
    pub fn new(
        session: &'a Session<'a>,
        problem: &'a Problem,
        request: Request<'a>,
        findings: &mut Findings,
    ) -> Fallible<Self> {
        let mut found = Cases::find(problem)?;
        findings.cases = found.cases.len();
        findings.warnings.extend(warnings_of_unused_files(&found.unrecognised));
        for template in Role::ALL.iter().filter_map(|role| role.untouched_template(problem)) {
            findings
                .notes
                .push(format!("{} is still the template, so it is not used", shown(&template)));
        }
        if let Some(file) = found.misnamed_answer.as_deref().map(shown) {
            return Err(anyhow!(
                "a package's answers are `.ans` files; rename {file} and the others"
            )
            .into());
        }

        // Without the signature no block can be read. The build then says what is wrong.
        let block = match problem.ensure_well_formed() {
            Ok(()) => InputBlock::load(problem, &found.cases)?,
            Err(_) => None,
        };
        if let Some(block) = &block
            && request.budget.is_some()
        {
            findings.notes.extend(block.what_is_unfinished());
        }

        found.retain(request.cases)?;
        findings.cases = found.cases.len();
        for case in found.cases.iter_mut().filter(|case| case.is_outside) {
            match session.brute_answer(problem, &case.input()?) {
                Err(failed @ CheckError::HelperFailed(_)) => {
                    findings.warnings.push(failed.headline())
                }
                answer => case.computed_answer = answer?,
            }
        }
        Ok(Self { session, problem, request, cases: found.cases, block })
    }

    /// Whether a generator, or a block with no `?`, says what the inputs are.
    pub fn has_limits(&self) -> bool {
        let has_block =
            self.block.as_ref().is_some_and(|stated| stated.block.open_bounds().is_empty());
        has_block || Role::Generator.is_written(self.problem)
    }

    pub fn will_search_within_limits(&self) -> bool {
        self.request.budget.is_some() && self.has_limits()
    }

    pub fn error_of_no_cases(&self) -> CheckError {
        let problem = self.problem;
        let strays = self.session.workspace.stray_folders().unwrap_or_default();
        let step = match names::nearest(&problem.name, strays.iter().map(|stray| &*stray.name)) {
            Some(stray) => {
                format!("are they in testcases/{stray}, which matches no solution? Or add one")
            }
            None => "add NAME.in and NAME.out there, or use".into(),
        };
        let add = self.session.report.command(Script::Add, &[], &[&problem.name]);
        anyhow!("no cases in {}; {step}: {add}", shown(&problem.testcases)).into()
    }
}

fn warnings_of_unused_files(files: &[PathBuf]) -> Vec<String> {
    let is_code =
        |file: &&PathBuf| CODE_EXTENSIONS.iter().any(|extension| has_extension(file, extension));
    let (code, others): (Vec<_>, _) = files.iter().partition(is_code);
    let mut warnings = Vec::new();
    for (files, rule) in [(code, HOW_TO_NAME_A_HELPER), (others, HOW_TO_NAME_A_CASE)] {
        let names: Vec<_> = files.into_iter().map(|file| shown(file)).collect();
        if !names.is_empty() {
            warnings.push(format!("not run, since {rule}: {}", list(&names)));
        }
    }
    warnings
}
