//! How many digits a number will have, and the refusal when they are too many.
//!
//! Where only a bound is known, a function checks a close lower bound before it starts and the value itself at the
//! end, so a number within the limit is never refused.

use std::f64::consts::{LOG2_10, LOG10_2, LOG10_E, TAU};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

const BYTES_PER_DIGIT: f64 = LOG2_10 / 8.0;

/// Refuses a number with this logarithm if it has more digits than the limit, or would not fit in memory.
pub(crate) fn check_digits(log10: f64) -> Result<()> {
    let limit = budget::caps().digits;
    if log10 < limit as f64 {
        return budget::reserve(log10 * BYTES_PER_DIGIT, "this number");
    }
    let digits = match log10.floor() + 1.0 {
        digits if digits < 1e15 => format!("about {digits}"),
        digits if digits.is_finite() => format!("about {digits:.1e}").replace('e', " * 10^"),
        _ => "more than 10^300".to_owned(),
    };
    Err(Fault::limit(format!(
        "this number would have {digits} digits, and the limit is {limit}"
    ))
    .with_help("try a smaller size, or raise the limit with --max-digits"))
}

/// Passes on a finished value if it is within the limit.
pub(super) fn checked(value: BigUint) -> Result<BigUint> {
    if !surely_fits(value.bits()) {
        check_digits(log10(&value))?;
    }
    Ok(value)
}

/// A test for inner loops, which takes no logarithm.
pub(super) fn surely_fits(bits: u64) -> bool {
    bits / 3 < budget::caps().digits
}

/// Refuses a table of `entries` numbers, with `log10` as their mean logarithm, if it would not fit in memory.
pub(super) fn reserve_table(entries: f64, log10: f64, what: &str) -> Result<()> {
    budget::reserve(
        entries * (size_of::<BigUint>() as f64 + log10 * BYTES_PER_DIGIT),
        what,
    )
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
    match n.bits().saturating_sub(1000) {
        0 => float(n).max(1.0).log10(),
        dropped => float(&(n >> dropped)).log10() + dropped as f64 * LOG10_2,
    }
}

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
