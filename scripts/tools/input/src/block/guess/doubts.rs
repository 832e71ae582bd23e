//! Tells the guesses that chance could explain from those that the samples support, and puts both
//! into words.

use super::Evidence;
use crate::constraints::{Guess, Relation};
use crate::values::{Expr, Var};

/// A guess stands if free values would keep it less often than this.
const SUPPORTED: f64 = 0.02;
/// A size may go this far past the samples' largest, or to twice that if it is more.
const MORE_ROWS: i128 = 5;
/// Values of a single digit in the samples say nothing of the limit, so they may go up to this.
const SMALL_VALUES: i128 = 12;

/// The limits that statements most often give a value.
const USUAL_LIMITS: [i128; 2] = [1_000_000_000, 1_000_000_000_000_000_000];
/// With more values than this, a lone sample does say something of their limit.
const FEW_VALUES: usize = 10;

/// A guess that may be an accident of the samples.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    Relation(Var, Relation),
    LeastSize(Var),
    Greatest(Var, i128),
}

impl Doubt {
    pub fn loosen(self, guesses: &mut [Guess]) {
        match self {
            Self::Relation(var, broken) => {
                guesses[var].relations.retain(|&kept| !implies(kept, broken))
            }
            Self::LeastSize(var) => guesses[var].least = 1,
            Self::Greatest(var, most) => guesses[var].most = most,
        }
    }

    /// Whether the other guess must be kept in order to keep this one.
    pub fn is_implied_by_keeping(self, other: &Self) -> bool {
        match (self, *other) {
            (Self::Relation(var, kept), Self::Relation(same, implied)) => {
                var == same && implies(kept, implied)
            }
            _ => self == *other,
        }
    }
}

/// `a < b` implies `a <= b`.
fn implies(stronger: Relation, weaker: Relation) -> bool {
    match (stronger, weaker) {
        (Relation::AtMost(var, gap), Relation::AtMost(same, wider)) => var == same && gap <= wider,
        (Relation::AtLeast(var, gap), Relation::AtLeast(same, wider)) => {
            var == same && gap >= wider
        }
        _ => stronger == weaker,
    }
}

