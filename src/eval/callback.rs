//! Code of the user's that the core calls for each member, and what keeps an endless recursion in
//! it from being followed again and again.
//!
//! An automaton tries a call on every item before it knows whether a member gets that far, and
//! keeps an error for later. So a call that passes a limit does not end the query by itself.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::scope::Scope;
use super::stop::{Result, for_the_core};
use crate::counting::budget::{self, Budget};
use crate::counting::fault::{self, Cause, Fault};
use crate::counting::measure::Callable;
use crate::counting::value::Value;

/// A recursion that goes through a family's condition counts as so many calls at each level, since
/// it takes that much more time and memory.
const DEPTH_OF_A_CONDITION: usize = 50;
/// Once a call has passed a limit, a later one that takes this long is taken to do so too.
const STEPS_AFTER_A_FAILURE: i64 = 2000;
/// The query ends when so many calls have passed a limit, or one has from so deep.
const MOST_FAILURES: usize = 100;
const DEEPEST_FAILURE: usize = 1000;

impl Scope {
    /// Lets the core call `code`, which is given this scope and the values of the arguments.
    pub fn callback(
        &self,
        code: impl Fn(&Scope, &[Value]) -> Result<Value> + Send + Sync + 'static,
    ) -> Callable {
        let mut scope = self.clone();
        if scope.depth > 0 && scope.is_in_condition() {
            scope.depth += DEPTH_OF_A_CONDITION - 1;
        }
        let failures = Failures::default();
        Callable(Arc::new(move |values: &[Value]| {
            failures.watch(scope.depth, || for_the_core(code(&scope, values)))
        }))
    }
}

/// The calls of one callback that have passed a limit.
#[derive(Default)]
struct Failures {
    first: OnceLock<Fault>,
    count: AtomicUsize,
}

impl Failures {
    /// Makes a call from this depth.
    fn watch(
        &self,
        depth: usize,
        call: impl FnOnce() -> fault::Result<Value>,
    ) -> fault::Result<Value> {
        let outcome = match self.first.get() {
            None => call(),
            Some(_) => budget::within_steps(STEPS_AFTER_A_FAILURE, call)?,
        };
        let fault = match outcome {
            Err(fault) if fault.cause() == Cause::Limit => fault,
            outcome => return outcome,
        };
        // A limit on the caller's time or steps says nothing about this code.
        budget::poll()?;
        let fault = self.first.get_or_init(|| fault).clone();
        let earlier = self.count.fetch_add(1, Ordering::Relaxed);
        if earlier >= MOST_FAILURES || depth >= DEEPEST_FAILURE {
            Budget::current().stop(fault.clone());
        }
        Err(fault)
    }
}
