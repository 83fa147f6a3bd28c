//! The automaton's alphabet: what can happen next, and what can be read of an entry that arrives.

use smallvec::SmallVec;

use super::node::Node;

/// The handle of a [`Happening`] in a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Event(pub(super) u32);

impl Event {
    /// Any entry, for a node that does not read the next one.
    pub(super) const IDLE: Event = Event(u32::MAX);
    /// The end of the member.
    pub(super) const END: Event = Event(u32::MAX - 1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Happening {
    /// An entry arrives, with the value of each field. A field that is left out is 0.
    Entry(SmallVec<[(Field, Node); 3]>),
    /// The first so many items of the store's schedule will not come again.
    Exhausted(usize),
}

/// What can be read of one entry. A model that does not tell entries apart can still supply the
/// other fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Field {
    /// The entry itself. Of a box, its size.
    Entry,
    /// 1 if it equals the entry before it.
    Repeats,
    /// 1 if it is less than the entry before it.
    Falls,
    /// 1 if no earlier entry equals it.
    Fresh,
    /// How many earlier entries equal it.
    Seen,
    /// How many later entries are less.
    Inversions,
    /// 1 if it stands where it was written.
    Home,
    /// 1 if it closes a cycle.
    Closes,
    /// The length of the cycle that it closes.
    Cycle,
    /// The move that led to this square.
    Step,
    /// The direction of that move.
    Direction,
    /// The items in this box. No model supplies them, so they must be asked about through `Held`.
    Contents,
    /// How many items of the program's nth kind are in this box.
    Held(usize),
}

/// What a model can say of each entry, beyond its class.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Offers<'a> {
    pub fields: &'a [Field],
    /// Equal entries come one after another.
    pub is_grouped: bool,
}
