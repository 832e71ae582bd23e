//! Reads a YAML file of settings.

use super::files;
use super::paths::shown;
use anyhow::{Context, Result};
use std::path::Path;
use yaml_rust2::{Yaml, YamlLoader};

/// Its first document. Looking up a key that is missing gives a value that is nothing.
pub fn read(file: &Path) -> Result<Yaml> {
    let documents = YamlLoader::load_from_str(&files::read_lossy(file)?);
    let documents = documents.with_context(|| format!("{} is not valid YAML", shown(file)))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

pub fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

pub fn number(value: &Yaml) -> Option<f64> {
    scalar(value)?.parse().ok()
}

/// The words of a scalar or of a list. None if the value is missing or null, which `""` is not.
pub fn words(value: &Yaml) -> Option<Vec<String>> {
    let text = match value {
        Yaml::Array(items) => Vec::from_iter(items.iter().filter_map(scalar)).join(" "),
        _ => scalar(value)?,
    };
    Some(text.split_whitespace().map(String::from).collect())
}
