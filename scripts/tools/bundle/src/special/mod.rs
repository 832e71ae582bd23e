//! Changes to the source of particular crates, made as it is read.

use std::path::Path;
use wire::Manifest;

const PROCONIO_STAND_INS: &str = include_str!("stand_ins.rs");

/// What edition 2024 asks for in itertools, which is written for 2018: a `ref` in a pattern that
/// borrows implicitly.
const ITERTOOLS_PATCH: (&str, &str) = (
    "PermutationState::Buffered { ref k, min_n } =>",
    "&mut PermutationState::Buffered { ref k, ref mut min_n } =>",
);

pub fn patched(package: &Manifest, file: &Path, text: String) -> String {
    match &*package.title {
        "itertools" => text.replace(ITERTOOLS_PATCH.0, ITERTOOLS_PATCH.1),
        "proconio" if file == package.source => {
            text.replace("pub use proconio_derive::*;", "use std::{};") + PROCONIO_STAND_INS
        }
        _ => text,
    }
}

/// Why the crate is not even read. libc declares every system's C library, in thousands of macro
/// calls.
pub fn obstacle(package: &Manifest) -> Option<String> {
    let is_libc = package.title == "libc" && !package.is_local;
    is_libc.then(|| "it is bound to this system's C library".into())
}
