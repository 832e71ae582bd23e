//! Holds a case to the signature, and writes it in the form of the site's Testcase box: one JSON
//! value on each line. Values go by position, since a statement has names of its own.

use super::signature::plain_name;
use super::{Class, Method, Signature, statement};
use crate::base::count;
use anyhow::{Context, Result, anyhow, bail, ensure};
use text::value::{Type, Value, parse_all, parse_prefix};

impl Signature {
    /// Takes either of the site's forms.
    pub fn read_input(&self, text: &[u8]) -> Result<Vec<u8>> {
        let examples = statement::examples(str::from_utf8(text).context("it is not UTF-8")?);
        let [example] = &examples[..] else { bail!("it has several examples, and a case is one") };
        let (values, mistake) = parse_prefix(&example.input);
        let lines = match (self, mistake) {
            (Self::Function(function), None) => arguments(function, &values)?,
            (Self::Class(class), None) => calls(class, &values)?,
            (Self::Function(function), Some(mistake))
                if values.len() < function.parameters.len() =>
            {
                bail!("for `{}`, {mistake}", function.parameters[values.len()].name)
            }
            (_, Some(mistake)) => bail!(mistake),
        };
        Ok((lines.join("\n") + "\n").into_bytes())
    }

    /// `input` is what [`Self::read_input`] has returned.
    pub fn read_answer(&self, text: &[u8], input: &[u8]) -> Result<Vec<u8>> {
        let answer = statement::answer(str::from_utf8(text).context("it is not UTF-8")?);
        let mut values =
            parse_all(&answer).map_err(|mistake| anyhow!("for the answer, {mistake}"))?;
        let mut line = String::new();
        match self {
            Self::Function(function) => {
                if function.answer_in_place().is_some() && function.returns.is_some() {
                    keep_the_counted_part(&mut values);
                }
                write_result(function.answer_type(), only_value(&values)?, &mut line)
                    .context("the answer does not fit")?;
            }
            Self::Class(class) => line = results(class, only_value(&values)?, input)?,
        }
        Ok((line + "\n").into_bytes())
    }
}

fn arguments(method: &Method, values: &[Value]) -> Result<Vec<String>> {
    let parameters = &method.parameters;
    if let Some(missing) = parameters.get(values.len()) {
        bail!("there is no value for `{}`", missing.name);
    }
    ensure!(
        values.len() == parameters.len(),
        "it has {}, and `{}` takes {}",
        count(values.len(), "value"),
        method.name,
        parameters.len()
    );
    let mut lines = Vec::new();
    for (parameter, value) in parameters.iter().zip(values) {
        let mut line = String::new();
        parameter
            .kind
            .write(value, &mut line)
            .map_err(|cause| anyhow!("for `{}`, {cause}", parameter.name))?;
        lines.push(line);
    }
    Ok(lines)
}

fn calls(class: &Class, values: &[Value]) -> Result<Vec<String>> {
    let [names, Value::List(all_arguments)] = values else {
        bail!("a class takes two arrays: the names of the calls, and their arguments");
    };
    let methods = methods_called(class, names)?;
    ensure!(
        methods.len() == all_arguments.len(),
        "it names {}, and has arguments for {}",
        count(methods.len(), "call"),
        all_arguments.len()
    );
    let mut written = Vec::new();
    for (number, (method, given)) in (1..).zip(methods.iter().zip(all_arguments)) {
        let given = match given {
            Value::List(given) if given[..] == [Value::NULL] && method.parameters.is_empty() => &[],
            Value::List(given) => &given[..],
            _ => bail!("the arguments of call {number} are not an array"),
        };
        let arguments = arguments(method, given)
            .with_context(|| format!("in call {number}, to `{}`", method.name))?;
        written.push(format!("[{}]", arguments.join(",")));
    }
    Ok(vec![names.to_json(), format!("[{}]", written.join(","))])
}

fn methods_called<'c>(class: &'c Class, names: &Value) -> Result<Vec<&'c Method>> {
    let Value::List(names) = names else { bail!("the names of the calls are not an array") };
    let mut methods = Vec::new();
    for name in names {
        let Value::Text(name) = name else {
            bail!("`{}` is not the name of a call", name.to_json())
        };
        if methods.is_empty() {
            ensure!(
                plain_name(name) == plain_name(&class.name),
                "its first call is `{name}`, and the class is `{}`",
                class.name
            );
            methods.push(&class.constructor);
        } else {
            methods.push(class.method(name)?);
        }
    }
    ensure!(!methods.is_empty(), "it has no calls");
    Ok(methods)
}

fn results(class: &Class, answer: &Value, input: &[u8]) -> Result<String> {
    let input = String::from_utf8_lossy(input);
    let (names, _) = parse_prefix(input.lines().next().unwrap_or_default());
    let methods = methods_called(class, only_value(&names)?)?;
    let Value::List(results) = answer else { bail!("the answer of a class is an array") };
    ensure!(
        results.len() == methods.len(),
        "it has {} for {}",
        count(results.len(), "result"),
        count(methods.len(), "call")
    );
    let mut written = Vec::new();
    for (number, (method, result)) in (1..).zip(methods.iter().zip(results)) {
        let mut text = String::new();
        write_result(method.returns.as_ref(), result, &mut text)
            .with_context(|| format!("in call {number}, to `{}`", method.name))?;
        written.push(text);
    }
    Ok(format!("[{}]", written.join(",")))
}

/// A method that returns nothing has the result `null`.
fn write_result(kind: Option<&Type>, value: &Value, out: &mut String) -> Result<()> {
    let Some(kind) = kind else {
        ensure!(
            *value == Value::NULL,
            "it returns nothing, and the answer has `{}`",
            value.to_json()
        );
        value.write(out);
        return Ok(());
    };
    kind.write(value, out).map_err(|cause| anyhow!(cause))
}

fn only_value<'v, 'a>(values: &'v [Value<'a>]) -> Result<&'v Value<'a>> {
    let [value] = values else { bail!("an answer is one value, and this has {}", values.len()) };
    Ok(value)
}

/// `2, nums = [1,2,_]` is the answer `[1,2]`.
fn keep_the_counted_part(values: &mut Vec<Value>) {
    if let [Value::Atom(len), Value::List(elements)] = &mut values[..]
        && let Ok(len) = len.parse()
    {
        elements.truncate(len);
        values.remove(0);
    }
}
