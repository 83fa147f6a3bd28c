//! Reports how far a binder or a `for` has come, and says so if the rest would take years.

use std::time::Duration;

use crate::counting::budget;
use crate::counting::value::Collection;
use crate::host::Instant;

const PASSES_BETWEEN_REPORTS: u64 = 1024;
/// How long the passes are timed before anything is foretold.
const TIME_BEFORE_FORECAST: Duration = Duration::from_millis(500);
const SECONDS_IN_TWO_YEARS: f64 = 2.0 * 365.0 * 24.0 * 3600.0;

/// The progress of one loop.
pub(super) struct Pace<'a> {
    /// What the passes run over, as written.
    source: &'a str,
    passes: f64,
    done: u64,
    started: Instant,
}

impl<'a> Pace<'a> {
    /// Starts the clock on a loop over these items.
    pub fn of(items: &Collection, source: &'a str) -> Pace<'a> {
        Pace {
            source,
            passes: items.size().to_i128().unwrap_or(i128::MAX) as f64,
            done: 0,
            started: Instant::now(),
        }
    }

    /// Counts one pass.
    pub fn step(&mut self) {
        self.done += 1;
        if self.done.is_multiple_of(PASSES_BETWEEN_REPORTS) {
            self.report();
        }
    }

    fn report(&self) {
        let share = self.done as f64 / self.passes;
        budget::working_on("going through the values one by one", Some(share));
        let elapsed = self.started.elapsed();
        let seconds_in_all = elapsed.as_secs_f64() / share;
        if elapsed > TIME_BEFORE_FORECAST && seconds_in_all > SECONDS_IN_TWO_YEARS {
            let notice = || format!("going through all of `{}` would take years", self.source);
            budget::report(|progress| {
                progress.forecast.get_or_insert_with(notice);
            });
        }
    }
}
