//! Binomial coefficients, and the trinomial coefficients T(n, k) of x^k in (1 + x + x²)^n.

use num_bigint::{BigInt, BigUint};

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::{binomial, ratio_sum};

/// A cursor is moved if it has to go fewer steps than these, and else worked out afresh.
const NEAR_IN_N: i128 = 4;
const NEAR_IN_K: i128 = 8;

/// C(n, k), which is 0 outside Pascal's triangle.
pub(super) fn choose(n: i128, k: i128) -> Result<BigUint> {
    if !(0..=n).contains(&k) {
        return Ok(BigUint::ZERO);
    }
    binomial(&n.unsigned_abs().into(), &k.unsigned_abs().into())
}

/// T(n, k), for k up to n + 1.
///
/// It counts the rows of n steps of -1, 0 or 1 whose sum is the drift |n - k|. Those with s steps
/// back have drift + s steps forward, and are a multinomial coefficient. Each of those is a small
/// ratio times the one before, so `ratio_sum` adds the at most n / 2 + 1 terms quickly.
pub(super) fn trinomial(n: i128, k: i128) -> Result<BigInt> {
    let drift = (n - k).abs();
    if drift > n {
        return Ok(BigInt::ZERO);
    }
    budget::poll()?;
    let first_term = choose(n, drift)?;
    let terms = ((n - drift) / 2 + 1) as u64;
    let sum = ratio_sum(&first_term, terms, |back| term_ratio(n, drift, back.into()))?;
    Ok(sum.into())
}

/// What a term is multiplied by, and divided by, when two of its level steps become one more step
/// back and one more forward.
fn term_ratio(n: i128, drift: i128, back: i128) -> (BigUint, BigUint) {
    let forward = drift + back;
    let level = n - forward - back;
    let above = level * (level - 1);
    let below = (forward + 1) * (back + 1);
    (above.unsigned_abs().into(), below.unsigned_abs().into())
}

/// T(n, k) and T(n, k + 1), from which each neighbour follows by a few products with small numbers.
///
/// With P = 1 + x + x², the steps are the coefficients of x^k in two identities:
///
/// - P (P^n)' = n P' P^n gives (k + 1) T(n, k + 1) = (n - k) T(n, k) + (2n - k + 1) T(n, k - 1).
/// - 3 = 4P - (1 + 2x) P' gives 3n T(n - 1, k) = 2 (2n - k) T(n, k) - (k + 1) T(n, k + 1).
#[derive(Clone)]
pub(super) struct Cursor {
    n: i128,
    k: i128,
    here: BigInt,
    next: BigInt,
}

impl Cursor {
    /// The cursor at (n, k), moved there from one of `known` if one is near.
    pub fn at(n: i128, k: i128, known: &[Cursor]) -> Result<Cursor> {
        if let Some(near) = known.iter().find(|cursor| cursor.is_near(n, k)) {
            return Ok(near.clone().moved_to(n, k));
        }
        Ok(Cursor {
            n,
            k,
            here: trinomial(n, k)?,
            next: trinomial(n, k + 1)?,
        })
    }

    /// T(n, k).
    pub fn coefficient(&self) -> &BigInt {
        &self.here
    }

    /// A cursor can lower n, but not raise it.
    fn is_near(&self, n: i128, k: i128) -> bool {
        (n..n + NEAR_IN_N).contains(&self.n) && (self.k - k).abs() < NEAR_IN_K
    }

    fn moved_to(mut self, n: i128, k: i128) -> Cursor {
        while self.k > k {
            self.lower_k();
        }
        while self.k < k {
            self.raise_k();
        }
        while self.n > n {
            self.lower_n();
        }
        self
    }

    fn raise_k(&mut self) {
        self.k += 1;
        let Cursor { n, k, .. } = *self;
        let beyond = (&self.next * (n - k) + &self.here * (2 * n - k + 1)) / (k + 1);
        self.here = std::mem::replace(&mut self.next, beyond);
    }

    fn lower_k(&mut self) {
        let Cursor { n, k, .. } = *self;
        let before = (&self.next * (k + 1) - &self.here * (n - k)) / (2 * n - k + 1);
        self.next = std::mem::replace(&mut self.here, before);
        self.k -= 1;
    }

    fn lower_n(&mut self) {
        let k = self.k;
        let here = self.in_row_before();
        self.raise_k();
        let next = self.in_row_before();
        let n = self.n - 1;
        *self = Cursor { n, k, here, next };
    }

    /// T(n - 1, k).
    fn in_row_before(&self) -> BigInt {
        let Cursor { n, k, .. } = *self;
        (&self.here * (2 * (2 * n - k)) - &self.next * (k + 1)) / (3 * n)
    }
}
