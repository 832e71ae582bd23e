//! Finds what the judge's system does not have, or does not allow.

use crate::base::{Token, spelling};
use crate::problem::Judge;

const SYSTEMS: [&str; 4] = ["unix", "windows", "target_os", "target_family"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Portability {
    UnixModule,
    DeviceFile,
    /// Code that was left out here, or that calls a C library which differs there.
    OnlyForWindows,
    Thread,
}

impl Portability {
    pub fn is_fatal(self) -> bool {
        self != Self::OnlyForWindows
    }
}

/// Returns each kind that matters on this judge, with its first line.
pub fn find(tokens: &[Token], judge: &Judge) -> Vec<(Portability, usize)> {
    let mut all = Vec::new();
    scan(tokens, &mut all);
    let mut first_of_each: Vec<(Portability, usize)> = Vec::new();
    for (what, line) in all {
        let matters =
            if what == Portability::Thread { judge.forbids_threads } else { judge.runs_windows };
        if matters && first_of_each.iter().all(|(earlier, _)| *earlier != what) {
            first_of_each.push((what, line));
        }
    }
    first_of_each
}

fn scan(tokens: &[Token], found: &mut Vec<(Portability, usize)>) {
    // A condition holds to the end of its item, or of its `if`.
    let mut is_guarded = false;
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index..];
        if let Some(condition) = condition_at(rest) {
            if may_select_windows(&condition) {
                found.push((Portability::OnlyForWindows, token.line));
            }
            is_guarded |= may_be_false_on_the_judge(&condition);
        }
        if !is_guarded {
            found.extend(unportable_at(rest));
            scan(&token.inside, found);
        }
        let has_else = rest.get(1).is_some_and(|next| next.text == "else");
        if token.text == ";" || (token.text == "{" && !has_else) {
            is_guarded = false;
        }
    }
}

/// The condition of a `#[cfg(…)]` or a `cfg!(…)` that starts here.
fn condition_at(rest: &[Token]) -> Option<String> {
    match rest {
        [attribute @ Token { text: "[", .. }, ..] => match &attribute.inside[..] {
            [Token { text: "cfg", .. }, condition] => Some(spelling(&condition.inside)),
            _ => None,
        },
        [Token { text: "cfg", .. }, Token { text: "!", .. }, condition, ..] => {
            Some(spelling(&condition.inside))
        }
        _ => None,
    }
}

fn may_select_windows(condition: &str) -> bool {
    let is_negated = condition.starts_with("not(");
    let names_a_system = SYSTEMS.iter().any(|word| condition.contains(word));
    names_a_system && condition.contains("windows") != is_negated
}

fn may_be_false_on_the_judge(condition: &str) -> bool {
    let is_local = ["test", "not(ONLINE_JUDGE)", "debug_assertions"].contains(&condition)
        || condition.starts_with("feature");
    is_local || SYSTEMS.iter().any(|word| condition.contains(word))
}

fn unportable_at(rest: &[Token]) -> Option<(Portability, usize)> {
    let member = |names: &[&str]| {
        let [_, Token { text: "::", .. }, path, ..] = rest else { return None };
        path.inside
            .iter()
            .chain([path])
            .find(|token| names.contains(&token.text))
            .map(|token| token.line)
    };
    let first = &rest[0];
    match first.text {
        "os" => Some((Portability::UnixModule, member(&["unix", "fd", "linux"])?)),
        "thread" => Some((Portability::Thread, member(&["spawn", "Builder", "scope"])?)),
        "process" => Some((Portability::Thread, member(&["Command"])?)),
        "\"/dev/stdin\"" | "\"/dev/stdout\"" | "\"/dev/fd/0\"" | "\"/dev/fd/1\"" => {
            Some((Portability::DeviceFile, first.line))
        }
        "libc" => Some((Portability::OnlyForWindows, first.line)),
        "extern"
            if rest.iter().take(3).any(|token| token.text == "{" && !token.inside.is_empty()) =>
        {
            Some((Portability::OnlyForWindows, first.line))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Portability::*;
    use super::*;
    use crate::base::tokens;
    use crate::problem::judges::by_name;

    #[test]
    fn only_code_that_the_judge_would_compile_counts() {
        for (judge, source, wanted) in [
            ("codeforces", "\nuse std::os::unix::io::FromRawFd;", Some((UnixModule, 2))),
            (
                "codeforces",
                "use std::{fs::File,\nos::{raw,\nfd::FromRawFd}};",
                Some((UnixModule, 3)),
            ),
            ("codeforces", "fn f() { let _: std :: os :: fd :: RawFd; }", Some((UnixModule, 1))),
            ("codeforces", "#[cfg(unix)] fn a() {}\nuse std::os::unix;", Some((UnixModule, 2))),
            (
                "codeforces",
                "let a = [unix];\nlet a = [f(unix), std::os::fd::g()];",
                Some((UnixModule, 2)),
            ),
            ("codeforces", "#[cfg(ONLINE_JUDGE)] use std::os::unix;", Some((UnixModule, 1))),
            (
                "codeforces",
                "// std::os::unix\n/* std::os::fd */\n/// std::os::fd\nfn f() { \"std::os::unix\"; }",
                None,
            ),
            ("codeforces", "#[cfg(unix)] use std::os::unix::io::FromRawFd;", None),
            (
                "codeforces",
                "#[cfg(not(target_os = \"windows\"))] #[inline] fn f() { use std::os::fd; }",
                None,
            ),
            ("codeforces", "use std::os::raw::c_int;", None),
            ("codeforces", "File::open(\"/dev/stdin\")", Some((DeviceFile, 1))),
            ("codeforces", "#[cfg(not(ONLINE_JUDGE))] fn f() { open(\"/dev/stdin\") }", None),
            (
                "codeforces",
                "if cfg!(windows) { a() } else { open(\"/dev/stdin\") }",
                Some((OnlyForWindows, 1)),
            ),
            ("codeforces", "\n#[cfg(not(unix))] fn f() {}", Some((OnlyForWindows, 2))),
            ("codeforces", "extern \"C\" { fn mmap(); }", Some((OnlyForWindows, 1))),
            ("codeforces", "std::thread::spawn(f);", None),
            ("boj", "open(\"/dev/stdin\"); std::thread::spawn(f);", None),
            ("dmoj", "\nstd::thread::Builder::new()", Some((Thread, 2))),
            ("dmoj", "use std::thread::{sleep, spawn};", Some((Thread, 1))),
            ("dmoj", "thread_local!(); std::thread::sleep(d);", None),
        ] {
            assert_eq!(
                find(&tokens(source), by_name(judge).unwrap()),
                wanted.as_slice(),
                "{source}"
            );
        }
    }
}
