//! `scripts/copy.sh`

mod crates;
mod delivery;
mod inlining;
mod judges;
mod meaning;
mod own_code;
mod refusals;
mod sweeps;
