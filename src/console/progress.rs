//! The progress bar on a terminal's standard error, for work that passes a second.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::counting::budget::Progress;
use crate::render::style;

/// How long work goes on in silence before a bar appears.
const DELAY: Duration = Duration::from_secs(1);
/// The length of the bar. It is large, so that the slowest work still moves it.
const STEPS: u64 = 1 << 40;

pub(super) struct Meter {
    /// Whether standard error can show a bar.
    is_wanted: bool,
    quiet_since: Instant,
    shown: Option<Shown>,
}

/// A bar on the screen, or a spinner if the size of the work is unknown. Dropping it clears it.
struct Shown {
    bar: ProgressBar,
    activity: &'static str,
    is_sized: bool,
}

impl Meter {
    pub fn new() -> Meter {
        Meter {
            is_wanted: style::obeys_escapes(&io::stderr()),
            quiet_since: Instant::now(),
            shown: None,
        }
    }

    /// Clears the bar to make way for other text. It returns after another quiet second.
    pub fn hide(&mut self) {
        if self.is_wanted {
            self.shown = None;
            self.quiet_since = Instant::now();
        }
    }

    /// Draws the bar, if the work has been quiet for long enough.
    pub fn update(&mut self, progress: &Progress) {
        if !self.is_wanted || self.quiet_since.elapsed() < DELAY {
            return;
        }
        if self
            .shown
            .as_ref()
            .is_some_and(|shown| !shown.suits(progress))
        {
            self.shown = None;
        }
        let position = (progress.done.unwrap_or(0.0) * STEPS as f64) as u64;
        let shown = self
            .shown
            .get_or_insert_with(|| Shown::new(progress, position, self.quiet_since.elapsed()));
        shown.bar.set_position(position);
        shown.bar.tick();
        // At the end of the line, the echo of Ctrl-C would wrap, and the wrong line would then be
        // cleared.
        let _ = io::stderr().write_all(b"\r");
    }
}

impl Shown {
    /// Whether the work is still of the sort that this bar was made for.
    fn suits(&self, progress: &Progress) -> bool {
        self.activity == progress.activity && self.is_sized == progress.done.is_some()
    }

    fn new(progress: &Progress, position: u64, elapsed: Duration) -> Shown {
        let is_sized = progress.done.is_some();
        let template = if is_sized {
            "[{bar:10}] {percent}%, about {eta} left (Ctrl-C stops it): {wide_msg}"
        } else {
            "{spinner} {elapsed} (Ctrl-C stops it): {wide_msg}"
        };
        let look =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let activity = if progress.activity.is_empty() {
            "working"
        } else {
            progress.activity
        };
        let bar = ProgressBar::new(STEPS)
            .with_style(look.progress_chars("=> ").tick_chars("|/-\\ "))
            .with_message(activity)
            .with_position(position)
            .with_elapsed(elapsed)
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        Shown {
            bar,
            activity: progress.activity,
            is_sized,
        }
    }
}
