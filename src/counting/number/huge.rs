//! The hand-off of huge numbers to `dashu-int`, which multiplies by transforms, and to other
//! threads.

use dashu_int::UBig;
use num_bigint::BigUint;

use super::size::to_length;
use crate::counting::budget::{self, Budget};
use crate::counting::fault::Result;

/// Work on fewer bits than this stays on its thread, so everyday queries never start the pool.
const PARALLEL_BITS: u64 = 1 << 18;

/// A product tree does not divide work of at most this many bits.
pub(super) const LEAF_BITS: u64 = 1024;

/// The same number in the type of `dashu-int`. It costs a copy.
pub(super) fn to_huge(n: &BigUint) -> UBig {
    if let Ok(small) = u128::try_from(n) {
        return small.into();
    }
    let words: Vec<[u8; 8]> = n.iter_u64_digits().map(u64::to_le_bytes).collect();
    UBig::from_le_bytes(words.as_flattened())
}

/// The inverse of `to_huge`.
pub(super) fn from_huge(n: &UBig) -> BigUint {
    if let Ok(small) = u128::try_from(n) {
        return small.into();
    }
    let mut bytes = n.to_le_bytes().into_vec();
    // The padding completes the last word of four bytes.
    bytes.extend([0; 3]);
    let (words, _) = bytes.as_chunks();
    BigUint::new(words.iter().copied().map(u32::from_le_bytes).collect())
}

/// The length of n in binary.
pub(super) fn bits(n: &UBig) -> u64 {
    dashu_int::ops::BitTest::bit_len(n) as u64
}

/// Does two jobs on numbers of about `bits` bits in all, side by side if that pays.
pub(super) fn both<A: Send, B: Send>(
    bits: u64,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if bits < PARALLEL_BITS {
        return (a(), b());
    }
    let budget = Budget::current();
    crate::host::join(|| budget.enter(a), || budget.enter(b))
}

/// A product tree: cuts the items in halves until the runs are short, gives each run to `leaf`, and
/// joins the outcomes in order. `bits` is about the size of the whole outcome.
///
/// Each join has operands of about one size, which is what fast multiplication needs. A level of
/// the tree then costs no more than one product of the whole.
pub(super) fn fold_tree<Item: Sync, T: Send>(
    items: &[Item],
    bits: u64,
    leaf: &(impl Fn(&[Item]) -> T + Sync),
    join: &(impl Fn(T, T) -> T + Sync),
) -> Result<T> {
    if items.len() <= 1 || bits <= LEAF_BITS {
        return Ok(leaf(items));
    }
    let (left, right) = items.split_at(items.len() / 2);
    let half = |items| fold_tree(items, bits / 2, leaf, join);
    let (left, right) = both(bits, || half(left), || half(right));
    budget::poll()?;
    Ok(join(left?, right?))
}

/// The product of machine words.
pub(super) fn word_product(words: &[u64]) -> Result<UBig> {
    let times_word = |product: UBig, word: &u64| product * *word;
    let leaf = |words: &[u64]| words.iter().fold(UBig::ONE, times_word);
    fold_tree(words, 64 * words.len() as u64, &leaf, &|a, b| a * b)
}

/// Adds a factor to a list of words, inside the last one if there is room.
pub(super) fn pack(words: &mut Vec<u64>, factor: u64) {
    if let Some(last) = words.last_mut()
        && let Some(packed) = last.checked_mul(factor)
    {
        *last = packed;
    } else {
        words.push(factor);
    }
}

/// n times 2^exponent.
pub(super) fn times_two_to(n: UBig, exponent: u128) -> Result<UBig> {
    Ok(n << to_length(exponent, "this number")?)
}

/// A power by repeated squaring, which can be stopped between squarings. The factors of 2 are left
/// out, and put back by one shift.
pub(super) fn raise(base: &UBig, exponent: u64) -> Result<UBig> {
    // A base of 0 has no lowest bit, and nothing to leave out.
    let twos = base.trailing_zeros().unwrap_or(0);
    let odd = base >> twos;
    let mut power = UBig::ONE;
    for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
        budget::poll()?;
        power = power.sqr();
        if (exponent >> bit) & 1 == 1 {
            power *= &odd;
        }
    }
    times_two_to(power, twos as u128 * u128::from(exponent))
}
