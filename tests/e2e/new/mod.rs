//! `scripts/new.sh`

mod creating;
mod draft;
mod import;
mod input_macro;
pub mod listen;
mod templates;
