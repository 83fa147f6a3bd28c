//! The groups that `up to` names, and how their elements move the positions of a sequence.
//!
//! Elements are numbered from 0, and element 0 is the identity.

use crate::counting::board::BoardSymmetry;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;

pub(crate) enum Group {
    /// Turns, flips or both, of a sequence of any length. The turns are numbered first.
    Ring { turns: bool, flips: bool },
    /// Symmetries of a board, which move squares and not positions.
    Board(Vec<BoardSymmetry>),
    /// Every element, in dictionary order.
    Listed(Vec<Motion>),
}

/// For each position, the one that its entry comes from.
pub(crate) type Motion = Vec<usize>;

/// An element that stands for several, all of which leave equally many members unchanged.
struct Representative {
    element: usize,
    alike: usize,
}

impl Group {
    /// How many positions it moves, if that is set.
    pub fn positions(&self) -> Option<usize> {
        let Group::Listed(elements) = self else {
            return None;
        };
        elements.first().map(Vec::len)
    }

    /// How many elements act on sequences of this size. Some may act alike.
    pub fn order(&self, size: usize) -> usize {
        match self {
            Group::Ring { turns, flips } => {
                let turns = if *turns { size.max(1) } else { 1 };
                if *flips { 2 * turns } else { turns }
            }
            Group::Board(elements) => elements.len(),
            Group::Listed(elements) => elements.len(),
        }
    }

    /// Where an element takes the entry at position `at` from.
    #[inline]
    pub(super) fn source(&self, element: usize, size: usize, at: usize) -> usize {
        match self {
            Group::Ring { turns, .. } => {
                let turns = if *turns { size } else { 1 };
                let unwrapped = if element < turns {
                    at + element
                } else {
                    // A flip is the reversal, and then a turn.
                    (size - 1 - at) + (element - turns)
                };
                unwrapped % size
            }
            Group::Listed(elements) => elements[element][at],
            Group::Board(_) => at,
        }
    }

    /// What an element does to a sequence of this size.
    pub(super) fn motion(&self, element: usize, size: usize) -> Motion {
        (0..size).map(|at| self.source(element, size, at)).collect()
    }

    /// Elements that between them show every way in which the group cuts the positions into cycles,
    /// each with how many elements it stands for. Seeded samples depend on this order.
    pub fn kinds(&self, size: usize) -> Result<Vec<(Motion, usize)>> {
        // Each comes to hold a motion, its cycles and their lengths.
        const BYTES_OF_A_POSITION: f64 = 20.0;
        let representatives = match *self {
            Group::Ring { turns: true, flips } if size > 0 => ring_representatives(size, flips),
            _ => (0..self.order(size))
                .map(|element| Representative { element, alike: 1 })
                .collect(),
        };
        let positions = representatives.len() as f64 * size as f64;
        budget::reserve(positions * BYTES_OF_A_POSITION, "the table of symmetries")?;
        let mut kinds = Vec::with_capacity(representatives.len());
        for Representative { element, alike } in representatives {
            budget::poll()?;
            kinds.push((self.motion(element, size), alike));
        }
        Ok(kinds)
    }
}

/// For each divisor d of the size, φ(d) turns have the same cycles, of length d. The flips of an
/// odd ring are all alike. Those of an even ring have their axis between positions, or through two.
fn ring_representatives(size: usize, flips: bool) -> Vec<Representative> {
    let mut representatives = Vec::new();
    let mut add = |element, alike| representatives.push(Representative { element, alike });
    for length in (1..=size).filter(|length| size.is_multiple_of(*length)) {
        let turn = size / length % size;
        add(turn, number::totient(length as u64) as usize);
    }
    let reversal = size;
    if flips && size % 2 == 1 {
        add(reversal, size);
    } else if flips {
        add(reversal, size / 2);
        add(reversal + 1, size / 2);
    }
    representatives
}
