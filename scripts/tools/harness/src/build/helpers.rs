//! Builds the programs that judge or feed a solution, in Rust, C++ or Python.

use super::cache::{Compiled, Recipe, digest};
use super::{
    Builder, CheckError, CompileError, Fallible, Profile, Unit, locates_tools, readable_copy,
};
use crate::base::{disk, files, has_extension, shown};
use crate::function::{self, Clues, Function};
use crate::problem::{Limits, NamedFiles, Problem, Role};
use crate::process::{Executable, Invocation};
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
    pub executable: Executable,
}

/// C++ may come in several files. In other languages, the first file finds the rest.
pub fn helper(builder: &Builder, problem: &Problem, files: &[PathBuf]) -> Fallible<Helper> {
    let source = &files[0];
    let limits = problem.helper_limits();
    let built = if has_extension(source, "rs") {
        rust(builder, problem, source)
    } else if has_extension(source, "py") {
        python(builder, source).map(|invocation| Executable::new(invocation, limits))
    } else {
        cpp(builder, files).map(|invocation| Executable::new(invocation, limits))
    };
    let executable = built.map_err(|error| match error {
        CheckError::Compile(errors) => CheckError::HelperDoesNotCompile(source.clone(), errors),
        other => other,
    })?;
    Ok(Helper { source: source.clone(), executable })
}

/// The brute force of a function is a function too, unless it has a `main` that reads the input.
fn rust(builder: &Builder, problem: &Problem, source: &Path) -> Fallible<Executable> {
    let mut unit = Unit {
        source,
        text: None,
        profile: Profile::HELPER,
        dependencies: builder.crates.for_helpers.clone(),
    };
    let mut files = NamedFiles::default();
    if let Some(function) = brute_function(problem, source)? {
        unit.text = Some(function.program(&source.with_file_name("")).into_bytes().into());
        files = NamedFiles::of_a_function();
    }
    Ok(builder.build(&unit)?.executable(problem.helper_limits(), files))
}

fn cpp(builder: &Builder, files: &[PathBuf]) -> Fallible<Invocation> {
    let source = &files[0];
    let others = &files[1..];
    // On macOS, `g++` is a clang that lacks <bits/stdc++.h>.
    let program = std::env::var_os("CXX").filter(|name| !name.is_empty()).unwrap_or("g++".into());
    let traps: &[&str] = if is_brute_force(source) { &STOP_AT_OVERFLOW } else { &[] };
    let finds_headers =
        |name: &str| locates_tools(name) || ["CPATH", "CPLUS_INCLUDE_PATH"].contains(&name);
    let compiler = Invocation::new(&program)
        .inheriting(finds_headers)
        .args(traps)
        .args(["-std=c++20", "-O2", "-w", &format!("-DPC_BASE_EXIT_CODE={PARTIAL_SCORE_BASE}")])
        .arg("-I")
        .arg(source.with_file_name(""));
    let recipe = Recipe {
        source,
        variant: digest((&program, &compiler.arguments)),
        ingredients: digest(others),
        product: "main".into(),
    };
    let built = builder.cache().get_or_build(&recipe, &|folder| {
        let first = readable(builder, source)?;
        let mut objects = Vec::new();
        let mut rules = String::new();
        let gpp = |call: Invocation| {
            let result = builder.pool.runner()?.run_tool(
                call,
                Limits::COMPILER,
                &builder.workspace.root,
                &[],
            );
            let result =
                result.with_context(|| format!("{} needs {}", shown(source), program.display()))?;
            if result.succeeded { Ok(()) } else { Err(cpp_error(source, result.stderr)) }
        };
        for (number, file) in [&first].into_iter().chain(others).enumerate() {
            let object = folder.join(format!("{number}.o"));
            gpp(compiler.clone().args(["-MMD", "-c"]).arg(file).arg("-o").arg(&object))?;
            rules += &files::read_lossy(&object.with_extension("d"))?;
            objects.push(object);
        }
        gpp(compiler.clone().args(objects).arg("-o").arg(folder.join(&recipe.product)))?;
        Ok(Compiled::new(&rules, &builder.workspace.root, Default::default()))
    })?;
    Ok(Invocation::new(built.program.file).inheriting(locates_tools))
}

/// Checks the syntax, since Python's exit code for bad syntax is a checker's for a wrong
/// answer. Also finds the real interpreter: a version manager's shim costs more than a small
/// run does.
fn python(builder: &Builder, source: &Path) -> Fallible<Invocation> {
    const PROBE: &str = "\
import ast, sys
sys.tracebacklimit = 0
text = open(sys.argv[1], 'rb').read()
compile(text, sys.argv[1], 'exec')
print(sys.executable if ast.parse(text).body else '')";
    let script = readable(builder, source)?;
    let probe = Invocation::new("python3").inheriting(|_| true).args(["-c", PROBE]).arg(&script);
    let result =
        builder.pool.runner()?.run_tool(probe, Limits::COMPILER, &builder.workspace.root, &[]);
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
    let finds_modules =
        |name: &str| locates_tools(name) || ["HOME", "PYTHONHOME", "PYTHONPATH"].contains(&name);
    let python = Invocation::new(interpreter).inheriting(finds_modules);
    Ok(python.env("PYTHONHASHSEED", "0").env("PYTHONUTF8", "1").arg("-B").arg(script))
}

fn readable(builder: &Builder, source: &Path) -> Result<PathBuf> {
    let Some(text) = readable_copy(source)? else { return Ok(source.into()) };
    let file = builder.scratch.unique_path("source").join(source.file_name().unwrap_or_default());
    disk::publish(&file, &text)?;
    Ok(file)
}

fn brute_function(problem: &Problem, source: &Path) -> Result<Option<Function>> {
    let Some(tested) = problem.function() else { return Ok(None) };
    let text = files::read_lossy(source)?;
    if !is_brute_force(source) || !function::is_function_style(&text, true) {
        return Ok(None);
    }
    let clues = Clues { name: Some(tested.signature.name()), example: &|| None };
    Function::find(&text, &clues).with_context(|| shown(source))
}

fn is_brute_force(source: &Path) -> bool {
    source.file_stem().is_some_and(|stem| stem == Role::BruteForce.stem())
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
