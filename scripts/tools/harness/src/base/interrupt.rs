//! Turns signals into ordinary control flow, so that Ctrl-C unwinds through every clean-up.

use super::{Wakeup, system};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::{flag, low_level};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

/// Whether a command has been told to stop. Its clones share that.
#[derive(Clone)]
pub struct Interrupt {
    /// The signal that came, or 0.
    signal: Arc<AtomicUsize>,
    ends_at_once: Arc<AtomicBool>,
    is_cancelled: Arc<AtomicBool>,
    pub wakeup: Arc<Wakeup>,
}

impl Interrupt {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            signal: Arc::default(),
            ends_at_once: Arc::new(true.into()),
            is_cancelled: Arc::default(),
            wakeup: Arc::new(Wakeup::new()?),
        })
    }

    /// Ctrl-C and its kin still end the process at once, until [`Self::defer`].
    pub fn catch_signals(&self) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            if signal != SIGHUP || !system::is_ignored(signal) {
                flag::register_conditional_default(signal, self.ends_at_once.clone())?;
                flag::register_usize(signal, self.signal.clone(), signal as usize)?;
                self.wakeup.on_signal(signal)?;
            }
        }
        Ok(())
    }

    /// From now on a signal only makes [`Self::is_pending`] true. Call it before anything that must
    /// not be left half done, and after any read that may wait for the user.
    pub fn defer(&self) {
        self.ends_at_once.store(false, SeqCst);
    }

    pub fn has_signal(&self) -> bool {
        self.signal.load(SeqCst) != 0
    }

    pub fn is_pending(&self) -> bool {
        self.has_signal() || self.is_cancelled.load(SeqCst)
    }

    pub fn fail_if_pending(&self) -> io::Result<()> {
        if self.is_pending() { Err(io::Error::other("interrupted")) } else { Ok(()) }
    }

    /// Stops the work in hand as Ctrl-C would, until [`Self::resume`].
    pub fn cancel(&self) {
        self.is_cancelled.store(true, SeqCst);
        self.wakeup.wake();
    }

    pub fn resume(&self) {
        self.wakeup.acknowledge();
        self.is_cancelled.store(false, SeqCst);
    }

    /// Dies of the deferred signal, if any: that is how a calling shell loop knows to stop too.
    pub fn deliver(&self) {
        if self.has_signal() {
            let _ = low_level::emulate_default_handler(self.signal.load(SeqCst) as i32);
        }
    }

    #[cfg(test)]
    pub fn press_ctrl_c(&self) {
        self.signal.store(SIGINT as usize, SeqCst);
        self.wakeup.wake();
    }
}
