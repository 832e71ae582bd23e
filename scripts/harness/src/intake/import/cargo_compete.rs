//! cargo-compete has a package for each contest, and a YAML file of cases for each problem.

use super::crates::Crates;
use super::{Archive, Entry, Old};
use crate::base::paths::{has_extension, visible_entries};
use crate::base::{files, names, yaml};
use crate::cases::store::NewCase;
use crate::intake::new_problem::NewProblem;
use crate::problem::header::values;
use crate::problem::limits::MAX_TIME_LIMIT;
use crate::problem::pages;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml_span::Value;
use yaml_rust2::Yaml;

const USUAL_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

struct Package<'a> {
    archive: &'a Archive,
    folder: &'a Path,
    manifest: &'a Value<'a>,
    /// Where a problem's cases are, and the folder that this is relative to.
    suite_template: (String, PathBuf),
}

pub fn problems(archive: &Archive, folder: &Path, crates: &mut Crates) -> Vec<Entry> {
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
        Package { archive, folder, manifest: &manifest, suite_template: suite_template(folder) };
    let bins = manifest.pointer("/package/metadata/cargo-compete/bin").and_then(Value::as_table);
    let entry = |key: &str, bin| (archive.label(&folder.join(key)), package.problem(key, bin));
    bins.into_iter().flatten().map(|(key, bin)| entry(&key.name, bin)).collect()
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

impl Package<'_> {
    fn problem(&self, key: &str, bin: &Value) -> Result<Old> {
        let name = string(bin, "/name").unwrap_or(key);
        let alias = string(bin, "/alias").unwrap_or(key);
        let url =
            string(bin, "/problem").or(string(bin, "/problem/url")).context("it has no address")?;
        ensure!(url.contains("://"), "`{url}` is not a web address");
        let mut problem = NewProblem::named(url)?;
        let edition = string(self.manifest, "/package/edition");
        problem.edition =
            edition.filter(|it| ["2018", "2021", "2024"].contains(it)).map(String::from);

        let targets = self.manifest.pointer("/bin").and_then(Value::as_array);
        let target =
            targets.into_iter().flatten().find(|target| string(target, "/name") == Some(name));
        let path = target.and_then(|target| string(target, "/path"));
        let source = self.folder.join(path.map_or(format!("src/bin/{alias}.rs"), String::from));

        let suite = self.suite_file(name, alias)?;
        let mut cases = Vec::new();
        if suite.exists() {
            cases = self.read_suite(&self.archive.inside(&suite)?, &mut problem)?;
        }
        Ok(Old { problem, source, cases })
    }

    fn suite_file(&self, name: &str, alias: &str) -> Result<PathBuf> {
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
                "contest" => string(self.manifest, "/package/name").unwrap_or_default().into(),
                other => bail!("`test-suite` has `{other}`, which is not known here"),
            };
            path += &if filter.is_empty() { value } else { value.to_lowercase() };
            path += rest;
        }
        Ok(base.join(path))
    }

    fn read_suite(&self, file: &Path, problem: &mut NewProblem) -> Result<Vec<NewCase>> {
        let suite = yaml::read(file)?;
        problem.time_limit =
            yaml::scalar(&suite["timelimit"]).map(|it| duration(&it)).transpose()?;
        match suite["type"].as_str() {
            Some("Batch") => {}
            Some("Interactive") => {
                problem.is_interactive = true;
                return Ok(Vec::new());
            }
            other => bail!("its type is {}, which cannot be judged", other.unwrap_or("missing")),
        }
        problem.comparison = Some(comparison(&suite["match"])?);
        let mut cases = Vec::new();
        for case in suite["cases"].as_vec().into_iter().flatten() {
            if !case["match"].is_badvalue() && !case["match"].is_null() {
                let own = Some(comparison(&case["match"])?);
                ensure!(own == problem.comparison, "its cases are compared in different ways");
            }
            let side =
                |key: &str| yaml::scalar(&case[key]).map(|text| text::into_clean(text.into()));
            let name = yaml::scalar(&case["name"]).and_then(|name| case_name(&name));
            cases.push(NewCase {
                name,
                input: side("in").context("a case has no input")?,
                answer: side("out"),
            });
        }
        for more in suite["extend"]
            .as_vec()
            .into_iter()
            .flatten()
            .filter(|it| it["type"].as_str() == Some("Text"))
        {
            self.read_case_files(
                &file.with_file_name(more["path"].as_str().unwrap_or_default()),
                more,
                &mut cases,
            )?;
        }
        Ok(cases)
    }

    /// `in` and `out` are patterns such as `/in/*.txt`.
    fn read_case_files(
        &self,
        folder: &Path,
        patterns: &Yaml,
        cases: &mut Vec<NewCase>,
    ) -> Result<()> {
        let pattern =
            |key: &str| Some(folder.join(patterns[key].as_str()?.trim_start_matches('/')));
        let Some(inputs) = pattern("in").filter(|_| folder.exists()) else { return Ok(()) };
        let extension = inputs.extension().unwrap_or_default().to_string_lossy();
        let mut found = visible_entries(&inputs.with_file_name(""))?;
        found.retain(|file| has_extension(file, &extension));
        found.sort_by(|a, b| names::natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
        let read = |file: &Path| files::read_clean(&self.archive.inside(file)?);
        for file in found {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let answer =
                pattern("out").map(|it| PathBuf::from(it.to_string_lossy().replace('*', &stem)));
            let answer = answer.filter(|it| it.exists()).map(|it| read(&it)).transpose()?;
            cases.push(NewCase { name: case_name(&stem), input: read(&file)?, answer });
        }
        Ok(())
    }
}

fn string<'a>(value: &'a Value<'a>, path: &'a str) -> Option<&'a str> {
    value.pointer(path)?.as_str()
}

fn case_name(name: &str) -> Option<String> {
    Some(pages::slug(name)).filter(|slug| !slug.is_empty())
}

/// `2s 500ms`
fn duration(text: &str) -> Result<Duration> {
    let mut total = Duration::ZERO;
    for part in text.split_whitespace() {
        let part = part.strip_suffix('m').map_or(part.into(), |minutes| format!("{minutes}min"));
        total +=
            values::time_limit(&part).with_context(|| format!("its time limit is `{text}`"))?;
    }
    ensure!(!total.is_zero() && total <= MAX_TIME_LIMIT, "its time limit is `{text}`");
    Ok(total)
}

/// As a header says it. Of two tolerances the stricter is taken, so that no wrong answer passes.
fn comparison(rule: &Yaml) -> Result<String> {
    let tolerance = |key: &str| yaml::number(&rule["Float"][key]);
    let written = match (rule.as_str(), tolerance("absolute_error"), tolerance("relative_error")) {
        (Some("Lines" | "Exact"), ..) => "lines".into(),
        (Some("SplitWhitespace"), ..) => "tokens".into(),
        (_, Some(absolute), Some(relative)) => format!("float {:e}", absolute.min(relative)),
        (_, Some(absolute), None) => format!("float-absolute {absolute:e}"),
        (_, None, Some(relative)) => format!("float-relative {relative:e}"),
        _ if !rule["Float"].is_badvalue() => "float 0".into(),
        _ if !rule["Checker"].is_badvalue() => {
            bail!("its checker is a shell command, which is never run")
        }
        _ if rule.is_badvalue() => "lines".into(),
        _ => bail!("its `match` is not known here"),
    };
    values::comparison(&written).map(|_| written)
}
