//! Creates a helper from its template in `scripts/templates`.

use crate::base::{files, shown};
use crate::cases::store;
use crate::function::{Method, Signature};
use crate::problem::{Problem, Role, Workspace};
use anyhow::{Result, bail};
use std::path::PathBuf;
use text::value::Type;

/// In a template, the `input!` call that ends with this text is replaced by one that reads the
/// problem's own input.
const PLACEHOLDER: &str = "n: usize }\n";
const CALL: &str = "    input! { ";

pub fn create(workspace: &Workspace, problem: &Problem, role: Role) -> Result<PathBuf> {
    if let Some(file) = role.files(problem).pop() {
        bail!("{} already exists", shown(&file));
    }
    let mut text = files::read_lossy(&workspace.template(role.stem()))?;
    if let Some(function) = problem.function() {
        if role == Role::BruteForce {
            text = function_with_no_body(&function.signature);
        }
    } else if let Some((before, after)) = text.split_once(PLACEHOLDER)
        && let Some((before, from)) = before.rsplit_once(CALL)
        && let Some(reading) = super::reading_code(problem, from)
    {
        text = [before, &reading, after].concat();
    }
    let file = problem.testcases.join(format!("{}.rs", role.stem()));
    store::create_files(&[(file.clone(), text.as_bytes())]).map(|()| file)
}

/// The brute force of a function is the same function.
fn function_with_no_body(signature: &Signature) -> String {
    let mut text = String::from(
        "//! The obvious solution, however slow. It should share no idea with the one that it tests.\n\n",
    );
    if signature.uses(&Type::Tree) {
        text += "use std::cell::RefCell;\nuse std::rc::Rc;\n\n";
    }
    match signature {
        Signature::Function(function) => {
            text + &format!("impl Solution {{\n{}}}\n", method_with_no_body(function, None))
        }
        Signature::Class(class) => {
            let mut methods = vec![method_with_no_body(&class.constructor, None)];
            methods.extend(
                class.methods.iter().map(|method| method_with_no_body(method, Some("&mut self"))),
            );
            text + &format!(
                "struct {0} {{}}\n\nimpl {0} {{\n{1}}}\n",
                class.name,
                methods.join("\n")
            )
        }
    }
}

fn method_with_no_body(method: &Method, receiver: Option<&str>) -> String {
    let mut parameters = method.parameter_list();
    if let Some(receiver) = receiver {
        parameters.insert(0, receiver.into());
    }
    let result = match &method.returns {
        Some(kind) => format!(" -> {kind}"),
        None if method.name == "new" => " -> Self".into(),
        None => String::new(),
    };
    format!(
        "    pub fn {}({}){result} {{\n        todo!(\"write it, and delete this line\")\n    }}\n",
        method.name,
        parameters.join(", ")
    )
}
