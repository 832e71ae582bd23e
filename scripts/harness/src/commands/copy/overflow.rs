//! The judge's build wraps silently, and no answer would show that on an extreme. So the extremes
//! also run with overflow checks. Only an overflow counts there: times come from the judge's build.

use crate::build::Profile;
use crate::commands::session::{Judged, Session};
use crate::problem::Problem;
use crate::process::ending::Ending;
use crate::report::Layout;
use crate::verdict::extremes::Extremes;
use crate::verdict::tally::Tally;
use anyhow::Result;

pub fn look_for(
    session: &Session,
    problem: &Problem,
    judged: &Judged,
    tally: &mut Tally,
) -> Result<()> {
    let Some(block) = &judged.block else { return Ok(()) };
    if judged.contender.grader.interactor.is_some() {
        return Ok(()); // It has judged the answers.
    }
    let contender = session.build(problem, Profile::as_judge(problem).with_overflow_checks())?;
    let mut extremes = Extremes::run(&contender.grader, block, &|_| {})?;
    if let Extremes::Failed(failed) = &mut extremes
        && matches!(failed.outcome.ending(), Ending::Panic(panic) if panic.is_overflow())
    {
        session.trace(problem, &contender, &mut [&mut failed.outcome])?;
        tally.add_extremes(&extremes);
        session.report.extremes(problem, &extremes, Layout::default());
        session.console.note("if it is meant to wrap, say so with `wrapping_add` and the like");
    }
    Ok(())
}
