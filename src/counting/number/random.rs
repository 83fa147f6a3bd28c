//! Exactly uniform random integers. What a seed gives is promised for good, so nothing here may change it.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The key stream of ChaCha20, from block 0 with a nonce of 0, read as little-endian words of 32 bits.
#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha20Rng);

impl Random {
    /// The key is 2 * seed, or -2 * seed - 1 for a negative seed, as 32 little-endian bytes.
    ///
    /// Where that takes more bytes, the first 32 are the key to begin with. Each further 32, padded with zeros, are
    /// XORed with the first 32 bytes of the key's stream to make the next key.
    pub fn seeded(seed: &BigInt) -> Random {
        let natural = seed.magnitude() * 2u8 - u8::from(seed.is_negative());
        let mut key = [0; 32];
        for (place, piece) in natural.to_bytes_le().chunks(32).enumerate() {
            if place > 0 {
                ChaCha20Rng::from_seed(key).fill_bytes(&mut key);
            }
            key.iter_mut()
                .zip(piece)
                .for_each(|(byte, mixed)| *byte ^= mixed);
        }
        Random(ChaCha20Rng::from_seed(key))
    }

    /// Seeded with 192 unpredictable bits.
    pub fn unseeded() -> Random {
        Random::seeded(&(0..3).fold(BigInt::ZERO, |seed, _| {
            (seed << 64u8) + crate::host::entropy()
        }))
    }

    /// One of `0..bound`, each as likely as the next. A bound of 0 or 1 gives 0, and reads nothing.
    ///
    /// With b the number of bits in `bound - 1`, it reads ceil(b / 32) words, least significant first, and keeps the
    /// low b bits. It does so again until the number is below the bound.
    pub fn below(&mut self, bound: &BigUint) -> BigUint {
        if bound.is_zero() {
            return BigUint::ZERO;
        }
        let bits = (bound - 1u8).bits();
        loop {
            let words = (0..bits)
                .step_by(32)
                .map(|done| self.0.next_u32() & u32::MAX >> (32 - (bits - done).min(32)));
            let drawn = BigUint::new(words.collect());
            if drawn < *bound {
                return drawn;
            }
        }
    }
}
