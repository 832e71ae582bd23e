//! Builds the programs that judge or feed a solution, in Rust, C++ or Python.

use super::cache::{Compiled, Recipe, digest};
use super::{
    Builder, CheckError, CompileError, Fallible, Profile, Unit, locates_tools, readable_copy,
};
use crate::base::{files, has_extension, shown};
use crate::problem::{Limits, Problem, Role};
use crate::process::Invocation;
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};

/// testlib's `_pc(n)` exits with this plus n. With its default of 0, a score of zero is an AC.
pub const PARTIAL_SCORE_BASE: i32 = 50;

/// A brute force that wraps around would give a wrong answer, where it should give none.
const STOP_AT_OVERFLOW: [&str; 2] =
    ["-fsanitize=signed-integer-overflow,shift-exponent", "-fsanitize-undefined-trap-on-error"];

#[derive(Clone)]
pub struct Helper {
    pub source: PathBuf,
    pub invocation: Invocation,
    pub limits: Limits,
}

impl Builder<'_> {
    pub fn helper(&self, problem: &Problem, source: &Path) -> Fallible<Helper> {
        self.helper_from(problem, &[source.into()])
    }

    /// C++ may come in several files. In other languages, the first file finds the rest.
    pub fn helper_from(&self, problem: &Problem, files: &[PathBuf]) -> Fallible<Helper> {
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
        let invocation = built.map_err(|error| match error {
            CheckError::Compile(errors) => CheckError::HelperDoesNotCompile(source.clone(), errors),
            other => other,
        })?;
        Ok(Helper { source: source.clone(), invocation, limits: problem.helper_limits() })
    }

    fn cpp(&self, files: &[PathBuf]) -> Fallible<Invocation> {
        let (source, others) = (&files[0], &files[1..]);
        // On macOS, `g++` is a clang that lacks <bits/stdc++.h>.
        let program = std::env::var_os("CXX").filter(|it| !it.is_empty()).unwrap_or("g++".into());
        let is_brute_force = source.file_stem().is_some_and(|stem| stem == Role::BruteForce.stem());
        let finds_headers =
            |name: &str| locates_tools(name) || ["CPATH", "CPLUS_INCLUDE_PATH"].contains(&name);
        let compiler = Invocation::new(&program)
            .inheriting(finds_headers)
            .args(STOP_AT_OVERFLOW.iter().filter(|_| is_brute_force))
            .args(["-std=c++20", "-O2", "-w", &format!("-DPC_BASE_EXIT_CODE={PARTIAL_SCORE_BASE}")])
            .arg("-I")
            .arg(source.with_file_name(""));
        let recipe = Recipe {
            source,
            variant: digest((&program, &compiler.arguments)),
            ingredients: digest(others),
            product: "main".into(),
        };
        let built = self.cached(&recipe, &|folder| {
            let first = self.readable(source)?;
            let (mut objects, mut rules) = (Vec::new(), String::new());
            let gpp = |call: Invocation| {
                let result = self.pool.runner()?.run_tool(call, &self.workspace.root, &[]);
                let result = result
                    .with_context(|| format!("{} needs {}", shown(source), program.display()))?;
                if result.succeeded { Ok(()) } else { Err(cpp_error(source, result.stderr)) }
            };
            for (number, file) in [&first].into_iter().chain(others).enumerate() {
                let object = folder.join(format!("{number}.o"));
                gpp(compiler.clone().args(["-MMD", "-c"]).arg(file).arg("-o").arg(&object))?;
                rules += &files::read_lossy(&object.with_extension("d"))?;
                objects.push(object);
            }
            gpp(compiler.clone().args(objects).arg("-o").arg(folder.join(&recipe.product)))?;
            Ok(Compiled::new(&rules, &self.workspace.root, Default::default()))
        })?;
        Ok(Invocation::new(built.program.file).inheriting(locates_tools))
    }

    /// Checks the syntax, since Python's exit code for bad syntax is a checker's for a wrong
    /// answer. Also finds the real interpreter: a version manager's shim costs more than a small
    /// run does.
    fn python(&self, source: &Path) -> Fallible<Invocation> {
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
        if !result.succeeded {
            return Err(CheckError::Compile(CompileError::new(vec![result.stderr])));
        }
        // It would exit with 0, which accepts anything.
        let interpreter = result.stdout.trim_end();
        if interpreter.is_empty() {
            let file = shown(source);
            return Err(anyhow!("{file} has no code in it; write it, or remove it").into());
        }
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

fn cpp_error(source: &Path, said: String) -> CheckError {
    let is_missing = |line: &str| line.contains("No such file") || line.contains("file not found");
    let lacks = |header| said.lines().any(|line| line.contains(header) && is_missing(line));
    let advice = if lacks("testlib.h") {
        let place = shown(&source.with_file_name("testlib.h"));
        Some(format!(
            "get testlib.h from github.com/MikeMirzayanov/testlib, and save it as {place}"
        ))
    } else {
        lacks("bits/stdc++.h")
            .then(|| "that header is GCC's: install GCC, and set CXX to its name".into())
    };
    CheckError::Compile(CompileError { errors: vec![said], advice })
}
