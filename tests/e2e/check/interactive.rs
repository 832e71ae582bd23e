//! Interactive problems. The game is to guess a number from 1 to 1000 in ten tries.

use crate::fixtures::{eventually, signal, with_main};
use crate::support::files::{file_names, files_under};
use crate::support::{Run, Workspace, has};
use crate::terminal::{CTRL_D, Terminal};

const INTERACTOR: &str = r#"fn main() {
    let secret: u32 = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap().trim().parse().unwrap();
    let reject = |reason| -> ! { eprintln!("{reason}"); std::process::exit(1) };
    println!("1000");
    for _ in 0..10 {
        let Some(Ok(line)) = std::io::stdin().lines().next() else { reject("it ended early") };
        let guess: u32 = line.parse().unwrap_or_else(|_| reject("not a number"));
        /* pause */
        println!("{}", ["<", "=", ">"][(secret.cmp(&guess) as i8 + 1) as usize]);
        if guess == secret { return }
    }
    reject("too many guesses")
}"#;

/// It is one line, so what follows it is on line 4.
const SEARCH: &str = r#"let (mut low, mut high) = (1, hear().parse::<u32>().unwrap()); loop { let guess = (low + high) / 2; println!("{guess}"); match &*hear() { "<" => high = guess - 1, ">" => low = guess + 1, _ => break } }"#;

fn playing(header: &str, body: &str) -> Workspace {
    let workspace = Workspace::empty();
    let hear = "fn hear() -> String { std::io::stdin().lines().next().unwrap().unwrap() }";
    workspace.solution("p", format!("{header}\nfn main() {{\n{body}\n}}\n{hear}\n"));
    workspace.write("testcases/p/interactor.rs", INTERACTOR).write("testcases/p/one.in", "700\n");
    workspace
}

fn check(header: &str, body: &str) -> Run {
    playing(header, body).run("check", &[])
}

