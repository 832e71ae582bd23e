//! A throwaway copy of the workspace, used through its scripts as a user would.

pub mod archive;
pub mod browser;
pub mod bundles;
pub mod files;
pub mod prebuilt;
mod run;
pub mod waiting;

pub use run::Run;

use files::PLAIN_TEMPLATES;
use std::fs;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub const KNIGHT: &str = "boj_11084_knight";
pub const ROBOT: &str = "programmers_169199_ricochet";
pub const ROOMS: &str = "dmoj_dwite10c1p5_ricochet";

/// The benchmark measures the real tools, and whole searches.
const IS_BENCHMARK: bool = !matches!(env!("CARGO_PKG_NAME").as_bytes(), b"e2e");

const SHIPPED_PREFIXES: [&str; 4] = ["sample_", "edge_", "gen.", "brute."];

const SCRIPTS: [&str; 7] =
    ["add.sh", "check.sh", "copy.sh", "new.sh", "run.sh", "stress.sh", "templates"];
/// Copying their hundreds of files for every test would take a twentieth of the time.
const LINKED_FOLDERS: [&str; 2] = ["scripts/tools", "tests"];

const STOCK_DEPENDENCIES: &str = r#"[dependencies]
itertools = "=0.14.0"
proconio = { version = "=0.5.0", features = ["derive"] }
"#;

pub struct Workspace {
    pub root: PathBuf,
    is_optimised: bool,
    has_own_crates: bool,
    search_inputs: usize,
    stress_inputs: usize,
    _temporary: TempDir,
}

impl Workspace {
    /// With no solutions. The path has a space and Korean letters, so every test covers those.
    pub fn empty() -> Self {
        Self::in_turn_at("workspace")
    }

    /// Workspaces of one name take turns at the same paths, and find there what the last one built.
    /// So those with other crates have another name.
    pub fn in_turn_at(name: &str) -> Self {
        let temporary = first_free_folder(name);
        let root = temporary.path().canonicalize().unwrap().join("내 work space");
        let workspace = Self {
            root,
            is_optimised: false,
            has_own_crates: false,
            search_inputs: 50,
            // Most tests of stress.sh wait for a failure, which may take many inputs.
            stress_inputs: 1_000_000,
            _temporary: temporary,
        };
        workspace.clear_cache();
        copy_into(&workspace.root, &["Cargo.lock", "rust-toolchain.toml"]);
        copy_into(&workspace.path("scripts"), &SCRIPTS.map(|name| format!("scripts/{name}")));
        for folder in LINKED_FOLDERS {
            std::os::unix::fs::symlink(repository().join(folder), workspace.path(folder)).unwrap();
        }
        workspace.write("Cargo.toml", stock_manifest());
        let modified = repository().join("Cargo.toml").metadata().unwrap().modified().unwrap();
        fs::File::open(workspace.path("Cargo.toml")).unwrap().set_modified(modified).unwrap();
        for (name, template) in PLAIN_TEMPLATES {
            workspace.write(format!("scripts/templates/{name}.rs"), template);
        }
        fs::create_dir_all(workspace.path("src/bin")).unwrap();
        workspace
    }

    /// With the three shipped problems, and none of the solutions or cases that a user has added.
    /// If the user has deleted one of the three, the test is skipped.
    pub fn shipped() -> Option<Self> {
        let is_here = |problem: &&str| {
            let parts = [format!("src/bin/{problem}.rs"), format!("testcases/{problem}")];
            parts.iter().all(|part| repository().join(part).exists())
        };
        if ![KNIGHT, ROBOT, ROOMS].iter().all(is_here) {
            skip("the three shipped problems");
            return None;
        }
        let workspace = Self::empty();
        for problem in [KNIGHT, ROBOT, ROOMS] {
            workspace.import(&format!("src/bin/{problem}.rs"));
            let folder = format!("testcases/{problem}");
            let mut files = Vec::new();
            for entry in fs::read_dir(repository().join(&folder)).unwrap() {
                let file = entry.unwrap().file_name().display().to_string();
                if SHIPPED_PREFIXES.iter().any(|prefix| file.starts_with(prefix)) {
                    files.push(format!("{folder}/{file}"));
                }
            }
            copy_into(&workspace.path(folder), &files);
        }
        Some(workspace)
    }

