//! Writes a shape as the Rust that reads it, for a helper's template.

use super::shape;
use super::shape::{Count, Kind, Node, Rows};

/// Returns the lines. `from` goes at the start of each `input!`.
pub fn reading(nodes: &[Node], all: &[Node], from: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for run in nodes.chunk_by(|a, b| type_of(a, all).is_some() && type_of(b, all).is_some()) {
        match &run[0] {
            Node::Rows(rows) if type_of(&run[0], all).is_none() => {
                let head = match (&rows.index, rows.known_count()) {
                    (Some([name, _, range]), _) => format!("for {name} in {range}"),
                    (None, Some(count)) => format!("for _ in 0..{}", in_rust(count)),
                    _ => "while !proconio::is_stdin_empty()".into(),
                };
                lines.extend(braces(&head, reading(&rows.body, all, from)));
            }
            Node::Forms(forms) => {
                let arm = |(tag, rest): &(_, Vec<_>)| {
                    braces(&format!("{tag:?} =>"), reading(rest, all, from))
                };
                let arms = forms.iter().flat_map(arm).chain(["_ => unreachable!(),".into()]);
                lines.push(format!("input! {{ {from}tag: String }}"));
                lines.extend(braces("match tag.as_str()", arms.collect()));
            }
            _ => {
                let field =
                    |node: &Node| Some(format!("{}: {}", name_of(node)?, type_of(node, all)?));
                let fields: Vec<_> = run.iter().filter_map(field).collect();
                lines.push(format!("input! {{ {from}{} }}", fields.join(", ")));
            }
        }
    }
    lines
}

pub fn braces(head: &str, body: Vec<String>) -> Vec<String> {
    let body = body.iter().map(|line| format!("    {line}"));
    [format!("{head} {{")].into_iter().chain(body).chain(["}".into()]).collect()
}

fn name_of(node: &Node) -> Option<&str> {
    match node {
        Node::Field(field) => Some(&field.name),
        Node::Rows(rows) => rows.name.as_deref(),
        Node::Forms(_) => None,
    }
}

/// Returns the node's type in `input!`, or None if it needs a loop.
fn type_of(node: &Node, all: &[Node]) -> Option<String> {
    let is_a_count = shape::counts_by(all, name_of(node)?);
    match node {
        Node::Field(field) => Some(match field.kind() {
            _ if is_a_count => "usize".into(),
            _ if field.declared_kind().is_some() => field.type_name.clone(),
            Kind::Word => "Chars".into(),
            _ if field
                .guess
                .borrow()
                .as_ref()
                .is_some_and(|guess| guess.item.starts_with("chars")) =>
            {
                "Chars".into()
            }
            Kind::Decimal => "f64".into(),
            _ => "i64".into(),
        }),
        Node::Rows(Rows { count: Count::Of(count), body, index: None, .. }) => {
            let element = |node: &Node| {
                let is_a_count = name_of(node).is_some_and(|name| shape::counts_by(body, name));
                if is_a_count { None } else { type_of(node, all) }
            };
            let mut element = body.iter().map(element).collect::<Option<Vec<_>>>()?.join(", ");
            if body.len() > 1 {
                element = format!("({element})");
            }
            Some(format!("[{element}; {}]", in_rust(count)))
        }
        _ => None,
    }
}

fn in_rust(count: &str) -> String {
    let Some((base, power)) = count.split_once(" ^ ") else { return count.into() };
    format!("usize::pow({base}, ({power}) as u32)")
}
