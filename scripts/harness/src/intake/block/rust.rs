//! Writes a shape as the Rust that reads it, for a helper's starter.

use super::shape::{self, Count, Field, Kind, Node, Rows};

/// `from` goes at the start of each `input!`.
pub fn reading(nodes: &[Node], all: &[Node], from: &str, indent: &str) -> String {
    let inner =
        |nodes, depth| reading(nodes, all, from, &format!("{indent}{}", "    ".repeat(depth)));
    let mut code = String::new();
    for run in nodes.chunk_by(|a, b| type_of(a, all).is_some() && type_of(b, all).is_some()) {
        code += &match &run[0] {
            Node::Rows(rows) if type_of(&run[0], all).is_none() => {
                let head = match (&rows.index, &rows.count) {
                    (Some([name, _, range]), _) => format!("for {name} in {range}"),
                    (None, Count::Of(count)) => format!("for _ in 0..{}", in_rust(count)),
                    _ => "while !proconio::is_stdin_empty()".into(),
                };
                format!("{indent}{head} {{\n{}{indent}}}\n", inner(&rows.body, 1))
            }
            Node::Forms(forms) => {
                let arm = |(tag, rest): &'_ (String, Vec<Node>)| {
                    format!(
                        "{indent}    {tag:?} => {{\n{}{indent}    }}\n",
                        reading(rest, all, from, &format!("{indent}        "))
                    )
                };
                let arms = String::from_iter(forms.iter().map(arm));
                let read_tag = format!("{indent}input! {{ {from}tag: String }}\n");
                format!(
                    "{read_tag}{indent}match tag.as_str() {{\n{arms}{indent}    _ => unreachable!(),\n{indent}}}\n"
                )
            }
            _ => {
                let field = |(number, node): (usize, &Node)| {
                    let (Node::Field(Field { name, .. }) | Node::Rows(Rows { name, .. })) = node
                    else {
                        return None;
                    };
                    Some(format!(
                        "{}: {}",
                        name.clone().unwrap_or(format!("v{number}")),
                        type_of(node, all)?
                    ))
                };
                format!(
                    "{indent}input! {{ {from}{} }}\n",
                    Vec::from_iter((1..).zip(run).filter_map(field)).join(", ")
                )
            }
        };
    }
    code
}

/// None for what takes a loop.
fn type_of(node: &Node, all: &[Node]) -> Option<String> {
    match node {
        Node::Field(field) => Some(match field.kind() {
            _ if field.name.as_ref().is_some_and(|name| shape::counts_by(all, name)) => {
                "usize".into()
            }
            _ if field.declared_kind().is_some() => field.type_name.clone(),
            Kind::Word => "Chars".into(),
            Kind::Decimal => "f64".into(),
            _ => "i64".into(),
        }),
        Node::Rows(Rows { count: Count::Of(count), body, index: None, name: outer, .. }) => {
            let element = |node: &Node| match node {
                Node::Field(Field { name: Some(_), .. })
                | Node::Rows(Rows { name: Some(_), .. }) => None,
                _ => type_of(node, all),
            };
            let mut element = Option::<Vec<_>>::from_iter(body.iter().map(element))?.join(", ");
            if body.len() > 1 {
                element = format!("({element})");
            } else if outer.as_ref().is_some_and(|name| shape::counts_by(all, name)) {
                element = "usize".into();
            }
            Some(format!("[{element}; {}]", in_rust(count)))
        }
        _ => None,
    }
}

fn in_rust(count: &str) -> String {
    count
        .split_once(" ^ ")
        .map_or(count.into(), |(base, power)| format!("usize::pow({base}, ({power}) as u32)"))
}
