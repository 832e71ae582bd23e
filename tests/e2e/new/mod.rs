//! `scripts/new.sh`

mod import;
mod input_macro;
pub mod listen;
mod templates;
