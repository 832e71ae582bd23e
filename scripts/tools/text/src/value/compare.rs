//! Compares two answers as values.

use super::{Value, parse_all};
use crate::compare::Difference;
use crate::comparison::{Order, Tolerance, ValueRule};
use std::cmp::Ordering;

pub fn first_difference(rule: ValueRule, expected: &[u8], output: &[u8]) -> Option<Difference> {
    if expected == output {
        return None;
    }
    if let (Some(wanted), Some(got)) =
        (in_order(expected, rule.order), in_order(output, rule.order))
        && are_equal(&wanted, &got, rule.tolerance)
    {
        return None;
    }
    let same = expected.iter().zip(output).take_while(|(wanted, got)| wanted == got).count();
    let offset = |text: &[u8]| (!text.is_empty()).then(|| same.min(text.len() - 1));
    Some(Difference { in_expected: offset(expected), in_output: offset(output) })
}

/// The looser order under which the two would be equal, if there is one.
pub fn looser_order(rule: ValueRule, expected: &[u8], output: &[u8]) -> Option<Order> {
    let accepts =
        |&order: &Order| first_difference(ValueRule { order, ..rule }, expected, output).is_none();
    [Order::AnyOuter, Order::AnyNested].into_iter().find(accepts)
}

/// Reads the one value of a text, and sorts the lists whose order does not count.
fn in_order(text: &[u8], order: Order) -> Option<Value<'_>> {
    let [mut value] = <[Value; 1]>::try_from(parse_all(str::from_utf8(text).ok()?).ok()?).ok()?;
    match order {
        Order::Exact => {}
        Order::AnyOuter => sort(&mut value, 1),
        Order::AnyNested => sort(&mut value, usize::MAX),
    }
    Some(value)
}

fn sort(value: &mut Value, levels: usize) {
    if let Value::List(elements) = value
        && levels > 0
    {
        for element in elements.iter_mut() {
            sort(element, levels - 1);
        }
        elements.sort_unstable_by(order_of);
    }
}

/// Numbers go by their size, so that two which are close end up in the same place.
fn order_of(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Atom(a), Value::Atom(b)) => {
            let size = |atom: &str| atom.parse().unwrap_or(f64::INFINITY);
            size(a).total_cmp(&size(b)).then(a.cmp(b))
        }
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
        (Value::List(a), Value::List(b)) => {
            let first_unequal =
                a.iter().zip(b).map(|(a, b)| order_of(a, b)).find(|order| order.is_ne());
            first_unequal.unwrap_or(a.len().cmp(&b.len()))
        }
        (Value::Atom(_), _) | (_, Value::List(_)) => Ordering::Less,
        _ => Ordering::Greater,
    }
}

fn are_equal(expected: &Value, output: &Value, tolerance: Tolerance) -> bool {
    match (expected, output) {
        (Value::Atom(wanted), Value::Atom(got)) => {
            wanted == got || are_close(wanted, got, tolerance)
        }
        (Value::List(wanted), Value::List(got)) => {
            wanted.len() == got.len()
                && wanted.iter().zip(got).all(|(wanted, got)| are_equal(wanted, got, tolerance))
        }
        _ => expected == output,
    }
}

/// Two integers are never close, however large they are.
fn are_close(expected: &str, output: &str, tolerance: Tolerance) -> bool {
    let is_integer = |atom: &str| atom.parse::<i128>().is_ok();
    let (Ok(wanted), Ok(got)) = (expected.parse::<f64>(), output.parse::<f64>()) else {
        return false;
    };
    let allowed = tolerance.absolute.max(tolerance.relative * wanted.abs());
    !(is_integer(expected) && is_integer(output))
        && wanted.is_finite()
        && (wanted - got).abs() <= allowed
}
