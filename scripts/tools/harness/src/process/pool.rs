//! Lends out runners, and spreads work over threads.

use super::{Effort, Runner, Supervisors};
use crate::base::{Interrupt, Scratch};
use anyhow::Result;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

pub struct Pool<'a> {
    scratch: &'a Scratch,
    supervisors: Supervisors<'a>,
    effort: Arc<Mutex<Effort>>,
    /// The runners that are not in use. More are started when they are needed.
    idle: Mutex<Vec<Runner>>,
    pub jobs: usize,
    pub interrupt: &'a Interrupt,
}

/// A runner that goes back to its pool when dropped.
pub struct Lease<'a> {
    runner: Option<Runner>,
    idle: &'a Mutex<Vec<Runner>>,
}

impl<'a> Pool<'a> {
    pub fn new(
        scratch: &'a Scratch,
        supervisors: Supervisors<'a>,
        interrupt: &'a Interrupt,
        jobs: usize,
    ) -> Self {
        Self {
            scratch,
            supervisors,
            effort: Arc::default(),
            idle: Mutex::default(),
            jobs,
            interrupt,
        }
    }

    pub fn runner(&self) -> Result<Lease<'_>> {
        let idle = self.idle.lock().expect("a worker panicked").pop();
        let runner = match idle {
            Some(runner) => runner,
            None => Runner::new(
                (self.supervisors)()?,
                self.scratch.new_folder("runner")?,
                self.effort.clone(),
                self.interrupt.clone(),
            ),
        };
        Ok(Lease { runner: Some(runner), idle: &self.idle })
    }

    pub fn effort(&self) -> Effort {
        *self.effort.lock().expect("a worker panicked")
    }

    /// The results keep the order of the items.
    pub fn map<'t, T: Sync, R: Send>(
        &self,
        items: &'t [T],
        work: impl Fn(&'t T) -> R + Sync,
    ) -> Vec<R> {
        map_until(self.jobs, items, &work, &|_| false)
    }
}

/// Does the work on up to `jobs` threads, and keeps the order of the items. Stops starting jobs
/// once `is_last` returns true, but finishes every earlier item.
pub fn map_until<'t, T: Sync, R: Send>(
    jobs: usize,
    items: &'t [T],
    work: &(dyn Fn(&'t T) -> R + Sync),
    is_last: &(dyn Fn(&R) -> bool + Sync),
) -> Vec<R> {
    let results = Mutex::new(items.iter().map(|_| None).collect::<Vec<_>>());
    let next = AtomicUsize::new(0);
    let worker = || {
        loop {
            let index = next.fetch_add(1, SeqCst);
            let Some(result) = items.get(index).map(work) else { break };
            if is_last(&result) {
                next.store(items.len(), SeqCst);
            }
            results.lock().expect("a worker panicked")[index] = Some(result);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..items.len().min(jobs) {
            scope.spawn(worker);
        }
        worker();
    });
    results.into_inner().expect("a worker panicked").into_iter().flatten().collect()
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

/// Does two things side by side.
pub fn both<A, B: Send>(here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let beside = scope.spawn(beside);
        (here(), beside.join().expect("a worker panicked"))
    })
}
