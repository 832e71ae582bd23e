//! `scripts/run.sh`

use crate::fixtures::with_main;
use crate::support::Run;
use crate::support::files::file_names;
use crate::terminal::{CTRL_D, Terminal};

#[test]
fn it_has_the_judges_stack_and_both_streams_pass_untouched_from_a_pipe_a_file_or_a_case() {
    let workspace = with_main(
        "",
        r#"fn down(n: u64) { let mut pad = [n; 4]; if n > 0 { down(n - 1) } std::hint::black_box(&mut pad); }
        down(200_000);
        eprintln!("\x1b[1mloud"); std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); let _ = std::fs::File::create("/dev/stdin");"#,
    );
    let run = Run::fed(&mut workspace.script("run", &["p"]), "a\x1b[2J\r\nb").exits(0);
    assert_eq!(run.stdout, "a\x1b[2J\r\nb");
    let last_lines: Vec<_> = run.stderr.lines().rev().take(2).collect();
    assert!(
        last_lines[0].contains(" ms of 2 s, ")
            && last_lines[0].ends_with(" MB of 256 MB")
            && last_lines[1] == "\x1b[1mloud"
    );

    assert_eq!(workspace.run("run", &["p", "one"]).exits(0).stdout, "1\n");
    let stored = std::fs::File::open(workspace.path("testcases/p/one.in")).unwrap();
    assert_eq!(Run::of(workspace.script("run", &["p"]).stdin(stored)).exits(0).stdout, "1\n");
    assert_eq!(workspace.read("testcases/p/one.in"), "1\n");
    assert_eq!(file_names(workspace.path("testcases/p")), ["one.in", "one.out"]);
}

#[test]
fn typing_takes_as_long_as_it_takes_but_an_interactor_that_hangs_is_blamed() {
    let workspace = with_main(
        "//! time-limit: 50 ms",
        r#"println!("first?"); for line in std::io::stdin().lines() { println!("got {}", line.unwrap()); }"#,
    );
    let terminal = Terminal::start(workspace.script("run", &["p"])).answer("first?", "");
    // This takes the five seconds after which a program is stopped.
    let hanging = with_main("//! time-limit: 1 s", "std::io::stdin().lines().next();");
    hanging.write("testcases/p/interactor.rs", "fn main() { loop { std::thread::park() } }");
    let run = hanging.run("check", &[]).exits(2).says("interactor.rs failed: ran out of time");
    run.omits("WA").omits("TLE").omits("RE ").ends_with("0 passed, 1 failed");
    terminal.answer("", "7\n").answer("got 7", CTRL_D).finish().exits(0);
}
