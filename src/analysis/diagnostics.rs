//! Every error and warning that can be found without answering a query.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::cookbook;
use super::script::{Part, Script};
use crate::counting::budget::{Budget, Caps};
use crate::counting::fault::Fault;
use crate::diagnostic::Problem;
use crate::eval::{self, Names};

/// A rehearsal takes microseconds. These limits are for the rare one that builds something huge all the same.
const CAPS: Caps = Caps {
    digits: 300,
    depth: 100,
    memory_bytes: 1 << 20,
    time: None,
};
const PATIENCE: Duration = Duration::from_millis(500);

/// The statements that an earlier version of a text had no problem with, each as a hash of its own words and of all the
/// definitions before it. So an edit to a query rechecks that query, and an edit to a `let` rechecks what follows it.
#[derive(Default)]
pub(crate) struct Cleared(FxHashSet<u64>);

impl Script {
    /// In the order of the text. There is at most one error for each statement.
    pub fn diagnostics(&self, cleared: &mut Cleared) -> Vec<Problem> {
        let (mut problems, mut names) = (self.problems.clone(), self.names.clone());
        let (cleared_before, mut definitions) =
            (std::mem::take(&mut cleared.0), DefaultHasher::new());
        guarded(|guard| {
            for part in &self.parts {
                let mut hasher = definitions.clone();
                (self.quote(part.span()), matches!(part, Part::Sound(_))).hash(&mut hasher);
                let (key, defines, known) =
                    (hasher.finish(), !part.defined().is_empty(), problems.len());
                if defines || !cleared_before.contains(&key) {
                    problems.extend(guard.run(|| self.rehearse(part, &mut names)));
                }
                if defines {
                    definitions = hasher;
                } else if problems.len() == known {
                    cleared.0.insert(key);
                }
            }
        });
        problems.sort_by_key(|problem| problem.span.start);
        let mut seen = HashSet::new();
        problems.retain(|problem| seen.insert((problem.span, problem.is_warning)));
        let advised = |problem: Problem| {
            if problem.is_warning {
                problem
            } else {
                cookbook::advise(problem, &self.source)
            }
        };
        problems.into_iter().map(advised).collect()
    }

    pub(super) fn rehearse(&self, part: &Part, names: &mut Names) -> Vec<Problem> {
        match part {
            Part::Sound(statement) => eval::rehearse(statement, self.text(), names),
            Part::Broken { defined, .. } => {
                defined
                    .iter()
                    .for_each(|name| names.bind_unknown(&name.text));
                Vec::new()
            }
        }
    }
}

/// Holds the budget of the rehearsal in progress, and when that began.
#[derive(Default)]
pub(super) struct Guard(Mutex<Option<(Budget, Instant)>>);

impl Guard {
    pub fn run<T>(&self, rehearsal: impl FnOnce() -> T) -> T {
        let budget = Budget::new(CAPS);
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) =
            Some((budget.clone(), Instant::now()));
        budget.enter(rehearsal)
    }

    fn stop_if_slow(&self) {
        if let Some((budget, began)) = &*self.0.lock().unwrap_or_else(PoisonError::into_inner)
            && began.elapsed() > PATIENCE
        {
            budget.stop(Fault::limit("this takes too long to check"));
        }
    }
}

/// Does some work, while another thread stops each rehearsal in it that lingers.
pub(super) fn guarded<T>(work: impl FnOnce(&Guard) -> T) -> T {
    let guard = &Guard::default();
    thread::scope(|threads| {
        let (_working, is_over) = mpsc::channel::<()>();
        threads.spawn(move || {
            while is_over.recv_timeout(PATIENCE / 4) == Err(RecvTimeoutError::Timeout) {
                guard.stop_if_slow();
            }
        });
        work(guard)
    })
}
