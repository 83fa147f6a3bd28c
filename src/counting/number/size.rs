//! How many digits a number will have, and the refusal when they are too many.
//!
//! Where only a bound is known, a function checks a close lower bound before it starts and the
//! value itself at the end, so a number within the limit is never refused.

use std::f64::consts::{LOG2_10, LOG10_2, LOG10_E, TAU};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

const BYTES_PER_DIGIT: f64 = LOG2_10 / 8.0;

/// Refuses a number with this logarithm if it has more digits than the limit, or would not fit in
/// memory.
pub(crate) fn check_digits(log10: f64) -> Result<()> {
    let limit = budget::caps().digits;
    if log10 < limit as f64 {
        return budget::reserve(log10 * BYTES_PER_DIGIT, "this number");
    }
    let digits = describe_digits(log10.floor() + 1.0);
    let message = format!("this number would have {digits} digits, and the limit is {limit}");
    Err(Fault::limit(message).with_help("try a smaller size, or raise the limit with --max-digits"))
}

/// `about 1200`, `about 3.5 * 10^17`.
fn describe_digits(digits: f64) -> String {
    const WRITTEN_OUT_BELOW: f64 = 1e15;
    if digits < WRITTEN_OUT_BELOW {
        format!("about {digits}")
    } else if digits.is_finite() {
        format!("about {digits:.1e}").replace('e', " * 10^")
    } else {
        "more than 10^300".to_owned()
    }
}

/// A size as a `usize`, which may have only 32 bits. One that does not fit is refused, since `what`
/// could not be held in memory.
pub(crate) fn to_length(size: impl TryInto<usize>, what: &str) -> Result<usize> {
    size.try_into()
        .map_err(|_| budget::out_of_memory(what, budget::caps()))
}

/// Passes on a finished value if it is within the limit.
pub(super) fn checked(value: BigUint) -> Result<BigUint> {
    if !surely_fits(value.bits()) {
        check_digits(log10(&value))?;
    }
    Ok(value)
}

/// Whether a number of so many bits is sure to be within the limit, since a digit is worth more
/// than 3 bits. It takes no logarithm, so it suits inner loops.
pub(super) fn surely_fits(bits: u64) -> bool {
    bits / 3 < budget::caps().digits
}

/// Refuses a table of `entries` numbers, with `log10` as their mean logarithm, if it would not fit
/// in memory.
pub(super) fn reserve_table(entries: f64, log10: f64, what: &str) -> Result<()> {
    let bytes_each = size_of::<BigUint>() as f64 + log10 * BYTES_PER_DIGIT;
    budget::reserve(entries * bytes_each, what)
}

/// An argument that its answer's size has already been checked against, as a machine word.
pub(super) fn word(n: &BigUint) -> Result<u64> {
    // The spare bits let callers double it or add to it.
    n.to_u64()
        .filter(|n| n >> 60 == 0)
        .ok_or_else(|| budget::out_of_memory("this number", budget::caps()))
}

/// The nearest float, which is infinite past 10^308.
pub(super) fn float(n: &BigUint) -> f64 {
    n.to_f64().unwrap_or(f64::INFINITY)
}

/// The logarithm of `n`. That of 0 is taken as 0, since it has one digit.
pub(crate) fn log10(n: &BigUint) -> f64 {
    const BITS_IN_FLOAT_RANGE: u64 = 1000;
    match n.bits().saturating_sub(BITS_IN_FLOAT_RANGE) {
        0 => float(n).max(1.0).log10(),
        dropped => float(&(n >> dropped)).log10() + dropped as f64 * LOG10_2,
    }
}

/// The logarithm of n!: from the product itself while that fits a word, and then by Stirling's
/// series.
pub(crate) fn log10_factorial(n: f64) -> f64 {
    if n < 20.0 {
        return ((2..=n as u64).product::<u64>() as f64).log10();
    }
    let stirling_series = (1.0 - 1.0 / (30.0 * n * n)) / (12.0 * n);
    (n * (n.ln() - 1.0) + (TAU.ln() + n.ln()) / 2.0 + stirling_series) * LOG10_E
}

/// The logarithm of n (n - 1) … (n - k + 1), for k ≤ n.
pub(super) fn log10_falling(n: &BigUint, k: f64) -> f64 {
    let top = float(n);
    // The plain difference is accurate unless the two factorials are huge and close.
    if top < 1e6 || k > top / 2.0 {
        log10_factorial(top) - log10_factorial(top - k)
    } else if top.is_finite() {
        // Stirling's formula for both factorials, arranged so that nothing large cancels.
        k * top.log10() - ((top - k + 0.5) * (-k / top).ln_1p() + k) * LOG10_E
    } else {
        k * log10(n)
    }
}

/// The logarithm of C(n, k), for k ≤ n.
pub(super) fn log10_binomial(n: &BigUint, k: f64) -> f64 {
    log10_falling(n, k) - log10_factorial(k)
}
