//! What a command wants judged, and how.

use crate::build::Profile;
use crate::problem::Problem;
use crate::report::Layout;
use crate::search::Budget;
use crate::verdict::reruns::Reruns;

#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// Empty means all.
    pub cases: &'a [String],
    pub as_judge: bool,
    pub is_debug: bool,
    /// Whether an unoptimised build may give the verdict, where that cannot differ.
    pub allows_unoptimised: bool,
    pub lists_each_case: bool,
    pub shows_a_named_case: bool,
    pub reruns: Reruns,
    /// For the search that follows the stored cases, if one does.
    pub budget: Option<Budget>,
    /// Whether an earlier search that passed may stand in for that one.
    pub reuses_a_search: bool,
}

impl Request<'_> {
    pub fn profile(&self, problem: &Problem) -> Profile {
        let profile =
            if self.as_judge { Profile::as_judge(problem) } else { Profile::checked(problem) };
        if self.is_debug { profile.for_debugging() } else { profile }
    }

    pub fn layout(&self, selected_cases: usize) -> Layout<'static> {
        Layout {
            lists_each_case: self.lists_each_case,
            shows_whole: self.shows_a_named_case && self.cases.len() == 1 && selected_cases == 1,
            rerun_flags: [
                self.as_judge.then_some("--as-judge"),
                self.is_debug.then_some("--debug"),
            ],
            find_slow_line: None,
        }
    }
}
