//! `cargo bench --bench speed [-- PART...]` prints the tables in docs/speed.md.

#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

#[path = "../support/pairs.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod pairs;

mod calling;
mod checking;
mod editing;
mod generating;
mod importing;
mod inlining;
mod interacting;
mod measure;
mod searching;
mod solving;
mod stressing;
mod waiting;

fn main() {
    let wanted: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(_, fn()); 11] = [
        ("check", checking::measure),
        ("edit", editing::measure),
        ("block", generating::measure),
        ("interactive", interacting::measure),
        ("solutions", solving::measure),
        ("stress", stressing::measure),
        ("search", searching::measure),
        ("archive", importing::measure),
        ("copy", inlining::measure),
        ("waits", waiting::measure),
        ("function", calling::measure),
    ];
    let names = parts.map(|(name, _)| name);
    for name in &wanted {
        assert!(names.contains(&name.as_str()), "the parts are {}", names.join(", "));
    }
    for (name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|part| part == name) {
            measure();
        }
    }
}
