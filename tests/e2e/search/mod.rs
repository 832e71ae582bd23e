//! The search behind check.sh, copy.sh and stress.sh. The harness's own tests show what it finds.

mod commands;
mod guessed;
mod helpers;
mod remembered;
mod self_checks;
