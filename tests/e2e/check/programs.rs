//! The verdict for each way that a program can behave.

use crate::fixtures::{echoing, eventually, file_names, files_under, signal, with_main};
use crate::support::{Run, Workspace};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

const SHORT_LIMIT: &str = "//! time-limit: 300 ms";

fn check(header: &str, body: &str) -> Run {
    with_main(header, body).run("check", &[])
}

/// A solution that writes a process id to the file named by its input, and then does `rest`.
fn reporting_pid(header: &str, pid: &str, rest: &str) -> Workspace {
    let body = format!(
        "let file = std::io::read_to_string(std::io::stdin()).unwrap(); std::fs::write(file.trim(), format!(\"{{}}\\n\", {pid})).unwrap(); {rest}"
    );
    let workspace = with_main(header, &body);
    workspace.write("testcases/p/one.in", workspace.path("pid").to_str().unwrap()).write("pid", "");
    workspace
}

fn is_alive(workspace: &Workspace) -> bool {
    signal(workspace.read("pid").trim().parse().unwrap(), 0)
}

fn started_sleeper() -> (Workspace, Child) {
    let workspace = reporting_pid(
        "//! time-limit: 10 min",
        "std::process::id()",
        "loop { std::thread::park() }",
    );
    let harness =
        workspace.script("check", &[]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| workspace.read("pid").ends_with('\n'));
    (workspace, harness)
}

/// The number before `unit` on the `-v` line of a case.
fn reading(run: &Run, case: &str, unit: &str) -> u64 {
    let words: Vec<_> =
        run.stdout.lines().find(|line| line.contains(case)).unwrap().split_whitespace().collect();
    words[words.iter().position(|word| *word == unit).unwrap() - 1].parse().unwrap()
}

#[test]
fn standard_error_does_not_matter() {
    check(
        "",
        r#"eprintln!("thread 'main' panicked at x:1:1:\nmemory allocation of 1"); println!("ok");"#,
    )
    .exits(0)
    .omits("panicked")
    .ends_with("1 passed, 0 failed");
}

