//! Finds where the user's own library may mean something else on the edition that it is pasted on.
//!
//! rustc's migration lints know those places. They run on the older of the two editions.

use super::crates::Crate;
use super::diagnostics::Diagnostics;
use super::inliner::Bundle;
use super::user_libraries::Externs;
use super::{Builder, Fallible, Unit};
use crate::process::Invocation;

/// For each edition, the lints for code that compiles on it and on the one before, and differs.
const LINTS: [(&str, &[&str]); 2] = [
    ("2021", &["array_into_iter", "rust_2021_incompatible_closure_captures"]),
    ("2024", &["boxed_slice_into_iter", "if_let_rescope", "tail_expr_drop_order"]),
];

pub struct EditionRisk {
    /// The library's own.
    pub edition: String,
    pub code: String,
    pub message: String,
}

impl Builder<'_> {
    /// For the unit of a text that compiles.
    pub(super) fn edition_risks(
        &self,
        pasted: &Unit,
        bundle: &Bundle,
    ) -> Fallible<Vec<EditionRisk>> {
        let edition = pasted.profile.edition;
        let mut risks = Vec::new();
        for library in &self.crates.all {
            if !library.is_local
                || library.edition == edition
                || !bundle.inlined.contains(&library.package)
            {
                continue;
            }
            let is_newer = *library.edition > *edition;
            let said = if is_newer {
                self.lint_pasted(pasted, library)?
            } else {
                self.lint_source(pasted, library)?
            };
            for finding in said.all.into_iter().filter(|it| is_a_migration_lint(it.code.as_deref()))
            {
                let code = finding.source_line.unwrap_or_default();
                let is_pasted = match finding.line {
                    Some(line) if is_newer => bundle.library_lines.contains(&line),
                    _ => bundle.is_minified || bundle.text.contains(&code),
                };
                if is_pasted && risks.iter().all(|it: &EditionRisk| it.code != code) {
                    risks.push(EditionRisk {
                        edition: library.edition.clone(),
                        code,
                        message: finding.message,
                    });
                }
            }
        }
        Ok(risks)
    }

    fn lint_pasted(&self, pasted: &Unit, library: &Crate) -> Fallible<Diagnostics> {
        let call = self.bare_type_check(pasted.profile, &pasted.dependencies).arg("-");
        self.lint(call, [pasted.profile.edition, &library.edition], pasted.text.unwrap_or_default())
    }

    fn lint_source(&self, pasted: &Unit, library: &Crate) -> Fallible<Diagnostics> {
        let unit = Unit {
            source: &library.source,
            dependencies: library.dependencies.clone(),
            ..pasted.clone()
        };
        let externs =
            Externs { dependencies: &library.dependencies, own: &self.user_libraries(&unit)? };
        let call = self.library_recipe(library, pasted.profile, externs).0;
        let call = self.with_crates(call, externs).arg("--emit=metadata").arg(&library.source);
        self.lint(call, [&library.edition, pasted.profile.edition], &[])
    }

    fn lint(
        &self,
        mut call: Invocation,
        [older, newer]: [&str; 2],
        input: &[u8],
    ) -> Fallible<Diagnostics> {
        for (_, lints) in LINTS.iter().filter(|(edition, _)| older < *edition && *edition <= newer)
        {
            call = call.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        }
        let mut runner = self.pool.runner()?;
        let folder = runner.empty_folder("cwd")?;
        Ok(Diagnostics::parse(&runner.run_tool(call, &folder, input)?.stderr))
    }
}

fn is_a_migration_lint(code: Option<&str>) -> bool {
    code.is_some_and(|code| LINTS.iter().any(|(_, lints)| lints.contains(&code)))
}