    /// Its programs are built as a user's are. Otherwise they are unoptimised, and built in half the time.
    pub fn optimised(mut self) -> Self {
        self.is_optimised = true;
        // One that is left from another test would be used in place of an unoptimised build.
        let _ = fs::remove_dir_all(self.cache().join("programs"));
        self
    }

    /// It has only these crates, and Cargo builds them as it does a user's.
    pub fn with_its_own_crates(mut self, dependencies: &str) -> Self {
        let manifest = self.read("Cargo.toml").replace(STOCK_DEPENDENCIES, "[dependencies]\n");
        self.write("Cargo.toml", manifest).depend_on(dependencies);
        self.has_own_crates = true;
        self
    }

    /// Its checks and copies search this many inputs. A search of too few is called weak.
    pub fn searching(mut self, inputs: usize) -> Self {
        self.search_inputs = inputs;
        self
    }

    /// Its stress.sh tries this many inputs, also when it asks a generator for a shorter failure.
    pub fn stressing(mut self, inputs: usize) -> Self {
        self.stress_inputs = inputs;
        self
    }

    /// For a test that changes the tools' sources, or commits them.
    pub fn with_its_own_tools(self) -> Self {
        for folder in LINKED_FOLDERS {
            fs::remove_file(self.path(folder)).unwrap();
            self.import(folder);
        }
        self
    }

    pub fn import(&self, part: &str) {
        let to = self.path(part);
        copy_into(to.parent().unwrap(), &[part]);
    }

    /// Adds lines to `[dependencies]`, which ends the manifest.
    pub fn depend_on(&self, lines: &str) -> &Self {
        self.write("Cargo.toml", self.read("Cargo.toml") + lines + "\n")
    }

    /// Adds a crate in a folder of that name.
    pub fn path_dependency(&self, name: &str, settings: &str, library: &str) -> &Self {
        let manifest = format!(
            "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{settings}"
        );
        self.write(format!("{name}/Cargo.toml"), manifest)
            .write(format!("{name}/src/lib.rs"), library);
        self.depend_on(&format!("{name} = {{ path = \"{name}\" }}"))
    }

    /// Writes a shell script that stands in for a program, given [`Self::path_with_tools`].
    pub fn tool(&self, name: &str, body: &str) {
        self.write("tool", format!("#!/bin/sh\n{body}\n"));
        // Written by another process, for the reason in `copy_into`.
        let install = "mkdir -p tools && cp tool tools/$0 && chmod +x tools/$0";
        Run::of(self.command("sh").args(["-c", install, name])).exits(0);
    }

    pub fn path_with_tools(&self) -> String {
        format!("{}:{}", self.path("tools").display(), prebuilt::path())
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", target()).stdin(Stdio::null());
        if !IS_BENCHMARK {
            command.env("PATH", prebuilt::path());
            command.env("HARNESS_TEST_INPUTS", self.search_inputs.to_string());
            if !self.is_optimised {
                command.env("HARNESS_TEST_UNOPTIMISED", "1");
            }
            if self.has_own_crates {
                command.env(prebuilt::OWN_CRATES, "1");
            }
            command.env_remove("RUST_BACKTRACE");
            supervise(&mut command);
        }
        command
    }

    pub fn script(&self, name: &str, arguments: &[&str]) -> Command {
        let mut command = self.command(self.path(format!("scripts/{name}.sh")));
        if name == "stress" && !IS_BENCHMARK {
            command.env("HARNESS_TEST_INPUTS", self.stress_inputs.to_string());
        }
        command.args(arguments);
        command
    }

