//! Why a computation gave no value. A fault has no place; `eval` gives it one.

use std::sync::Arc;

pub(crate) type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fault(Arc<Details>);

/// They are behind a pointer, so that a `Result` stays small.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Details {
    cause: Cause,
    message: String,
    help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    /// The query is wrong as written, so it is reported even in a branch that is not taken.
    Mistake,
    /// These values have no answer, as in a division by zero.
    Undefined,
    /// A stated limit on digits, depth, memory or time was passed.
    Limit,
    Interrupted,
    /// A route outgrew its share of memory or work. The planner tries the next one.
    Outgrown,
    /// Something that the code relies on did not hold: a fault in `ways`, and not in the query.
    Internal,
}

/// Turns a value that must be there into an internal error if it is not, where a default would pass
/// for an answer.
pub(crate) trait OrInternal<T> {
    fn or_internal(self, invariant: &str) -> Result<T>;
}

impl<T> OrInternal<T> for Option<T> {
    #[inline]
    fn or_internal(self, invariant: &str) -> Result<T> {
        self.ok_or_else(|| Fault::internal(invariant))
    }
}

impl<T> OrInternal<T> for std::result::Result<T, std::num::TryFromIntError> {
    #[inline]
    fn or_internal(self, invariant: &str) -> Result<T> {
        self.ok().or_internal(invariant)
    }
}

/// The outcome of a route, or `None` if it gave up.
pub(crate) fn unless_outgrown<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(fault) if fault.cause() == Cause::Outgrown => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl Fault {
    pub fn new(cause: Cause, message: impl Into<String>) -> Fault {
        Fault(Arc::new(Details {
            cause,
            message: message.into(),
            help: None,
        }))
    }

    pub fn mistake(message: impl Into<String>) -> Fault {
        Fault::new(Cause::Mistake, message)
    }

    pub fn undefined(message: impl Into<String>) -> Fault {
        Fault::new(Cause::Undefined, message)
    }

    pub fn limit(message: impl Into<String>) -> Fault {
        Fault::new(Cause::Limit, message)
    }

    pub fn outgrown() -> Fault {
        Fault::new(Cause::Outgrown, "this route has too many states")
    }

    /// `invariant` says what should have held.
    #[cold]
    pub fn internal(invariant: &str) -> Fault {
        Fault::new(
            Cause::Internal,
            format!("internal error: it should hold that {invariant}"),
        )
        .with_help("this is a fault in ways, not in the query; please report it with the query")
    }

    pub fn with_help(self, help: impl Into<String>) -> Fault {
        let help = Some(help.into());
        Fault(Arc::new(Details {
            help,
            ..Arc::unwrap_or_clone(self.0)
        }))
    }

    /// For an error that was met where no member need be. The route gives up, and leaves it to another
    /// to say whether it is real.
    pub fn or_outgrown(self) -> Fault {
        match self.cause() {
            Cause::Undefined | Cause::Mistake => Fault::outgrown(),
            _ => self,
        }
    }

    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}
