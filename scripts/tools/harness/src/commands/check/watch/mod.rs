//! `scripts/check.sh --watch`: waits for saves, keys and new problems, and starts a round for each.

mod files;
mod round;

use crate::base::{FilesRead, KeyMode, Status, system};
use crate::commands::Environment;
use crate::commands::session::{Listener, Request};
use crate::problem::Solution;
use crate::process::Script;
use crate::report::Key;
use anyhow::Result;
use files::Files;
use round::{Action, Rounds};
use std::io::{self, Read};
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

/// An editor may save in several steps.
const SETTLING_TIME: Duration = Duration::from_millis(20);
/// While a build is under way, it may name more files to watch.
const INTERVAL_WHILE_BUSY: Duration = Duration::from_millis(100);

struct Watch<'a> {
    rounds: &'a Rounds<'a>,
    files: Files<'a>,
    keys: Option<KeyMode>,
    listener: Option<Listener<'a>>,
    /// Another problem that was saved during a copy.
    waiting: Option<Solution>,
}

enum Event {
    Start(Action, Solution),
    Quit,
}

pub fn run(
    environment: Environment,
    query: Option<&str>,
    jobs: Option<usize>,
    request: Request,
    listener: Option<Listener>,
) -> Result<Status> {
    let Environment { report, interrupt, .. } = environment;
    interrupt.defer();
    let files_read = &FilesRead::default();
    let files = Files::new(report.workspace, query, files_read);
    let first = match report.workspace.saved_last(query) {
        Ok(solution) => Some((Action::Judge, solution)),
        Err(_) if listener.is_some() && query.is_none() => None,
        Err(error) => return Err(error),
    };
    let keys = report.is_product_shown().then(KeyMode::enter).flatten();
    report.has_keys.store(keys.is_some(), SeqCst);
    let rounds = &Rounds {
        environment,
        files_read,
        query,
        jobs,
        request,
        port: listener.as_ref().map(|listener| listener.server.port),
        contests: Default::default(),
        is_over: false.into(),
    };
    let mut watch = Watch { rounds, files, keys, listener, waiting: None };
    let mut round = first;
    while let Event::Start(action, solution) = watch.play(round.as_ref()) {
        if round.is_some_and(|(_, earlier)| earlier.name != solution.name) {
            files_read.clear();
        }
        round = Some((action, solution));
    }
    interrupt.fail_if_pending()?;
    Ok(Status::Passed)
}

impl Watch<'_> {
    /// Runs a round until something calls for the next.
    fn play(&mut self, round: Option<&(Action, Solution)>) -> Event {
        let rounds = self.rounds;
        let interrupt = rounds.environment.interrupt;
        rounds.is_over.store(false, SeqCst);
        let event = std::thread::scope(|scope| {
            match round {
                Some((action, solution)) => {
                    self.files.begin_round(solution);
                    self.waiting.take_if(|waiting| waiting.name == solution.name);
                    if let (Action::Script(key), Some(keys)) = (action, &self.keys)
                        && *key == Key::Add
                    {
                        keys.suspend();
                    }
                    scope.spawn(|| rounds.run(*action, solution));
                }
                None => rounds.end(None),
            }
            let event = self.next_event(round);
            interrupt.cancel();
            event
        });
        interrupt.resume();
        if let Event::Start(Action::Judge, _) = event {
            interrupt.wakeup.sleep(SETTLING_TIME);
            self.files.alarm.reset();
        }
        if interrupt.has_signal() { Event::Quit } else { event }
    }

    fn next_event(&mut self, round: Option<&(Action, Solution)>) -> Event {
        let in_hand = round.map(|(_, solution)| solution);
        let interrupt = self.rounds.environment.interrupt;
        loop {
            let is_over = self.rounds.is_over.load(SeqCst);
            let server = self.listener.as_ref().map_or(-1, |listener| listener.server.fd());
            let running = match round {
                Some((Action::Script(key), _)) if !is_over => Some(*key),
                _ => None,
            };
            let is_prompting = running == Some(Key::Add);
            let has_keys = !is_prompting && self.keys.as_ref().is_some_and(KeyMode::renew);
            let keyboard = if has_keys { libc::STDIN_FILENO } else { -1 };
            let fds = [self.files.alarm.fd(), keyboard, server, interrupt.wakeup.fd()];
            let interval = if is_over { self.files.alarm.interval() } else { INTERVAL_WHILE_BUSY };
            let [has_alarm_rung, has_key, ..] =
                system::poll(fds.map(|fd| (fd, libc::POLLIN)), Some(interval));
            self.files.alarm.reset();
            if interrupt.has_signal() {
                return Event::Quit;
            }
            let first_arrival = self.take_arrivals(in_hand);
            if has_key && let Some(event) = key_event(in_hand) {
                return event;
            }
            if is_prompting {
                continue;
            }
            // What a script saves must not clear its report away.
            let changed = self.files.changed(in_hand, has_alarm_rung, running.is_some());
            let event = match (running, in_hand, changed) {
                (Some(Key::Block), ..) => None,
                (Some(key), Some(in_hand), Some(changed)) if key.script() == Script::Copy => {
                    self.save_during_copy(key, in_hand, changed)
                }
                (.., Some(changed)) => Some(Event::Start(Action::Judge, changed)),
                (_, None, None) => {
                    first_arrival.map(|solution| Event::Start(Action::Judge, solution))
                }
                _ if is_over => {
                    self.waiting.take().map(|solution| Event::Start(Action::JudgeBelow, solution))
                }
                _ => None,
            };
            if let Some(event) = event {
                return event;
            }
        }
    }

    /// The user is about to paste, so a save must not leave the old text on the clipboard, or none.
    fn save_during_copy(&mut self, key: Key, in_hand: &Solution, saved: Solution) -> Option<Event> {
        if saved.name == in_hand.name {
            return Some(Event::Start(Action::Script(key), saved));
        }
        self.waiting = Some(saved);
        None
    }

    /// Stores the problems that have arrived, and returns the first. The watch stays on its current
    /// problem.
    fn take_arrivals(&mut self, in_hand: Option<&Solution>) -> Option<Solution> {
        let listener = self.listener.as_mut()?;
        let arrived: Vec<_> = listener.receive().into_iter().flatten().collect();
        let first = arrived.first()?.clone();
        for solution in &arrived {
            self.files.ignore(solution);
        }
        let contests = listener.inbox.batches.iter().map(|batch| batch.solutions.clone());
        *self.rounds.contests.lock().expect("a worker panicked") = contests.collect();
        let is_idle = listener.inbox.is_settled() && self.rounds.is_over.load(SeqCst);
        if is_idle && let Some(solution) = in_hand {
            self.rounds.show_contest(solution);
        }
        Some(first)
    }
}

fn key_event(in_hand: Option<&Solution>) -> Option<Event> {
    const CTRL_D: u8 = 4;
    // Larger than std's own buffer, so that no key is left waiting in that.
    let mut keys = [0; 1 << 14];
    let letter = match io::stdin().read(&mut keys).map(|len| &keys[..len]) {
        Ok([] | [b'q' | CTRL_D]) | Err(_) => return Some(Event::Quit),
        Ok(&[letter]) => letter,
        // Anything longer is a paste, or the code of another key.
        Ok(_) => return None,
    };
    let key = Key::ALL.into_iter().find(|key| key.letter() == char::from(letter))?;
    Some(Event::Start(Action::Script(key), in_hand?.clone()))
}
