//! The repository itself, and the solutions that it ships.

mod install;
mod layers;
mod omitted;
mod solutions;
mod upgrade;
