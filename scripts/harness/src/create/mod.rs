//! Creates problems: from a URL, from the browser or from an archive. Nothing here prints, runs a
//! program or overwrites a file.

pub mod arrival;
pub mod catalogue;
mod companion;
pub mod import;
pub mod new_problem;
pub mod server;
