//! Reports how far a binder or a `for` has come, and says so if the rest would take years.

use std::time::Duration;

use crate::counting::budget;
use crate::counting::value::Collection;
use crate::host::Instant;

const PASSES_BETWEEN_REPORTS: u64 = 1024;
/// How long the passes are timed before anything is foretold.
const SAMPLE: Duration = Duration::from_millis(500);
const SECONDS_IN_A_YEAR: f64 = 365.0 * 24.0 * 3600.0;

pub(super) struct Pace<'a> {
    /// What the passes run over, as written.
    source: &'a str,
    passes: f64,
    done: u64,
    started: Instant,
}

impl<'a> Pace<'a> {
    pub fn of(items: &Collection, source: &'a str) -> Pace<'a> {
        let passes = items.size().to_i128().unwrap_or(i128::MAX) as f64;
        Pace {
            source,
            passes,
            done: 0,
            started: Instant::now(),
        }
    }

    pub fn step(&mut self) {
        self.done += 1;
        if !self.done.is_multiple_of(PASSES_BETWEEN_REPORTS) {
            return;
        }
        let (share, elapsed) = (self.done as f64 / self.passes, self.started.elapsed());
        budget::working_on("going through the values one by one", Some(share));
        if elapsed > SAMPLE && elapsed.as_secs_f64() / share > 2.0 * SECONDS_IN_A_YEAR {
            let notice = || format!("going through all of `{}` would take years", self.source);
            budget::report(|progress| _ = progress.forecast.get_or_insert_with(notice));
        }
    }
}
