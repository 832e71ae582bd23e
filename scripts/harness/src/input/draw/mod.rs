//! Makes a valid input that is as near to a plan as the block allows.
//!
//! Items are drawn in order. When one turns out impossible, the condition that it needed becomes a
//! *lesson* for the last number that the condition names, and the draw starts again with that number
//! stepping inwards until the lesson holds. If there is nothing new to learn, the draw gets *slack*:
//! every number may stray further from its aim.

mod edges;
mod numbers;
mod plan;
mod rows;
mod solve;
mod words;

pub use plan::{Aim, Packing, Plan, Shape};

use super::expr::{Expr, Op, Values, Var};
use super::syntax::{Block, Item, Line, Requirement, separate, write_whole};
use super::{Mistake, Place};
use crate::base::text::FILE_LIMIT;
use crate::base::units::MB;
use fastrand::Rng;

const MAX_SLACK: u32 = 260;
const MAX_LESSONS: usize = 24;
/// Failed attempts may write this much in all.
const MAX_WASTED_BYTES: usize = 64 << 20;

/// Why a draw cannot go on.
enum Stuck {
    /// Another attempt may succeed.
    Unlucky(Mistake, Option<Lesson>),
    Wrong(Mistake),
}

type Drawn<T = ()> = Result<T, Box<Stuck>>;

#[derive(Clone)]
struct Lesson {
    var: Var,
    condition: Expr,
    /// What goes wrong otherwise.
    failure: Mistake,
}

struct Drawer<'a> {
    block: &'a Block,
    plan: Plan,
    random: Rng,
    /// For each number, what it must meet beyond its range.
    lessons: &'a [Vec<Lesson>],
    slack: u32,
    retries_left: u32,
    /// A rehearsal draws one row of each array and repeat, and only reckons with the others.
    is_rehearsal: bool,
    text: Vec<u8>,
    reckoned_bytes: u128,
    values: Values,
    /// The row of the nearest array or repeat, and how many it has.
    row: (usize, usize),
    orders: Vec<numbers::Order>,
    edges: Vec<Vec<(i128, i128)>>,
    /// Where words were written that still lack their `once` letters.
    pending_words: Vec<words::Pending>,
    /// Sums to go back to, one set after another.
    saved_sums: Vec<i128>,
}

impl Block {
    pub fn draw(&self, plan: &Plan) -> Result<Vec<u8>, Mistake> {
        let mut lessons = self.first_lessons();
        // That learns most lessons at no cost, and refuses an input that is too large unmade.
        self.attempt(plan, true, &mut lessons)?;
        Ok(self.attempt(plan, false, &mut lessons)?.0)
    }

    /// The numbers that a draw would start with.
    pub(super) fn rehearse(&self, plan: &Plan) -> Result<Values, Mistake> {
        Ok(self.attempt(plan, true, &mut self.first_lessons())?.1)
    }

    fn attempt(
        &self,
        plan: &Plan,
        is_rehearsal: bool,
        lessons: &mut Vec<Vec<Lesson>>,
    ) -> Result<(Vec<u8>, Values), Mistake> {
        let mut random = Rng::with_seed(plan.seed);
        let (mut first_failure, mut setbacks, mut wasted) = (None, 0, 0);
        while setbacks <= MAX_SLACK {
            let mut drawer =
                Drawer::new(self, *plan, random.fork(), lessons, setbacks, is_rehearsal);
            let (failure, lesson) = match drawer.lines(&self.lines).map_err(|stuck| *stuck) {
                Ok(()) => return Ok((drawer.text, drawer.values)),
                Err(Stuck::Wrong(mistake)) => return Err(mistake),
                Err(Stuck::Unlucky(failure, lesson)) => (failure, lesson),
            };
            wasted += drawer.text.len();
            match lesson.filter(|_| lessons.iter().map(Vec::len).sum::<usize>() < MAX_LESSONS) {
                Some(lesson) => lessons[lesson.var].push(lesson),
                None => {
                    // A lesson may have asked for more than is needed.
                    *lessons = self.first_lessons();
                    setbacks += 1;
                    first_failure.get_or_insert(failure.clone());
                }
            }
            if wasted > MAX_WASTED_BYTES + FILE_LIMIT as usize * usize::from(setbacks == 0) {
                return Err(first_failure.unwrap_or(failure));
            }
        }
        Err(first_failure.expect("each setback is a failure"))
    }

    /// Every number in a budget keeps to the allowance of its row.
    fn first_lessons(&self) -> Vec<Vec<Lesson>> {
        let mut lessons = vec![Vec::new(); self.numbers.len()];
        for (index, budget) in self.budgets.iter().enumerate() {
            for var in self.summed_vars(&budget.total) {
                let condition = budget.total.clone().apply(Op::AtMost, Expr::Allowance(index));
                lessons[var].push(Lesson { var, condition, failure: unmet(budget.place) });
            }
        }
        lessons
    }

    /// The numbers that make the sums in this expression grow.
    fn summed_vars(&self, expr: &Expr) -> Vec<Var> {
        expr.sums().into_iter().filter_map(|sum| self.sums[sum].last_var()).collect()
    }
}

