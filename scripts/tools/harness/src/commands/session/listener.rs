//! Takes problems from Competitive Companion, for new.sh and for the watch.

use crate::create::{Inbox, Server};
use crate::problem::Solution;
use crate::report::{self, Report};
use anyhow::Result;

pub struct Listener<'a> {
    report: &'a Report<'a>,
    pub server: Server,
    pub inbox: Inbox<'a>,
}

impl<'a> Listener<'a> {
    pub fn start(report: &'a Report, port: Option<u16>, are_all_interactive: bool) -> Result<Self> {
        let inbox = Inbox::new(report.workspace, are_all_interactive);
        Ok(Self { report, server: Server::bind(port)?, inbox })
    }

    /// Stores and shows each problem that has arrived, without waiting. None stands for one that
    /// could not be stored.
    pub fn receive(&mut self) -> Vec<Option<Solution>> {
        let mut solutions = Vec::new();
        for delivery in self.server.take() {
            match delivery {
                Ok(task) => {
                    let arrival = self.inbox.save(task);
                    report::show_arrival(self.report, &arrival);
                    solutions.push(arrival.ok().map(|arrival| arrival.solution));
                }
                Err(refusal) => self.report.warning(&refusal),
            }
        }
        solutions
    }
}
