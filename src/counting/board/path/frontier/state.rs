//! How the fragments of a path meet the frontier, packed in 128 bits.
//!
//! | Bits | Meaning |
//! |---|---|
//! | 0 to 124 | 25 slots of five bits, each with the `Mark` of one vertex on the frontier |
//! | 110 to 124 | In place of the last three slots, the moves so far, where those are wanted |
//! | 125 | A start that may be anywhere is still to be put somewhere |
//! | 126 | The same for the end |
//! | 127 | The path is complete, and then no slot is in use |

const SLOT_BITS: u32 = 5;
const SLOT_MASK: u32 = (1 << SLOT_BITS) - 1;
const MOST_SLOTS: u32 = 25;

const FLAGS_SHIFT: u32 = SLOT_BITS * MOST_SLOTS;
const START_TO_PLACE: u128 = 1 << FLAGS_SHIFT;
const END_TO_PLACE: u128 = 1 << (FLAGS_SHIFT + 1);
const COMPLETE: u128 = 1 << (FLAGS_SHIFT + 2);

const MOST_SLOTS_BESIDE_MOVES: u32 = MOST_SLOTS - 3;
pub(super) const MOVES_SHIFT: u32 = SLOT_BITS * MOST_SLOTS_BESIDE_MOVES;
pub(super) const MOVES_FIELD: u128 = (1 << FLAGS_SHIFT) - (1 << MOVES_SHIFT);

/// Whether a state has so many slots, and marks enough to tell them from the anchors of the legs.
pub(super) fn has_room_for(slots: u32, legs: u32) -> bool {
    slots <= MOST_SLOTS && FIRST_MATE + slots + legs <= SLOT_MASK + 1
}

/// Whether a state with so many slots can also count up to so many moves.
pub(super) fn has_room_for_moves(slots: u32, moves: usize) -> bool {
    slots <= MOST_SLOTS_BESIDE_MOVES && moves as u128 <= MOVES_FIELD >> MOVES_SHIFT
}

/// What a slot says of its vertex: that it is untouched, or used up, or an end of a fragment, and
/// then what the other end is. Mates are numbered up from 2, and anchors down from 31.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark(u32);

const FIRST_MATE: u32 = 2;

impl Mark {
    /// It has no edge yet.
    pub const UNTOUCHED: Mark = Mark(0);
    /// It can take no more edges.
    pub const USED: Mark = Mark(1);

    /// The other end is the vertex in this slot.
    #[inline]
    pub fn mate(slot: u32) -> Mark {
        Mark(FIRST_MATE + slot)
    }

    /// The other end is the source or the sink of this leg.
    #[inline]
    pub fn anchor(leg: u32) -> Mark {
        Mark(SLOT_MASK - leg)
    }

    /// Whether it is a mate or an anchor.
    #[inline]
    pub fn is_end(self) -> bool {
        self.0 >= FIRST_MATE
    }

    /// Whether it is an anchor, in a sweep that uses so many slots.
    #[inline]
    pub fn is_anchor(self, slots: u32) -> bool {
        self.0 >= FIRST_MATE + slots
    }

    /// The slot that a mate names.
    #[inline]
    pub fn slot_of_mate(self) -> u32 {
        self.0 - FIRST_MATE
    }
}

/// A state, without its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fragments(pub u128);

impl Fragments {
    /// No fragments, and nothing to place.
    pub const NONE: Fragments = Fragments(0);
    /// The state of every path that is complete.
    pub const COMPLETE: Fragments = Fragments(COMPLETE);

    /// The state before the first vertex.
    pub fn initial(starts_anywhere: bool, ends_anywhere: bool) -> Fragments {
        let start = if starts_anywhere { START_TO_PLACE } else { 0 };
        let end = if ends_anywhere { END_TO_PLACE } else { 0 };
        Fragments(start | end)
    }

    #[inline]
    pub fn mark(self, slot: u32) -> Mark {
        Mark((self.0 >> (SLOT_BITS * slot)) as u32 & SLOT_MASK)
    }

    #[inline]
    pub fn with_mark(self, slot: u32, mark: Mark) -> Fragments {
        let shift = SLOT_BITS * slot;
        let cleared = self.0 & !(u128::from(SLOT_MASK) << shift);
        Fragments(cleared | u128::from(mark.0) << shift)
    }

    /// With the marks of `other` too, whose slots are untouched here.
    #[inline]
    pub fn with_marks_of(self, other: Fragments) -> Fragments {
        Fragments(self.0 | other.0)
    }

    /// Takes an edge to the vertex in `slot`, and tells the end that the path then has on that
    /// side. `None` if the vertex is used up.
    #[inline]
    pub fn with_edge_to(self, slot: u32) -> Option<(Fragments, Mark)> {
        match self.mark(slot) {
            Mark::UNTOUCHED => Some((self, Mark::mate(slot))),
            Mark::USED => None,
            far_end => Some((self.with_mark(slot, Mark::USED), far_end)),
        }
    }

    #[inline]
    pub fn has_start_to_place(self) -> bool {
        self.0 & START_TO_PLACE != 0
    }

    #[inline]
    pub fn has_end_to_place(self) -> bool {
        self.0 & END_TO_PLACE != 0
    }

    /// How many of the start and the end are still to be placed, in a path that is not complete.
    #[inline]
    pub fn ends_to_place(self) -> u32 {
        (self.0 >> FLAGS_SHIFT).count_ones()
    }

    #[inline]
    pub fn with_start_placed(self) -> Fragments {
        Fragments(self.0 & !START_TO_PLACE)
    }

    #[inline]
    pub fn with_end_placed(self) -> Fragments {
        Fragments(self.0 & !END_TO_PLACE)
    }
}
