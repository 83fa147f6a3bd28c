//! The work on one version of a document that is done off the main loop: first its diagnostics,
//! then its values.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::analysis::{self, Answer, Cleared, Outcome, Script};
use crate::diagnostic::Problem;
use crate::eval::Names;
use crate::session::Canceller;

/// Queries are not run between the keystrokes of a word.
const PAUSE: Duration = Duration::from_millis(60);

/// Every statement gets a moment first, so that a slow one does not hold up the values after it.
const QUICK: Duration = Duration::from_millis(25);
const PATIENT: Duration = Duration::from_secs(1);
const LONGEST_ROUND: Duration = Duration::from_secs(10);

/// Slow queries run one at a time, however many files are open.
static SLOW_LANE: Mutex<()> = Mutex::new(());

/// What a study reports to the main loop.
pub(super) enum Finding {
    Checked(Vec<Problem>),
    Answered(Answer),
    /// Every statement has had its moment, but some need longer.
    QuickRoundOver,
    Over,
}

pub(super) struct Study {
    content: Arc<str>,
    script: OnceLock<Script>,
    /// Shared by all the versions of a document.
    cleared: Arc<Mutex<Cleared>>,
    is_cancelled: AtomicBool,
    canceller: Canceller,
}

impl Study {
    pub fn new(content: Arc<str>, earlier: Option<&Study>) -> Arc<Study> {
        Arc::new(Study {
            content,
            script: OnceLock::new(),
            cleared: earlier
                .map(|earlier| earlier.cleared.clone())
                .unwrap_or_default(),
            is_cancelled: false.into(),
            canceller: Canceller::default(),
        })
    }

    /// It is parsed by the first thread that needs it.
    pub fn script(&self) -> &Script {
        self.script
            .get_or_init(|| Script::new(&self.content, &Names::default()))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        self.canceller.cancel();
    }

    fn is_wanted(&self) -> bool {
        !self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Reports the diagnostics, then the quick values, then the slow ones.
    pub fn run(&self, report: &dyn Fn(Finding)) {
        // It is taken and put back, so that a slow check of an old version holds up no newer one.
        let shared = || self.cleared.lock().unwrap_or_else(PoisonError::into_inner);
        let script = self.script();
        let mut cleared = std::mem::take(&mut *shared());
        let problems = script.diagnostics(&mut cleared);
        *shared() = cleared;
        report(Finding::Checked(problems));
        std::thread::sleep(PAUSE);
        if !self.round(QUICK, report) {
            report(Finding::QuickRoundOver);
            let _lane = SLOW_LANE.lock().unwrap_or_else(PoisonError::into_inner);
            self.round(PATIENT, report);
        }
    }

    /// Runs each statement for at most `patience`, and says whether there is no more to gain.
    fn round(&self, patience: Duration, report: &dyn Fn(Finding)) -> bool {
        let began = Instant::now();
        let mut is_complete = true;
        if self.is_wanted() {
            analysis::answer_each(self.script(), patience, &self.canceller, &mut |answer| {
                is_complete &= answer.outcome != Outcome::GivenUp;
                report(Finding::Answered(answer));
                self.is_wanted() && began.elapsed() < LONGEST_ROUND
            });
        }
        is_complete || !self.is_wanted()
    }
}
