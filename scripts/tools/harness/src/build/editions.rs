//! Finds where the user's own library may mean something else on the edition that it is pasted on.
//!
//! rustc's migration lints know those places. They run on the older of the two editions.

use super::user_libraries::{externs, library_recipe};
use super::{Builder, Diagnostic, Fallible, Unit};
use crate::process::Invocation;
use wire::{Bundle, Manifest};

/// For each edition, the lints for code that compiles on it and on the one before, and differs.
const LINTS: [(&str, &[&str]); 2] = [
    ("2021", &["array_into_iter", "rust_2021_incompatible_closure_captures"]),
    ("2024", &["boxed_slice_into_iter", "if_let_rescope", "tail_expr_drop_order"]),
];

pub struct EditionRisk {
    /// The library's own edition.
    pub edition: String,
    pub code: String,
    pub message: String,
}

/// Runs the lints on each inlined library. The pasted text must compile.
pub fn edition_risks(
    builder: &Builder,
    pasted: &Unit,
    bundle: &Bundle,
) -> Fallible<Vec<EditionRisk>> {
    let edition = pasted.profile.edition;
    let mut risks = Vec::new();
    let is_at_risk = |package: &&Manifest| {
        package.is_local && package.edition != edition && bundle.inlined.contains(&package.title)
    };
    for library in builder.crates.all.iter().filter(is_at_risk) {
        let is_newer = *library.edition > *edition;
        let older = edition.min(&library.edition);
        let newer = edition.max(&library.edition);
        let between = LINTS.iter().filter(|(year, _)| older < *year && *year <= newer);
        let lints: Vec<&str> = between.flat_map(|(_, lints)| *lints).copied().collect();
        let call = if is_newer {
            builder.rustc().bare_type_check(pasted.profile, &pasted.dependencies).arg("-")
        } else {
            type_check_of_source(builder, pasted, library)?
        };
        let call = call.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        let (said, _) =
            builder.rustc().diagnose(call, pasted.text.as_deref().unwrap_or_default())?;
        for Diagnostic { code: lint, source_line, line, message, .. } in said.all {
            let code = source_line.unwrap_or_default();
            let is_pasted = match line {
                Some(line) if is_newer => bundle.library_lines.contains(&line),
                _ => bundle.is_minified || bundle.text.contains(&code),
            };
            let is_new = risks.iter().all(|risk: &EditionRisk| risk.code != code);
            if is_pasted && is_new && lint.is_some_and(|lint| lints.contains(&lint.as_str())) {
                risks.push(EditionRisk { edition: library.edition.clone(), code, message });
            }
        }
    }
    Ok(risks)
}

fn type_check_of_source(
    builder: &Builder,
    pasted: &Unit,
    library: &Manifest,
) -> Fallible<Invocation> {
    let dependencies = library.dependencies.clone();
    let unit = Unit { source: &library.source, dependencies, ..pasted.clone() };
    let externs = externs(builder, &unit)?;
    let call = library_recipe(&builder.rustc(), library, pasted.profile, &externs).0;
    Ok(builder.rustc().with_crates(call, &externs).arg("--emit=metadata").arg(&library.source))
}
