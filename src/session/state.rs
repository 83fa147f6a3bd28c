//! What lasts from one run to the next: the names, the limits and the options.

use std::sync::Arc;
use std::time::Duration;

use super::watch::{Canceller, WaitHook, Watch};
use crate::counting::budget::Caps;
use crate::counting::fault::Result;
use crate::eval::Names;
use crate::eval::report::Options;
use crate::host;

/// Arithmetic cannot be interrupted, and on numbers of this length it ends promptly.
const MOST_DIGITS_IN_A_HURRY: u64 = 20_000;

#[derive(Clone, Default)]
pub(crate) struct Session {
    names: Arc<Names>,
    pub caps: Caps,
    pub options: Options,
    pub canceller: Canceller,
    /// Called again and again during a slow run. A quick run never pays for it.
    pub while_waiting: Option<Arc<WaitHook>>,
}

impl Session {
    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn forget_names(&mut self) {
        self.replace_names(Names::default());
    }

    pub fn replace_names(&mut self, names: Names) {
        let old = std::mem::replace(&mut self.names, Arc::new(names));
        // Freeing a large table takes seconds.
        if !old.is_empty() {
            host::in_background(move || drop(old));
        }
    }

    pub(super) fn with_names(&self, names: Names) -> Session {
        Session {
            names: Arc::new(names),
            ..self.clone()
        }
    }

    /// A copy for a passing look at a query: it gives up after `time`, and refuses numbers so long
    /// that its worker would linger after that.
    pub fn hurried(&self, time: Duration) -> Session {
        let caps = Caps {
            digits: self.caps.digits.min(MOST_DIGITS_IN_A_HURRY),
            time: Some(time),
            ..self.caps
        };
        Session {
            caps,
            canceller: Canceller::default(),
            while_waiting: None,
            ..self.clone()
        }
    }

    /// Does some work that prints nothing, under this session's limits.
    pub fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let outcome = self.watch().supervise(work, |_| ());
        self.canceller.reset();
        outcome
    }

    /// A watch on this session's limits, whose clock starts at once.
    pub fn watch(&self) -> Watch {
        let canceller = self.canceller.clone();
        Watch::new(self.caps, canceller, self.while_waiting.clone())
    }
}
