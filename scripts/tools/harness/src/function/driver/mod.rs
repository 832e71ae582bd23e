//! Writes the code that follows a solution: what the site defines, and a `main` that reads the
//! arguments, makes the call and writes the answer. The other files here are its text.
//!
//! Only the parts that the signature needs are written, since each build compiles them.

use super::signature::plain_name;
use super::{Class, Method, Signature};
use text::value::Type;

/// The answer goes here, so that whatever the solution prints is only debug output.
pub const ANSWER_FILE: &str = "answer.json";
/// The driver starts and ends with this line, so that it can be cut out of an inlined text.
pub const DRIVER_MARK: &str = "\n// The driver.\n";

const JSON: &str = include_str!("json.rs");
/// For each kind of node: the site's definition, and the code that reads and writes it.
const NODES: [(Type, &str, &str); 2] = [
    (Type::LinkedList, include_str!("list_node.rs"), include_str!("lists.rs")),
    (Type::Tree, include_str!("tree_node.rs"), include_str!("trees.rs")),
];

pub fn source(signature: &Signature) -> String {
    let (mut definitions, calls) = match signature {
        Signature::Function(function) => {
            ("pub struct Solution;\n".to_owned(), call_of_function(function))
        }
        Signature::Class(class) => (String::new(), calls_of_class(class)),
    };
    let mut support = JSON.to_owned();
    for (kind, definition, code) in &NODES {
        if signature.uses(kind) {
            definitions += definition;
            support += code;
        }
    }
    format!(
        "{DRIVER_MARK}{definitions}fn main() {{ __driver::run() }}
#[allow(warnings)]
mod __driver {{
{support}
pub fn run() {{
let input = &mut Input::from_stdin();
let out = &mut Output::default();
{calls}
out.save({ANSWER_FILE:?});
}}
}}{DRIVER_MARK}"
    )
}

/// Nothing is dropped afterwards, since dropping a long list would take a deep recursion.
fn call_of_function(function: &Method) -> String {
    let owner = function.owner.as_ref().map_or(String::new(), |owner| format!("{owner}::"));
    let mut code = reading_of_arguments(function);
    code += &format!("let result = super::{owner}{}({});\n", function.name, passed(function));
    let answer = match function.answer_in_place() {
        Some(position) if function.returns.is_some() => {
            code += &format!("keep_first(&mut argument{position}, result as usize);\n");
            format!("argument{position}")
        }
        Some(position) => format!("argument{position}"),
        None => "result".into(),
    };
    code + &writing_of_result(function.answer_type(), &answer)
}

fn calls_of_class(class: &Class) -> String {
    let mut arms = String::new();
    for method in &class.methods {
        arms += &format!(
            "{:?} => {{ {} let result = object.{}({}); {} }}\n",
            plain_name(&method.name),
            reading_of_arguments(method),
            method.name,
            passed(method),
            writing_of_result(method.returns.as_ref(), "result")
        );
    }
    format!(
        "let names = input.list(Input::text);
input.take(b'[');
input.take(b'[');
{}let mut object = super::{}::new({});
out.push(\"[null\");
for name in &names[1..] {{
input.take(b']');
input.take(b'[');
out.push(\",\");
match name.replace('_', \"\").to_ascii_lowercase().as_str() {{
{arms}_ => unreachable!(),
}}
}}
out.push(\"]\");
std::mem::forget(object);",
        reading_of_arguments(&class.constructor),
        class.name,
        passed(&class.constructor)
    )
}

fn reading_of_arguments(method: &Method) -> String {
    let mut code = String::new();
    for (position, parameter) in method.parameters.iter().enumerate() {
        code += &format!("let mut argument{position} = {};\n", reading(&parameter.kind));
    }
    code
}

fn passed(method: &Method) -> String {
    let argument = |position| {
        let borrow = if method.borrowed == Some(position) { "&mut " } else { "" };
        format!("{borrow}argument{position}")
    };
    (0..method.parameters.len()).map(argument).collect::<Vec<_>>().join(", ")
}

fn writing_of_result(kind: Option<&Type>, variable: &str) -> String {
    match kind {
        Some(kind) => {
            format!("let value = &{variable}; {}; std::mem::forget({variable});", writing(kind))
        }
        None => "out.push(\"null\");".into(),
    }
}

/// An expression that takes a value from `input`.
fn reading(kind: &Type) -> String {
    match kind {
        Type::Integer { .. } | Type::Float | Type::Bool => format!("input.atom::<{kind}>()"),
        Type::Char => "input.text().chars().next().unwrap()".into(),
        Type::String => "input.text()".into(),
        Type::Vec(element) => format!("input.list(|input| {})", reading(element)),
        Type::LinkedList => "read_list(input)".into(),
        Type::Tree => "read_tree(input)".into(),
    }
}

/// An expression that writes `value` to `out`.
fn writing(kind: &Type) -> String {
    match kind {
        Type::Integer { .. } | Type::Float | Type::Bool => "out.atom(value)".into(),
        Type::Char => "out.text(&value.to_string())".into(),
        Type::String => "out.text(value)".into(),
        Type::Vec(element) => format!("out.list(value, |out, value| {})", writing(element)),
        Type::LinkedList => "write_list(out, value)".into(),
        Type::Tree => "write_tree(out, value)".into(),
    }
}
