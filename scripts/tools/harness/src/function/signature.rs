//! What the site calls: one function, or the methods of a class.

use super::items::Item;
use crate::base::{Token, spelling, tokens};
use anyhow::{Context, Result, bail, ensure};
use input::Parameter;
use text::value::Type;

/// An alias may lead to another, and in a broken source to itself.
const MAX_ALIASES: usize = 8;
const SUPPORTED: &str = "integers, f64, bool, char, String, Vec, and the site's lists and trees";

pub enum Signature {
    Function(Method),
    Class(Class),
}

pub struct Class {
    pub name: String,
    pub constructor: Method,
    pub methods: Vec<Method>,
    /// Each method that cannot be called, and why. That matters only if a case calls it.
    pub uncallable: Vec<(String, String)>,
}

pub struct Method {
    /// The type that it belongs to, if any.
    pub owner: Option<String>,
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// The position of the parameter that is `&mut`, if one is.
    pub borrowed: Option<usize>,
    /// None also for a constructor.
    pub returns: Option<Type>,
}

impl Signature {
    /// Whether any argument or result holds this type.
    pub fn uses(&self, wanted: &Type) -> bool {
        let methods = match self {
            Self::Function(function) => vec![function],
            Self::Class(class) => class.methods.iter().chain([&class.constructor]).collect(),
        };
        methods.iter().any(|method| {
            let parameters = method.parameters.iter().map(|parameter| &parameter.kind);
            parameters.chain(&method.returns).any(|kind| kind.innermost() == wanted)
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Function(function) => &function.name,
            Self::Class(class) => &class.name,
        }
    }
}

impl Class {
    pub fn read(name: &str, members: &[Item], file: &[Item]) -> Result<Self> {
        let new =
            members.iter().find(|member| member.name() == "new").context("it has no `new`")?;
        let constructor = Method::read(Some(name), new, file)?;
        let mut class =
            Self { name: name.into(), constructor, methods: Vec::new(), uncallable: Vec::new() };
        for member in members.iter().filter(|member| takes_self(member)) {
            match Method::read(Some(name), member, file) {
                Ok(method) => class.methods.push(method),
                Err(cause) => class.uncallable.push((member.name().into(), format!("{cause:#}"))),
            }
        }
        Ok(class)
    }

    pub fn method(&self, called: &str) -> Result<&Method> {
        let is_called = |name: &str| plain_name(name) == plain_name(called);
        if let Some((_, cause)) = self.uncallable.iter().find(|(name, _)| is_called(name)) {
            bail!("{cause}");
        }
        let method = self.methods.iter().find(|method| is_called(&method.name));
        method.with_context(|| format!("`{}` has no method for `{called}`", self.name))
    }
}

impl Method {
    /// `file` has the aliases that its types may use.
    pub fn read(owner: Option<&str>, function: &Item, file: &[Item]) -> Result<Self> {
        let name = function.name();
        let [_, _, list @ Token { text: "(", .. }, result @ .., _body] = function.tokens else {
            bail!("`{name}` is generic, and the site's functions are not");
        };
        let read_type = |tokens: &[Token], what: &str| {
            Type::from_name(&type_name(tokens, file, 0)).with_context(|| {
                format!(
                    "{what} of `{name}` has the type `{}`; the types that work are {SUPPORTED}",
                    spelling(tokens)
                )
            })
        };
        let mut method = Self {
            owner: owner.map(String::from),
            name: name.into(),
            parameters: Vec::new(),
            borrowed: None,
            returns: None,
        };
        for parameter in split_at_commas(&list.inside) {
            // The receiver has no type.
            let Some(colon) = tokens::position(parameter, ":") else {
                continue;
            };
            let own_name = parameter[..colon].last().map_or("_", |token| token.text);
            let mut written = &parameter[colon + 1..];
            if let [Token { text: "&", .. }, Token { text: "mut", .. }, owned @ ..] = written {
                ensure!(
                    method.borrowed.is_none(),
                    "`{name}` has two `&mut` parameters, so its answer is unclear"
                );
                method.borrowed = Some(method.parameters.len());
                written = owned;
            }
            let kind = read_type(written, &format!("the parameter `{own_name}`"))?;
            method
                .parameters
                .push(Parameter { name: own_name.trim_start_matches("r#").into(), kind });
        }
        if let [_, _, returned @ ..] = result
            && name != "new"
            && spelling(returned) != "()"
        {
            method.returns = Some(read_type(returned, "the result")?);
        }
        Ok(method)
    }

    /// The `&mut` argument, if it is the answer. A number that is returned beside a vector says how
    /// much of it counts.
    pub fn answer_in_place(&self) -> Option<usize> {
        let position = self.borrowed?;
        match (&self.returns, &self.parameters[position].kind) {
            (None, _) | (Some(Type::Integer { .. }), Type::Vec(_)) => Some(position),
            _ => None,
        }
    }

    pub fn answer_type(&self) -> Option<&Type> {
        match self.answer_in_place() {
            Some(position) => Some(&self.parameters[position].kind),
            None => self.returns.as_ref(),
        }
    }

    /// The parameters as Rust writes them.
    pub fn parameter_list(&self) -> Vec<String> {
        let written = |(position, Parameter { name, kind }): (usize, &Parameter)| {
            let borrow = if self.borrowed == Some(position) { "&mut " } else { "" };
            format!("{name}: {borrow}{kind}")
        };
        self.parameters.iter().enumerate().map(written).collect()
    }
}

pub fn takes_self(function: &Item) -> bool {
    let list = function.tokens.iter().find(|token| token.text == "(");
    list.is_some_and(|list| list.inside.iter().take(3).any(|token| token.text == "self"))
}

/// The same for a method's name in Rust and in the site's camelCase.
pub fn plain_name(name: &str) -> String {
    name.trim_start_matches("r#").replace('_', "").to_ascii_lowercase()
}

/// A comma between a type's angle brackets parts no parameters.
fn split_at_commas<'t>(tokens: &'t [Token<'t>]) -> impl Iterator<Item = &'t [Token<'t>]> {
    let mut depth = 0;
    tokens.split(move |token| {
        depth +=
            token.text.matches('<').count() as isize - token.text.matches('>').count() as isize;
        token.text == "," && depth <= 0
    })
}

/// Spells a type without paths, and with each alias replaced.
fn type_name(tokens: &[Token], file: &[Item], depth: usize) -> String {
    let mut name = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_in_a_path = token.text == "::"
            || tokens.get(index + 1).is_some_and(|next| next.text == "::" && token.is_name());
        let alias = file.iter().find(|item| item.keyword() == "type" && item.name() == token.text);
        match alias.map(|alias| alias.tokens) {
            _ if is_in_a_path => {}
            Some([_, _, Token { text: "=", .. }, meaning @ .., _]) if depth < MAX_ALIASES => {
                name += &type_name(meaning, file, depth + 1);
            }
            _ => name += token.text,
        }
    }
    name
}
