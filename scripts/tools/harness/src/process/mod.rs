//! Owns every child process.
//!
//! Programs are started by a *supervisor*, a second copy of this executable, one per runner. Linux
//! counts a parent's peak memory into its child's, so the parent must be a process that never holds
//! test data. A supervisor also outlives a killed harness just long enough to end what it started.

pub mod clipboard;
mod dialogue;
mod ending;
mod executable;
mod fork_server;
mod invocation;
pub mod job;
mod pool;
mod runner;
mod running;
pub mod script;
pub mod supervisor;

pub use ending::{Ending, Finished};
pub use executable::{Executable, MAX_FORKED_INPUT_LEN, Start};
pub use fork_server::FORK_STUB;
pub use invocation::Invocation;
pub use job::{Excess, Exit, Stall, Usage};
pub use pool::{Pool, both, map_until};
pub use runner::{Dialogue, Effort, Runner};
pub use script::Script;
pub use supervisor::{Supervisor, SupervisorProcess, Supervisors};