impl<'a> Drawer<'a> {
    fn new(
        block: &'a Block,
        plan: Plan,
        random: Rng,
        lessons: &'a [Vec<Lesson>],
        slack: u32,
        is_rehearsal: bool,
    ) -> Self {
        Self {
            block,
            plan,
            random,
            lessons,
            slack,
            retries_left: 2 * rows::TRIES_FOR_A_ROW,
            is_rehearsal,
            text: Vec::new(),
            reckoned_bytes: 0,
            values: block.blank_values(),
            row: (0, 1),
            orders: vec![numbers::Order::default(); block.numbers.len()],
            edges: vec![Vec::new(); block.edges.len()],
            pending_words: Vec::new(),
            saved_sums: Vec::new(),
        }
    }

    fn lines(&mut self, lines: &[Line]) -> Drawn {
        for line in lines {
            match line {
                Line::Items(items, _) => {
                    items.iter().try_for_each(|item| self.item(item))?;
                    self.text.push(b'\n');
                }
                Line::Repeat(repeat) => self.repeat(repeat)?,
                Line::Either(forms) => self.either(forms)?,
                Line::Where(condition, place) => self.meet(condition, *place)?,
            }
        }
        Ok(())
    }

    fn item(&mut self, item: &Item) -> Drawn {
        match item {
            Item::Number(var) => self.number(*var)?,
            Item::Array(element, rows) => self.array(element, rows)?,
            Item::Chars(index) => self.chars(*index)?,
            Item::OneOf(words, _) => {
                let choice = self.choose(words.len(), self.row);
                separate(&mut self.text);
                self.text.extend_from_slice(words[choice].as_bytes());
            }
            Item::Edge(index) => {
                let (from, to) = self.edges[*index][self.row.0];
                for vertex in [from, to] {
                    separate(&mut self.text);
                    write_whole(vertex, &mut self.text);
                }
            }
        }
        Ok(())
    }

    /// A form that is impossible here gives way to the next.
    fn either(&mut self, forms: &[Vec<Line>]) -> Drawn {
        let random_form = self.random.usize(..forms.len());
        let first = self.plan.form.filter(|_| self.slack == 0).unwrap_or(random_form);
        let mut result = Ok(());
        for offset in 0..forms.len() {
            match self.or_undo(&|drawer| drawer.lines(&forms[(first + offset) % forms.len()])) {
                Err(stuck) if matches!(*stuck, Stuck::Unlucky(..)) => {
                    result = result.and(Err(stuck))
                }
                settled => return settled,
            }
        }
        result
    }

    fn meet(&mut self, condition: &Expr, place: Place) -> Drawn {
        if condition.holds(&self.values) {
            return Ok(());
        }
        for part in condition.conjuncts().into_iter().filter(|part| !part.holds(&self.values)) {
            if part.sums().is_empty() {
                let cause = part.value(&self.values).err();
                let failure = cause.map_or(unmet(place), |cause| place.mistake(cause));
                self.require(Requirement { condition: part.clone(), failure })?;
            } else if !self.is_rehearsal {
                return Err(Stuck::Unlucky(unmet(place), None).into());
            }
        }
        Ok(())
    }

    fn require(&self, Requirement { condition, failure }: Requirement) -> Drawn {
        if condition.holds(&self.values) {
            return Ok(());
        }
        Err(self.learn(condition.last_var(), condition, failure))
    }

    fn learn(&self, var: Option<Var>, condition: Expr, failure: Mistake) -> Box<Stuck> {
        let is_new =
            |&var: &Var| self.lessons[var].iter().all(|known| known.condition != condition);
        let lesson =
            var.filter(is_new).map(|var| Lesson { var, condition, failure: failure.clone() });
        Stuck::Unlucky(failure, lesson).into()
    }

    #[inline]
    fn value(&self, expr: &Expr, place: Place) -> Drawn<i128> {
        expr.value(&self.values).map_err(|cause| Stuck::Wrong(place.mistake(cause)).into())
    }

    /// Leaves no trace of work that fails.
    fn or_undo(&mut self, work: &dyn Fn(&mut Self) -> Drawn) -> Drawn {
        let (text, words, saved) =
            (self.text.len(), self.pending_words.len(), self.saved_sums.len());
        let (reckoned_bytes, row) = (self.reckoned_bytes, self.row);
        self.saved_sums.extend_from_slice(&self.values.sums);
        let result = work(self);
        if result.is_err() {
            self.text.truncate(text);
            self.pending_words.truncate(words);
            (self.reckoned_bytes, self.row) = (reckoned_bytes, row);
            self.values.sums.copy_from_slice(&self.saved_sums[saved..]);
        }
        self.saved_sums.truncate(saved);
        result
    }

    fn ensure_room(&self, more_bytes: u128, place: Place) -> Drawn {
        let size =
            self.reckoned_bytes.saturating_add(more_bytes).saturating_add(self.text.len() as u128);
        if size <= FILE_LIMIT.into() {
            return Ok(());
        }
        Err(Stuck::Wrong(place.mistake(format!(
            "the largest input would be over {} MB; if the task caps a total, add `where sum({}) <= …`",
            FILE_LIMIT / MB,
            self.block.numbers.iter().find(|it| it.is_size && it.is_in_repeat).and_then(|it| it.name.as_deref()).unwrap_or("n")
        )))
        .into())
    }
}

fn unmet(place: Place) -> Mistake {
    place.mistake("this `where` cannot be met")
}
