//! Code of the user's that the core calls for each member, and what keeps an endless recursion in
//! it from being followed again and again.
//!
//! An automaton tries a call on every item before it knows whether a member gets that far, and
//! keeps an error for later. So a call that passes a limit does not end the query by itself.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::relay;
use super::scope::Scope;
use super::stop::{Result, for_the_core};
use crate::counting::budget::{self, Budget};
use crate::counting::fault::{self, Cause, Fault};
use crate::counting::measure::Callable;
use crate::counting::value::Value;

/// How deep callbacks may run inside one another. A function can give a family whose condition calls
/// it again, and then no call is under way while that is counted, so the limit on calls is no help.
const MOST_NESTED: usize = 2000;
/// Once a call has passed a limit, a later one that takes this long is taken to do so too.
const STEPS_AFTER_A_FAILURE: i64 = 2000;
/// The query ends when so many calls have passed a limit.
const MOST_FAILURES: usize = 100;

thread_local! {
    static NESTED: Cell<usize> = const { Cell::new(0) };
}

impl Scope {
    /// Lets the core call `code`, which is given this scope and the values of the arguments.
    pub fn callback(
        &self,
        code: impl Fn(&Scope, &[Value]) -> Result<Value> + Send + Sync + 'static,
    ) -> Callable {
        let scope = self.clone();
        let failures = Failures::default();
        Callable(Arc::new(move |values: &[Value]| {
            one_level_in(|| failures.watch(|| for_the_core(code(&scope, values))))
        }))
    }
}

/// Makes a call inside those that are under way, or ends the query if they are too many.
fn one_level_in(call: impl FnOnce() -> fault::Result<Value>) -> fault::Result<Value> {
    let outer = NESTED.get();
    if outer >= MOST_NESTED {
        let fault = Fault::limit(format!(
            "conditions call one another deeper than the limit of {MOST_NESTED}, \
             so the recursion may be endless"
        ))
        .with_help("check that it reaches a base case");
        Budget::current().stop(fault.clone());
        return Err(fault);
    }
    NESTED.set(outer + 1);
    let outcome = budget::deeper(call);
    NESTED.set(outer);
    outcome
}

/// The calls of one callback that have passed a limit.
#[derive(Default)]
struct Failures {
    first: OnceLock<Fault>,
    count: AtomicUsize,
}

impl Failures {
    /// Makes a call, which is cut short if an earlier one passed a limit.
    fn watch(&self, call: impl FnOnce() -> fault::Result<Value>) -> fault::Result<Value> {
        let outcome = match self.first.get() {
            None => call(),
            Some(_) => budget::within_steps(STEPS_AFTER_A_FAILURE, call)?,
        };
        let fault = match outcome {
            Err(fault) if fault.cause() == Cause::Limit && !relay::is_unwinding() => fault,
            outcome => return outcome,
        };
        // A limit on the caller's time or steps says nothing about this code.
        budget::poll()?;
        let fault = self.first.get_or_init(|| fault).clone();
        let earlier = self.count.fetch_add(1, Ordering::Relaxed);
        if earlier >= MOST_FAILURES {
            Budget::current().stop(fault.clone());
        }
        Err(fault)
    }
}
