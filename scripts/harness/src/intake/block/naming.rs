//! Turns an outline into a shape. It borrows the solution's names and types for as long as the two agree.

use super::count;
use super::infer::{Fit, Len, Outline, Row, Tests};
use super::shape::{self, Count, Field, Node, Rows};

const NUMBERS: &[&str] = &["n", "m", "k", "x", "y", "z"];
const WORDS: &[&str] = &["s", "u", "v"];
const ARRAYS: &[&str] = &["a", "b", "c"];

#[derive(Default)]
struct Namer<'a> {
    /// The solution's nodes that are left.
    to_borrow: &'a [&'a Node],
    taken: Vec<String>,
    /// Those of the lone values so far.
    values: Vec<String>,
    /// What they were in one test.
    texts: &'a [&'a str],
}

/// None if some rows do not begin with a tag after all.
pub fn shape_of(outline: &Outline, fit: &Fit, in_source: &[Node]) -> Option<Vec<Node>> {
    let to_borrow = &shape::all(in_source);
    let mut namer = Namer { to_borrow, texts: &fit.values, ..Namer::default() };
    let mut nodes =
        Vec::from_iter((outline.tests == Tests::Counted).then(|| namer.field(Some("t"))));
    let count = namer.values.pop().map_or(Count::Unknown, Count::Of);
    if outline.tests != Tests::One {
        namer.borrow(true);
    }
    let mut body = Vec::new();
    for (number, part) in outline.parts.iter().enumerate() {
        let Some(len) = part.rows else {
            body.extend(namer.row(part.row?, true));
            continue;
        };
        let (count, name) = (namer.count(len), namer.borrow(true).and_then(|it| it.0));
        let row = match part.row {
            Some(row) => namer.scoped(&|namer| namer.row(row, false)),
            None => vec![namer.forms(fit.forms(number)?)],
        };
        body.push(Rows::node(name, count, row, Some(true)));
    }
    if outline.tests == Tests::One {
        return Some(body);
    }
    nodes.push(Rows::node(None, count, body, Some(true)));
    Some(nodes)
}

impl Namer<'_> {
    /// The name and the type of the solution's next node.
    fn borrow(&mut self, is_rows: bool) -> Option<(Option<String>, String)> {
        let (name, type_name) = match self.to_borrow.split_off_first()? {
            Node::Field(field) if !is_rows => (&field.name, field.type_name.clone()),
            Node::Rows(rows) if is_rows => (&rows.name, String::new()),
            _ => {
                self.to_borrow = &[];
                return None;
            }
        };
        Some((name.as_ref().map(|name| shape::free_name(name, &mut self.taken)), type_name))
    }

    fn scoped(&mut self, work: &dyn Fn(&mut Self) -> Vec<Node>) -> Vec<Node> {
        let (taken, values) = (self.taken.len(), self.values.len());
        let nodes = work(self);
        self.taken.truncate(taken);
        self.values.truncate(values);
        nodes
    }

    fn unused(&self, names: &[&'static str]) -> &'static str {
        names.iter().find(|name| self.taken.iter().all(|it| it != *name)).unwrap_or(&names[0])
    }

    fn count(&self, len: Len) -> Count {
        Count::Of(count::usual(&self.values[len.value])[len.way].clone())
    }

    fn field(&mut self, usual_name: Option<&str>) -> Node {
        let (name, type_name) = self.borrow(false).unwrap_or_default();
        let name = name.or_else(|| Some(shape::free_name(usual_name?, &mut self.taken)));
        self.values.push(name.clone().unwrap_or_default());
        Node::Field(Field { name, type_name, ..Field::default() })
    }

    /// In rows, only a value that may be a length needs a name.
    fn row(&mut self, Row { lone, array }: Row, stands_alone: bool) -> Vec<Node> {
        let mut nodes = Vec::new();
        for _ in 0..lone {
            let is_word = stands_alone
                && self.texts.get(self.values.len()).is_some_and(|it| shape::is_word(it));
            let usual = self.unused(if is_word { WORDS } else { NUMBERS });
            nodes.push(self.field((stands_alone || array.is_some()).then_some(usual)));
        }
        if let Some(len) = array {
            let name = self.borrow(true).and_then(|it| it.0);
            let name = name.or_else(|| {
                stands_alone.then(|| shape::free_name(self.unused(ARRAYS), &mut self.taken))
            });
            let body = self.scoped(&|namer| vec![namer.field(None)]);
            nodes.push(Rows::node(name, self.count(len), body, Some(false)));
        }
        nodes
    }

    fn forms(&mut self, forms: Vec<(&str, Option<usize>)>) -> Node {
        self.scoped(&|namer| vec![namer.field(None)]);
        let with_own_length =
            Row { lone: 1, array: Some(Len { value: self.values.len(), way: 0 }) };
        let form = |(tag, width): (&str, Option<usize>)| {
            let row = width.map_or(with_own_length, |lone| Row { lone, array: None });
            let mut rest = self.scoped(&|namer| namer.row(row, false));
            // The solution may have its forms in another order, so only the stored texts give the types.
            for node in &mut rest {
                if let Node::Field(field) = node {
                    field.type_name.clear();
                }
            }
            (tag.to_owned(), rest)
        };
        Node::Forms(forms.into_iter().map(form).collect())
    }
}
