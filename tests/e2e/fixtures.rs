//! Small programs and set-ups that several tests share.

use crate::support::Workspace;
pub use crate::support::waiting::eventually;

pub const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }\n";
pub const PRINT_N: &str = r#"input! { n: u64 } println!("{n}");"#;
pub const EDITIONS: [&str; 3] = ["2018", "2021", "2024"];

/// A workspace whose problem `p` prints its input, so that a case's input is the output to judge.
pub fn echoing(header: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.solution("p", format!("{header}\n{ECHO}"));
    workspace
}

/// A workspace whose problem `p` has this `main`, and one case that expects `ok`.
pub fn with_main(header: &str, body: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace
        .solution("p", format!("{header}\nfn main() {{\n{body}\n}}\n"))
        .case("p", "one", "1\n", "ok\n");
    workspace
}

/// A workspace whose problem `p` has this input block and this `main`, and no case. Its judge has
/// proconio, which spares copy.sh the inlining.
pub fn with_block(block: &str, body: &str) -> Workspace {
    let workspace = Workspace::empty();
    let header: String = block.lines().map(|line| format!("//! {line}\n")).collect();
    let code = reading(body).replacen('\n', " ", 1);
    workspace.solution("p", format!("//! ```input\n{header}//! ```\n//! judge: atcoder\n{code}"));
    workspace
}

/// Changes the solution of `p`.
pub fn edit(workspace: &Workspace, from: &str, to: &str) {
    let source = workspace.read("src/bin/p.rs");
    assert!(source.contains(from), "{source}");
    workspace.solution("p", source.replace(from, to));
}

/// A program with this `main`, which may use proconio's `input!`.
pub fn reading(body: &str) -> String {
    format!("use proconio::input;\nfn main() {{\n{body}\n}}\n")
}

pub fn signal(pid: i32, signal: i32) -> bool {
    // SAFETY: kill touches no memory.
    unsafe { libc::kill(pid, signal) == 0 }
}

/// The problem `p`: an array's second largest value, with one case and a right brute force.
pub fn second_largest(after_sorting: &str) -> Workspace {
    let solve = |step: &str| {
        format!(
            "input! {{ n: usize, mut a: [u32; n] }} a.sort(); {step} a.pop(); println!(\"{{}}\", a.last().unwrap_or(&1));"
        )
    };
    let workspace = with_block("n: 2..=2e3\n[1..=1e9; n]", &solve(after_sorting));
    workspace
        .case("p", "one", "2\n1 2\n", "1\n")
        .write("testcases/p/brute.rs", reading(&solve("")));
    workspace
}

/// A workspace with this `src/lib.rs`, and no solution.
pub fn with_library(library: &str) -> Workspace {
    let workspace = Workspace::in_turn_at("library");
    workspace.write("src/lib.rs", library);
    workspace
}
