//! The repository itself, and the solutions that it ships.

mod install;
mod layers;
mod solutions;
mod upgrade;
