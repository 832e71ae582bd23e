//! `scripts/stress.sh`

mod mistakes;
mod runs;
