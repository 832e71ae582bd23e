//! The types that a function may take and return.

use super::Value;
use std::fmt;

const MAX_QUOTED_CHARS: usize = 24;

/// Each with its least and its greatest value.
const INTEGERS: [(&str, i128, i128); 11] = [
    ("i32", i32::MIN as i128, i32::MAX as i128),
    ("i64", i64::MIN as i128, i64::MAX as i128),
    ("i8", i8::MIN as i128, i8::MAX as i128),
    ("i16", i16::MIN as i128, i16::MAX as i128),
    ("i128", i128::MIN, i128::MAX),
    ("isize", i64::MIN as i128, i64::MAX as i128),
    ("u8", 0, u8::MAX as i128),
    ("u16", 0, u16::MAX as i128),
    ("u32", 0, u32::MAX as i128),
    ("u64", 0, u64::MAX as i128),
    ("usize", 0, u64::MAX as i128),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Integer { name: &'static str, least: i128, most: i128 },
    Float,
    Bool,
    Char,
    String,
    Vec(Box<Type>),
    LinkedList,
    Tree,
}

impl Type {
    /// What a node of a list or of a tree holds.
    pub const NODE_VALUE: Self =
        Self::Integer { name: INTEGERS[0].0, least: INTEGERS[0].1, most: INTEGERS[0].2 };

    /// Reads a type as Rust writes it, with no spaces and no paths.
    pub fn from_name(name: &str) -> Option<Self> {
        if let Some(element) = name.strip_prefix("Vec<") {
            return Some(Self::Vec(Self::from_name(element.strip_suffix('>')?)?.into()));
        }
        match name {
            "f64" => Some(Self::Float),
            "bool" => Some(Self::Bool),
            "char" => Some(Self::Char),
            "String" => Some(Self::String),
            "Option<Box<ListNode>>" => Some(Self::LinkedList),
            "Option<Rc<RefCell<TreeNode>>>" => Some(Self::Tree),
            _ => {
                let (name, least, most) = INTEGERS.into_iter().find(|row| row.0 == name)?;
                Some(Self::Integer { name, least, most })
            }
        }
    }

    /// The type inside all of its vectors.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Vec(element) => element.innermost(),
            _ => self,
        }
    }

    /// Writes the value in the one way that a value of this type is written, or says why it is not
    /// of this type. A float always has a point or an exponent, and an integer never.
    pub fn write(&self, value: &Value, out: &mut String) -> Result<(), String> {
        match (self, value) {
            (Self::Integer { least, most, .. }, Value::Atom(atom)) => match atom.parse::<i128>() {
                Ok(number) if !(*least..=*most).contains(&number) => return Err(self.misfit(value)),
                Ok(_) if atom.starts_with(|c| matches!(c, '1'..='9')) => out.push_str(atom),
                Ok(number) => out.push_str(&number.to_string()),
                Err(_) => return Err(self.misfit(value)),
            },
            (Self::Float, Value::Atom(atom)) => match atom.parse::<f64>() {
                Ok(number) => out.push_str(&format!("{number:?}")),
                Err(_) => return Err(self.misfit(value)),
            },
            (Self::Bool, Value::Atom("true" | "false")) | (Self::String, Value::Text(_)) => {
                value.write(out)
            }
            (Self::Char, Value::Text(text)) if text.chars().count() == 1 => value.write(out),
            (Self::Vec(element), Value::List(values)) => element.write_each(values, false, out)?,
            (Self::LinkedList, Value::List(values)) => {
                Self::NODE_VALUE.write_each(values, false, out)?
            }
            (Self::Tree, Value::List(values)) => {
                Self::NODE_VALUE.write_each(nodes_of_tree(values)?, true, out)?
            }
            (Self::LinkedList | Self::Tree, Value::Atom("null")) => out.push_str("[]"),
            _ => return Err(self.misfit(value)),
        }
        Ok(())
    }

    fn write_each(&self, values: &[Value], has_gaps: bool, out: &mut String) -> Result<(), String> {
        out.push('[');
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                out.push(',');
            }
            if has_gaps && *value == Value::NULL {
                value.write(out);
            } else {
                self.write(value, out)?;
            }
        }
        out.push(']');
        Ok(())
    }

    fn misfit(&self, value: &Value) -> String {
        let json = value.to_json();
        match json.char_indices().nth(MAX_QUOTED_CHARS) {
            Some((end, _)) => format!("`{}…` is not of type {self}", &json[..end]),
            None => format!("`{json}` is not of type {self}"),
        }
    }
}

/// A tree in level order, without the `null`s at its end.
fn nodes_of_tree<'v, 'a>(values: &'v [Value<'a>]) -> Result<&'v [Value<'a>], String> {
    let last_node = values.iter().rposition(|value| *value != Value::NULL);
    let nodes = &values[..last_node.map_or(0, |last| last + 1)];
    let mut free_places = 1;
    for node in nodes {
        if free_places == 0 {
            return Err("a node of the tree has no parent".into());
        }
        free_places += if *node == Value::NULL { -1 } else { 1 };
    }
    Ok(nodes)
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer { name, .. } => out.write_str(name),
            Self::Float => out.write_str("f64"),
            Self::Bool => out.write_str("bool"),
            Self::Char => out.write_str("char"),
            Self::String => out.write_str("String"),
            Self::Vec(element) => write!(out, "Vec<{element}>"),
            Self::LinkedList => out.write_str("Option<Box<ListNode>>"),
            Self::Tree => out.write_str("Option<Rc<RefCell<TreeNode>>>"),
        }
    }
}
