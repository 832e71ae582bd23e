//! Adapts a block to a function. The block's items work on tokens, as they always do. Whoever uses
//! the block sees only the function's arguments, one JSON value on each line.

mod from_tokens;
mod to_tokens;
mod tree;

use super::Block;
use crate::constraints::Constraints;
use crate::passes::Layout;
use crate::styles::{Plan, Spread, Style, Styles};
use crate::syntax::{Outermost, Parsed};
use crate::values::{Expr, Mistake, Place, Var};
use text::value::{Type, parse_all};

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
}

pub struct Arguments {
    parameters: Vec<Parameter>,
    /// In the order of the block, which need not be that of the parameters.
    items: Vec<Binding>,
}

/// One of the block's outermost items.
struct Binding {
    place: Place,
    layout: Layout,
    target: Target,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    /// Holds the parameter's position.
    Parameter(usize),
    /// A length that is not passed, such as one that two arrays share.
    Length(Var),
}

impl Arguments {
    pub fn bind(
        parameters: &[Parameter],
        items: &[Outermost],
        constraints: &Constraints,
        fence: Place,
    ) -> Parsed<Self> {
        let mut lengths = Vec::new();
        for item in items {
            add_lengths(&item.facts.layout, constraints, &mut lengths);
        }
        let mut bindings = Vec::new();
        for Outermost { name, place, facts } in items {
            let position =
                parameters.iter().position(|parameter| Some(&parameter.name) == name.as_ref());
            let target = match (position, facts.var) {
                (Some(position), _) => Target::Parameter(position),
                (None, Some(var)) if lengths.iter().any(|len| len.vars() == [var]) => {
                    Target::Length(var)
                }
                _ => {
                    let names: Vec<_> =
                        parameters.iter().map(|parameter| &*parameter.name).collect();
                    let cause = format!(
                        "this is neither a length nor named after a parameter ({})",
                        names.join(", ")
                    );
                    return Err(place.mistake(&cause));
                }
            };
            bindings.push(Binding { place: *place, layout: facts.layout.clone(), target });
        }
        for (position, Parameter { name, kind }) in parameters.iter().enumerate() {
            let binding =
                bindings.iter().find(|binding| binding.target == Target::Parameter(position));
            let Some(Binding { place, layout, .. }) = binding else {
                return Err(
                    fence.mistake(&format!("the block does not describe the parameter `{name}`"))
                );
            };
            if !can_hold(kind, layout) {
                return Err(place.mistake(&format!(
                    "`{name}` is of type {kind}, which is written {}",
                    example_of(kind)
                )));
            }
        }
        Ok(Self { parameters: parameters.into(), items: bindings })
    }

    /// Fails if the tokens give an argument that is not of its parameter's type.
    fn check_types(&self, tokens: &[u8]) -> Result<(), Mistake> {
        let input = self.values_of(tokens);
        let values = parse_all(&input).unwrap_or_default();
        for Binding { place, target, .. } in &self.items {
            let &Target::Parameter(position) = target else { continue };
            let Parameter { name, kind } = &self.parameters[position];
            let written = match values.get(position) {
                Some(value) => kind.write(value, &mut String::new()),
                None => Err(format!("this gives no value of type {kind}")),
            };
            written.map_err(|cause| place.mistake(&format!("for `{name}`, {cause}")))?;
        }
        Ok(())
    }
}

/// Tries both ends of each range against the parameters' types.
pub fn check_types(block: &Block) -> Result<(), Mistake> {
    let Some(arguments) = &block.arguments else { return Ok(()) };
    let sizes = Style::plain(Spread::At(2));
    for (plan, end) in [(Plan::SMALLEST, Style::LOWEST), (Plan::LARGEST, Style::HIGHEST)] {
        let styles = Styles::Fixed { sizes, scalar: end, many: end };
        if let Ok(tokens) = block.generate_tokens(&Plan { styles, ..plan }, &|_| true) {
            arguments.check_types(&tokens)?;
        }
    }
    Ok(())
}

/// The length of a word, if it is not a range.
fn fixed_length(len: Var, constraints: &Constraints) -> Option<&Expr> {
    let number = &constraints.numbers[len];
    number.is_exact().then_some(&number.low)
}

fn add_lengths<'a>(layout: &'a Layout, constraints: &'a Constraints, lengths: &mut Vec<&'a Expr>) {
    match layout {
        Layout::Token | Layout::Pair => {}
        Layout::Word(len) => lengths.extend(fixed_length(*len, constraints)),
        Layout::Tree(count) => lengths.push(count),
        Layout::Array(count, element) => {
            lengths.push(count);
            add_lengths(element, constraints, lengths);
        }
        Layout::Tuple(parts) => {
            for part in parts {
                add_lengths(part, constraints, lengths);
            }
        }
    }
}

/// The type of the elements of a vector or of a linked list.
fn element_of(kind: &Type) -> Option<&Type> {
    match kind {
        Type::Vec(element) => Some(element),
        Type::LinkedList => Some(&Type::NODE_VALUE),
        _ => None,
    }
}

fn can_hold(kind: &Type, layout: &Layout) -> bool {
    match (layout, element_of(kind)) {
        (Layout::Token, None) => *kind != Type::Tree,
        (Layout::Word(_), None) => matches!(kind, Type::String | Type::Char),
        (Layout::Word(_), Some(element)) => *element == Type::Char,
        (Layout::Tree(_), _) => *kind == Type::Tree,
        (Layout::Pair, Some(element)) => matches!(element, Type::Integer { .. }),
        (Layout::Array(_, inside), Some(element)) => can_hold(element, inside),
        (Layout::Tuple(parts), Some(element)) => parts.iter().all(|part| match part {
            Layout::Pair => can_hold(kind, part),
            _ => can_hold(element, part),
        }),
        _ => false,
    }
}

fn example_of(kind: &Type) -> &'static str {
    match kind {
        Type::Integer { .. } => "`1..=100`",
        Type::Float => "`0.00..=1.00`",
        Type::Bool => "`\"true\" | \"false\"`",
        Type::Char => "`'a'..='z'`",
        Type::String => "`chars(\"a-z\", LEN)`",
        Type::Vec(_) | Type::LinkedList => "`[ITEM; LEN]`, with one pair of brackets for each Vec",
        Type::Tree => "`binary_tree[VALUE; NODES]`",
    }
}
