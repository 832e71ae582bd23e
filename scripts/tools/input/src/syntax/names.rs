//! What a name stands for in an expression: `n`, `a[i]`, `max(a)`, `len(s)` and `sum(n)`.

use crate::constraints::{Enclosure, ScopeKind, Sum};
use crate::passes::Facts;
use crate::syntax::{Parsed, Parser, Token, combine};
use crate::values::{Expr, ItemId, Mistake, Op, Place, Series, Var};

const KEYWORDS: [&str; 7] = ["repeat", "either", "or", "where", "sorted", "distinct", "once"];

const OTHER_WORDS: &str =
    "for chars tree_edge graph_edge connected_edge directed_edge dag_edge min max sum len abs";

/// On Jaro and Winkler's scale, from 0 to 1.
const LIKENESS_OF_A_TYPO: f64 = 0.85;

pub struct Name {
    text: String,
    facts: Facts,
    is_in_scope: bool,
    /// The outermost array or repeat that holds its values and has been closed.
    rows: Option<ItemId>,
}

impl Name {
    pub fn leave(&mut self, rows: Option<ItemId>) {
        self.is_in_scope = false;
        self.rows = rows.or(self.rows);
    }
}

impl Parser {
    pub fn ensure_free(&self, name: &str) -> Parsed<()> {
        let is_taken = self.names.iter().any(|other| other.is_in_scope && other.text == name);
        if KEYWORDS.contains(&name) || (is_taken && name != "_") {
            return Err(self.place().mistake(&format!("the name `{name}` is taken")));
        }
        Ok(())
    }

    pub fn declare(&mut self, text: String, facts: Facts) {
        if let Some(var) = facts.var {
            self.constraints.numbers[var].name = Some(text.clone());
        } else if let Some(var) = facts.word_len {
            self.constraints.numbers[var].name = Some(format!("len({text})"));
        }
        if let Some((_, Expr::Var(len))) = facts.array
            && self.constraints.is_for_a_function
        {
            self.constraints.numbers[len].name.get_or_insert(format!("len({text})"));
        }
        let rows = facts.array.as_ref().map(|(id, _)| *id);
        self.names.push(Name { text, facts, is_in_scope: true, rows });
    }

    /// Parses a use of a name, which has just been taken.
    pub(super) fn named_number(&mut self, text: &str, place: Place) -> Parsed<Expr> {
        if self.take("[") {
            let array = self.array(text, place)?;
            let index = self.expression()?;
            self.expect("]")?;
            return Ok(Expr::Element(array, index.into()));
        }
        let name = self.look_up(text, place)?;
        let cause = match (name.facts.var, &name.facts.array) {
            (Some(var), _) if self.is_in_sum => return Ok(Expr::Var(var)),
            (Some(var), None) if name.is_in_scope => return Ok(Expr::Var(var)),
            (Some(_), None) => {
                format!("is only known inside its own brackets, and in `sum({text})`")
            }
            (Some(_), Some(_)) => {
                format!("is an array; use `{text}[0]`, `max({text})` or `sum({text})`")
            }
            (None, _) if name.facts.word_len.is_some() => {
                format!("is a word; its length is `len({text})`")
            }
            (None, _) => "is not a whole number".into(),
        };
        Err(place.mistake(&format!("`{text}` {cause}")))
    }

    /// The values of an array, or those that a name had in the rows of a repeat.
    pub(super) fn array(&mut self, text: &str, place: Place) -> Parsed<Series> {
        let name = self.look_up(text, place)?;
        if name.facts.word_len.is_some() {
            let cause = format!(
                "`{text}` is a word, and a block cannot look at its letters; a validator can: scripts/new.sh --valid"
            );
            return Err(place.mistake(&cause));
        }
        let (Some(var), Some(all_rows)) = (name.facts.var, name.rows) else {
            let cause = format!("`{text}` is not an earlier array of whole numbers");
            return Err(place.mistake(&cause));
        };
        // `sum(max(a))` takes each test's own array, where `max(a)` alone takes those of all.
        let own_rows =
            name.facts.array.as_ref().map(|array| array.0).or(self.constraints.numbers[var].rows());
        let rows = if self.is_in_sum { own_rows.unwrap_or(all_rows) } else { all_rows };
        Ok(self.constraints.array(var, rows))
    }

