//! Tries one text under a small budget, and says how it went.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::verdict::Verdict;
use super::{class, script};
use crate::counting::budget::{Budget, Caps};
use crate::counting::fault::Fault;
use crate::session::{STACK_BYTES, Session, memory_in_use};

const CAPS: Caps = Caps {
    digits: 2000,
    depth: 500,
    memory_bytes: 32 << 20,
    time: None,
};
const TIME: Duration = Duration::from_millis(40);

/// How long a stopped worker may go on, and how far the process may grow. Other tests run beside
/// it, hence the slack.
const PATIENCE: Duration = Duration::from_secs(30);
const MOST_GROWTH: u64 = 2 << 30;

/// What a text is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Script,
    Sheet,
    Roster,
}

pub fn run(kind: Kind, text: &str) -> Verdict {
    let budget = Budget::new(CAPS);
    // A sheet's code runs in a session, which has budgets of its own.
    let mut session = Session::default();
    session.caps = CAPS;
    let canceller = session.canceller.clone();
    let (sender, verdict) = mpsc::channel();
    let work = {
        let budget = budget.clone();
        let text = text.to_owned();
        move || {
            let outcome = match kind {
                Kind::Script => budget.enter(|| script::every_layer(&text)),
                Kind::Sheet => class::of_sheet(&text, &session),
                Kind::Roster => class::of_roster(&text, &session),
            };
            sender.send(outcome).unwrap_or_default()
        }
    };
    let started = Instant::now();
    let memory = memory_in_use();
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)
        .expect("a thread can start");
    loop {
        match verdict.recv_timeout(TIME) {
            Ok(Verdict::Refused) if budget.poll().is_err() => return Verdict::Stopped,
            Ok(verdict) => return verdict,
            Err(RecvTimeoutError::Disconnected) => return Verdict::Panicked,
            Err(_) if started.elapsed() > PATIENCE => return Verdict::WouldNotStop,
            Err(_) if memory_in_use() > memory + MOST_GROWTH => return Verdict::Swelled,
            Err(_) => {
                budget.stop(Fault::limit("the time is up"));
                canceller.cancel();
            }
        }
    }
}
