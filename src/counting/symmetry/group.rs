//! The groups that `up to` names, and how their elements move the positions of a sequence.
//!
//! Elements are numbered from 0, and element 0 is the identity.

use std::sync::Arc;

use num_bigint::BigUint;

use super::action::Action;
use super::motion::Motion;
use super::permutations::Permutations;
use super::relabeling::Relabeling;
use crate::counting::board::BoardSymmetry;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number;

pub(crate) enum Group {
    /// Turns, flips or both, of a sequence of any length. The turns are numbered first.
    Ring { turns: bool, flips: bool },
    /// Symmetries of a board, which move squares and not positions.
    Board(Vec<BoardSymmetry>),
    /// Every element, in dictionary order.
    Listed(Vec<Motion>),
    /// Too many elements to go through. Only the outer ones are numbered.
    Large(Permutations),
    /// A group of positions, and with each of its elements every relabeling of the items.
    Relabeled(Box<Group>, Relabeling),
    /// One that is particular to its family.
    Own(Arc<dyn Action>),
}

/// An element that stands for several, all of which leave equally many members unchanged.
struct Representative {
    element: usize,
    alike: usize,
}

impl Group {
    /// The group that moves nothing.
    pub const TRIVIAL: Group = Group::Ring {
        turns: false,
        flips: false,
    };

    /// The group without its relabelings.
    pub fn of_positions(&self) -> &Group {
        match self {
            Group::Relabeled(positions, _) => positions,
            _ => self,
        }
    }

    /// How many positions it moves, if that is set.
    pub fn positions(&self) -> Option<usize> {
        match self.of_positions() {
            Group::Listed(elements) => elements.first().map(Vec::len),
            Group::Large(group) => group.outer.first().map(Vec::len),
            _ => None,
        }
    }

    /// How many elements move the positions of sequences of this size. Some may act alike.
    pub fn order(&self, size: usize) -> Result<BigUint> {
        match self.of_positions() {
            Group::Large(group) => group.order(),
            group => Ok(group.numbered(size).into()),
        }
    }

    /// How many of those elements have a number.
    pub(super) fn numbered(&self, size: usize) -> usize {
        match self {
            Group::Ring { turns, flips } => {
                let turns = if *turns { size.max(1) } else { 1 };
                if *flips { 2 * turns } else { turns }
            }
            Group::Board(elements) => elements.len(),
            Group::Listed(elements) => elements.len(),
            Group::Large(group) => group.outer.len(),
            Group::Relabeled(positions, _) => positions.numbered(size),
            Group::Own(_) => 1,
        }
    }

    /// Where an element takes the entry at position `at` from.
    #[inline]
    pub(super) fn source(&self, element: usize, size: usize, at: usize) -> usize {
        match self.of_positions() {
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
            Group::Large(group) => group.outer[element][at],
            Group::Board(_) | Group::Relabeled(..) | Group::Own(_) => at,
        }
    }

    /// What an element does to a sequence of this size.
    pub(super) fn motion(&self, element: usize, size: usize) -> Motion {
        (0..size).map(|at| self.source(element, size, at)).collect()
    }

    /// Motions of which every other is a product, if the group moves positions.
    pub(super) fn generators(&self, size: usize) -> Option<Vec<Motion>> {
        match self.of_positions() {
            Group::Ring { .. } => {
                let last = self.numbered(size) - 1;
                let elements = [last.min(1), last];
                Some(elements.map(|element| self.motion(element, size)).to_vec())
            }
            Group::Listed(elements) => Some(elements.clone()),
            Group::Large(group) => Some(group.generators.clone()),
            Group::Board(_) | Group::Relabeled(..) | Group::Own(_) => None,
        }
    }

    /// Elements that between them show every way in which the group cuts the positions into cycles,
    /// each with how many elements it stands for. Seeded samples depend on this order.
    pub fn kinds(&self, size: usize) -> Result<Vec<(Motion, BigUint)>> {
        const WHAT: &str = "the table of symmetries";
        // Each comes to hold a motion, its cycles and their lengths.
        const BYTES_OF_A_POSITION: f64 = 20.0;
        let reserve =
            |kinds: usize| budget::reserve(kinds as f64 * size as f64 * BYTES_OF_A_POSITION, WHAT);
        let mut kinds = Vec::new();
        let representatives = match self.of_positions() {
            Group::Ring { turns: true, flips } if size > 0 => ring_representatives(size, *flips),
            Group::Large(group) => {
                group.each_class(&mut |motion, alike| {
                    kinds.push((motion.clone(), alike));
                    reserve(kinds.len())
                })?;
                return Ok(kinds);
            }
            Group::Own(_) => return Err(Fault::internal("a group with kinds moves positions")),
            _ => (0..self.numbered(size))
                .map(|element| Representative { element, alike: 1 })
                .collect(),
        };
        reserve(representatives.len())?;
        for Representative { element, alike } in representatives {
            budget::poll()?;
            kinds.push((self.motion(element, size), alike.into()));
        }
        Ok(kinds)
    }
}

/// The classes of all the words of a size under turns, and perhaps flips. A symmetry leaves a word
/// unchanged if each of its cycles holds one item.
pub(super) fn count_on_ring(size: usize, flips: bool, items: &BigUint) -> Result<BigUint> {
    if size == 0 || *items <= BigUint::from(1_u8) {
        return number::power(items, &size.into());
    }
    // The identity comes first, so that too many digits are refused before the divisors are sought.
    let mut total = number::power(items, &size.into())?;
    for Representative { element, alike } in ring_representatives(size, flips) {
        let cycles = match element {
            0 => continue,
            // A turn by a divisor of the size has that many cycles.
            turn if turn < size => turn,
            // The reversal pairs the positions off. The next flip leaves two of them alone.
            flip if flip == size => size.div_ceil(2),
            _ => size / 2 + 1,
        };
        total += number::power(items, &cycles.into())? * alike;
    }
    Ok(total / (size * (1 + usize::from(flips))))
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
