//! The small, fixed set of inputs that every search tries. Each is a named choice of styles.

use super::Block;
use crate::constraints::{Number, ScopeKind};
use crate::passes::GenerateError;
use crate::styles::{Packing, Pattern, Plan, Purpose, Shape, Sharing, Spread, Style};
use crate::values::{Expr, Mistake, Var};

const MAX_FORMS: usize = 3;
/// With more arrays than this, they are not made smallest one at a time.
const MAX_ARRAYS: usize = 4;
const SMALL_SIZE: i128 = 3;
const WIDE_VALUES: i128 = 100_000_000;

const LARGEST: Plan = Plan::LARGEST;
const RANDOM: Plan = Plan { shape: Shape::Random, ..with_values(Style::UNIFORM) };

pub struct Boundary {
    pub description: String,
    pub plan: Plan,
}

type Add<'a> = &'a mut dyn FnMut(&str, Plan);

impl Boundary {
    /// Another input of the same sizes, for when a validator refuses this one.
    pub fn nearby(&self, attempt: u64) -> Plan {
        let loosened = |style: Style| match style.spread {
            Spread::Lowest => Style::plain(Spread::NearLow(1 << (attempt / 3).min(40))),
            Spread::Highest => Style::plain(Spread::NearHigh(1 << (attempt / 3).min(40))),
            _ => style,
        };
        let Plan { seed, sizes, scalar, many, .. } = self.plan;
        // Sizes give way in every other attempt only.
        let sizes = if attempt.is_multiple_of(2) { loosened(sizes) } else { sizes };
        let scalar = loosened(scalar);
        let many = loosened(many);
        Plan { seed: seed + attempt, sizes, scalar, many, ..self.plan }
    }
}

impl Block {
    /// Finds the mistakes that parsing cannot, such as a rule that no input meets. It uses dry
    /// runs, so it is quick.
    pub fn check(&self) -> Result<(), Mistake> {
        if !self.constraints.open_bounds.is_empty() {
            return Ok(());
        }
        match [self.dry_run(&Plan::SMALLEST).err(), self.dry_run(&LARGEST).err()] {
            [Some(GenerateError::Wrong(mistake) | GenerateError::TooLarge(mistake)), _]
            | [_, Some(GenerateError::Wrong(mistake) | GenerateError::TooLarge(mistake))]
            | [Some(GenerateError::Unlucky(mistake)), Some(_)] => Err(mistake),
            _ => self.check_types(),
        }
    }

    /// Everything smallest comes first, and then the other short ones. Some may turn out to be the
    /// same input, and a rule may make some impossible.
    pub fn boundaries(&self) -> Vec<Boundary> {
        let mut all = Vec::new();
        let add: Add =
            &mut |description, plan| all.push(Boundary { description: description.into(), plan });
        add("everything smallest", Plan::SMALLEST);
        self.add_small_sizes(add);
        self.add_largest(add);
        self.add_orders_and_shapes(add);
        for form in 0..self.constraints.forms.min(MAX_FORMS) {
            let description = format!("the largest sizes with only form {} of `either`", form + 1);
            add(&description, Plan { form: Some(form), ..RANDOM });
        }
        for var in self.exceptions() {
            let description =
                format!("{} at its smallest, and the rest largest", self.describe(var));
            add(&description, Plan { exception: Some(var), ..LARGEST });
        }
        all
    }

    /// Says so if the boundary inputs have fewer tests than the block allows.
    pub fn note(&self) -> Option<String> {
        self.dry_run(&LARGEST).ok().filter(|dry_run| dry_run.has_fewer_tests)?;
        let sum_limit = self.constraints.example_of_a_sum_limit();
        Some(format!(
            "the most tests would pass 256 MB, so the boundary inputs have fewer; if the task limits a sum, add {sum_limit}"
        ))
    }

    /// The size past which random inputs grow no more.
    pub fn largest_size(&self) -> u64 {
        self.largest(&|number| number.purpose != Purpose::Many)
    }

    /// The greatest value that any of these numbers has in the largest input.
    pub(super) fn largest(&self, is_wanted: &dyn Fn(&Number) -> bool) -> u64 {
        let Ok(dry_run) = self.dry_run(&LARGEST) else { return 1 };
        let values = self.constraints.numbers.iter().zip(dry_run.values.vars);
        let sizes = values.filter(|(number, _)| is_wanted(number)).map(|(_, value)| value);
        sizes.fold(1, i128::max).try_into().unwrap_or(u64::MAX)
    }

    fn add_small_sizes(&self, add: Add) {
        if !self.has(Purpose::Size) {
            return;
        }
        let small = Plan { sizes: Style::plain(Spread::At(SMALL_SIZE)), ..LARGEST };
        add("small sizes with the largest values", small);
        if self.has(Purpose::Scalar) {
            let description = "small sizes and values, with the scalars largest";
            add(description, Plan { many: Style::LOWEST, ..small });
        }
    }

