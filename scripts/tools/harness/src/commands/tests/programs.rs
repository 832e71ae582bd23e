//! Functions that stand in for programs. Each has a text, for the file that the harness is given.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Once};
use std::time::Duration;

pub const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }\n";
const MARK: &str = "// function ";

type Function = Arc<dyn Fn() + Send + Sync>;

static FUNCTIONS: Mutex<Vec<Function>> = Mutex::new(Vec::new());

/// What a function sees and does while it runs.
#[derive(Default)]
pub struct Process {
    pub source_name: String,
    /// The compiler's arguments that can change what it does.
    pub flags: String,
    pub arguments: Vec<String>,
    pub directory: PathBuf,
    pub stdin: Vec<u8>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// As `waitpid` gives it.
    pub status: i32,
    pub time: Duration,
    pub memory: u64,
    pub bytes_read: usize,
}

thread_local! {
    static PROCESS: RefCell<Option<Process>> = const { RefCell::new(None) };
}

/// The text of a program with this `main`.
macro_rules! program {
    ($($code:tt)*) => {
        super::programs::register(stringify!($($code)*), move || { $($code)* })
    };
}

macro_rules! input {
    ($($fields:tt)*) => { proconio::input! { from super::programs::Stdin::default(), $($fields)* } };
}

macro_rules! println {
    ($($text:tt)*) => {{
        let line = format!($($text)*) + "\n";
        super::programs::with_process(|process| process.stdout.extend(line.bytes()))
    }};
}

macro_rules! eprintln {
    ($($text:tt)*) => {{
        let line = format!($($text)*) + "\n";
        super::programs::with_process(|process| process.stderr.extend(line.bytes()))
    }};
}

pub fn register(code: &str, function: impl Fn() + Send + Sync + 'static) -> String {
    let mut functions = FUNCTIONS.lock().unwrap();
    functions.push(Arc::new(function));
    // In letters, since the search takes hints from the numbers in a source.
    let number = format!("{:b}", functions.len() - 1).replace('0', "o").replace('1', "i");
    format!("use proconio::input; fn main() {{\n{code}\n}} {MARK}{number}\n")
}

/// A text that has no function echoes, stops at a `todo!`, or does nothing.
pub fn run(text: &str, process: Process) -> Process {
    static SILENCE: Once = Once::new();
    SILENCE.call_once(send_panics_to_their_process);
    let function = text.split_once(MARK).map(|(_, rest)| {
        let number = rest.lines().next().unwrap().replace('o', "0").replace('i', "1");
        FUNCTIONS.lock().unwrap()[usize::from_str_radix(&number, 2).unwrap()].clone()
    });
    PROCESS.set(Some(process));
    let _ = panic::catch_unwind(AssertUnwindSafe(|| match function {
        Some(function) => function(),
        None if text.contains(ECHO.trim_end()) => {
            with_process(|process| process.stdout = process.stdin.clone())
        }
        None => assert!(!text.contains("todo!"), "not yet implemented"),
    }));
    PROCESS.take().unwrap()
}

fn send_panics_to_their_process() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        PROCESS.with_borrow_mut(|process| {
            let Some(process) = process else { return usual_hook(panic) };
            let line = panic.location().unwrap().line();
            let message = panic.payload_as_str().unwrap_or_default();
            let said =
                format!("thread 'main' panicked at {}:{line}:1:\n{message}\n", process.source_name);
            process.stderr.extend(said.bytes());
            process.status = 101 << 8;
        })
    }));
}

pub fn with_process<T>(action: impl FnOnce(&mut Process) -> T) -> T {
    PROCESS.with_borrow_mut(|process| action(process.as_mut().unwrap()))
}

pub fn exit(code: i32) -> ! {
    end_with(code << 8)
}

/// Ends as std does when the system refuses it memory.
pub fn fail_to_allocate() -> ! {
    eprintln!("memory allocation of 1125899906842624 bytes failed");
    end_with(libc::SIGABRT)
}

/// Ends as std does when a thread has no stack left.
pub fn overflow_the_stack() -> ! {
    eprintln!("thread '<unknown>' has overflowed its stack");
    end_with(libc::SIGABRT)
}

fn end_with(status: i32) -> ! {
    with_process(|process| process.status = status);
    panic::resume_unwind(Box::new(()))
}

/// Charges the program this time, and takes none.
pub fn work(milliseconds: u64) {
    with_process(|process| process.time += Duration::from_millis(milliseconds));
}

pub fn hang() -> ! {
    work(u32::MAX.into());
    exit(0)
}

pub fn touch_memory(megabytes: u64) {
    with_process(|process| process.memory += megabytes << 20);
}

pub fn has_flag(flag: &str) -> bool {
    with_process(|process| process.flags.split(' ').any(|given| given == flag))
}

pub fn checks_overflow() -> bool {
    has_flag("-Coverflow-checks=on")
}

pub fn is_optimised() -> bool {
    has_flag("-Copt-level=3")
}

/// A generator's seed is 1, and its size is 2.
pub fn argument(number: usize) -> u64 {
    with_process(|process| process.arguments[number - 1].clone()).parse().unwrap()
}

/// A checker's input is 1, the output is 2, and the answer is 3.
pub fn file_argument(number: usize) -> String {
    std::fs::read_to_string(with_process(|process| process.arguments[number - 1].clone())).unwrap()
}

/// A file in the program's own directory.
pub fn local_file(name: &str) -> PathBuf {
    with_process(|process| process.directory.join(name))
}

#[derive(Default)]
pub struct Stdin {
    token: String,
}

impl proconio::source::Source<std::io::Empty> for Stdin {
    fn next_token(&mut self) -> Option<&str> {
        self.token = with_process(|process| {
            let rest = process.stdin[process.bytes_read..].trim_ascii_start();
            let len = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
            process.bytes_read = process.stdin.len() - rest.len() + len;
            String::from_utf8_lossy(&rest[..len]).into_owned()
        });
        (!self.token.is_empty()).then_some(&self.token)
    }

    fn is_empty(&mut self) -> bool {
        with_process(|process| process.stdin[process.bytes_read..].trim_ascii().is_empty())
    }
}
