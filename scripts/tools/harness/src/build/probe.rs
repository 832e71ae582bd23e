// Appended to a solution that has failed, to make it say where it was. This file is data: it is
// compiled with the solution, on any edition, and `trace.rs` gives it a goal in PROBE.
//
// Each sample is a caught panic, because std prints a panic's backtrace with at most 100 frames,
// however deep the stack.
#[cfg(target_os = "linux")]
mod __probe {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::cell::Cell;
    use std::ptr::null_mut;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

    const SAMPLES: usize = 12;
    const SIGNAL_STACK: usize = 4 << 20;
    const ARENA: usize = 512 << 20;
    const SIGABRT: i32 = 6;
    const SIGSEGV: i32 = 11;
    const SIGALRM: i32 = 14;
    const SIGPROF: i32 = 27;
    const WALL_TIMER: i32 = 0;
    const CPU_TIMER: i32 = 2;
    const ON_SIGNAL_STACK: i32 = 0x0800_0000;
    const RESTART_CALLS: i32 = 0x1000_0000;

    static SAMPLES_TAKEN: AtomicUsize = AtomicUsize::new(0);
    static INTERVAL_MICROS: AtomicUsize = AtomicUsize::new(0);
    static LARGE_REQUEST: AtomicUsize = AtomicUsize::new(usize::MAX);
    /// A sample may interrupt `malloc`, so its own memory comes from an arena.
    static IS_SAMPLING: AtomicBool = AtomicBool::new(false);
    static ARENA_START: AtomicUsize = AtomicUsize::new(0);
    static ARENA_USED: AtomicUsize = AtomicUsize::new(0);

    std::thread_local!(static HAS_SIGNAL_STACK: Cell<bool> = const { Cell::new(false) });

    #[repr(C)]
    struct Action {
        handler: extern "C" fn(i32),
        mask: [u64; 16],
        flags: i32,
        restorer: usize,
    }

    #[repr(C)]
    struct Stack {
        start: *mut u8,
        flags: i32,
        len: usize,
    }

    unsafe extern "C" {
        fn sigaction(signal: i32, new: *const Action, old: *mut Action) -> i32;
        fn sigaltstack(new: *const Stack, old: *mut Stack) -> i32;
        fn setitimer(timer: i32, new: *const [isize; 4], old: *mut [isize; 4]) -> i32;
        safe fn _exit(code: i32) -> !;
    }

    #[used]
    #[unsafe(link_section = ".init_array")]
    static START: extern "C" fn() = start;

    /// PROBE is `crash`, `memory BYTES`, or `cpu` or `wall` with the microseconds between
    /// samples and before the first.
    extern "C" fn start() {
        let goal = std::env::var("PROBE").unwrap_or_default();
        let mut words = goal.split(' ');
        let kind = words.next();
        let mut number = || words.next().and_then(|word| word.parse().ok()).unwrap_or(0);
        ARENA_START.store(reserve(ARENA) as usize, SeqCst);
        match kind {
            Some("memory") => LARGE_REQUEST.store(number(), SeqCst),
            Some(clock @ ("cpu" | "wall")) => {
                let signal = if clock == "cpu" { SIGPROF } else { SIGALRM };
                INTERVAL_MICROS.store(number(), SeqCst);
                catch(signal, on_timer);
                set_timer(signal, number());
            }
            _ => {
                catch(SIGSEGV, on_crash);
                catch(SIGABRT, on_crash);
            }
        }
    }

    extern "C" fn on_crash(_: i32) {
        sample();
        _exit(1)
    }

    extern "C" fn on_timer(signal: i32) {
        sample();
        if SAMPLES_TAKEN.fetch_add(1, SeqCst) + 1 == SAMPLES {
            _exit(1)
        }
        set_timer(signal, 0);
    }

    fn sample() {
        IS_SAMPLING.store(true, SeqCst);
        let _ = std::panic::catch_unwind(|| std::panic::panic_any("a sample"));
        IS_SAMPLING.store(false, SeqCst);
    }

    fn catch(signal: i32, handler: extern "C" fn(i32)) {
        let flags = ON_SIGNAL_STACK | RESTART_CALLS;
        // SAFETY: this is the layout of `struct sigaction` on Linux.
        unsafe {
            sigaction(signal, &Action { handler, mask: [0; 16], flags, restorer: 0 }, null_mut())
        };
    }

    fn set_timer(signal: i32, extra_micros: usize) {
        let micros = (INTERVAL_MICROS.load(SeqCst) + extra_micros) as isize;
        let timer = if signal == SIGPROF { CPU_TIMER } else { WALL_TIMER };
        // SAFETY: an `itimerval` is two times, each of seconds and microseconds.
        unsafe { setitimer(timer, &[0, 0, micros / 1_000_000, micros % 1_000_000], null_mut()) };
    }

    /// Untouched memory costs nothing.
    fn reserve(len: usize) -> *mut u8 {
        // SAFETY: the size is not zero.
        unsafe { System.alloc(Layout::from_size_align_unchecked(len, 4096)) }
    }

    /// std's own is too small to read debug information on. Every thread frees a box as it starts,
    /// which makes the allocator the one place that all of them pass.
    fn ensure_signal_stack() {
        if !HAS_SIGNAL_STACK.replace(true) {
            let stack = Stack { start: reserve(SIGNAL_STACK), flags: 0, len: SIGNAL_STACK };
            // SAFETY: the memory is never freed.
            unsafe { sigaltstack(&stack, null_mut()) };
        }
    }

    fn is_in_arena(pointer: *mut u8) -> bool {
        let start = ARENA_START.load(SeqCst);
        start != 0 && (start..start + ARENA).contains(&(pointer as usize))
    }

    /// The memory for a sample. Otherwise it only looks at the size of the request.
    fn intercept(layout: Layout) -> Option<*mut u8> {
        if IS_SAMPLING.load(SeqCst) {
            let used = ARENA_USED.fetch_add(layout.size() + layout.align(), SeqCst);
            let address = (ARENA_START.load(SeqCst) + used).next_multiple_of(layout.align());
            return (used + layout.size() + layout.align() <= ARENA).then_some(address as *mut u8);
        }
        ensure_signal_stack();
        if layout.size() >= LARGE_REQUEST.load(SeqCst) {
            on_crash(0);
        }
        None
    }

    struct Watcher;

    #[global_allocator]
    static WATCHER: Watcher = Watcher;

    // SAFETY: each block comes from the system or from a part of the arena that is used only once,
    // and so is still zero.
    unsafe impl GlobalAlloc for Watcher {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            intercept(layout).unwrap_or_else(|| unsafe { System.alloc(layout) })
        }

        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            intercept(layout).unwrap_or_else(|| unsafe { System.alloc_zeroed(layout) })
        }

        unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
            if !is_in_arena(pointer) && !IS_SAMPLING.load(SeqCst) {
                ensure_signal_stack();
                unsafe { System.dealloc(pointer, layout) }
            }
        }
    }
}
