//! The repository itself, and the solutions that it ships.

mod install;
mod solutions;
mod upgrade;
