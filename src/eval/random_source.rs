//! Where `random` gets its items from.

use std::sync::{Arc, Mutex};

use num_bigint::{BigInt, BigUint};

use super::lottery::{Draw, Lottery};
use crate::counting::number::Random;
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::host::lock;

/// A source of draws. The default is unseeded. A clone shares its lottery with the original.
#[derive(Clone, Default)]
pub(crate) struct RandomSource {
    lottery: Option<Arc<Mutex<Lottery>>>,
    /// Draws that are settled in advance.
    replayed: Option<Arc<[Draw]>>,
    /// The draws of the statement in progress, which may evaluate one call several times.
    made: Option<Arc<Mutex<Vec<Draw>>>>,
}

impl RandomSource {
    pub fn seeded(seed: &BigInt) -> RandomSource {
        RandomSource {
            lottery: Some(Arc::new(Mutex::new(Lottery::seeded(seed)))),
            ..RandomSource::default()
        }
    }

    /// These calls give what they gave before. Any other is unseeded.
    pub fn replaying(draws: &[Draw]) -> RandomSource {
        RandomSource {
            replayed: Some(draws.into()),
            ..RandomSource::default()
        }
    }

    /// Ends a seeded run, so that no later one repeats it, and gives its draws.
    pub fn finish_run(&self) -> Vec<Draw> {
        match &self.lottery {
            Some(lottery) => lock(lottery).finish_run(),
            None => Vec::new(),
        }
    }

    /// Whether every possible seeded run has been made.
    pub fn is_exhausted(&self) -> bool {
        let lottery = self.lottery.as_ref();
        lottery.is_some_and(|lottery| lock(lottery).is_exhausted())
    }

    pub(super) fn begin_statement(&mut self) {
        self.made = Some(Arc::default());
    }

    /// What this call must give, if that is settled.
    pub(super) fn recall(&self, span: Span, call: &str) -> Option<Value> {
        let find = |draws: &[Draw]| {
            let is_it = |draw: &&Draw| draw.span == span && draw.call == call;
            Some(draws.iter().find(is_it)?.value.clone())
        };
        let replayed = self.replayed.as_deref().and_then(find);
        replayed.or_else(|| find(&lock(self.made.as_ref()?)))
    }

    /// One of `0..size`.
    pub(super) fn pick(&self, size: &BigUint) -> BigUint {
        match &self.lottery {
            Some(lottery) => lock(lottery).pick(size),
            None => Random::unseeded().below(size),
        }
    }

    pub(super) fn record(&self, draw: Draw) {
        if let Some(made) = &self.made {
            lock(made).push(draw.clone());
        }
        if let Some(lottery) = &self.lottery {
            lock(lottery).record(draw);
        }
    }
}
