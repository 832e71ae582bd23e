//! Builds the programs that judge or feed a solution, in Rust, C++ or Python.

use super::cache::{Compiled, Recipe, digest};
use super::{Builder, CompileError, Profile, Unit, locates_tools, readable_copy};
use crate::base::paths::{has_extension, shown};
use crate::base::text;
use crate::problem::Problem;
use crate::problem::limits::Limits;
use crate::process::{Finished, Invocation, Runner};
use anyhow::{Context, Result, anyhow, ensure};
use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

/// testlib's `_pc(n)` exits with this plus n. With its default of 0, a score of zero is an AC.
pub const PARTIAL_SCORE_BASE: i32 = 50;

#[derive(Clone)]
pub struct Helper {
    pub source: PathBuf,
    pub invocation: Invocation,
    pub limits: Limits,
}

/// A helper, and not the solution, is what went wrong.
#[derive(Debug)]
pub struct HelperFault {
    pub source: PathBuf,
    pub finished: Finished,
}

impl Helper {
    pub fn run(&self, runner: &mut Runner, arguments: &[&OsStr], input: &[u8]) -> Result<Finished> {
        runner.run(&self.invocation.clone().args(arguments), input, self.limits)
    }

    pub fn output(
        &self,
        runner: &mut Runner,
        arguments: &[&OsStr],
        input: &[u8],
    ) -> Result<Vec<u8>> {
        self.clean_output(self.run(runner, arguments, input)?)
    }

    /// The clean text that it printed. Any other end is its fault.
    pub fn clean_output(&self, finished: Finished) -> Result<Vec<u8>> {
        if !finished.exit.is_clean() {
            return Err(self.blame(finished));
        }
        Ok(text::into_clean(finished.stdout))
    }

    pub fn blame(&self, finished: Finished) -> anyhow::Error {
        HelperFault { source: self.source.clone(), finished }.into()
    }
}

impl fmt::Display for HelperFault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} failed", shown(&self.source))
    }
}

impl std::error::Error for HelperFault {}

impl Builder<'_> {
    pub fn helper(&self, problem: &Problem, source: &Path) -> Result<Helper> {
        self.helper_from(problem, &[source.into()])
    }

    /// C++ may come in several files. In other languages, the first file finds the rest.
    pub fn helper_from(&self, problem: &Problem, files: &[PathBuf]) -> Result<Helper> {
        let source = &files[0];
        let built = if has_extension(source, "py") {
            self.python(source)
        } else if has_extension(source, "rs") {
            let dependencies = self.crates.for_helpers.clone();
            let unit = Unit { source, text: None, profile: Profile::HELPER, dependencies };
            self.build(&unit).map(|program| program.invocation())
        } else {
            self.cpp(files)
        };
        let invocation = built.map_err(|error| match error.downcast::<CompileError>() {
            Ok(errors) => anyhow!("{} does not compile\n{errors}", shown(source)),
            Err(other) => other,
        })?;
        Ok(Helper { source: source.clone(), invocation, limits: problem.helper_limits() })
    }

    fn cpp(&self, files: &[PathBuf]) -> Result<Invocation> {
        let (source, others) = (&files[0], &files[1..]);
        let compiler = Invocation::new("g++")
            .inheriting(|name| {
                locates_tools(name) || ["CPATH", "CPLUS_INCLUDE_PATH"].contains(&name)
            })
            .args([
                "-std=c++20",
                "-O2",
                "-w",
                &format!("-DPC_BASE_EXIT_CODE={PARTIAL_SCORE_BASE}"),
                "-I",
            ])
            .arg(source.parent().context("a file needs a folder")?);
        let recipe = Recipe {
            source,
            variant: digest(&compiler.arguments),
            ingredients: digest(others),
            product: "main".into(),
        };
        let built = self.cached(&recipe, &|folder| {
            let first = self.readable(source)?;
            let (mut objects, mut rules) = (Vec::new(), String::new());
            let gpp = |call: Invocation| {
                let result = self.pool.runner()?.run_tool(call, &self.workspace.root, &[]);
                let result = result.with_context(|| format!("{} needs g++", shown(source)))?;
                ensure!(result.succeeded, CompileError::new(vec![result.stderr]));
                Ok(())
            };
            for (number, file) in [&first].into_iter().chain(others).enumerate() {
                let object = folder.join(format!("{number}.o"));
                gpp(compiler.clone().args(["-MMD", "-c"]).arg(file).arg("-o").arg(&object))?;
                rules += &text::read_lossy(&object.with_extension("d"))?;
                objects.push(object);
            }
            gpp(compiler.clone().args(objects).arg("-o").arg(folder.join(&recipe.product)))?;
            Ok(Compiled { crates: Vec::new(), has_unsafe_code: false, rules })
        })?;
        Ok(Invocation::new(built.program.file).inheriting(locates_tools))
    }

    /// Checks the syntax, since Python's exit code for bad syntax is a checker's for a wrong answer.
    /// Also finds the real interpreter: a version manager's shim costs more than a small run does.
    fn python(&self, source: &Path) -> Result<Invocation> {
        const PROBE: &str = "\
import ast, sys
sys.tracebacklimit = 0
text = open(sys.argv[1], 'rb').read()
compile(text, sys.argv[1], 'exec')
print(sys.executable if ast.parse(text).body else '')";
        let script = self.readable(source)?;
        let probe =
            Invocation::new("python3").inheriting(|_| true).args(["-c", PROBE]).arg(&script);
        let result = self.pool.runner()?.run_tool(probe, &self.workspace.root, &[]);
        let result = result.with_context(|| format!("{} needs python3", shown(source)))?;
        ensure!(result.succeeded, CompileError::new(vec![result.stderr]));
        // It would exit with 0, which accepts anything.
        let interpreter = result.stdout.trim_end();
        ensure!(
            !interpreter.is_empty(),
            "{} has no code in it; write it, or remove it",
            shown(source)
        );
        // Not PYTHONOPTIMIZE, say, which would turn a checker's assertions off.
        let finds_modules = |name: &str| {
            locates_tools(name) || ["HOME", "PYTHONHOME", "PYTHONPATH"].contains(&name)
        };
        let python = Invocation::new(interpreter).inheriting(finds_modules);
        Ok(python.env("PYTHONHASHSEED", "0").env("PYTHONUTF8", "1").arg("-B").arg(script))
    }

    fn readable(&self, source: &Path) -> Result<PathBuf> {
        readable_copy(source)?.map_or(Ok(source.into()), |text| self.stand_in(source, &text))
    }
}
