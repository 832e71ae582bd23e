//! Creates problems: from a URL, from the browser or from an archive. Nothing here prints, runs a
//! program or overwrites a file.

mod arrival;
mod catalogue;
mod companion;
pub mod import;
mod new_problem;
mod server;

pub use arrival::{Arrival, Inbox};
pub use catalogue::Catalogue;
pub use import::Summary;
pub use new_problem::NewProblem;
pub use server::Server;
