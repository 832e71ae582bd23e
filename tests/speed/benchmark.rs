//! `cargo bench --bench speed [-- PART...]` prints the tables in docs/speed.md.

#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

mod checking;
mod inlining;
mod measure;
mod solving;
mod stressing;

fn main() {
    let wanted: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(_, fn()); 4] = [
        ("check", checking::measure),
        ("solutions", solving::measure),
        ("stress", stressing::measure),
        ("copy", inlining::measure),
    ];
    for name in &wanted {
        assert!(
            parts.iter().any(|(part, _)| part == name),
            "the parts are check, solutions, stress and copy"
        );
    }
    for (name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|part| part == name) {
            measure();
        }
    }
}
