//! What is shared by the models that feed equal entries one after another.

use crate::counting::automaton::{Event, Field, Node, Offers, Program};

/// All that such a model can say of an entry follows from how many copies came before it.
pub(crate) const GROUPED: Offers = Offers {
    fields: &[Field::Fresh, Field::Seen, Field::Repeats],
    is_grouped: true,
};

/// The arrival of an entry right after `seen` copies of it.
pub(super) fn copy_event(program: &mut Program, entry: Node, seen: i128) -> Event {
    let fields = [
        (Field::Fresh, (seen == 0).into()),
        (Field::Seen, seen),
        (Field::Repeats, (seen > 0).into()),
    ];
    program.event(entry, fields)
}
