//! Reads a YAML file of settings. Every scalar stays text, so that `007` is not `7`.

use super::{files, shown};
use anyhow::{Context, Result};
use std::path::Path;
use yaml_rust2::parser::{MarkedEventReceiver, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};
use yaml_rust2::{Event, Yaml, YamlLoader};

struct AsText(YamlLoader);

impl MarkedEventReceiver for AsText {
    fn on_event(&mut self, mut event: Event, mark: Marker) {
        if let Event::Scalar(text, style, ..) = &mut event
            && !["", "~", "null"].contains(&&**text)
        {
            *style = TScalarStyle::DoubleQuoted;
        }
        self.0.on_event(event, mark);
    }
}

/// Reads the file's first document. Looking up a missing key in it gives `BadValue`, and does not
/// panic.
pub fn read(file: &Path) -> Result<Yaml> {
    let text = files::read_lossy(file)?;
    let invalid = || format!("{} is not valid YAML", shown(file));
    let mut loader = AsText(YamlLoader::default());
    Parser::new_from_str(&text).load(&mut loader, false).with_context(invalid)?;
    match loader.0.documents() {
        [first, ..] => Ok(first.clone()),
        // The file is empty, or has a key twice. Only a plain load says which.
        [] => YamlLoader::load_from_str(&text).map(|_| Yaml::Null).with_context(invalid),
    }
}

pub fn number(value: &Yaml) -> Option<f64> {
    value.as_str()?.parse().ok()
}

/// The words of a scalar or of a list. None if the value is missing or null, which `""` is not.
pub fn words(value: &Yaml) -> Option<Vec<String>> {
    let text = match value {
        Yaml::Array(items) => items.iter().filter_map(Yaml::as_str).collect::<Vec<_>>().join(" "),
        _ => value.as_str()?.into(),
    };
    Some(text.split_whitespace().map(String::from).collect())
}
