//! The shape of an input, and what the stored inputs show of each part.

use super::count;
use std::cell::RefCell;

/// The type of a field that stands for a whole line with a tag, until its forms are known.
pub const TAGGED_LINE: &str = "a tagged line";
pub const NAMES_IN_ROWS: &[&str] = &["x", "y", "z", "w", "p", "q"];

#[derive(Clone)]
pub enum Node {
    Field(Field),
    /// An array, or a loop that reads.
    Rows(Rows),
    /// A line that begins with a tag: each tag, and what follows it.
    Forms(Vec<(String, Vec<Node>)>),
}

#[derive(Clone, Default)]
pub struct Field {
    /// No other field has the same name.
    pub name: String,
    /// Its type in `input!`, if that is known.
    pub type_name: String,
    /// Whether it begins a line. None if no stored input has it.
    pub begins_line: Option<bool>,
    pub texts: Vec<String>,
    pub guess: RefCell<Option<Guess>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    /// `Usize1`
    Index,
    Decimal,
    Letter,
    Word,
}

/// What to write in the place of a field's plain item.
#[derive(Clone, Default)]
pub struct Guess {
    pub item: String,
    /// What the comment on its line says.
    pub claim: String,
    pub covers_next_field: bool,
    /// Whether it says only how numbers relate, as `l <= r` and a permutation do.
    pub is_a_relation: bool,
    /// The `for` to write in place of the count of the rows around it.
    pub head: Option<String>,
}

#[derive(Clone, Default)]
pub struct Rows {
    /// An array has a name, and a loop has none.
    pub name: Option<String>,
    pub count: Count,
    /// The index of a loop, its first value and its range.
    pub index: Option<[String; 3]>,
    pub body: Vec<Node>,
    /// Whether each row begins a line, if that is known.
    pub are_lines: Option<bool>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Count {
    /// An expression in the block's notation.
    Of(String),
    #[default]
    Unknown,
    /// The rows go on to the end of the input, or to this closing line.
    ToTheEnd(Option<String>),
}

impl Rows {
    pub fn node(
        name: Option<String>,
        count: Count,
        body: Vec<Node>,
        are_lines: Option<bool>,
    ) -> Node {
        Node::Rows(Self { name, count, body, are_lines, ..Self::default() })
    }

    pub fn known_count(&self) -> Option<&str> {
        if let Count::Of(count) = &self.count { Some(count) } else { None }
    }
}

impl Node {
    pub fn as_field(&self) -> Option<&Field> {
        if let Self::Field(field) = self { Some(field) } else { None }
    }

    pub fn is_a_tagged_line(&self) -> bool {
        self.as_field().is_some_and(|field| field.type_name == TAGGED_LINE)
    }
}

impl Field {
    pub fn new(name: String, type_name: &str) -> Self {
        Self { name, type_name: type_name.into(), ..Self::default() }
    }

    pub fn is_whole_number(&self) -> bool {
        matches!(self.kind(), Kind::Number | Kind::Index)
    }
    /// A type of the user's own says nothing, so then the stored texts decide.
    pub fn kind(&self) -> Kind {
        let has_words = || self.texts.iter().any(|text| is_word(text));
        match self.declared_kind() {
            // A decimal is often read as a word, to keep it exact.
            None | Some(Kind::Word) if !has_words() && self.decimal_places() > 0 => Kind::Decimal,
            Some(kind) => kind,
            None if has_words() => Kind::Word,
            None => Kind::Number,
        }
    }

    /// The most digits that any of its texts has after a point.
    pub fn decimal_places(&self) -> usize {
        decimal_places(&self.texts)
    }

    pub fn declared_kind(&self) -> Option<Kind> {
        let bits = self.type_name.strip_prefix(['i', 'u']).unwrap_or_default();
        Some(match &*self.type_name {
            _ if ["8", "16", "32", "64", "128", "size"].contains(&bits) => Kind::Number,
            "Usize1" | "Isize1" => Kind::Index,
            "f32" | "f64" => Kind::Decimal,
            "char" => Kind::Letter,
            "String" | "Chars" | "Bytes" => Kind::Word,
            _ => return None,
        })
    }
}

/// The most digits that any of these has after its point.
pub fn decimal_places(texts: &[String]) -> usize {
    let fractions = texts.iter().filter_map(|text| text.split_once('.'));
    fractions.map(|(_, fraction)| fraction.len()).max().unwrap_or(0)
}

/// A string of bits, or a number too long for any type, is a word too.
pub fn is_word(text: &str) -> bool {
    let is_bits =
        text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| b"01".contains(&byte));
    let is_number =
        text.parse::<i128>().is_ok() || (text.contains('.') && text.parse::<f64>().is_ok());
    is_bits || !is_number
}

/// Each node, outer ones first.
pub fn all(nodes: &[Node]) -> Vec<&Node> {
    let mut found = Vec::new();
    for node in nodes {
        found.push(node);
        match node {
            Node::Field(_) => {}
            Node::Rows(rows) => found.extend(all(&rows.body)),
            Node::Forms(forms) => found.extend(forms.iter().flat_map(|(_, rest)| all(rest))),
        }
    }
    found
}

/// Each field, in the order of the input.
pub fn fields(nodes: &[Node]) -> Vec<&Field> {
    all(nodes).into_iter().filter_map(Node::as_field).collect()
}

pub fn names(nodes: &[Node]) -> Vec<String> {
    fields(nodes).into_iter().map(|field| field.name.clone()).collect()
}

/// Whether some count among these depends on the name.
pub fn counts_by(nodes: &[Node], name: &str) -> bool {
    let uses_it =
        |rows: &Rows| rows.known_count().is_some_and(|count| count::has_name(count, name));
    all(nodes).iter().any(|node| matches!(node, Node::Rows(rows) if uses_it(rows)))
}

/// Takes the first of the wanted names that is free, or else the first with a number after it.
pub fn free_name(wanted: &[&str], taken: &mut Vec<String>) -> String {
    const RESERVED: [&str; 9] =
        ["repeat", "either", "or", "where", "sorted", "distinct", "once", "for", "in"];
    let is_free = |name: &String| !taken.contains(name) && !RESERVED.contains(&&**name);
    let numbered = (2..).map(|number| format!("{}{number}", wanted[0]));
    let name =
        wanted.iter().map(|&name| name.into()).chain(numbered).find(is_free).unwrap_or_default();
    taken.push(name.clone());
    name
}
