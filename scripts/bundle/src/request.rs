//! What the harness asks for.

use anyhow::{Result, bail};
use jzon::JsonValue;
use std::path::PathBuf;

pub struct Request {
    pub text: String,
    /// The solution comes first. Its `source` is where its text came from.
    pub packages: Vec<Package>,
    pub cut: Cut,
    /// Whether the user's own code outside the solution's file is minified too.
    pub minifies_own: bool,
    /// Checks a file on standard input as the judge would build it, in JSON.
    pub rustc: Vec<String>,
}

/// How much is left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    /// Also what the compiler finds unused.
    Tight,
    /// Only what nothing names, and what inference could not lead to either.
    Cautious,
    Whole,
}

/// A crate, as Cargo has resolved it.
pub struct Package {
    /// The crate's, and then the package's.
    pub name: String,
    pub title: String,
    pub version: String,
    pub edition: String,
    pub source: PathBuf,
    pub folder: PathBuf,
    /// The user's own code, which stays readable.
    pub is_local: bool,
    /// Then it is used as it is, and not inlined.
    pub is_on_judge: bool,
    pub licence: Option<String>,
    pub authors: Vec<String>,
    /// Such as `feature="std"`.
    pub cfgs: Vec<String>,
    /// By the name that this crate has for each, and its place among the packages.
    pub dependencies: Vec<(String, usize)>,
    /// Why it cannot be inlined, if Cargo knows.
    pub obstacle: Option<String>,
}

impl Request {
    pub fn parse(json: &str) -> Result<Self> {
        let json = jzon::parse(json)?;
        let cut = match json["cut"].as_str() {
            Some("tight") => Cut::Tight,
            Some("cautious") => Cut::Cautious,
            Some("whole") => Cut::Whole,
            other => bail!("no such cut: {other:?}"),
        };
        let packages = json["packages"].members().map(Package::from_json).collect();
        Ok(Self {
            text: text(&json["text"]),
            packages,
            cut,
            minifies_own: json["minifies_own"] == true,
            rustc: texts(&json["rustc"]),
        })
    }
}

impl Package {
    fn from_json(json: &JsonValue) -> Self {
        let dependency = |(name, index): (&str, &JsonValue)| Some((name.into(), index.as_usize()?));
        Self {
            name: text(&json["name"]),
            title: text(&json["title"]),
            version: text(&json["version"]),
            edition: text(&json["edition"]),
            source: text(&json["source"]).into(),
            folder: text(&json["folder"]).into(),
            is_local: json["is_local"] == true,
            is_on_judge: json["is_on_judge"] == true,
            licence: json["licence"].as_str().map(String::from),
            authors: texts(&json["authors"]),
            cfgs: texts(&json["cfgs"]),
            dependencies: json["dependencies"].entries().filter_map(dependency).collect(),
            obstacle: json["obstacle"].as_str().map(String::from),
        }
    }
}

fn text(json: &JsonValue) -> String {
    json.as_str().unwrap_or_default().into()
}

fn texts(json: &JsonValue) -> Vec<String> {
    json.members().map(text).collect()
}
