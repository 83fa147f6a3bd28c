//! What a formal series asks of its coefficients, and the limit on its work.

use std::cell::Cell;

use crate::counting::algebra::coefficient::Coefficient;
use crate::counting::algebra::expression::rational_power;
use crate::counting::algebra::surd::Surd;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

/// The size of a number that fits a machine word. Each further word adds 1.
pub(super) const SMALL_SIZE: u64 = 8;

/// A product costs the product of the sizes. This is some seconds of them.
const MOST_WORK: u64 = 2_000_000_000;

pub(super) trait Scalar: Coefficient + PartialEq + From<Number> {
    fn size(&self) -> u64;

    fn scaled_by(&self, factor: &Number) -> Self;

    /// Whether it has powers other than the natural ones.
    fn is_one_term(&self) -> bool;

    /// A rational power of one term.
    fn power(&self, exponent: &Number) -> Result<Self>;
}

impl Scalar for Number {
    fn size(&self) -> u64 {
        let bits = match self {
            Number::Small(_) => 0,
            Number::Big(big) => big.bits(),
            Number::Ratio(ratio) => 2 * (ratio.numer().bits() + ratio.denom().bits()),
        };
        SMALL_SIZE + bits / 64
    }

    fn scaled_by(&self, factor: &Number) -> Number {
        self * factor
    }

    fn is_one_term(&self) -> bool {
        true
    }

    fn power(&self, exponent: &Number) -> Result<Number> {
        rational_power(self, exponent)
    }
}

impl Scalar for Surd {
    fn size(&self) -> u64 {
        self.terms()
            .map(|(_, number)| number.size() + SMALL_SIZE)
            .sum()
    }

    fn scaled_by(&self, factor: &Number) -> Surd {
        self.scaled(factor)
    }

    fn is_one_term(&self) -> bool {
        true
    }

    fn power(&self, exponent: &Number) -> Result<Surd> {
        match self.to_number() {
            Some(square) if exponent.denominator() == 2.into() => {
                Surd::sqrt(&square)?.pow(&exponent.numerator())
            }
            Some(rational) => rational.power(exponent).map(Surd::from),
            None => self.pow(exponent),
        }
    }
}

/// The work of one expansion so far.
#[derive(Default)]
pub(super) struct Work(Cell<u64>);

impl Work {
    /// Refuses at once if so much more would pass the limit.
    pub fn foresee(&self, cost: u64) -> Result<()> {
        if self.0.get().saturating_add(cost) > MOST_WORK {
            let help = "ask for a lower power, or use fewer variables";
            return Err(Fault::limit("this expansion is too large").with_help(help));
        }
        budget::poll()
    }

    pub fn charge(&self, cost: u64) -> Result<()> {
        self.foresee(cost)?;
        self.0.set(self.0.get() + cost);
        Ok(())
    }
}
