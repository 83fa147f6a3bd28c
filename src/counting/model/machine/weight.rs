//! A running total that is a machine word until it overflows, and is then added to in place.

use num_bigint::BigInt;

use crate::counting::number::Number;

#[derive(Clone)]
pub(super) enum Weight {
    Small(i128),
    Big(BigInt),
}

impl Weight {
    pub const ZERO: Weight = Weight::Small(0);
    pub const ONE: Weight = Weight::Small(1);

    pub fn is_zero(&self) -> bool {
        match self {
            Weight::Small(small) => *small == 0,
            Weight::Big(big) => big.bits() == 0,
        }
    }

    pub fn bytes(&self) -> usize {
        if let Weight::Big(big) = self { big.bits() as usize / 8 + 32 } else { 0 }
    }

    /// Adds `part * factor`, where the factor is an integer.
    #[inline]
    pub fn add(&mut self, part: &Weight, factor: &Number) {
        match (&mut *self, part, factor) {
            (_, Weight::Small(0), _) | (_, _, Number::Small(0)) => {}
            (Weight::Small(0), _, Number::Small(1)) => *self = part.clone(),
            (Weight::Big(total), Weight::Big(part), Number::Small(1)) => *total += part,
            (Weight::Big(total), Weight::Big(part), Number::Small(-1)) => *total -= part,
            (Weight::Small(total), Weight::Small(small), Number::Small(times)) => {
                match small.checked_mul(i128::from(*times)).and_then(|product| product.checked_add(*total)) {
                    Some(sum) => *total = sum,
                    None => self.add_product(part, factor),
                }
            }
            _ => self.add_product(part, factor),
        }
    }

    fn add_product(&mut self, part: &Weight, factor: &Number) {
        let product = match (part, factor) {
            (Weight::Small(part), Number::Small(factor)) => BigInt::from(*part) * factor,
            (Weight::Big(part), Number::Small(factor)) => part * factor,
            (Weight::Small(part), Number::Big(factor)) => &**factor * part,
            (Weight::Big(part), Number::Big(factor)) => part * &**factor,
            (_, Number::Ratio(_)) => BigInt::ZERO,
        };
        match self {
            Weight::Small(total) => *self = Weight::Big(product + *total),
            Weight::Big(total) => *total += product,
        }
    }

    pub fn into_number(self) -> Number {
        match self {
            Weight::Small(small) => small.into(),
            Weight::Big(big) => big.into(),
        }
    }
}
