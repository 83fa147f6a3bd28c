//! Deep recursion on a stack that cannot grow, as in a browser, which has room for some hundreds of
//! calls.
//!
//! Results are remembered, so a recursion can be run as a relay. A call that lies a whole leg deep
//! is put off, and the stack unwinds. That call is then made from the top, and the one that wanted
//! it starts again and finds its result. A chain of n calls costs 2n, and one leg of stack.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::definitions::UserFunction;
use super::object::Object;
use super::scope::Scope;
use super::stop::{At, Result, Stop};
use crate::counting::fault::Fault;
use crate::diagnostic::Span;

const CALLS_IN_A_LEG: usize = 48;

/// A call whose result will be remembered.
#[derive(Clone)]
pub(super) struct Call {
    pub scope: Scope,
    pub function: Arc<UserFunction>,
    pub arguments: Vec<Object>,
    pub span: Span,
}

thread_local! {
    /// How many calls of the relay are on the stack.
    static NESTING: Cell<usize> = const { Cell::new(0) };
    static PUT_OFF: RefCell<Option<Call>> = const { RefCell::new(None) };
    /// A call that has started again, and has not yet found a result at the end of its leg. It puts
    /// nothing off: if it draws at random it may never find one, and would start again for ever.
    static IS_CATCHING_UP: Cell<bool> = const { Cell::new(false) };
}

/// Notes that a call has found its result remembered.
pub(super) fn note_recall() {
    if NESTING.get() == CALLS_IN_A_LEG {
        IS_CATCHING_UP.set(false);
    }
}

/// Whether a call has been put off, so that the error on its way up is no real one.
pub(super) fn is_unwinding() -> bool {
    PUT_OFF.with_borrow(Option::is_some)
}

impl Call {
    pub fn make(self) -> Result<Object> {
        match NESTING.get() {
            0 => self.run_relay(),
            CALLS_IN_A_LEG if !IS_CATCHING_UP.get() => {
                let span = self.span;
                PUT_OFF.set(Some(self));
                too_deep(span)
            }
            _ => self.make_here(),
        }
    }

    fn run_relay(self) -> Result<Object> {
        let span = self.span;
        let mut waiting = Vec::new();
        let mut call = self;
        IS_CATCHING_UP.set(false);
        loop {
            let outcome = call.clone().make_here();
            let put_off = PUT_OFF.take().filter(|_| outcome.is_err());
            IS_CATCHING_UP.set(put_off.is_none());
            if let Some(deeper) = put_off {
                waiting.push(std::mem::replace(&mut call, deeper));
                continue;
            }
            call = match (waiting.pop(), outcome) {
                (None, outcome) => return outcome,
                (Some(caller), Ok(_)) => caller,
                (Some(_), Err(Stop::Problem(mut problem))) => {
                    problem.span = span;
                    return Err(problem.into());
                }
                // A caller might have caught this, so it is not the result.
                (Some(_), Err(_)) => return too_deep(span),
            };
        }
    }

    fn make_here(self) -> Result<Object> {
        let scope = self.scope;
        let key = scope.call_key(&self.arguments);
        NESTING.set(NESTING.get() + 1);
        let outcome = scope.work_out(&self.function, self.arguments, key, self.span);
        NESTING.set(NESTING.get() - 1);
        outcome
    }
}

fn too_deep(span: Span) -> Result<Object> {
    let message = "this nests too deep for the stack that is available here";
    Err(Fault::limit(message)).at(span)
}
