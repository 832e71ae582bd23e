//! cargo-compete has a package for each contest, and a YAML file of cases for each problem.

use super::crates::WantedCrates;
use super::{Archive, Listing, Old};
use crate::base::{files, files_under, yaml};
use crate::cases::NewCase;
use crate::create::NewProblem;
use crate::problem::header::values;
use crate::problem::{MAX_TIME_LIMIT, pages};
use anyhow::{Context, Result, anyhow, bail, ensure};
use glob::{MatchOptions, Pattern};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml_span::Value;
use yaml_rust2::Yaml;

const USUAL_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

struct Contest<'a> {
    archive: &'a Archive,
    folder: &'a Path,
    manifest: &'a Value<'a>,
    /// Where a problem's cases are, and the folder that this is relative to.
    suite_template: (String, PathBuf),
}

pub fn problems(archive: &Archive, folder: &Path, crates: &mut WantedCrates) -> Vec<Listing> {
    let file = folder.join("Cargo.toml");
    let text = files::read_lossy(&file).unwrap_or_default();
    if !text.contains("cargo-compete") {
        return Vec::new();
    }
    let manifest = match toml_span::parse(&text) {
        Ok(manifest) => manifest,
        Err(error) => {
            return vec![(archive.label(&file), Err(anyhow!("it is not valid TOML: {error}")))];
        }
    };
    crates.consider_those_of(&manifest);
    let package =
        Contest { archive, folder, manifest: &manifest, suite_template: suite_template(folder) };
    let mut entries = Vec::new();
    for kind in ["bin", "example"] {
        let pointer = format!("/package/metadata/cargo-compete/{kind}");
        let problems = manifest.pointer(&pointer).and_then(Value::as_table);
        for (key, settings) in problems.into_iter().flatten() {
            let label = archive.label(&folder.join(&*key.name));
            entries.push((label, package.problem(kind, &key.name, settings)));
        }
    }
    entries
}

fn suite_template(package: &Path) -> (String, PathBuf) {
    for folder in package.ancestors() {
        if let Ok(text) = files::read_lossy(&folder.join("compete.toml")) {
            let settings = toml_span::parse(&text).ok();
            let template = settings.as_ref().and_then(|settings| string(settings, "/test-suite"));
            return (template.unwrap_or(USUAL_SUITE).into(), folder.into());
        }
    }
    (USUAL_SUITE.into(), package.into())
}

impl Contest<'_> {
    /// `kind` is `bin` or `example`.
    fn problem(&self, kind: &str, key: &str, bin: &Value) -> Result<Old> {
        let name = string(bin, "/name").unwrap_or(key);
        let alias = string(bin, "/alias").unwrap_or(key);
        let url =
            string(bin, "/problem").or(string(bin, "/problem/url")).context("it has no address")?;
        ensure!(url.contains("://"), "`{url}` is not a web address");
        let contest = url.split_once("/contests/").and_then(|(_, rest)| rest.split('/').next());
        let contest = contest.or(string(self.manifest, "/package/name")).unwrap_or_default();
        let mut remarks = Vec::new();
        let mut problem = match url.split_once("<FIXME") {
            None => NewProblem::named(url)?,
            // This gives the usual name, but it may not be the problem's page.
            Some((start, _)) => {
                remarks.push(
                    "`problem` in its Cargo.toml still says FIXME, so its header has no `url`"
                        .into(),
                );
                NewProblem { url: None, ..NewProblem::named(&format!("{start}{contest}_{alias}"))? }
            }
        };
        let edition = string(self.manifest, "/package/edition");
        problem.edition =
            edition.filter(|edition| values::edition(edition).is_ok()).map(String::from);

        let pointer = format!("/{kind}");
        let targets = self.manifest.pointer(&pointer).and_then(Value::as_array);
        let target =
            targets.into_iter().flatten().find(|target| string(target, "/name") == Some(name));
        let path = target.and_then(|target| string(target, "/path"));
        let usual_folder = if kind == "bin" { "src/bin" } else { "examples" };
        let source =
            self.folder.join(path.map_or(format!("{usual_folder}/{alias}.rs"), String::from));

        let mut old =
            Old { home: problem.name.clone(), problem, source, cases: Vec::new(), remarks };
        let suite = self.suite_file(name, alias, contest)?;
        if suite.exists() {
            self.read_suite(&self.archive.inside(&suite)?, &mut old)?;
        }
        Ok(old)
    }

    fn suite_file(&self, name: &str, alias: &str, contest: &str) -> Result<PathBuf> {
        let (template, base) = &self.suite_template;
        let mut pieces = template.split("{{");
        let mut path = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (inside, rest) = piece.split_once("}}").context("`test-suite` has an open `{{`")?;
            let (variable, filter) = inside.split_once('|').unwrap_or((inside, ""));
            let value = match variable.trim() {
                "manifest_dir" => self.folder.to_string_lossy().into_owned(),
                "bin_name" => name.into(),
                "bin_alias" | "problem" => alias.into(),
                "contest" => contest.into(),
                other => bail!("`test-suite` has `{other}`, which is not known here"),
            };
            path += &if filter.is_empty() { value } else { value.to_lowercase() };
            path += rest;
        }
        Ok(base.join(path))
    }

    fn read_suite(&self, file: &Path, old: &mut Old) -> Result<()> {
        let suite = yaml::read(file)?;
        let problem = &mut old.problem;
        problem.time_limit = suite["timelimit"].as_str().and_then(duration);
        match suite["type"].as_str() {
            Some("Batch") => {}
            Some("Interactive") => {
                problem.is_interactive = true;
                return Ok(());
            }
            other => bail!("its type is {}, which cannot be judged", other.unwrap_or("missing")),
        }
        problem.comparison = comparison(&suite["match"])?;
        for case in suite["cases"].as_vec().into_iter().flatten() {
            if !case["match"].is_badvalue() && !case["match"].is_null() {
                let own = comparison(&case["match"])?;
                ensure!(own == problem.comparison, "its cases are compared in different ways");
            }
            let side = |key: &str| case[key].as_str().map(|text| text::into_clean(text.into()));
            let name = case["name"].as_str().and_then(case_name);
            let input = side("in").context("a case has no input")?;
            old.cases.push(NewCase { name, input, answer: side("out") });
        }
        for more in suite["extend"].as_vec().into_iter().flatten() {
            match (more["type"].as_str(), more["path"].as_str()) {
                (Some("Text"), Some(folder)) => {
                    self.read_case_files(&file.with_file_name(folder), more, old)?
                }
                _ => {
                    old.remarks.push("its `extend` names cases that are not in the archive".into())
                }
            }
        }
        Ok(())
    }

    fn read_case_files(&self, folder: &Path, patterns: &Yaml, old: &mut Old) -> Result<()> {
        if !folder.exists() {
            return Ok(());
        }
        let folder = self.archive.inside(folder)?;
        let mut answers = matching(&folder, &patterns["out"])?;
        let read = |file: PathBuf| files::read_clean(&self.archive.inside(&file)?);
        for (key, file) in matching(&folder, &patterns["in"])? {
            let answer =
                answers.remove(&key).filter(|answer| *answer != file).map(read).transpose()?;
            let name = case_name(&key.to_string_lossy());
            old.cases.push(NewCase { name, input: read(file)?, answer });
        }
        if !answers.is_empty() {
            old.remarks.push("its `extend` has an output with no input, which was left out".into());
        }
        Ok(())
    }
}

