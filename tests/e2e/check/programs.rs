//! The verdict for each way that a program can behave.

use crate::fixtures::{echoing, eventually, signal, with_main};
use crate::support::files::{file_names, files_under};
use crate::support::{Run, Workspace};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

/// Does each thing that its input names, in turn.
const OBEDIENT: &str = r#"
use std::hint::black_box;
use std::io::Write;
unsafe extern "C" { fn clock() -> i64; }
fn down(n: u64) { let mut pad = [n; 4]; if n > 0 { down(n - 1) } black_box(&mut pad); }
fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (action, argument) = line.split_once(' ').unwrap_or((&line, ""));
        let number: u64 = argument.parse().unwrap_or(0);
        match action {
            "print" => println!("{argument}"),
            "complain" => eprintln!("{argument}"),
            "exit" => std::process::exit(number as i32),
            "panic" => panic!("boom"),
            "panic-in-a-thread" => std::thread::spawn(|| panic!("inner")).join().unwrap(),
            "abort" => std::process::abort(),
            "segfault" => unsafe { std::ptr::write_volatile(black_box(8 as *mut u8), 1) },
            "spin-ms" => while unsafe { clock() } < 1000 * number as i64 {},
            "sleep-ms" => std::thread::sleep(std::time::Duration::from_millis(number)),
            "touch-mb" => _ = black_box(vec![1u8; (number as usize) << 20]),
            "reserve-mb" => black_box(vec![0u8; (number as usize) << 20])[7] = 1,
            "leak" => loop { black_box(vec![1u8; 1 << 20].leak()); },
            "recurse" => down(number),
            "flood-stdout" => loop { std::io::stdout().write_all(&[b'x'; 1 << 16]).unwrap() },
            "flood-stderr" => loop { std::io::stderr().write_all(&[b'x'; 1 << 16]).unwrap() },
            "write-pid" => std::fs::write(argument, format!("{}\n", std::process::id())).unwrap(),
            "leave-a-child" | "leave-a-group" => {
                let mut child = std::process::Command::new("sleep");
                if action == "leave-a-group" { std::os::unix::process::CommandExt::process_group(&mut child, 0); }
                std::fs::write(argument, child.arg("600").spawn().unwrap().id().to_string()).unwrap()
            }
            _ => unreachable!(),
        }
    }
}"#;

/// Each action is a case of its own, and is followed by the right answer.
fn obeying(header: &str, cases: &[(&str, &str)]) -> Workspace {
    // Unsafe code would be built and run twice.
    let safe_lines = OBEDIENT.lines().filter(|line| !line.contains("unsafe"));
    with_actions(&format!("{header}{}", safe_lines.collect::<Vec<_>>().join("\n")), cases)
}

/// It can also spin and segfault.
fn obeying_unsafely(header: &str, cases: &[(&str, &str)]) -> Workspace {
    with_actions(&format!("{header}{OBEDIENT}"), cases)
}

fn with_actions(source: &str, cases: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::empty();
    workspace.solution("p", source);
    for (name, actions) in cases {
        workspace.case("p", name, format!("{actions}\nprint ok\n"), "ok");
    }
    workspace
}

/// The verdict of each case, in the order of their names.
fn verdicts(run: &Run) -> Vec<&str> {
    let listed = run.stdout.lines().skip(1).take_while(|line| line.ends_with(" MB"));
    listed.filter_map(|line| line.split(' ').next()).collect()
}

/// `file` has its process id.
fn is_alive(workspace: &Workspace, file: &str) -> bool {
    signal(workspace.read(file).trim().parse().unwrap(), 0)
}

/// The number before `unit` on the `-v` line of a case.
fn reading(run: &Run, case: &str, unit: &str) -> u64 {
    let words: Vec<_> =
        run.stdout.lines().find(|line| line.contains(case)).unwrap().split_whitespace().collect();
    words[words.iter().position(|word| *word == unit).unwrap() - 1].parse().unwrap()
}

/// Each action follows the right answer, and must be reported with its cause.
fn assert_runtime_errors(workspace: &Workspace, ends: &[(&str, &str)]) {
    for (number, (action, _)) in ends.iter().enumerate() {
        workspace.case("p", &format!("end_{number}"), format!("print ok\n{action}"), "ok");
    }
    let mut run = workspace.run("check", &["p", "end"]).exits(1);
    for (number, (_, cause)) in ends.iter().enumerate() {
        run = run.says(&format!("RE  end_{number}")).says(cause);
    }
    run.ends_with(&format!("0 passed, {} failed", ends.len()));
}

#[test]
fn a_bad_end_after_the_right_answer_is_a_runtime_error_and_standard_error_is_none() {
    let noise = "complain thread 'main' panicked at x:1:1:\ncomplain memory allocation of 1";
    let workspace = obeying_unsafely("", &[("noise", noise), ("deep", "recurse 1000000")]);
    workspace.run("check", &[]).exits(0).omits("panicked").ends_with("2 passed, 0 failed");
    // The panics share the build that finds their lines.
    let ends = [
        ("panic", "boom\n    at        src/bin/p.rs:14  "),
        ("panic-in-a-thread", "inner\n    at        src/bin/p.rs:15  "),
    ];
    assert_runtime_errors(&workspace, &ends);
    let ends = [("exit 3", "exit code 3"), ("abort", "SIGABRT"), ("segfault", "SIGSEGV")];
    assert_runtime_errors(&workspace, &ends);
    workspace.case("p", "end", "recurse 9999999999", "");
    let limited = ["-c", "ulimit -Ss 8192; ulimit -Hs 8192; scripts/check.sh p end"];
    let run = Run::of(workspace.command("bash").args(limited)).exits(1).says("RE  end");
    run.says("stack overflow").says("the main thread has 8 MB");
}

