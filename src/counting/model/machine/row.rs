//! The states of the condition that go with one state of the model, each with its totals.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::automaton::State;
use crate::counting::number::{Counts, Number};

/// So few states are looked through sooner than they are hashed.
const FEW: usize = 8;

pub(super) struct Row {
    pub states: SmallVec<[State; 4]>,
    places: Option<Box<FxHashMap<State, u32>>>,
    pub totals: Totals,
}

impl Row {
    pub fn new(is_signed: bool) -> Row {
        Row {
            states: SmallVec::new(),
            places: None,
            totals: Totals::zeros(0, is_signed),
        }
    }

    /// Where a state is in the row. A new one goes last, with so many totals, all zero.
    #[inline]
    pub fn place(&mut self, state: State, totals: usize) -> usize {
        let fresh = self.states.len();
        let place = match &mut self.places {
            Some(places) => *places.entry(state).or_insert(fresh as u32) as usize,
            None => self
                .states
                .iter()
                .position(|known| *known == state)
                .unwrap_or(fresh),
        };
        if place == fresh {
            self.states.push(state);
            self.totals.counts.grow(totals * self.totals.sides);
            if fresh == FEW {
                self.places = Some(Box::new(self.states.iter().copied().zip(0..).collect()));
            }
        }
        place
    }

    /// Roughly the memory in use, beyond that of an empty row.
    pub fn bytes(&self) -> usize {
        20 * self.states.len() + self.totals.counts.bytes() as usize * 3 / 2
    }
}

/// Running totals. One that may be negative is kept as two sides: all that was added, and all that was taken away.
pub(super) struct Totals {
    counts: Counts,
    sides: usize,
}

/// An integer in the form that a total is multiplied by.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Factor {
    words: SmallVec<[u64; 2]>,
    is_negative: bool,
}

impl Factor {
    pub fn of(number: &Number) -> Factor {
        let words = match number {
            Number::Small(small) => smallvec![small.unsigned_abs()],
            Number::Big(big) => big.iter_u64_digits().collect(),
            Number::Ratio(_) => smallvec![0],
        };
        Factor {
            words,
            is_negative: number.is_negative(),
        }
    }

    pub fn width(&self) -> usize {
        self.words.len()
    }
}

impl Totals {
    pub fn zeros(len: usize, is_signed: bool) -> Totals {
        let sides = 1 + usize::from(is_signed);
        Totals {
            counts: Counts::zeros(len * sides),
            sides,
        }
    }

    pub fn width(&self) -> usize {
        self.counts.width()
    }

    #[inline]
    pub fn is_zero(&self, at: usize) -> bool {
        if self.sides == 1 {
            self.counts.is_zero(at)
        } else {
            self.counts.words(2 * at) == self.counts.words(2 * at + 1)
        }
    }

    pub fn get(&self, at: usize) -> Number {
        match self.sides {
            1 => self.counts.get(at).into(),
            _ => (BigInt::from(self.counts.get(2 * at))
                - BigInt::from(self.counts.get(2 * at + 1)))
            .into(),
        }
    }

    pub fn add_number(&mut self, at: usize, number: &Factor) {
        self.counts.add_product(
            at * self.sides + usize::from(number.is_negative),
            &number.words,
            &[1],
        );
    }

    /// Adds a multiple of a total from another row.
    #[inline]
    pub fn add(&mut self, at: usize, source: &Totals, from: usize, factor: &Factor) {
        if self.sides == 1 {
            return self
                .counts
                .add_product(at, source.counts.words(from), &factor.words);
        }
        for side in 0..2 {
            let to = 2 * at + (side ^ usize::from(factor.is_negative));
            self.counts
                .add_product(to, source.counts.words(2 * from + side), &factor.words);
        }
    }
}