    pub fn run(&self, script: &str, arguments: &[&str]) -> Run {
        Run::of(&mut self.script(script, arguments))
    }

    /// Compiles one file with bare rustc, and returns the executable.
    pub fn rustc(&self, name: &str, source: &str, flags: &[&str]) -> PathBuf {
        let file = format!("bare/{name}.rs");
        self.write(&file, source);
        Run::of(self.command("rustc").args([&file, "--out-dir", "bare"]).args(flags)).exits(0);
        self.path("bare").join(name)
    }

    /// The harness's own files for this workspace.
    pub fn cache(&self) -> PathBuf {
        target().join("harness-for").join(self.root.strip_prefix("/").unwrap())
    }

    /// What has been built stays for the next workspace at this path. The harness makes each anew if
    /// it is out of date.
    fn clear_cache(&self) {
        const KEPT: [&str; 5] =
            ["harness", "crate-graph", "inliner-is-built", "fork-stub-", "programs"];
        for entry in fs::read_dir(self.cache()).into_iter().flatten().flatten() {
            let name = entry.file_name().display().to_string();
            let is_kept = KEPT.iter().any(|start| name.starts_with(start));
            if !is_kept || (IS_BENCHMARK && name == "programs") {
                let _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
            }
        }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.clear_cache();
    }
}

/// It starts with the default signals even under `nohup`, and an alarm ends it if it hangs.
fn supervise(command: &mut Command) {
    const DEADLINE_IN_SECONDS: u32 = 900;
    let prepare = || {
        // SAFETY: these calls touch no memory, and may be made between fork and exec.
        unsafe {
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM] {
                libc::signal(signal, libc::SIG_DFL);
            }
            libc::alarm(DEADLINE_IN_SECONDS);
        }
        Ok(())
    };
    // SAFETY: as above.
    unsafe { command.pre_exec(prepare) };
}

/// Modification times are kept, so that Cargo finds the tools already built. Another process does it,
/// because writing a script while another test forks would make running it fail with ETXTBSY.
fn copy_into(folder: &Path, parts: &[impl AsRef<Path>]) {
    fs::create_dir_all(folder).unwrap();
    let parts = parts.iter().map(|part| repository().join(part));
    Run::of(Command::new("cp").arg("-Rp").args(parts).arg(folder)).exits(0);
}

fn first_free_folder(name: &str) -> TempDir {
    let create = |number| {
        tempfile::Builder::new().prefix(&format!("{name}-{number}")).rand_bytes(0).tempdir().ok()
    };
    (0..1000).find_map(create).expect("the temporary folder can be written")
}

/// Cargo.toml without the crates that a user has added.
fn stock_manifest() -> String {
    let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let mut kept = String::new();
    let mut is_dependency = false;
    for line in manifest.split_inclusive('\n') {
        if line.starts_with('[') {
            is_dependency = line.starts_with("[dependencies");
        }
        if !is_dependency {
            kept += line;
        }
    }
    format!("{kept}\n{STOCK_DEPENDENCIES}")
}

/// The target directory of every workspace, shared so that the crates are built once.
pub fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_PKG_NAME"))
}

/// Whether a program is installed. If not, says that the test is skipped.
pub fn has(program: &str) -> bool {
    let is_installed = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .any(|folder| folder.join(program).is_file());
    if !is_installed {
        skip(program);
    }
    is_installed
}

/// Says that the test is skipped for want of something. CI may skip nothing.
pub fn skip(need: &str) {
    assert!(std::env::var_os("NO_SKIPS").is_none(), "{need} is missing");
    // Not eprintln!, which the test runner would hide.
    let test = std::thread::current();
    let message = format!("skipped: {} needs {need}\n", test.name().unwrap_or("a test"));
    std::io::stderr().write_all(message.as_bytes()).unwrap();
}

pub fn repository() -> &'static Path {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.find(|folder| folder.join("rust-toolchain.toml").exists()).unwrap()
}