#[test]
fn time_counts_whether_it_is_spent_or_slept_and_whether_or_not_the_program_ends() {
    let workspace = obeying_unsafely(
        "//! time-limit: 200 ms",
        &[
            ("1_both", "sleep-ms 100\nspin-ms 999999"),
            ("4_just_past", "spin-ms 201"),
            ("5_late", "sleep-ms 5000"),
        ],
    );
    for (name, action) in [("2_spins", "spin-ms"), ("3_sleeps", "sleep-ms")] {
        workspace.case(
            "p",
            name,
            format!("write-pid {}\n{action} 999999", workspace.path(name).display()),
            "",
        );
    }
    let run = workspace.run("check", &["-v", "-j5"]).exits(1);
    assert_eq!(verdicts(&run), ["TLE"; 5]);
    let [both, spins, sleeps] = ["1_both", "2_spins", "3_sleeps"].map(|name| {
        run.stdout.rsplit_once(&format!("TLE {name}\n")).unwrap().1.split_once(", limit").unwrap().0
    });
    assert!(both.contains(" ms of CPU and ") && both.contains(" ms asleep"), "{both}");
    assert!(spins.contains("of CPU") && sleeps.contains("asleep"), "{spins}{sleeps}");
    assert!(!is_alive(&workspace, "2_spins") && !is_alive(&workspace, "3_sleeps"));
}

#[test]
fn endless_output_is_cut_off_on_either_stream() {
    let workspace =
        obeying("//! time-limit: 60 s", &[("out", "flood-stdout"), ("err", "flood-stderr")]);
    let run = workspace.run("check", &[]).exits(1).says("OLE out").says("OLE err").says("256 MB");
    assert!(run.stdout.len() < 3000);
    assert_eq!(file_names(workspace.cache().join("tmp")), [""; 0]);
    let kept = files_under(&workspace.cache().join("output"));
    assert!(kept.iter().all(|file| file.metadata().unwrap().len() < 9 << 20));
}

#[test]
fn memory_counts_when_it_is_touched() {
    let cases = [
        ("1", "touch-mb 70"),
        ("2", "leak"),
        ("3", "touch-mb 1000000000000"),
        ("4", "reserve-mb 500"),
    ];
    let run =
        obeying("//! memory-limit: 64 MB", &cases).run("check", &["-v"]).says("limit of 64 MB");
    assert_eq!(verdicts(&run), ["MLE", "MLE", "MLE", "AC"]);
}

#[test]
fn a_busy_machine_causes_no_time_limit() {
    // Eight runs to a core make a quarter of the limit last two limits. The main thread sleeps.
    let spin = r#"unsafe extern "C" { fn clock() -> i64; } std::thread::spawn(|| while unsafe { clock() } < 40_000 {}).join().unwrap(); println!("ok");"#;
    let workspace = with_main("//! time-limit: 160 ms", spin);
    let jobs = (8 * std::thread::available_parallelism().unwrap().get()).min(256);
    for number in 1..jobs {
        workspace.case("p", &format!("spin_{number}"), "", "ok");
    }
    let run = workspace.run("check", &["-v", "-j", &jobs.to_string()]).exits(0);
    assert!(reading(&run, "spin_1 ", "ms") >= 40, "{}", run.stdout);
}

#[test]
fn large_input_deadlocks_nothing_and_a_small_case_after_it_reads_as_small() {
    let body = r#"let text = std::io::read_to_string(std::io::stdin()).unwrap(); std::hint::black_box(text.clone()); println!("ok");"#;
    let workspace = with_main("", body);
    workspace.case("p", "large", vec![b'x'; 50 << 20], "ok");
    let run = workspace.run("check", &["-v", "-j1"]).exits(0);
    assert!((100..160).contains(&reading(&run, "large", "MB")), "{}", run.stdout);
    assert!((1..=4).contains(&reading(&run, "one", "MB")), "{}", run.stdout);

    let large = "123456789\n".repeat(1_000_000);
    echoing("").case("p", "echoed", &large, &large).run("check", &[]).exits(0);
    let unread = format!("print ok\nexit 0\n{large}");
    obeying("", &[("unread", &unread)]).run("check", &[]).exits(0);
}

#[test]
fn nothing_is_left_running_however_a_check_ends() {
    let workspace = obeying("//! time-limit: 10 min", &[]);
    let file = workspace.path("pid").display().to_string();
    let mut leftovers = vec!["leave-a-child"];
    if cfg!(target_os = "linux") {
        leftovers.push("leave-a-group");
    }
    for action in leftovers {
        workspace.case("p", "one", format!("{action} {file}"), "").run("check", &["-v"]).exits(0);
        eventually(|| !is_alive(&workspace, "pid"));
    }

    workspace.case("p", "one", format!("write-pid {file}\nsleep-ms 999999"), "");
    for interruption in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        let mut check = workspace.write("pid", "").script("check", &["-v"]);
        let mut harness = check.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        eventually(|| workspace.read("pid").ends_with('\n'));
        signal(harness.id() as i32, interruption);
        assert_eq!(harness.wait().unwrap().signal(), Some(interruption));
        if interruption == libc::SIGKILL {
            eventually(|| !is_alive(&workspace, "pid"));
        } else {
            assert!(!is_alive(&workspace, "pid"));
            assert_eq!(file_names(workspace.cache().join("tmp")), [""; 0]);
        }
    }
}
