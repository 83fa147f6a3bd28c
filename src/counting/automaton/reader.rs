//! Feeds a program the entries of a family's own tree, choice by choice.

use rustc_hash::FxHashMap;

use super::event::{Event, Field, Offers};
use super::program::Program;
use crate::counting::board::Square;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::direction;
use crate::counting::tree::{Choice, State};
use crate::counting::value::{ListStyle, Value};

#[derive(Default)]
pub(crate) struct Reader {
    /// The events of the letters of a pool, which are asked for again and again.
    letters: FxHashMap<Choice, Event>,
}

impl Reader {
    /// The fields that a reader supplies for this family, beside the entry.
    pub fn offers(family: &Family) -> Offers<'static> {
        match family {
            Family::Paths(_) | Family::Tours(_) => Offers {
                fields: &[Field::Step, Field::Direction],
                is_grouped: false,
            },
            _ => Offers::default(),
        }
    }

    /// The event of a choice, if it adds an entry. Where the program reads moves, `square` is kept
    /// as the last one landed on.
    #[inline]
    pub fn event(
        &mut self,
        program: &mut Program,
        family: &Family,
        state: &State,
        choice: Choice,
        square: &mut Option<Square>,
    ) -> Result<Option<Event>> {
        // With a pool, the first choice is the size and every other is a letter.
        let is_letter = !state.is_empty() && family.pool().is_some();
        if is_letter && let Some(known) = self.letters.get(&choice) {
            return Ok(Some(*known));
        }
        let Some(entry) = family.entry(state, choice)? else {
            return Ok(None);
        };
        let event = arrival(program, entry, square);
        if is_letter {
            self.letters.insert(choice, event);
        }
        Ok(Some(event))
    }
}

/// The event of an entry, with the move from the last square if the program reads that.
fn arrival(program: &mut Program, entry: Value, square: &mut Option<Square>) -> Event {
    let mut values = Vec::new();
    if program.reads_any(&[Field::Step, Field::Direction])
        && let Some((x, y)) = entry.to_pair()
        && let Some((from_x, from_y)) = square.replace((x, y))
    {
        let step = (x - from_x, y - from_y);
        values.push((Field::Step, pair(step)));
        values.push((Field::Direction, pair(direction(step))));
    }
    values.push((Field::Entry, entry));
    let mut fields = Vec::new();
    for (field, value) in values {
        if program.reads(field) {
            fields.push((field, program.store.constant(value)));
        }
    }
    program.store.entry(fields)
}

fn pair((x, y): Square) -> Value {
    Value::styled(ListStyle::Pair, [Value::number(x), Value::number(y)])
}
