//! Spreads work over runners.

use crate::process::Runner;
use crate::scratch::Scratch;
use anyhow::Result;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

pub struct Pool<'a> {
    scratch: &'a Scratch,
    /// Started as they are needed, up to `jobs`.
    runners: Vec<Runner>,
    pub jobs: usize,
}

impl<'a> Pool<'a> {
    /// By default, one job for each core.
    pub fn new(scratch: &'a Scratch, jobs: Option<usize>) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { scratch, runners: Vec::new(), jobs: jobs.unwrap_or_else(cores) }
    }

    pub fn runner(&mut self) -> Result<&mut Runner> {
        Ok(&mut self.runners(1)?[0])
    }

    /// The results keep the order of the items.
    pub fn map<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        work: impl Fn(&mut Runner, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let results = std::sync::Mutex::new(Vec::new());
        self.repeat(items.len(), |runner, index| {
            let result = work(runner, &items[index])?;
            results.lock().expect("a worker panicked").push((index, result));
            Ok(true)
        })?;
        let mut results = results.into_inner().expect("a worker panicked");
        results.sort_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    /// Calls `step` with 0, 1, 2... below `count`, until a call fails or returns false.
    pub fn repeat(
        &mut self,
        count: usize,
        step: impl Fn(&mut Runner, usize) -> Result<bool> + Sync,
    ) -> Result<()> {
        let (next, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = |runner: &mut Runner| loop {
            let index = next.fetch_add(1, SeqCst);
            if index >= count || stopped.load(SeqCst) {
                return Ok(());
            }
            let proceed = step(runner, index);
            if !matches!(proceed, Ok(true)) {
                stopped.store(true, SeqCst);
                return proceed.map(drop);
            }
        };
        let runners = self.runners(count.min(self.jobs))?;
        std::thread::scope(|scope| {
            let workers: Vec<_> =
                runners.iter_mut().map(|runner| scope.spawn(|| work(runner))).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("a worker panicked"))
        })
    }

    fn runners(&mut self, count: usize) -> Result<&mut [Runner]> {
        while self.runners.len() < count {
            self.runners.push(Runner::start(self.scratch)?);
        }
        Ok(&mut self.runners[..count])
    }
}
