//! The small, fixed set of inputs that a solution is tried on without an answer.

use super::Mistake;
use super::draw::{Aim, Packing, Plan, Shape};
use super::expr::Var;
use super::syntax::Block;

const MAX_FORMS: usize = 3;

pub struct Extreme {
    pub description: String,
    pub plan: Plan,
}

const LARGEST: Plan = Plan {
    sizes: Aim::Largest,
    values: Aim::Largest,
    exception: None,
    shape: Shape::Path,
    packing: Packing::Giant,
    form: None,
    reach: None,
    seed: 1,
};
const RANDOM: Plan = Plan { values: Aim::Random, shape: Shape::Random, ..LARGEST };

impl Block {
    /// Everything smallest comes first. Each has been rehearsed, so an extreme that is impossible or
    /// too large is refused here, before any is made. Some may turn out to be the same input.
    pub fn extremes(&self) -> Result<Vec<Extreme>, Mistake> {
        let mut all = Vec::new();
        let mut add =
            |description: &str, plan| all.push(Extreme { description: description.into(), plan });
        let crowded = Plan { packing: Packing::Crowded, ..LARGEST };
        add(
            "everything smallest",
            Plan { sizes: Aim::Smallest, values: Aim::Smallest, form: Some(0), ..crowded },
        );
        if self.budgets.is_empty() {
            add("everything largest", LARGEST);
        } else {
            add("everything largest, in tests as giant as the sum allows", LARGEST);
            add("the most tests, all tiny", crowded);
            add("many tests of middling size", Plan { packing: Packing::Between, ..RANDOM });
        }
        let with_shape = |text: &str, shape: &str| match self.edges.is_empty() {
            true => format!("the largest sizes with {text} values"),
            false => format!("the largest sizes with {text} values, and edges {shape}"),
        };
        add(&with_shape("random", "at random"), RANDOM);
        add(&with_shape("the smallest", "as a path"), Plan { values: Aim::Smallest, ..LARGEST });
        add(&with_shape("ascending", "as a path"), Plan { values: Aim::Ascending, ..LARGEST });
        add(&with_shape("descending", "as a path"), Plan { values: Aim::Descending, ..LARGEST });
        if !self.edges.is_empty() {
            add(&with_shape("random", "as a path"), Plan { shape: Shape::Path, ..RANDOM });
            add(&with_shape("random", "as a star"), Plan { shape: Shape::Star, ..RANDOM });
        }
        for form in 0..self.forms.min(MAX_FORMS) {
            let description = format!("the largest sizes with only form {} of `either`", form + 1);
            add(&description, Plan { form: Some(form), ..RANDOM });
        }
        for var in self.lone_numbers() {
            let description =
                format!("{} at its smallest, and the rest largest", self.describe(var));
            add(&description, Plan { exception: Some(var), ..LARGEST });
        }
        all.iter().try_for_each(|extreme| self.rehearse(&extreme.plan).map(drop))?;
        Ok(all)
    }

    /// The size past which random inputs grow no more.
    pub fn largest_size(&self) -> u64 {
        let Ok(values) = self.rehearse(&LARGEST) else { return 1 };
        let growing = self
            .numbers
            .iter()
            .zip(values.vars)
            .filter(|(it, _)| it.is_size || !(it.is_in_array || it.is_in_repeat));
        growing.map(|(_, value)| value.clamp(1, u64::MAX.into()) as u64).max().unwrap_or(1)
    }

    fn lone_numbers(&self) -> impl Iterator<Item = Var> {
        (0..self.numbers.len())
            .filter(|&var| !self.numbers[var].is_in_array && !self.numbers[var].is_exact())
    }

    fn describe(&self, var: Var) -> String {
        let number = &self.numbers[var];
        let on_its_line = self.numbers[..=var]
            .iter()
            .filter(|it| it.place.line == number.place.line && it.is_printed);
        match &number.name {
            Some(name) => name.clone(),
            None if number.is_printed => {
                format!("number {} of line {}", on_its_line.count(), number.place.line)
            }
            None => format!("the count on line {}", number.place.line),
        }
    }
}
