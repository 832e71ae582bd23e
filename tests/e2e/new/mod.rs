//! `scripts/new.sh`

mod import;
mod input_macro;
mod listen;
mod templates;
