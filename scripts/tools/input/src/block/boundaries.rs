//! The small, fixed set of inputs that every search tries. Each is a named choice of styles.

use super::Block;
use super::sizes::shared_most;
use crate::constraints::{Number, ScopeKind};
use crate::styles::{Packing, Pattern, Plan, Purpose, Shape, Sharing, Spread, Style, Styles};
use crate::values::{Expr, Var};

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
        let Styles::Fixed { sizes, scalar, many } = self.plan.styles else { return self.plan };
        // Sizes give way in every other attempt only.
        let sizes = if attempt.is_multiple_of(2) { loosened(sizes) } else { sizes };
        let styles = Styles::Fixed { sizes, scalar: loosened(scalar), many: loosened(many) };
        Plan { seed: self.plan.seed + attempt, styles, ..self.plan }
    }
}

/// Everything smallest comes first, and then the other short ones. Some may turn out to be the
/// same input, and a rule may make some impossible.
pub fn boundaries(block: &Block) -> Vec<Boundary> {
    let mut all = Vec::new();
    let add: Add =
        &mut |description, plan| all.push(Boundary { description: description.into(), plan });
    add("everything smallest", Plan::SMALLEST);
    add_small_sizes(block, add);
    add_largest(block, add);
    add_orders_and_shapes(block, add);
    for form in 0..block.constraints.forms.min(MAX_FORMS) {
        let description = format!("the largest sizes with only form {} of `either`", form + 1);
        add(&description, Plan { form: Some(form), ..RANDOM });
    }
    for var in exceptions(block) {
        let description = format!("{} at its smallest, and the rest largest", describe(block, var));
        add(&description, Plan { exception: Some(var), ..LARGEST });
    }
    all
}

fn add_small_sizes(block: &Block, add: Add) {
    if !has(block, Purpose::Size) {
        return;
    }
    let small = Style::plain(Spread::At(SMALL_SIZE));
    add("small sizes with the largest values", fixed(small, Style::HIGHEST, Style::HIGHEST));
    if has(block, Purpose::Scalar) {
        let description = "small sizes and values, with the scalars largest";
        add(description, fixed(small, Style::HIGHEST, Style::LOWEST));
    }
}

fn add_largest(block: &Block, add: Add) {
    let crowded = Plan { packing: Packing::Crowded, ..LARGEST };
    if block.constraints.sum_limits.is_empty() {
        add("everything largest", LARGEST);
    } else {
        add("everything largest, in tests as giant as the sum allows", LARGEST);
        add("the most tests, all tiny", crowded);
        add("many tests of middling size", Plan { packing: Packing::Between, ..RANDOM });
        add("one giant among many", Plan { sharing: Sharing::OneGiant, ..crowded });
    }
    if let Some(most) = shared_most(block) {
        let description = describe_sharers(block);
        add(&description, Plan { shared_most: Some(most), ..LARGEST });
        let description = format!("{description}, with random values");
        let random_arrays = fixed(Style::HIGHEST, Style::HIGHEST, Style::UNIFORM);
        add(&description, Plan { shared_most: Some(most), shape: Shape::Random, ..random_arrays });
    }
    if has(block, Purpose::Scalar) && has(block, Purpose::Size) {
        let description = "each array at its smallest, with the scalars largest";
        add(description, fixed(Style::HIGHEST, Style::HIGHEST, Style::LOWEST));
    }
}

fn add_orders_and_shapes(block: &Block, add: Add) {
    let shaped_items = block.constraints.shaped_items;
    let mut add = |values: &str, plan: Plan| {
        let mut description = format!("the largest sizes with {values} values");
        if let Some(items) = shaped_items {
            description += &format!(", and {items} {}", plan.shape.description());
        }
        add(&description, plan);
    };
    let in_order = |pattern| with_values(Style { pattern, ..Style::UNIFORM });
    add("random", RANDOM);
    // With no values to vary, each of these would be the largest input again.
    if block.constraints.has_letters || has(block, Purpose::Scalar) || has(block, Purpose::Many) {
        add("the smallest", with_values(Style::LOWEST));
        add("ascending", in_order(Pattern::Rising));
        add("descending", in_order(Pattern::Falling));
        if has_wide_elements(block) {
            add("multiples of a large power of two as", in_order(Pattern::Multiples));
        }
        if shaped_items.is_some() {
            add("random", Plan { shape: Shape::Path, ..RANDOM });
        }
    }
    if shaped_items.is_some() {
        add("random", Plan { shape: Shape::Star, ..RANDOM });
    }
}

/// Whether some array's values can all differ, and yet share their low bits.
fn has_wide_elements(block: &Block) -> bool {
    let is_wide = |number: &Number| matches!(number.high, Expr::Const(high) if high >= WIDE_VALUES);
    block
        .constraints
        .numbers
        .iter()
        .any(|number| number.purpose == Purpose::Many && is_wide(number))
}

fn has(block: &Block, purpose: Purpose) -> bool {
    block.constraints.numbers.iter().any(|number| number.purpose == purpose && !number.is_exact())
}

/// The numbers that take turns at being the one that is smallest.
fn exceptions(block: &Block) -> Vec<Var> {
    let mut vars: Vec<_> = (0..block.constraints.numbers.len()).collect();
    vars.retain(|&var| !block.constraints.numbers[var].is_exact());
    let in_arrays =
        vars.iter().filter(|&&var| block.constraints.numbers[var].is_in(ScopeKind::Array)).count();
    if !(2..=MAX_ARRAYS).contains(&in_arrays) {
        vars.retain(|&var| !block.constraints.numbers[var].is_in(ScopeKind::Array));
    }
    vars
}

/// Names the numbers that share a limit, as in `n and m both large`.
fn describe_sharers(block: &Block) -> String {
    let numbers = &block.constraints.numbers;
    let sharers = (0..numbers.len()).filter(|&var| numbers[var].shares_a_limit);
    let names: Vec<_> = sharers.map(|var| describe(block, var)).collect();
    format!("{} {} large", names.join(" and "), if names.len() == 2 { "both" } else { "all" })
}

fn describe(block: &Block, var: Var) -> String {
    let number = &block.constraints.numbers[var];
    let line = number.place.line;
    let up_to_it = block.constraints.numbers[..=var].iter();
    let position =
        up_to_it.filter(|number| number.place.line == line && number.is_printed()).count();
    match &number.name {
        Some(name) => name.clone(),
        None if number.is_printed() => format!("number {position} of line {line}"),
        None => format!("the count on line {line}"),
    }
}

const fn fixed(sizes: Style, scalar: Style, many: Style) -> Plan {
    Plan { styles: Styles::Fixed { sizes, scalar, many }, ..LARGEST }
}

/// The sizes are the largest.
const fn with_values(style: Style) -> Plan {
    fixed(Style::HIGHEST, style, style)
}
