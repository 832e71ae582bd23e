//! `scripts/run.sh`

use crate::fixtures::with_main;
use crate::support::Run;
use crate::support::files::file_names;

#[test]
fn it_has_the_judges_stack_and_both_streams_pass_untouched_from_a_pipe_a_file_or_a_case() {
    let workspace = with_main(
        "",
        r#"fn down(n: u64) { let mut pad = [n; 4]; if n > 0 { down(n - 1) } std::hint::black_box(&mut pad); }
        down(1_000_000);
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
