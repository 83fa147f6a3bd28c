//! Every error and warning that can be found without answering a query.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::cookbook;
use super::script::{Part, Script};
use crate::counting::budget::{Budget, Caps};
use crate::counting::fault::Fault;
use crate::diagnostic::Problem;
use crate::eval::{self, Names};
use crate::host::Instant;

/// A dry run takes microseconds. These limits are for the rare one that builds something huge all
/// the same.
const CAPS: Caps = Caps {
    digits: 300,
    depth: 100,
    memory_bytes: 1 << 20,
    time: None,
};
const PATIENCE: Duration = Duration::from_millis(500);

/// The statements that an earlier version of a text had no problem with, each as a hash of its own
/// words and of all the definitions before it. So an edit to a query rechecks that query, and an
/// edit to a `let` rechecks what follows it.
#[derive(Default)]
pub(crate) struct Cleared(FxHashSet<u64>);

impl Script {
    /// In the order of the text. There is at most one error for each statement.
    pub fn diagnostics(&self, cleared: &mut Cleared) -> Vec<Problem> {
        let mut problems = self.problems.clone();
        let mut names = self.names.clone();
        let cleared_before = std::mem::take(&mut cleared.0);
        let mut definitions = DefaultHasher::new();
        for part in &self.parts {
            let mut hasher = definitions.clone();
            self.quote(part.span()).hash(&mut hasher);
            matches!(part, Part::Sound(_)).hash(&mut hasher);
            let key = hasher.finish();
            let defines = !part.defined().is_empty();
            let mut found = Vec::new();
            if defines || !cleared_before.contains(&key) {
                found = within_limits(|| self.dry_run(part, &mut names));
            }
            if defines {
                definitions = hasher;
            } else if found.is_empty() {
                cleared.0.insert(key);
            }
            problems.extend(found);
        }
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

    /// Makes a dry run of a part, which binds its names and finds its problems.
    pub(super) fn dry_run(&self, part: &Part, names: &mut Names) -> Vec<Problem> {
        match part {
            Part::Sound(statement) => eval::dry_run(statement, self.text(), names),
            Part::Broken { defined, .. } => {
                for name in defined {
                    names.bind_unknown(&name.text);
                }
                Vec::new()
            }
        }
    }
}

/// Runs one dry run under its small limits, and stops it if it lingers.
pub(super) fn within_limits<T>(dry_run: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let deadline = move |_: &Budget| {
        if began.elapsed() > PATIENCE {
            return Err(Fault::limit("this takes too long to check"));
        }
        Ok(())
    };
    Budget::monitored(CAPS, deadline).enter(dry_run)
}
