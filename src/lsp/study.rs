//! The work on one version of a document that is done off the main loop: first its diagnostics,
//! then its values.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::code::{Code, Language};
use crate::analysis::{self, Answer, Cleared, Outcome};
use crate::diagnostic::Problem;
use crate::host::lock;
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
    language: Language,
    code: OnceLock<Code>,
    /// Shared by all the versions of a document.
    cleared: Arc<Mutex<Cleared>>,
    is_cancelled: AtomicBool,
    canceller: Canceller,
}

impl Study {
    pub fn new(content: Arc<str>, language: Language, cleared: Arc<Mutex<Cleared>>) -> Arc<Study> {
        Arc::new(Study {
            content,
            language,
            code: OnceLock::new(),
            cleared,
            is_cancelled: false.into(),
            canceller: Canceller::default(),
        })
    }

    /// The study of the document's next version.
    pub fn followed_by(&self, content: Arc<str>) -> Arc<Study> {
        Study::new(content, self.language, self.cleared.clone())
    }

    /// It is parsed by the first thread that needs it.
    pub fn code(&self) -> &Code {
        self.code
            .get_or_init(|| Code::of(&self.content, self.language))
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
        let code = self.code();
        let mut cleared = std::mem::take(&mut *lock(&self.cleared));
        let mut problems = code.script.diagnostics(&mut cleared);
        problems.extend(code.fault_of_sheet.clone());
        *lock(&self.cleared) = cleared;
        report(Finding::Checked(problems));
        std::thread::sleep(PAUSE);
        if !self.round(QUICK, report) {
            report(Finding::QuickRoundOver);
            let _lane = lock(&SLOW_LANE);
            self.round(PATIENT, report);
        }
    }

    /// Runs each statement for at most `patience`, and says whether there is no more to gain.
    fn round(&self, patience: Duration, report: &dyn Fn(Finding)) -> bool {
        let began = Instant::now();
        let mut is_complete = true;
        if self.is_wanted() {
            let script = &self.code().script;
            analysis::answer_each(script, patience, &self.canceller, &mut |answer| {
                is_complete &= answer.outcome != Outcome::GivenUp;
                report(Finding::Answered(answer));
                self.is_wanted() && began.elapsed() < LONGEST_ROUND
            });
        }
        is_complete || !self.is_wanted()
    }
}
