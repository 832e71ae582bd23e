//! A Kattis or ICPC package, copied whole into a problem's folder or into a folder inside that.

use super::{MAX_MEMORY_LIMIT, MAX_TIME_LIMIT};
use crate::base::{MB, files, has_extension, paths, shown, visible_entries, yaml};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;
use text::comparison::{AnyCase, Comparison, Spacing, TokenRule};
use yaml_rust2::Yaml;

const MANIFEST: &str = "problem.yaml";
/// The memory limit that Kattis's problemtools gives a package which states none.
const DEFAULT_MEGABYTES: f64 = 1024.0;
const VALIDATOR_FOLDERS: [&str; 2] = ["output_validator", "output_validators"];
const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const CPP_EXTENSIONS: [&str; 5] = ["cpp", "cc", "cxx", "C", "c++"];
/// What a package may hold besides its data, by how the name starts.
const OTHER_PARTS: [&str; 13] = [
    "answer_validator",
    "attachments",
    "domjudge-problem",
    "generators",
    "graders",
    "include",
    "input_",
    "output_v",
    "problem",
    "solution",
    "statement",
    "static_validator",
    "submissions",
];

#[derive(Clone)]
pub struct Package {
    root: PathBuf,
    pub is_interactive: bool,
    /// The sources of its output validator, the main one first.
    pub validator: Option<Vec<PathBuf>>,
    flags: Vec<String>,
}

impl Package {
    pub fn find(testcases: &Path) -> Result<Option<Self>> {
        let roots = Self::roots(testcases);
        let Some(root) = roots.first() else { return Ok(None) };
        ensure!(roots.len() == 1, "{} holds several packages; keep one", shown(testcases));
        let manifest = root.join(MANIFEST);
        let settings = if manifest.exists() { yaml::read(&manifest)? } else { Yaml::Null };
        let words = |key: &str| yaml::words(&settings[key]).unwrap_or_default();
        let kinds = [words("type"), words("validation")].concat();
        let is = |kind: &str| kinds.iter().any(|stated| stated == kind);
        if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|kind| is(kind)) {
            bail!("{} is a {kind} problem, which cannot be judged here", shown(&manifest));
        }
        let validator = if is("default") { None } else { find_validator(root)? };
        ensure!(
            validator.is_some() || !(is("custom") || is("interactive")),
            "{} asks for an output validator, but the package has none",
            shown(&manifest)
        );
        let flags = words("validator_flags");
        Ok(Some(Self { root: root.clone(), is_interactive: is("interactive"), validator, flags }))
    }

    /// The time and memory limits of the package here, if there is one. A broken package is
    /// reported elsewhere.
    pub fn limits(testcases: &Path) -> Option<(Option<Duration>, u64)> {
        let root = Self::roots(testcases).pop()?;
        let manifest = yaml::read(&root.join(MANIFEST)).unwrap_or(Yaml::Null);
        let limit = |key: &str| yaml::number(&manifest["limits"][key]).filter(|&limit| limit > 0.0);
        let in_own_file = || files::read_lossy(&root.join(".timelimit")).ok()?.trim().parse().ok();
        let seconds = limit("time_limit").or_else(in_own_file);
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let memory = (limit("memory").unwrap_or(DEFAULT_MEGABYTES) * MB as f64) as u64;
        Some((time.map(|time| time.min(MAX_TIME_LIMIT)), memory.min(MAX_MEMORY_LIMIT)))
    }

    /// Whether the file is an answer among a package's data, by a name that packages do not use.
    pub fn is_misnamed_answer(root: &Path, file: &Path) -> bool {
        let is_judged =
            ["data/sample", "data/secret"].iter().any(|folder| file.starts_with(root.join(folder)));
        is_judged
            && has_extension(file, "out")
            && file.with_extension("in").exists()
            && !file.with_extension("ans").exists()
    }

    pub fn roots(testcases: &Path) -> Vec<PathBuf> {
        let is_root = |folder: &PathBuf| {
            VALIDATOR_FOLDERS.iter().chain([&MANIFEST]).any(|part| folder.join(part).exists())
        };
        if is_root(&testcases.into()) {
            return vec![testcases.into()];
        }
        let entries = std::fs::read_dir(testcases).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_file()));
        folders.map(|entry| entry.path()).filter(is_root).collect()
    }

    /// Whether the file belongs to the package at `root`, and is no case of it.
    pub fn is_other_part(root: &Path, testcases: &Path, file: &Path) -> bool {
        let Ok(inside) = file.strip_prefix(root) else { return false };
        if inside.starts_with("data") {
            let is_judged = inside.starts_with("data/sample") || inside.starts_with("data/secret");
            return !(is_judged && (has_extension(file, "in") || has_extension(file, "ans")));
        }
        let first = inside.iter().next().unwrap_or_default().to_string_lossy();
        let is_a_case = inside.parent() == Some("".as_ref())
            && ["in", "out", "ans"].iter().any(|extension| has_extension(file, extension));
        root != testcases || (OTHER_PARTS.iter().any(|part| first.starts_with(part)) && !is_a_case)
    }

    /// The validator's flags for a case: the package's, and then those of its nearest group that
    /// sets them, even to none. An input from elsewhere counts as secret.
    pub fn flags(&self, input: Option<&Path>) -> Result<Vec<String>> {
        let data = self.root.join("data");
        let input = input
            .filter(|file| file.starts_with(&data))
            .map_or(data.join("secret/new.in"), PathBuf::from);
        let groups = input.ancestors().skip(1).take_while(|folder| folder.starts_with(&data));
        let files = [input.with_extension("yaml")]
            .into_iter()
            .chain(groups.flat_map(|group| GROUP_FILES.map(|name| group.join(name))));
        for file in files.filter(|file| file.exists()) {
            let settings = yaml::read(&file)?;
            let keys = ["output_validator_flags", "output_validator_args"];
            if let Some(own) = keys.into_iter().find_map(|key| yaml::words(&settings[key])) {
                return Ok([self.flags.clone(), own].concat());
            }
        }
        Ok(self.flags.clone())
    }

    /// What the default validator does with a case's flags.
    pub fn comparison(&self, input: Option<&Path>) -> Result<Comparison> {
        let mut rule = TokenRule::ANY_CASE;
        let mut flags = self.flags(input)?.into_iter();
        while let Some(flag) = flags.next() {
            match &*flag {
                "case_sensitive" => rule.any_case = AnyCase::Nothing,
                "space_change_sensitive" => rule.spacing = Spacing::Exact,
                "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                    let within = flags.next().and_then(|text| text.parse::<f64>().ok());
                    let missing = || format!("`{flag}` needs a number in {}", shown(&self.root));
                    let within = within.filter(|&error| error >= 0.0).with_context(missing)?;
                    let tolerance = rule.tolerance.get_or_insert_default();
                    if !flag.contains("relative") {
                        tolerance.absolute = within;
                    }
                    if !flag.contains("absolute") {
                        tolerance.relative = within;
                    }
                }
                _ => bail!("the default validator has no flag `{flag}`, in {}", shown(&self.root)),
            }
        }
        Ok(Comparison::Tokens(rule))
    }
}

