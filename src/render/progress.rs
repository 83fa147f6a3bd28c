//! The progress bar on a terminal's standard error, for work that passes a second.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::style;
use crate::counting::budget::Progress;

const DELAY: Duration = Duration::from_secs(1);
const STEPS: u64 = 1 << 40;

pub(super) struct Meter {
    is_wanted: bool,
    quiet_since: Instant,
    shown: Option<Shown>,
}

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
            (self.shown, self.quiet_since) = (None, Instant::now());
        }
    }

    pub fn update(&mut self, progress: &Progress) {
        if !self.is_wanted || self.quiet_since.elapsed() < DELAY {
            return;
        }
        self.shown.take_if(|shown| {
            (shown.activity, shown.is_sized) != (progress.activity, progress.done.is_some())
        });
        let position = (progress.done.unwrap_or(0.0) * STEPS as f64) as u64;
        let shown = self
            .shown
            .get_or_insert_with(|| Shown::new(progress, position, self.quiet_since.elapsed()));
        shown.bar.set_position(position);
        shown.bar.tick();
        // At the end of the line, the echo of Ctrl-C would wrap, and the wrong line would then be cleared.
        io::stderr().write_all(b"\r").unwrap_or_default();
    }
}

impl Shown {
    fn new(progress: &Progress, position: u64, elapsed: Duration) -> Shown {
        let is_sized = progress.done.is_some();
        let template = match is_sized {
            true => "[{bar:10}] {percent}%, about {eta} left (Ctrl-C stops it): {wide_msg}",
            false => "{spinner} {elapsed} (Ctrl-C stops it): {wide_msg}",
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
