// Linked into a program that a search starts thousands of times. This file is data: it is compiled
// by itself, and does nothing unless `fork_server.rs` has set its variable.
//
// It waits just before `main`, and forks once for each request. Nothing of the program's or of
// std's has run by then, so each child draws its own hash seeds.
#![no_std]

use core::ffi::{c_char, c_int, c_long};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[cfg(target_arch = "x86_64")]
const SYS_CLONE: c_long = 56;
#[cfg(target_arch = "aarch64")]
const SYS_CLONE: c_long = 220;
/// The child's parent is then the supervisor, which measures and ends it like any other.
const CLONE_PARENT: c_long = 0x8000;
const SIGBUS: c_int = 7;
const SIGSEGV: c_int = 11;
const SIGCHLD: c_long = 17;
const SIG_IGN: usize = 1;
const ENOSYS: c_int = 38;

unsafe extern "C" {
    fn getenv(name: *const c_char) -> *const c_char;
    fn unsetenv(name: *const c_char) -> c_int;
    fn atoi(text: *const c_char) -> c_int;
    fn read(fd: c_int, buffer: *mut u8, len: usize) -> isize;
    fn write(fd: c_int, buffer: *const c_int, len: usize) -> isize;
    fn syscall(number: c_long, ...) -> c_long;
    fn close(fd: c_int) -> c_int;
    fn setpgid(pid: c_int, group: c_int) -> c_int;
    fn chdir(path: *const c_char) -> c_int;
    fn signal(number: c_int, handler: usize) -> usize;
    fn __real_pthread_getattr_np(thread: usize, attributes: *mut u8) -> c_int;
    fn _exit(code: c_int) -> !;
}

#[used]
#[unsafe(link_section = ".init_array")]
static START: unsafe extern "C" fn() = serve;

static IS_SERVING: AtomicBool = AtomicBool::new(false);

/// To name a stack overflow, std reads `/proc/self/maps` and sets up a second stack, which is a
/// sixth of a short run. A forked run that overflows is killed all the same, and the ordinary start
/// that confirms it gives the message. The linker sends std's call here.
#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_pthread_getattr_np(thread: usize, attributes: *mut u8) -> c_int {
    if IS_SERVING.load(Relaxed) {
        return ENOSYS;
    }
    // SAFETY: the arguments are the caller's own.
    unsafe { __real_pthread_getattr_np(thread, attributes) }
}

unsafe extern "C" fn serve() {
    let variable = c"HARNESS_FORK_LINE".as_ptr();
    // SAFETY: the process has one thread, and each call is given valid strings and buffers.
    unsafe {
        if getenv(variable).is_null() {
            return;
        }
        let line = atoi(getenv(variable));
        unsetenv(variable);
        IS_SERVING.store(true, Relaxed);
        // With these ignored, std sets up no second stack. A real fault still ends the process.
        signal(SIGSEGV, SIG_IGN);
        signal(SIGBUS, SIG_IGN);
        let none: c_long = 0;
        while read(line, &mut 0, 1) == 1 {
            let child = syscall(SYS_CLONE, CLONE_PARENT | SIGCHLD, none, none, none, none) as c_int;
            if child == 0 {
                close(line);
                setpgid(0, 0);
                // The run's folder may have been made anew since the server started.
                chdir(getenv(c"TMPDIR".as_ptr()));
                return;
            }
            write(line, &child, size_of::<c_int>());
        }
        _exit(0)
    }
}
