//! A number put together from its remainders, by the Chinese remainder theorem.

use num_bigint::BigUint;

use super::residues::Modulo;

/// Two residues can be added in a signed word.
pub(crate) const LARGEST_MODULUS: u64 = 1 << 62;

/// Some moduli, no two of which share a factor.
pub(crate) struct Moduli {
    moduli: Vec<u64>,
    /// For each, the inverse modulo it of the product of those before it.
    inverses: Vec<u64>,
}

impl Moduli {
    pub fn only(modulus: u64) -> Moduli {
        Moduli {
            moduli: vec![modulus],
            inverses: vec![1],
        }
    }

    /// Enough to tell apart all the numbers with so many binary digits.
    pub fn for_bits(bits: f64) -> Moduli {
        let mut found = Moduli {
            moduli: Vec::new(),
            inverses: Vec::new(),
        };
        let mut candidate = LARGEST_MODULUS - 1;
        for _ in 0..Moduli::needed_for(bits) {
            loop {
                let product = found.moduli.iter().fold(1, |product, modulus| {
                    Modulo(candidate).times(product, *modulus)
                });
                if let Some(inverse) = Modulo(candidate).inverse(product) {
                    found.inverses.push(inverse);
                    break;
                }
                candidate -= 2;
            }
            found.moduli.push(candidate);
        }
        found
    }

    /// How many moduli `for_bits` gives.
    pub fn needed_for(bits: f64) -> usize {
        const BITS_IN_EACH: f64 = 61.0;
        (bits / BITS_IN_EACH) as usize + 1
    }

    pub fn each(&self) -> &[u64] {
        &self.moduli
    }

    /// The least number with these remainders, by Garner's method: each adds the multiple of the
    /// earlier moduli that puts it right. It takes k^2 steps for k moduli.
    pub fn combine(&self, residues: impl Iterator<Item = u64>) -> BigUint {
        let mut number = BigUint::ZERO;
        let mut product = BigUint::from(1_u8);
        for ((modulus, inverse), residue) in self.moduli.iter().zip(&self.inverses).zip(residues) {
            let so_far = Modulo(*modulus).of(&number);
            number += &product * Modulo(*modulus).times(residue + modulus - so_far, *inverse);
            product *= *modulus;
        }
        number
    }
}
