//! How a method gives up. What is not understood for every n is declined, and never approximated.

use crate::counting::budget;
use crate::counting::fault::{Cause, Fault, Result};
use crate::counting::number::Number;

/// The polls that one attempt may take. That is about a second, and the same on every machine.
const STEPS: i64 = 6_000_000;

/// A product of numbers with this many bits costs about one step more than a small one.
const BITS_FOR_A_STEP: u64 = 400;

/// Counts so many products of numbers of about this size against the steps of an attempt.
pub(super) fn spend(products: usize, typical: &Number) -> Result<()> {
    let bits = match typical {
        Number::Small(_) => 0,
        Number::Big(big) => big.bits(),
        Number::Ratio(ratio) => BITS_FOR_A_STEP + 2 * (ratio.numer().bits() + ratio.denom().bits()),
    };
    let steps = (products as u64).saturating_mul(1 + bits / BITS_FOR_A_STEP);
    (0..steps.max(1)).try_for_each(|_| budget::poll())
}

/// Gives up. It is `Cause::Outgrown`, as when a route of the planner does.
pub(super) fn decline<T>() -> Result<T> {
    Err(Fault::outgrown())
}

/// Gives up unless the condition holds.
pub(super) fn require(condition: bool) -> Result<()> {
    if !condition {
        return decline();
    }
    Ok(())
}

pub(super) trait OrDecline<T> {
    fn or_decline(self) -> Result<T>;
}

impl<T> OrDecline<T> for Option<T> {
    fn or_decline(self) -> Result<T> {
        self.ok_or_else(Fault::outgrown)
    }
}

/// What a method found, or `None` if it gave up or met an undefined value.
pub(super) fn found<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(fault) if matches!(fault.cause(), Cause::Outgrown | Cause::Undefined) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Runs a method for a limited number of steps. To pass a limit is to give up.
pub(super) fn attempt<T>(method: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    match budget::within_steps(STEPS, method)? {
        Err(fault) if fault.cause() == Cause::Limit => Ok(None),
        outcome => found(outcome),
    }
}

/// What the first method to succeed finds.
pub(super) fn first_of<T>(methods: &[&dyn Fn() -> Result<T>]) -> Result<T> {
    for method in methods {
        if let Some(result) = found(method())? {
            return Ok(result);
        }
    }
    decline()
}
