//! Brings problems into the workspace, and writes the first drafts of their files. Nothing here
//! prints, runs a program or overwrites anything.

pub mod arrival;
pub mod block;
pub mod catalogue;
mod companion;
pub mod import;
pub mod modulus;
pub mod new_problem;
pub mod server;
pub mod starter;
