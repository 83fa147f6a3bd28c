//! Running totals of any size, packed side by side so that adding to one allocates nothing.

use num_bigint::BigInt;
use smallvec::{SmallVec, smallvec};

use crate::counting::fault::{Fault, Result};
use crate::counting::number::{Counts, Number};

/// A total that may be negative is kept as two sides: all that was added, and then all that was
/// taken away.
pub(super) struct Totals {
    counts: Counts,
    /// How many counts make one total: 1 or 2.
    sides: usize,
}

impl Totals {
    pub fn zeros(totals: usize, is_signed: bool) -> Totals {
        let sides = 1 + usize::from(is_signed);
        Totals {
            counts: Counts::zeros(totals * sides),
            sides,
        }
    }

    /// Adds so many totals at the end, all zero.
    #[inline]
    pub fn grow(&mut self, totals: usize) {
        self.counts.grow(totals * self.sides);
    }

    /// How many machine words each count has.
    pub fn width(&self) -> usize {
        self.counts.width()
    }

    /// Roughly the memory in use, with room to grow.
    pub fn bytes(&self) -> usize {
        let packed = self.counts.bytes() as usize;
        packed + packed / 2
    }

    #[inline]
    pub fn is_zero(&self, at: usize) -> bool {
        if self.sides == 1 {
            return self.counts.is_zero(at);
        }
        self.counts.words(2 * at) == self.counts.words(2 * at + 1)
    }

    /// Makes each total smaller, and leaves it the same modulo `modulus`.
    pub fn reduce(&mut self, modulus: u64) {
        self.counts.reduce(modulus);
    }

    pub fn get(&self, at: usize) -> Number {
        if self.sides == 1 {
            return self.counts.get(at).into();
        }
        let added = BigInt::from(self.counts.get(2 * at));
        let taken_away = BigInt::from(self.counts.get(2 * at + 1));
        (added - taken_away).into()
    }

    pub fn add_number(&mut self, at: usize, number: &Factor) {
        let side = usize::from(number.is_negative);
        self.counts
            .add_product(at * self.sides + side, &number.words, &[1]);
    }

    /// Adds to the total `at` a multiple of the total `from` of `source`, which has as many sides.
    #[inline]
    pub fn add(&mut self, at: usize, source: &Totals, from: usize, factor: &Factor) {
        if self.sides == 1 {
            self.counts
                .add_product(at, source.counts.words(from), &factor.words);
            return;
        }
        for side in 0..2 {
            // A negative factor swaps the sides.
            let to = 2 * at + (side ^ usize::from(factor.is_negative));
            self.counts
                .add_product(to, source.counts.words(2 * from + side), &factor.words);
        }
    }
}

/// An integer in the form that a total is multiplied by.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Factor {
    words: SmallVec<[u64; 2]>,
    is_negative: bool,
}

impl Factor {
    pub fn one() -> Factor {
        Factor {
            words: smallvec![1],
            is_negative: false,
        }
    }

    #[inline]
    pub fn of(number: &Number) -> Result<Factor> {
        let words = match number {
            Number::Small(small) => smallvec![small.unsigned_abs()],
            Number::Big(big) => big.iter_u64_digits().collect(),
            Number::Ratio(_) => return Err(Fault::internal("every weight is an integer")),
        };
        Ok(Factor {
            words,
            is_negative: number.is_negative(),
        })
    }

    #[inline]
    pub fn times(&self, other: &Factor) -> Factor {
        let words = match (&self.words[..], &other.words[..]) {
            (&[one], &[other]) if let Some(product) = one.checked_mul(other) => smallvec![product],
            (one, other) => {
                let mut product = Counts::zeros(1);
                product.add_product(0, one, other);
                product.words(0).into()
            }
        };
        Factor {
            words,
            is_negative: self.is_negative != other.is_negative,
        }
    }

    /// How many machine words it has.
    pub fn width(&self) -> usize {
        self.words.len()
    }
}