impl Evidence {
    pub fn doubts(&self, guesses: &[Guess]) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for (var, guess) in guesses.iter().enumerate() {
            let number = &self.open.constraints.numbers[var];
            if !number.has_open_bound {
                continue;
            }
            for &relation in &guess.relations {
                if self.chance_of(var, relation, guess) >= SUPPORTED {
                    doubts.push(Doubt::Relation(var, relation));
                }
            }
            let has_filled_its_range = self.values[var].len() as i128 >= 3 * width(guess);
            if number.is_size() {
                if guess.least > 1 {
                    doubts.push(Doubt::LeastSize(var));
                }
                doubts.push(Doubt::Greatest(
                    var,
                    guess.most.saturating_add(MORE_ROWS.max(guess.most)),
                ));
            } else if guess.most < SMALL_VALUES - 2 && guess.most > 1 && !has_filled_its_range {
                doubts.push(Doubt::Greatest(var, SMALL_VALUES));
            }
        }
        doubts
    }

    /// A lone short sample says nothing of how large a value may be. Returns the guesses with each
    /// such value raised to each of the usual limits.
    pub fn far_guesses(&self, guesses: &[Guess]) -> Vec<Vec<Guess>> {
        let is_unknown = |&var: &Var| {
            let number = &self.open.constraints.numbers[var];
            let is_a_whole_value =
                number.has_open_bound && !number.is_size() && number.format.decimal_places == 0;
            is_a_whole_value && self.values[var].len() <= FEW_VALUES && guesses[var].most > 1
        };
        let unknown: Vec<_> = (0..guesses.len()).filter(is_unknown).collect();
        if self.inputs > 1 || unknown.is_empty() {
            return Vec::new();
        }
        let raised_to = |&limit: &i128| {
            let mut raised = guesses.to_vec();
            for &var in &unknown {
                raised[var].most = raised[var].most.max(limit);
            }
            raised
        };
        USUAL_LIMITS.iter().map(raised_to).collect()
    }

    /// Roughly how often free values would keep the relation in all of the samples.
    fn chance_of(&self, var: Var, relation: Relation, guess: &Guess) -> f64 {
        let numbers = &self.open.constraints.numbers;
        let values = self.values[var].len() as f64;
        let arrays = self.arrays_of(var) as f64;
        let len = values / arrays;
        let tie = 1.0 / width(guess).max(2) as f64;
        match relation {
            Relation::Sorted => {
                let orders: f64 = (1..=len.round().min(20.0) as u32).map(f64::from).product();
                orders.powf(-arrays)
            }
            Relation::Distinct => (1.0 - tie).powf(arrays * len * (len - 1.0) / 2.0),
            Relation::AtMost(other, gap) | Relation::AtLeast(other, gap) => {
                let is_beside = numbers[other].enclosures == numbers[var].enclosures;
                if gap != 0 {
                    // The strict order adds only that there was no tie.
                    (1.0 - tie).powf(values)
                } else if is_beside && numbers[other].is_size() && !numbers[var].is_size() {
                    0.25f64.powf(values)
                } else if is_beside || numbers[other].is_size() {
                    0.5f64.powf(values)
                } else {
                    // The other number is the greatest, or the least, of an array and itself.
                    (len + 1.0).powf(-arrays)
                }
            }
        }
    }

    /// How many arrays, or runs of rows, the number's values have come in.
    fn arrays_of(&self, var: Var) -> usize {
        let enclosures = &self.open.constraints.numbers[var].enclosures;
        let arrays = match enclosures.iter().rev().find_map(|enclosure| enclosure.count.as_ref()) {
            Some(&Expr::Const(len)) => self.values[var].len() / len.max(1) as usize,
            Some(count) => count.last_var().map_or(self.inputs, |size| self.values[size].len()),
            None => self.inputs,
        };
        arrays.max(1)
    }

    /// Says what an input that breaks this guess has, and what the samples have.
    pub fn describe(&self, doubt: &Doubt, guesses: &[Guess]) -> String {
        match *doubt {
            Doubt::Relation(var, Relation::Distinct) => {
                format!("in {}, two values are equal; in the samples none are", self.name(var))
            }
            Doubt::Relation(var, Relation::Sorted) => {
                format!("{} is not sorted; in the samples it is", self.name(var))
            }
            Doubt::Relation(var, relation) => {
                format!("{} does not hold; in the samples it does", self.statement(var, relation))
            }
            Doubt::LeastSize(var) => format!("{} is 1; in the samples it never is", self.name(var)),
            Doubt::Greatest(var, _) => {
                let most = self.open.constraints.numbers[var].shown(guesses[var].most);
                format!("{} goes past {most}; in the samples it does not", self.name(var))
            }
        }
    }

    pub fn assumptions(&self, guesses: &[Guess]) -> Vec<String> {
        let mut assumptions = Vec::new();
        for (var, guess) in guesses.iter().enumerate() {
            let number = &self.open.constraints.numbers[var];
            if !number.has_open_bound {
                continue;
            }
            assumptions.push(self.range(var, guess));
            for &relation in &guess.relations {
                let is_implied = guess
                    .relations
                    .iter()
                    .any(|&other| other != relation && implies(other, relation));
                if !is_implied {
                    assumptions.push(self.statement(var, relation));
                }
            }
        }
        assumptions
    }

    fn range(&self, var: Var, guess: &Guess) -> String {
        let number = &self.open.constraints.numbers[var];
        let name = self.name(var);
        if number.format.decimal_places > 0 || number.is_size() {
            format!("{name} <= {}", number.shown(guess.most))
        } else if guess.least == guess.most {
            format!("{name} = {}", guess.most)
        } else if USUAL_LIMITS.contains(&guess.most) {
            format!("{} <= {name} <= {:e}", guess.least, guess.most)
        } else {
            format!("{} <= {name} <= {}", guess.least, guess.most)
        }
    }

    fn statement(&self, var: Var, relation: Relation) -> String {
        let name = self.name(var);
        match relation {
            Relation::Sorted => format!("{name} is sorted"),
            Relation::Distinct => format!("{name} is distinct"),
            Relation::AtMost(other, 0) => format!("{name} <= {}", self.name(other)),
            Relation::AtMost(other, _) => format!("{name} < {}", self.name(other)),
            Relation::AtLeast(other, 0) => format!("{name} >= {}", self.name(other)),
            Relation::AtLeast(other, _) => format!("{name} > {}", self.name(other)),
        }
    }

    fn name(&self, var: Var) -> &str {
        let number = &self.open.constraints.numbers[var];
        number.name.as_deref().unwrap_or(if number.is_printed() { "a value" } else { "a length" })
    }
}

fn width(guess: &Guess) -> i128 {
    guess.most.saturating_sub(guess.least).saturating_add(1).min(u64::MAX.into())
}