#[test]
fn every_script_works_with_an_interactor() {
    let workspace = playing("//! ```input\n//! secret: 1..=1000\n//! ```", SEARCH).searching(150);
    let run = workspace.run("check", &[]).exits(0).omits("warning");
    run.says("1 accepted by interactor.rs").says("inputs accepted by interactor.rs");
    Run::fed(&mut workspace.script("add", &["p"]), "13").exits(0).says("1 passed");
    workspace.run("stress", &["p", "--seconds", "0.5"]).exits(0).says("no failure");
    workspace.run("copy", &["p"]).exits(0).omits("warning");
    let run = workspace.run("run", &["p", "one"]).exits(0);
    assert!(
        run.stdout.starts_with("judge: 1000\nyou:   500\njudge: >\n")
            && run.stdout.ends_with("you:   700\njudge: =\n")
    );
    Terminal::start(workspace.script("run", &["p"]))
        .answer("", "9\n")
        .answer("5\r\n", "=\n")
        .finish()
        .exits(0);

    // It can never guess 1000, which only the block finds.
    workspace.solution(
        "p",
        workspace.read("src/bin/p.rs").replace("u32>().unwrap()", "u32>().unwrap() - 1"),
    );
    workspace.run("check", &[]).exits(1).says("    input     1000\n").says("too many guesses");
    workspace
        .run("stress", &["p", "--seconds", "300"])
        .exits(1)
        .says("saved as testcases/p/stress_1.in\n");

    workspace.solution("p", r#"fn main() { println!("\x1b[2J"); }"#);
    workspace.run("run", &["p", "one"]).says("[2J").omits("\x1b");
}

#[test]
fn a_solution_that_does_not_flush_or_reads_to_the_end_is_told_so_long_before_its_limit() {
    let buffered = "use std::io::Write; let mut out = std::io::BufWriter::new(std::io::stdout()); hear(); writeln!(out, \"500\").unwrap();\nhear();";
    let run = check("//! time-limit: 50 min", buffered).exits(1);
    run.says("TLE one")
        .says("both are waiting to read: flush")
        .says("0 exchanges")
        .says("from      src/bin/p.rs:4");

    let run =
        check("//! time-limit: 50 min", "std::io::read_to_string(std::io::stdin()).unwrap();");
    run.exits(1).says("TLE one").says("which does not end in a dialogue").omits("flush");
}

#[test]
fn a_rejection_wins_over_what_the_solution_does_next() {
    for then in ["hear(); hear();", "loop { std::hint::black_box(0); }", "panic!();"] {
        let run = check(
            "//! time-limit: 50 min",
            &format!("hear(); println!(\"500\"); hear(); println!(\"seven\"); {then}"),
        )
        .exits(1);
        run.says("WA  one\n    input     700\n    dialogue  2 exchanges\n              judge: 1000\n              you:   500\n              judge: >\n              you:   seven\n    interactor not a number\n");
    }
    check("", "hear();").exits(1).says("WA  one").says("it ended early");
}

#[test]
fn a_crash_or_a_hang_counts_before_and_after_the_right_answer() {
    let one_guess = r#"hear(); println!("500"); let is_low = hear() == "<";"#;
    let all_guesses = format!("{SEARCH} let is_low = high < 500;");
    let fail = "if is_low { panic!() } loop { std::thread::park() }";
    for before in [one_guess, &all_guesses] {
        let workspace = playing("//! time-limit: 300 ms", &format!("{before}\n{fail}"));
        let run = workspace.write("testcases/p/low.in", "300\n").run("check", &[]).exits(1);
        let run = run.says("RE  low").says("at        src/bin/p.rs:4").omits("ended early");
        // After a long dialogue, the second failure is only named.
        run.says(if before == one_guess { "TLE one" } else { "TLE 1 more: one" });
    }
}

#[test]
fn the_solution_is_not_charged_for_a_slow_interactor() {
    let workspace = playing("//! time-limit: 200 ms", SEARCH);
    let pause = "if guess == 500 { std::thread::sleep(std::time::Duration::from_millis(700)) }";
    let slow = INTERACTOR.replace("/* pause */", pause);
    workspace.write("testcases/p/interactor.rs", slow).run("check", &[]).exits(0);
}

#[test]
fn an_interactor_that_crashes_or_does_not_compile_is_blamed() {
    let workspace = playing("//! time-limit: 1 s", SEARCH);
    for (fault, cause) in [
        ("panic!(\"oops\");", "interactor.rs failed: testcases/p/interactor.rs:8"),
        ("missing();", "interactor.rs does not compile"),
    ] {
        let run = workspace
            .write("testcases/p/interactor.rs", INTERACTOR.replace("/* pause */", fault))
            .run("check", &[]);
        run.exits(2).says(cause).omits("TLE").omits("RE ");
    }
    workspace.write("testcases/p/interactor.rs", "fn main() {}").solution("p", "fn main() {}");
    workspace.run("check", &[]).says("accepts a solution that says nothing");
}

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn a_flood_from_either_side_ends_in_a_verdict_and_a_bounded_transcript() {
    let flood = "use std::io::Write; loop { std::io::stdout().write_all(\"1234567\\n\".repeat(999).as_bytes()).unwrap(); }";
    let swallow = "std::io::copy(&mut std::io::stdin(), &mut std::io::sink()).unwrap();";
    let echo = "std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();";
    for (solution, interactor, code, report) in [
        (flood, swallow, 1, "OLE one"),
        (flood, echo, 1, "both are waiting to write"),
        (flood, flood, 1, "both are waiting to write"),
        (swallow, flood, 2, "interactor.rs failed: wrote more than"),
    ] {
        let workspace = playing("//! time-limit: 60 s", solution);
        workspace.write("testcases/p/interactor.rs", format!("fn main() {{ {interactor} }}"));
        assert!(workspace.run("check", &[]).exits(code).says(report).stdout.len() < 2000);
        let kept = files_under(&workspace.cache().join("output"));
        assert!(kept.iter().all(|file| file.metadata().unwrap().len() < 17 << 20));
    }
}

#[test]
fn ctrl_c_leaves_neither_running() {
    let workspace = playing("", "");
    let sleeper = |name: &str| {
        workspace.write(name, "");
        format!(
            "//! time-limit: 50 min\nfn main() {{ std::fs::write({:?}, format!(\"{{}}\\n\", std::process::id())).unwrap(); loop {{ std::thread::park() }} }}",
            workspace.path(name)
        )
    };
    workspace.solution("p", sleeper("first")).write("testcases/p/interactor.rs", sleeper("second"));
    let mut harness =
        workspace.script("check", &["-v"]).stderr(std::process::Stdio::null()).spawn().unwrap();
    eventually(|| ["first", "second"].iter().all(|name| workspace.read(name).ends_with('\n')));
    signal(harness.id() as i32, libc::SIGINT);
    harness.wait().unwrap();
    assert!(
        ["first", "second"]
            .iter()
            .all(|name| !signal(workspace.read(name).trim().parse().unwrap(), 0))
    );
    assert_eq!(file_names(workspace.cache().join("tmp")), [""; 0]);
}

/// In each of these, the two programs race to end first.
#[test]
fn the_verdict_is_the_same_100_times_on_a_busy_machine() {
    let then_crash = |guess: &str| format!("println!(\"{guess}\"); std::process::exit(3);");
    for (body, verdict) in [
        (then_crash("x"), "WA "),
        (then_crash("1"), "RE "),
        (then_crash("700"), "RE "),
        (SEARCH.into(), "AC "),
    ] {
        let workspace = playing("", &body);
        for number in 1..100 {
            workspace.write(format!("testcases/p/c{number}.in"), "700\n");
        }
        let run = workspace.run("check", &["-v", "-j", "25"]);
        assert_eq!(
            run.stdout
                .lines()
                .filter(|line| line.starts_with(verdict) && line.ends_with(" MB"))
                .count(),
            100,
            "{}",
            run.stdout
        );
    }
}

#[test]
fn an_interactor_may_be_python_and_leave_the_ruling_to_a_checker() {
    if has("python3") {
        let workspace = playing("", "println!(\"{}\", hear().len());");
        std::fs::remove_file(workspace.path("testcases/p/interactor.rs")).unwrap();
        workspace.write(
            "testcases/p/interactor.py",
            "import sys\nprint('abc', flush=True)\nopen(sys.argv[2], 'w').write(input())\n",
        );
        workspace.write("testcases/p/checker.py", "import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read().strip(): sys.exit('miscounted')\n");
        workspace.case("p", "one", "0", "3").case("p", "two", "0", "4");
        workspace
            .run("check", &[])
            .exits(1)
            .says("WA  two")
            .says("checker   miscounted")
            .ends_with("1 passed, 1 failed");
    }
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
