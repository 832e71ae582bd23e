//! Parses `[ITEM; LEN]`, `[ITEM for i in RANGE]`, `repeat COUNT { … }` and `for i in RANGE { … }`.

use super::Rows;
use crate::constraints::{Number, Requirement, ScopeKind};
use crate::items::line;
use crate::items::number::{self, Count};
use crate::passes::{Facts, Item, Layout};
use crate::styles::Purpose;
use crate::syntax::{Parsed, Parser, Token};
use crate::values::{Expr, Op, Place, Var};
use std::ops::RangeInclusive;

/// The keys that give a binary tree its shape. A stored tree's keys are the depths of its nodes.
const TREE_KEYS: RangeInclusive<i128> = 0..=10_000_000;

/// What comes before the rows themselves.
struct Head {
    place: Place,
    count: Count,
    index: Option<(String, Number)>,
}

pub fn parse_repeat(parser: &mut Parser) -> Parsed<Option<Item>> {
    let place = parser.place();
    let head = if parser.take_word("repeat") {
        Head { place, count: number::parse_count(parser, false)?, index: None }
    } else if matches!(parser.peek_ahead(1), Token::Name(_)) && parser.take_word("for") {
        for_head(parser, place)?
    } else {
        return Ok(None);
    };
    let mut rows = rows(parser, head, ScopeKind::Repeat, &|parser| parser.braces())?;
    if rows.count.unprinted.is_some() {
        rows.closing_line = parser.fixed_line_ahead();
    }
    mark_scalar_numbers(parser, &rows);
    Ok(Some(Item::new(rows, Facts::default())))
}

/// A repeat that has a printed size inside is one of tests, whose other numbers stand alone in
/// each.
fn mark_scalar_numbers(parser: &mut Parser, rows: &Rows) {
    let inner = &mut parser.constraints.numbers[rows.inner.clone()];
    if inner.iter().any(|number| number.purpose == Purpose::Size && number.is_printed()) {
        let own = inner
            .iter_mut()
            .filter(|number| number.purpose == Purpose::Many && number.rows() == Some(rows.id));
        for number in own {
            number.purpose = Purpose::Scalar;
        }
    }
}

pub fn parse_array(parser: &mut Parser) -> Parsed<Option<Item>> {
    let place = parser.place();
    let is_tree = parser.constraints.is_for_a_function && parser.take_word("binary_tree");
    if is_tree && !parser.is_at("[") {
        return Err(place.mistake("a tree is written `binary_tree[VALUE; NODES]`"));
    } else if !parser.is_at("[") {
        return Ok(None);
    }
    // The count and the index come last, and the element may use them.
    let starts_head = |token: &Token| *token == Token::Symbol(";") || token.is_word("for");
    let Some(head_start) = parser.find_in_brackets(&starts_head) else {
        return Err(place.mistake("an array is written `[ITEM; LEN]`"));
    };
    let element_start = parser.next + 1;
    parser.next = head_start;
    let head = if parser.take(";") {
        Head { place, count: number::parse_count(parser, false)?, index: None }
    } else {
        parser.next += 1;
        for_head(parser, place)?
    };
    parser.expect("]")?;
    let end = std::mem::replace(&mut parser.next, element_start);
    let body = |parser: &mut Parser| {
        let mut items = vec![parser.item()?];
        if is_tree {
            items.push(number::unwritten(parser, place, TREE_KEYS));
        }
        Ok(items)
    };
    let rows = rows(parser, head, ScopeKind::Array, &body)?;
    if parser.next != head_start {
        return Err(parser.expected("`;`"));
    }
    parser.next = end;

    let element = &rows.body[0];
    line::ensure_closed(parser, element)?;
    let is_uniform = rows.members.is_empty() && rows.count.unprinted.is_none() && !is_tree;
    let variety = if is_uniform { element.facts.variety.as_ref() } else { None };
    let count = rows.count.expr.clone();
    let layout = if is_tree {
        Layout::Tree(count)
    } else {
        Layout::Array(count, element.facts.layout.clone().into())
    };
    let facts = Facts {
        layout,
        var: element.facts.var,
        word_len: element.facts.word_len,
        array: Some((rows.id, rows.count.expr.clone())),
        open_count: rows.count.unprinted.map(|_| place),
        fixed_text: None,
        variety: variety.map(|variety| variety.with(Op::Power, &rows.count.expr)),
    };
    Ok(Some(Item::new(rows, facts)))
}

/// Parses what follows `for`.
fn for_head(parser: &mut Parser, place: Place) -> Parsed<Head> {
    let Token::Name(name) = parser.peek().clone() else { return Err(parser.expected("a name")) };
    parser.ensure_free(&name)?;
    parser.next += 1;
    if !parser.take_word("in") {
        return Err(parser.expected("`in`"));
    }
    let index = number::parse_index(parser)?;
    let count = Count { expr: index.low.count_to(&index.high), unprinted: None };
    parser.mark_as_sizes(&count.expr);
    Ok(Head { place, count, index: Some((name, index)) })
}

fn rows(
    parser: &mut Parser,
    Head { place, count, index }: Head,
    kind: ScopeKind,
    body: &dyn Fn(&mut Parser) -> Parsed<Vec<Item>>,
) -> Parsed<Rows> {
    let are_tests = kind == ScopeKind::Repeat && parser.innermost().is_none();
    parser.open(kind, Some(count.expr.clone()))?;
    let first_var: Var = parser.constraints.numbers.len();
    let index = index.map(|(name, number)| {
        let first = number.low.clone();
        // It is exact, as far as the rest is concerned: nothing generates it or edits it.
        parser.constraints.numbers.push(Number { high: first.clone(), ..number });
        parser.declare(name, Facts { var: Some(first_var), ..Facts::default() });
        (first_var, first)
    });
    let body = body(parser)?;
    let scope = parser.close();

    let is_not_negative = Expr::Const(0).with(Op::AtMost, &count.expr);
    let mut requirements = vec![Requirement::new(is_not_negative, place, "the count is negative")];
    for member in scope.members.iter().filter(|member| member.is_in_every_row) {
        requirements.append(&mut member.item.requirements(&count.expr, first_var));
    }
    requirements.iter().try_for_each(Requirement::check)?;
    Ok(Rows {
        id: scope.enclosure.id,
        place,
        count,
        index,
        body,
        is_array: kind == ScopeKind::Array,
        are_tests,
        closing_line: None,
        inner: first_var..parser.constraints.numbers.len(),
        members: scope.members,
        requirements,
    })
}
