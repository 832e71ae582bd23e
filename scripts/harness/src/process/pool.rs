//! Lends out runners, and spreads work over threads.

use super::Runner;
use crate::base::scratch::Scratch;
use anyhow::Result;
use std::ops::{Deref, DerefMut};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

pub struct Pool<'a> {
    scratch: &'a Scratch,
    /// Started as they are needed.
    idle: Mutex<Vec<Runner>>,
    pub jobs: usize,
}

/// A runner that goes back to its pool when dropped.
pub struct Lease<'a> {
    runner: Option<Runner>,
    idle: &'a Mutex<Vec<Runner>>,
}

impl<'a> Pool<'a> {
    /// By default, one job for each core.
    pub fn new(scratch: &'a Scratch, jobs: Option<usize>) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { scratch, idle: Mutex::default(), jobs: jobs.unwrap_or_else(cores) }
    }

    pub fn runner(&self) -> Result<Lease<'_>> {
        let idle = self.idle.lock().expect("a worker panicked").pop();
        let runner = idle.map_or_else(|| Runner::start(self.scratch), Ok)?;
        Ok(Lease { runner: Some(runner), idle: &self.idle })
    }

    /// The results keep the order of the items.
    pub fn map<'t, T: Sync, R: Send>(
        &self,
        items: &'t [T],
        work: impl Fn(&'t T) -> R + Sync,
    ) -> Vec<R> {
        let results = Mutex::new(Vec::from_iter(items.iter().map(|_| None)));
        self.repeat(items.len(), &|index| {
            let result = work(&items[index]);
            results.lock().expect("a worker panicked")[index] = Some(result);
            true
        });
        results.into_inner().expect("a worker panicked").into_iter().flatten().collect()
    }

    /// Calls `step` with 0, 1, 2... below `count`, until a call returns false. An index that has been
    /// taken is always tried, so no earlier one is ever left out.
    pub fn repeat(&self, count: usize, step: &(dyn Fn(usize) -> bool + Sync)) {
        let next = AtomicUsize::new(0);
        let is_stopped = AtomicBool::new(false);
        let work = || {
            while !is_stopped.load(SeqCst) {
                let index = next.fetch_add(1, SeqCst);
                if index >= count || !step(index) {
                    is_stopped.store(true, SeqCst);
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..count.min(self.jobs) {
                scope.spawn(work);
            }
            work();
        });
    }
}

impl Deref for Lease<'_> {
    type Target = Runner;

    fn deref(&self) -> &Runner {
        self.runner.as_ref().expect("it is there until the lease ends")
    }
}

impl DerefMut for Lease<'_> {
    fn deref_mut(&mut self) -> &mut Runner {
        self.runner.as_mut().expect("it is there until the lease ends")
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if let Ok(mut idle) = self.idle.lock() {
            idle.extend(self.runner.take());
        }
    }
}
