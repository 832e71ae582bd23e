//! `either { … } or { … }`

use super::line;
use crate::constraints::ScopeKind;
use crate::passes::{Editor, Facts, Freedom, Generated, Generator, Item, Kind, Read, Reader};
use crate::syntax::{Parsed, Parser};
use crate::values::{ItemId, Value};

struct Either {
    id: ItemId,
    forms: Vec<Vec<Item>>,
}

pub fn parse(parser: &mut Parser) -> Parsed<Option<Item>> {
    let place = parser.place();
    if !parser.take_word("either") {
        return Ok(None);
    }
    let mut forms = Vec::new();
    loop {
        parser.open(ScopeKind::Either, None)?;
        forms.push(parser.braces()?);
        parser.close();
        let after_form = parser.next;
        parser.skip_line_ends();
        if !parser.take_word("or") {
            parser.next = after_form;
            break;
        }
    }
    if forms.len() < 2 {
        return Err(place.mistake("`either { … }` needs an `or { … }`"));
    }
    parser.constraints.forms = parser.constraints.forms.max(forms.len());
    Ok(Some(Item::new(Either { id: parser.new_id(), forms }, Facts::default())))
}

impl Kind for Either {
    /// A form that is impossible here gives way to the next.
    fn generate(&self, generator: &mut Generator) -> Generated {
        let count = self.forms.len();
        let first = match generator.plan.form {
            _ if generator.is_enumerating() => {
                return line::generate_all(
                    &self.forms[generator.choose(self.id, count)],
                    generator,
                );
            }
            Some(form) if generator.freedom == Freedom::NONE => form,
            _ if generator.plan.styles.are_random() => generator.choose(self.id, count),
            _ => generator.random.usize(..count),
        };
        let mut result = Ok(());
        for offset in 0..count {
            let form = &self.forms[(first + offset) % count];
            match generator.or_undo(&|generator| line::generate_all(form, generator)) {
                Err(stuck) if stuck.is_unlucky() => result = result.and(Err(stuck)),
                settled => return settled,
            }
        }
        result
    }

    /// Takes the first form that fits.
    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let (choice, first) = reader.next_choice();
        for form in first.unwrap_or(0)..self.forms.len() {
            let next = Some(form + 1).filter(|&next| next < self.forms.len());
            reader.choose(choice, form, next);
            let read = reader.or_undo(&|reader| line::read_all(&self.forms[form], reader));
            if let Some(value) = read {
                return Ok(Value::Form(form, value.into()));
            }
        }
        Err(reader.give_up(choice))
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        let Value::Form(form, inside) = value else { return None };
        line::edit_all(&self.forms[*form], editor, inside)
    }
}