    pub(super) fn len(&self, text: &str, place: Place) -> Parsed<Expr> {
        let name = self.look_up(text, place)?;
        let cause = match (name.facts.word_len, &name.facts.array) {
            (Some(var), _) if self.is_in_sum => return Ok(Expr::Var(var)),
            (None, None) => format!("`{text}` is not a word or an array"),
            _ if !name.is_in_scope && !self.is_in_sum => {
                format!("`{text}` is only known inside its own brackets, and in `sum(len({text}))`")
            }
            (_, Some((_, count))) => return Ok(count.clone()),
            (Some(var), None) => return Ok(Expr::Var(var)),
        };
        Err(place.mistake(&cause))
    }

    /// Parses what follows `sum(`. A name on its own means every number with that name, as in the
    /// forms of an `either`.
    pub(super) fn sum(&mut self, place: Place) -> Parsed<Expr> {
        let only_name = self.only_name();
        self.is_in_sum = true;
        let mut terms = vec![self.expression()?];
        self.is_in_sum = false;
        if let Some(text) = only_name {
            let namesakes = self.names.iter().filter(|other| other.text == text);
            terms = namesakes.filter_map(|other| other.facts.var.map(Expr::Var)).collect();
            terms.dedup();
        }
        let mut total = Expr::Const(0);
        for term in terms {
            total = combine(total, Op::Add, self.sum_of(term, place)?, place)?;
        }
        Ok(total)
    }

    fn sum_of(&mut self, mut term: Expr, place: Place) -> Parsed<Expr> {
        let var = term.last_var().ok_or(place.mistake("`sum` needs the name of a number"))?;
        let read =
            term.parts().into_iter().filter_map(Expr::series).find(|series| series.var == var);
        let whole_array = read.map(|array| self.constraints.arrays[array.index]);
        // The term is added once for each row of these.
        let mut around = self.constraints.numbers[var].enclosures.clone();
        around.truncate(
            around.iter().take_while(|enclosure| Some(enclosure.id) != whole_array).count(),
        );
        for other in term.vars() {
            if !around.starts_with(&self.constraints.numbers[other].enclosures) {
                let element = self.element_beside(var, &around, other).ok_or(place.mistake(
                    "one `sum` takes arrays of one length, element by element; give the others a `sum` of their own",
                ))?;
                term = term.replace(&|part| (*part == Expr::Var(other)).then(|| element.clone()));
            }
        }
        // In the rows where an array stands, its sum is that array's own.
        let open = around.iter().zip(self.enclosures()).take_while(|(a, b)| *a == b).count();
        let is_rows = |enclosure: &&Enclosure| enclosure.kind != ScopeKind::Either;
        let is_an_array = around[open..].iter().any(|enclosure| is_rows(&enclosure));
        let per_row_of = if is_an_array {
            around[..open].iter().rfind(is_rows).map(|enclosure| enclosure.id)
        } else {
            None
        };
        Ok(self.constraints.add_sum(var, Sum { term, per_row_of, whole_array }))
    }

    /// The element of an earlier array that stands where `var` stands in its own, if they are
    /// alike.
    fn element_beside(&mut self, var: Var, around: &[Enclosure], other: Var) -> Option<Expr> {
        let theirs = self.constraints.numbers[other].enclosures.clone();
        let shared = around.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
        let counts = |all: &[Enclosure]| {
            all[shared..]
                .iter()
                .map(|enclosure| enclosure.count.clone())
                .collect::<Option<Vec<_>>>()
        };
        if counts(around)? != counts(&theirs)? {
            return None;
        }
        let position = Expr::Position(self.constraints.array(var, around[shared].id).index);
        Some(Expr::Element(self.constraints.array(other, theirs[shared].id), position.into()))
    }

    /// The name that comes next, if it is all that a call is given.
    pub(super) fn only_name(&self) -> Option<String> {
        match (self.peek(), self.peek_ahead(1)) {
            (Token::Name(name), Token::Symbol(")")) => Some(name.clone()),
            _ => None,
        }
    }

    fn look_up(&self, text: &str, place: Place) -> Parsed<&Name> {
        self.names.iter().rfind(|name| name.text == text).ok_or_else(|| self.unknown(text, place))
    }

    /// The mistake of using this word here, with the nearest word that is known.
    pub(super) fn unknown(&self, word: &str, place: Place) -> Mistake {
        let names = self.names.iter().map(|name| name.text.as_str());
        let likeness =
            |known: &str| strsim::jaro_winkler(&word.to_lowercase(), &known.to_lowercase());
        let known = names.chain(KEYWORDS).chain(OTHER_WORDS.split(' '));
        place.mistake(&match known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(nearest) if nearest == word => format!("`{word}` cannot be used here"),
            Some(nearest) if likeness(nearest) > LIKENESS_OF_A_TYPO => {
                format!("unknown name `{word}`; did you mean `{nearest}`?")
            }
            _ => format!("unknown name `{word}`"),
        })
    }
}