    fn add_largest(&self, add: Add) {
        let crowded = Plan { packing: Packing::Crowded, ..LARGEST };
        if self.constraints.sum_limits.is_empty() {
            add("everything largest", LARGEST);
        } else {
            add("everything largest, in tests as giant as the sum allows", LARGEST);
            add("the most tests, all tiny", crowded);
            add("many tests of middling size", Plan { packing: Packing::Between, ..RANDOM });
            add("one giant among many", Plan { sharing: Sharing::OneGiant, ..crowded });
        }
        if let Some(most) = self.shared_most() {
            let description = self.describe_sharers();
            add(&description, Plan { shared_most: Some(most), ..LARGEST });
            let description = format!("{description}, with random values");
            add(&description, Plan { shared_most: Some(most), scalar: Style::HIGHEST, ..RANDOM });
        }
        if self.has(Purpose::Scalar) && self.has(Purpose::Size) {
            let description = "each array at its smallest, with the scalars largest";
            add(description, Plan { many: Style::LOWEST, ..LARGEST });
        }
    }

    fn add_orders_and_shapes(&self, add: Add) {
        let mut add = |values: &str, edges: &str, plan| {
            let edges = if self.constraints.has_edges {
                format!(", and edges {edges}")
            } else {
                String::new()
            };
            add(&format!("the largest sizes with {values} values{edges}"), plan);
        };
        let in_order = |pattern| with_values(Style { pattern, ..Style::UNIFORM });
        add("random", "at random", RANDOM);
        // Edges alone would give the largest input again and again.
        if self.constraints.has_letters || self.has(Purpose::Scalar) || self.has(Purpose::Many) {
            add("the smallest", "as a path", with_values(Style::LOWEST));
            add("ascending", "as a path", in_order(Pattern::Rising));
            add("descending", "as a path", in_order(Pattern::Falling));
            if self.has_wide_elements() {
                add(
                    "multiples of a large power of two as",
                    "as a path",
                    in_order(Pattern::Multiples),
                );
            }
            if self.constraints.has_edges {
                add("random", "as a path", Plan { shape: Shape::Path, ..RANDOM });
            }
        }
        if self.constraints.has_edges {
            add("random", "as a star", Plan { shape: Shape::Star, ..RANDOM });
        }
    }

    /// By bisection, the most that all the numbers which share a limit can reach at once.
    pub(super) fn shared_most(&self) -> Option<i128> {
        if !self.constraints.numbers.iter().any(|number| number.shares_a_limit) {
            return None;
        }
        let is_reached = |most| {
            let plan = Plan { shared_most: Some(most), ..LARGEST };
            self.dry_run(&plan).is_ok_and(|dry_run| !dry_run.fell_short)
        };
        let mut reached = 1;
        let mut missed = 2;
        while is_reached(missed) {
            reached = missed;
            missed = missed.checked_mul(4)?;
        }
        while missed - reached > 1 {
            let middle = reached.midpoint(missed);
            if is_reached(middle) {
                reached = middle;
            } else {
                missed = middle;
            }
        }
        Some(reached)
    }

    /// Whether some array's values can all differ, and yet share their low bits.
    fn has_wide_elements(&self) -> bool {
        let is_wide =
            |number: &Number| matches!(number.high, Expr::Const(high) if high >= WIDE_VALUES);
        self.constraints
            .numbers
            .iter()
            .any(|number| number.purpose == Purpose::Many && is_wide(number))
    }

    fn has(&self, purpose: Purpose) -> bool {
        self.constraints
            .numbers
            .iter()
            .any(|number| number.purpose == purpose && !number.is_exact())
    }

    /// The numbers that take turns at being the one that is smallest.
    fn exceptions(&self) -> Vec<Var> {
        let mut vars: Vec<_> = (0..self.constraints.numbers.len()).collect();
        vars.retain(|&var| !self.constraints.numbers[var].is_exact());
        let in_arrays = vars
            .iter()
            .filter(|&&var| self.constraints.numbers[var].is_in(ScopeKind::Array))
            .count();
        if !(2..=MAX_ARRAYS).contains(&in_arrays) {
            vars.retain(|&var| !self.constraints.numbers[var].is_in(ScopeKind::Array));
        }
        vars
    }

    /// Names the numbers that share a limit, as in `n and m both large`.
    fn describe_sharers(&self) -> String {
        let numbers = &self.constraints.numbers;
        let sharers = (0..numbers.len()).filter(|&var| numbers[var].shares_a_limit);
        let names: Vec<_> = sharers.map(|var| self.describe(var)).collect();
        format!("{} {} large", names.join(" and "), if names.len() == 2 { "both" } else { "all" })
    }

    fn describe(&self, var: Var) -> String {
        let number = &self.constraints.numbers[var];
        let line = number.place.line;
        let up_to_it = self.constraints.numbers[..=var].iter();
        let position =
            up_to_it.filter(|number| number.place.line == line && number.is_printed()).count();
        match &number.name {
            Some(name) => name.clone(),
            None if number.is_printed() => format!("number {position} of line {line}"),
            None => format!("the count on line {line}"),
        }
    }
}

const fn with_values(style: Style) -> Plan {
    Plan { scalar: style, many: style, ..LARGEST }
}