#[test]
fn a_bad_end_after_the_right_answer_is_a_runtime_error() {
    for (end, cause) in [
        ("std::process::exit(3);", "exit code 3"),
        (r#"panic!("boom");"#, "boom\n    at        src/bin/p.rs:4  "),
        (
            r#"std::thread::spawn(|| panic!("inner")).join().unwrap();"#,
            "inner\n    at        src/bin/p.rs:4  ",
        ),
        ("std::process::abort();", "SIGABRT"),
        ("unsafe { std::ptr::write_volatile(8 as *mut u8, 1) }", "SIGSEGV"),
    ] {
        check("", &format!("println!(\"ok\");\n{end}"))
            .exits(1)
            .says("RE  one")
            .says(cause)
            .ends_with("0 passed, 1 failed");
    }
}

#[test]
fn overflow_is_a_runtime_error_except_as_judge() {
    let workspace = with_main("", r#"if std::hint::black_box(255u8) + 1 == 0 { println!("ok") }"#);
    workspace
        .run("check", &[])
        .exits(1)
        .says("RE  one")
        .says("attempt to add with overflow")
        .says("wrap around silently")
        .says("`wrapping_*`");
    workspace.run("check", &["--as-judge"]).exits(0);
    workspace.run("check", &[]).exits(1);
}

#[test]
fn a_program_that_never_ends_is_stopped() {
    for (forever, cause) in [
        ("loop { std::hint::black_box(0); }", "of CPU"),
        ("loop { std::thread::park() }", "asleep"),
    ] {
        let workspace = reporting_pid(SHORT_LIMIT, "std::process::id()", forever);
        workspace.run("check", &[]).exits(1).says("TLE one").says(cause);
        assert!(!is_alive(&workspace));
    }
}

#[test]
fn a_late_right_answer_is_too_late() {
    check(SHORT_LIMIT, r#"std::thread::sleep(std::time::Duration::from_secs(5)); println!("ok");"#)
        .exits(1)
        .says("TLE one");
}

#[test]
fn an_end_just_past_the_limit_is_too_late_though_nothing_stopped_it() {
    let spin = r#"unsafe extern "C" { fn clock() -> i64; } while unsafe { clock() } < 101_000 {} println!("ok");"#;
    check("//! time-limit: 100 ms", spin).exits(1).says("TLE one");
}

#[test]
fn a_busy_machine_causes_no_time_limit() {
    // Twelve runs to a core make a quarter of the limit last three limits. The main thread sleeps.
    let spin = r#"unsafe extern "C" { fn clock() -> i64; } std::thread::spawn(|| while unsafe { clock() } < 100_000 {}).join().unwrap(); println!("ok");"#;
    let workspace = with_main("//! time-limit: 400 ms", spin);
    let jobs = (12 * std::thread::available_parallelism().unwrap().get()).min(256);
    (1..jobs).for_each(|number| _ = workspace.case("p", &format!("spin_{number}"), "", "ok"));
    let run = workspace.run("check", &["-v", "-j", &jobs.to_string()]).exits(0);
    assert!(reading(&run, "spin_1 ", "ms") >= 100, "{}", run.stdout);
}

#[test]
fn endless_output_is_cut_off_on_either_stream() {
    for stream in ["stdout", "stderr"] {
        let workspace = with_main(
            "//! time-limit: 60 s",
            &format!(
                "use std::io::Write; loop {{ std::io::{stream}().write_all(&[b'x'; 1 << 16]).unwrap(); }}"
            ),
        );
        let run = workspace.run("check", &[]).exits(1).says("OLE one").says("256 MB");
        assert!(run.stdout.len() < 2000);
        assert_eq!(file_names(workspace.cache().join("tmp")), [""; 0]);
        let kept = files_under(&workspace.cache().join("output"));
        assert!(kept.iter().map(|file| file.metadata().unwrap().len()).sum::<u64>() < 9 << 20);
    }
}

#[test]
fn memory_counts_when_it_is_touched() {
    let limit = "//! memory-limit: 64 MB";
    check(limit, r#"std::hint::black_box(vec![1u8; 70 << 20]); println!("ok");"#)
        .exits(1)
        .says("MLE one")
        .says("limit of 64 MB");
    check(limit, "loop { std::hint::black_box(vec![1u8; 1 << 20].leak()); }")
        .exits(1)
        .says("MLE one");
    check(limit, "std::hint::black_box(vec![1u8; 1 << 60]);").exits(1).says("MLE one");
    check(limit, r#"std::hint::black_box(vec![0u8; 500 << 20])[7] = 1; println!("ok");"#).exits(0);
}

#[test]
fn a_small_case_reads_as_small_straight_after_a_large_one() {
    let body = r#"let text = std::io::read_to_string(std::io::stdin()).unwrap(); std::hint::black_box(text.clone()); println!("ok");"#;
    let workspace = with_main("", body);
    workspace.case("p", "large", vec![b'x'; 50 << 20], "ok");
    let run = workspace.run("check", &["-v", "-j1"]).exits(0);
    assert!((100..160).contains(&reading(&run, "large", "MB")), "{}", run.stdout);
    assert!((1..=2).contains(&reading(&run, "one", "MB")), "{}", run.stdout);
}

#[test]
fn the_stack_is_judge_sized() {
    let recurse = |depth: &str| {
        format!(
            r#"fn down(n: u64) {{ let mut pad = [n; 4]; if n > 0 {{ down(n - 1) }} std::hint::black_box(&mut pad); }} down({depth}); println!("ok");"#
        )
    };
    check("", &recurse("1_000_000")).exits(0);
    check("", &recurse("u64::MAX")).exits(1).says("RE  one").says("stack overflow");
}

#[test]
fn large_input_deadlocks_nothing() {
    let large = "123456789\n".repeat(1_000_000);
    with_main("", r#"println!("ok");"#)
        .case("p", "unread", &large, "ok")
        .run("check", &[])
        .exits(0);
    echoing("").case("p", "echoed", &large, &large).run("check", &[]).exits(0);
}

#[test]
fn odd_bytes_are_compared_as_bytes_and_shown_escaped() {
    let workspace = echoing("");
    workspace.case("p", "same", b"\xff\x1b[2J\n", b"\xff\x1b[2J\n").case(
        "p",
        "other",
        b"\xfe\x1b[2J\n",
        b"\xfd\x1b[2J\n",
    );
    workspace
        .run("check", &[])
        .exits(1)
        .says(r"got       \xfe\x1b[2J")
        .omits("\x1b")
        .ends_with("1 passed, 1 failed");
}

#[test]
fn a_child_left_running_is_ended() {
    let groups: &[_] = if cfg!(target_os = "linux") { &["", ".process_group(0)"] } else { &[""] };
    for group in groups {
        let child = format!(
            r#"{{ use std::os::unix::process::CommandExt; std::process::Command::new("sleep").arg("600"){group}.spawn().unwrap().id() }}"#
        );
        let workspace = reporting_pid("", &child, r#"println!("ok");"#);
        workspace.run("check", &[]).exits(0);
        eventually(|| !is_alive(&workspace));
    }
}

#[test]
fn files_that_a_solution_writes_stay_out_of_the_workspace() {
    let workspace = with_main("", r#"std::fs::write("Cargo.toml", "").unwrap(); println!("ok");"#);
    workspace.run("check", &[]).exits(0);
    assert!(workspace.read("Cargo.toml").contains("[package]"));
}

#[test]
fn an_interruption_leaves_nothing_behind() {
    for interruption in [libc::SIGINT, libc::SIGTERM] {
        let (workspace, mut harness) = started_sleeper();
        signal(harness.id() as i32, interruption);
        assert_eq!(harness.wait().unwrap().signal(), Some(interruption));
        assert!(!is_alive(&workspace));
        assert_eq!(file_names(workspace.cache().join("tmp")), [""; 0]);
    }
}

#[test]
fn even_a_killed_harness_leaves_nothing_running() {
    let (workspace, mut harness) = started_sleeper();
    harness.kill().unwrap();
    harness.wait().unwrap();
    eventually(|| !is_alive(&workspace));
}

#[test]
fn the_report_gives_the_real_stack_and_the_time_asleep() {
    let workspace =
        with_main("", "fn down(n: &u64) { down(std::hint::black_box(&(n + 1))) } down(&0);");
    let limited = ["-c", "ulimit -Ss 8192; ulimit -Hs 8192; scripts/check.sh"];
    Run::of(workspace.command("bash").args(limited)).exits(1).says("the main thread has 8 MB");
    let sleeps = "std::thread::sleep(std::time::Duration::from_millis(200)); loop { std::hint::black_box(0); }";
    check("//! time-limit: 500 ms", sleeps).exits(1).says(" ms of CPU and ").says(" ms asleep");
}