fn find_validator(root: &Path) -> Result<Option<Vec<PathBuf>>> {
    let [single, listed] = VALIDATOR_FOLDERS.map(|name| root.join(name));
    let folder = if single.exists() { single } else { listed };
    let mut entries = visible_entries(&folder)?;
    entries.retain(|entry| !has_extension(entry, "md") && paths::file_name(entry) != "__pycache__");
    let folder = match &entries[..] {
        [] => return Ok(None),
        [only] if only.is_dir() => only.clone(),
        _ if folder.ends_with(VALIDATOR_FOLDERS[1])
            && entries.iter().any(|entry| entry.is_dir()) =>
        {
            bail!("{} holds several validators; keep one", shown(&folder))
        }
        _ => folder,
    };
    let files = paths::files_under(&folder)?;
    let with_extension = |wanted: &[&str]| -> Vec<PathBuf> {
        let is_wanted =
            |file: &&PathBuf| wanted.iter().any(|extension| has_extension(file, extension));
        files.iter().filter(is_wanted).cloned().collect()
    };
    let cpp = with_extension(&CPP_EXTENSIONS);
    let python = with_extension(&["py"]);
    let cannot = |why: &str| anyhow!("the validator in {} cannot be run: {why}", shown(&folder));
    match (&cpp[..], &python[..]) {
        _ if folder.join("build").is_file() || folder.join("run").is_file() => {
            Err(cannot("its own build and run scripts are not supported"))
        }
        ([_, ..], []) => Ok(Some(cpp)),
        ([], [_]) => Ok(Some(python)),
        ([], [_, ..]) => {
            let is_named_main = |file: &&PathBuf| {
                ["main.py", "__main__.py"].iter().any(|name| **file == folder.join(name))
            };
            let acts_as_main = |file: &&PathBuf| {
                files::read_lossy(file).is_ok_and(|text| text.contains("sys.argv"))
            };
            let acting: Vec<_> = python.iter().filter(acts_as_main).collect();
            let only_acting = if let [only] = acting[..] { Some(only) } else { None };
            let main = python.iter().find(is_named_main).or(only_acting);
            Ok(Some(vec![main.ok_or_else(|| cannot("name its main file main.py"))?.clone()]))
        }
        _ => Err(cannot("it must be all C++ or all Python")),
    }
}