/// The files that a glob such as `/*/in/*.txt` matches. Each is keyed by its path without the
/// pattern's fixed folders and without its extension, which an input shares with its output.
fn matching(folder: &Path, pattern: &Yaml) -> Result<BTreeMap<PathBuf, PathBuf>> {
    let pattern = pattern.as_str().unwrap_or_default().trim_start_matches('/');
    let glob = Pattern::new(pattern).with_context(|| format!("`{pattern}` is not a glob"))?;
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let mut found = BTreeMap::new();
    for file in files_under(folder)? {
        let inside = file.strip_prefix(folder)?;
        if glob.matches_path_with(inside, options) {
            let varying: PathBuf = inside
                .iter()
                .filter(|&part| pattern.split('/').all(|fixed| part != fixed))
                .collect();
            found.insert(varying.with_extension(""), file.clone());
        }
    }
    Ok(found)
}

fn string<'a>(value: &'a Value<'a>, path: &'a str) -> Option<&'a str> {
    value.pointer(path)?.as_str()
}

fn case_name(name: &str) -> Option<String> {
    Some(pages::slug(name)).filter(|slug| !slug.is_empty())
}

/// `2s 500ms`
fn duration(text: &str) -> Option<Duration> {
    let part = |part: &str| {
        values::time_limit(
            &part.strip_suffix('m').map_or(part.into(), |minutes| format!("{minutes}min")),
        )
        .ok()
    };
    let total = text.split_whitespace().map(part).sum::<Option<Duration>>();
    total.filter(|total| !total.is_zero() && *total <= MAX_TIME_LIMIT)
}

/// As a header says it. Of two tolerances the stricter is taken, so that no wrong answer passes.
///
/// cargo-compete writes `Lines` for every problem, whatever the judge does, so that is left out.
fn comparison(rule: &Yaml) -> Result<Option<String>> {
    let tolerance = |key: &str| yaml::number(&rule["Float"][key]);
    let written = match (rule.as_str(), tolerance("absolute_error"), tolerance("relative_error")) {
        (Some("Lines"), ..) => return Ok(None),
        (Some("Exact"), ..) => "lines".into(),
        (Some("SplitWhitespace"), ..) => "tokens".into(),
        (_, Some(absolute), Some(relative)) => format!("float {:e}", absolute.min(relative)),
        (_, Some(absolute), None) => format!("float-absolute {absolute:e}"),
        (_, None, Some(relative)) => format!("float-relative {relative:e}"),
        _ if !rule["Float"].is_badvalue() => "float 0".into(),
        _ if !rule["Checker"].is_badvalue() => {
            bail!("its checker is a shell command, which is never run")
        }
        _ if rule.is_badvalue() => return Ok(None),
        _ => bail!("its `match` is not known here"),
    };
    values::comparison(&written).map(|_| Some(written))
}
