//! Exactly uniform random integers. What a seed gives is promised for good, so nothing here may
//! change it.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const KEY_BYTES: usize = 32;

/// The key stream of ChaCha20, from block 0 with a nonce of 0, read as little-endian words of 32
/// bits.
#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha20Rng);

impl Random {
    /// The key is 2 * seed, or -2 * seed - 1 for a negative seed, as 32 little-endian bytes.
    ///
    /// Where that takes more bytes, the first 32 are the key to begin with. Each further 32, padded
    /// with zeros, are XORed with the first 32 bytes of the key's stream to make the next key.
    pub fn seeded(seed: &BigInt) -> Random {
        let natural = seed.magnitude() * 2u8 - u8::from(seed.is_negative());
        let mut key = [0; KEY_BYTES];
        for (place, piece) in natural.to_bytes_le().chunks(KEY_BYTES).enumerate() {
            if place > 0 {
                ChaCha20Rng::from_seed(key).fill_bytes(&mut key);
            }
            for (byte, mixed) in key.iter_mut().zip(piece) {
                *byte ^= mixed;
            }
        }
        Random(ChaCha20Rng::from_seed(key))
    }

    /// Seeded with 192 unpredictable bits.
    pub fn unseeded() -> Random {
        let mut seed = BigInt::ZERO;
        for _ in 0..3 {
            seed = (seed << 64u8) + crate::host::entropy();
        }
        Random::seeded(&seed)
    }

    /// One of `0..bound`, each as likely as the next. A bound of 0 or 1 gives 0, and reads nothing.
    ///
    /// With b the number of bits in `bound - 1`, it reads ceil(b / 32) words, least significant
    /// first, and keeps the low b bits. It does so again until the number is below the bound.
    pub fn below(&mut self, bound: &BigUint) -> BigUint {
        if bound.is_zero() {
            return BigUint::ZERO;
        }
        let bits = (bound - 1u8).bits();
        loop {
            let drawn = self.read_bits(bits);
            if drawn < *bound {
                return drawn;
            }
        }
    }

    /// A number below 2^bits. It reads whole words, and drops the spare high bits of the last.
    fn read_bits(&mut self, bits: u64) -> BigUint {
        let mut words = Vec::with_capacity(bits.div_ceil(32) as usize);
        for done in (0..bits).step_by(32) {
            let wanted = (bits - done).min(32);
            let mask = u32::MAX >> (32 - wanted);
            words.push(self.0.next_u32() & mask);
        }
        BigUint::new(words)
    }
}
