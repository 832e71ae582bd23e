//! A temporary workspace whose commands run in this process, and the set-ups that tests share.

use super::command::{Command, Running};
use super::files_of_a_workspace::PLAIN_TEMPLATES;
use super::supervisor::METADATA_FILE;
use super::waiting::eventually;
use super::{ECHO, Run};
use crate::base::{Console, Interrupt};
use crate::process::Script;
use std::ffi::OsString;
use std::path::PathBuf;
use tempfile::TempDir;

pub struct Workspace {
    pub root: PathBuf,
    search_inputs: usize,
    stress_inputs: usize,
    _temporary: TempDir,
}

impl Workspace {
    pub fn empty() -> Self {
        let temporary = TempDir::new().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        let workspace = Self { root, search_inputs: 50, stress_inputs: 150, _temporary: temporary };
        for (name, template) in PLAIN_TEMPLATES {
            workspace.write(format!("scripts/templates/{name}.rs"), template);
        }
        workspace.write("Cargo.toml", "[dependencies]\nitertools = \"0.14\"\nproconio = \"0.5\"\n");
        workspace.write("target/harness", "");
        std::fs::create_dir_all(workspace.path("src/bin")).unwrap();
        workspace
    }

    /// Each of its searches may try this many inputs.
    pub fn searching(self, inputs: usize) -> Self {
        Self { search_inputs: inputs, stress_inputs: inputs, ..self }
    }

    /// A file's time moves in ticks of some milliseconds, and a command here may take less. Two saves
    /// in one tick look like one, and a build that starts in the tick of a save is not kept.
    pub fn wait_for_the_file_clock(&self) {
        let now = || self.write("tick", "x").path("tick").metadata().unwrap().modified().unwrap();
        let started = now();
        eventually(|| now() > started);
    }

    pub fn cache(&self) -> PathBuf {
        self.path("target/cache")
    }

    pub fn run(&self, script: &str, arguments: &[&str]) -> Run {
        self.feed(script, arguments, "")
    }

    /// Runs a command that a report has suggested.
    pub fn follow(&self, command: &str) -> Run {
        let words: Vec<_> = command.split(' ').collect();
        self.run(words[0].trim_start_matches("scripts/").trim_end_matches(".sh"), &words[1..])
    }

    pub fn feed(&self, script: &str, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        self.command(script, arguments, input.as_ref()).run()
    }

    /// For a command that waits for saves or for the browser.
    pub fn start(&self, script: &str, arguments: &[&str]) -> Running {
        self.wait_for_the_file_clock();
        self.command(script, arguments, b"").start()
    }

    fn command(&self, script: &str, arguments: &[&str], input: &[u8]) -> Command {
        let script = Script::named(script.as_ref()).unwrap();
        let inputs = if script == Script::Stress { self.stress_inputs } else { self.search_inputs };
        Command {
            workspace: crate::problem::Workspace {
                root: self.root.clone(),
                target: self.path("target"),
                cache: self.cache(),
                harness: self.path("target/harness"),
            },
            script,
            arguments: arguments.iter().map(OsString::from).collect(),
            most_inputs: inputs,
            console: Console::in_memory(input),
            interrupt: Interrupt::new().unwrap(),
        }
    }

    /// Every solution then uses this published crate, and no other.
    pub fn depend_on(&self, name: &str, version: &str, features: &[&str]) -> &Self {
        let edge = jzon::object! { "name": name, "pkg": name, "dep_kinds": [{ "kind": null }] };
        let package = jzon::object! {
            "id": name, "name": name, "version": version, "source": "a registry",
            "targets": [{ "kind": ["lib"], "name": name }],
        };
        let root =
            jzon::object! { "id": "p", "dependencies": [{ "name": name, "features": features }] };
        let node = jzon::object! { "id": "p", "deps": vec![edge], "dependencies": [name] };
        let metadata = jzon::object! {
            "packages": vec![root, package],
            "resolve": { "root": "p", "nodes": vec![node, jzon::object! { "id": name }] },
        };
        self.write(METADATA_FILE, metadata.dump()).write("Cargo.lock", format!("{name} {version}"))
    }

    /// Replaces the code of `p`, and keeps its header.
    pub fn rewrite(&self, code: &str) -> &Self {
        let source = self.read("src/bin/p.rs");
        let header: String =
            source.split_inclusive('\n').take_while(|line| line.starts_with("//!")).collect();
        self.solution("p", header + code)
    }

    pub fn helper(&self, role: &str, code: impl AsRef<[u8]>) -> &Self {
        self.write(format!("testcases/p/{role}.rs"), code)
    }

    pub fn remove(&self, file: &str) -> &Self {
        std::fs::remove_file(self.path(file)).unwrap();
        self
    }
}

/// A workspace whose problem `p` prints its input, so that a case's input is the output to judge.
pub fn echoing(header: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.solution("p", format!("{header}\n{ECHO}"));
    workspace
}

/// A workspace whose problem `p` has this code, and one case that expects `ok`.
pub fn expecting_ok(header: &str, code: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.solution("p", format!("{header}\n{code}")).case("p", "one", "1\n", "ok\n");
    workspace
}

/// A workspace whose problem `p` has this input block and this code, and no case.
pub fn with_block(block: &str, code: &str) -> Workspace {
    let workspace = Workspace::empty();
    let header: String = block.lines().map(|line| format!("//! {line}\n")).collect();
    workspace
        .solution("p", format!("//! ```input\n{header}//! ```\n//! judge: codeforces\n{code}"));
    workspace
}

/// Changes the header of `p`.
pub fn edit(workspace: &Workspace, from: &str, to: &str) {
    let source = workspace.read("src/bin/p.rs");
    assert!(source.contains(from), "{source}");
    workspace.solution("p", source.replacen(from, to, 1));
}

pub fn print_n() -> String {
    program! { input! { n: u64 } println!("{n}"); }
}

/// Prints an array's second largest value. The wrong one drops equal values first.
pub fn second_largest_program(is_wrong: bool) -> String {
    program! {
        input! { n: usize, mut a: [u32; n] }
        a.sort();
        if is_wrong { a.dedup() }
        a.pop();
        println!("{}", a.last().unwrap_or(&1));
    }
}

/// The problem `p`, with one case and a right brute force.
pub fn second_largest(is_wrong: bool) -> Workspace {
    let workspace = with_block("n: 2..=2e3\n[1..=1e9; n]", &second_largest_program(is_wrong));
    workspace.case("p", "one", "2\n1 2\n", "1\n").helper("brute", second_largest_program(false));
    workspace
}
