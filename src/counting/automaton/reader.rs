//! Feeds a program the entries of a family's own tree, choice by choice.

use rustc_hash::FxHashMap;

use super::{Event, Field, Offers, Program};
use crate::counting::board::{Paths, Square, Tours};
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
    pub fn offers(family: &Family) -> Offers<'static> {
        let moves = family.downcast::<Paths>().is_some() || family.downcast::<Tours>().is_some();
        Offers {
            fields: if moves {
                &[Field::Step, Field::Direction]
            } else {
                &[]
            },
            is_grouped: false,
        }
    }

    /// The event of a choice, if it adds an entry. `square` is the last one landed on, where the program reads moves.
    #[inline]
    pub fn event(
        &mut self,
        program: &mut Program,
        family: &Family,
        state: &State,
        choice: Choice,
        square: &mut Option<Square>,
    ) -> Result<Option<Event>> {
        let is_letter = !state.is_empty() && family.pool().is_some();
        if let Some(known) = is_letter.then(|| self.letters.get(&choice)).flatten() {
            return Ok(Some(*known));
        }
        let Some(entry) = family.entry(state, choice)? else {
            return Ok(None);
        };
        let mut fields = Vec::new();
        if (program.reads(Field::Step) || program.reads(Field::Direction))
            && let Some((x, y)) = entry.to_pair()
            && let Some((from_x, from_y)) = square.replace((x, y))
        {
            let step = (x - from_x, y - from_y);
            fields.extend(
                [(Field::Step, step), (Field::Direction, direction(step))].map(
                    |(field, (dx, dy))| {
                        (
                            field,
                            Value::styled(ListStyle::Pair, [Value::number(dx), Value::number(dy)]),
                        )
                    },
                ),
            );
        }
        fields.push((Field::Entry, entry));
        fields.retain(|(field, _)| program.reads(*field));
        let fields: Vec<_> = fields
            .into_iter()
            .map(|(field, value)| (field, program.folds.constant(value)))
            .collect();
        let event = program.folds.entry(fields);
        if is_letter {
            self.letters.insert(choice, event);
        }
        Ok(Some(event))
    }
}
