//! All sums and differences of some steps. It knows, for one, that a bishop keeps its colour.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

use super::square::Square;

/// A basis in Hermite normal form: the lattice is spanned by `slant` and `(0, rise)`.
pub(crate) struct Lattice {
    slant: Vector,
    rise: BigInt,
}

/// Euclid's algorithm on x can make y outgrow 128 bits.
struct Vector {
    x: BigInt,
    y: BigInt,
}

impl Vector {
    fn of((x, y): Square) -> Vector {
        Vector {
            x: x.into(),
            y: y.into(),
        }
    }

    fn minus_multiple(&self, factor: &BigInt, other: &Vector) -> Vector {
        Vector {
            x: &self.x - factor * &other.x,
            y: &self.y - factor * &other.y,
        }
    }
}

impl Lattice {
    /// Takes in each step by Euclid's algorithm on the x coordinates. That keeps the span of the
    /// step and `slant`, and leaves one of the two upright.
    pub fn spanned_by(steps: impl IntoIterator<Item = Square>) -> Lattice {
        let mut slant = Vector::of((0, 0));
        let mut rise = BigInt::ZERO;
        for step in steps {
            let mut other = Vector::of(step);
            while !other.x.is_zero() {
                let quotient = &slant.x / &other.x;
                let remainder = slant.minus_multiple(&quotient, &other);
                slant = std::mem::replace(&mut other, remainder);
            }
            rise = rise.gcd(&other.y);
        }
        Lattice { slant, rise }
    }

    pub fn contains(&self, offset: Square) -> bool {
        let mut rest = Vector::of(offset);
        if !self.slant.x.is_zero() {
            let slants = &rest.x / &self.slant.x;
            rest = rest.minus_multiple(&slants, &self.slant);
        }
        rest.x.is_zero() && rest.y.is_multiple_of(&self.rise)
    }
}
