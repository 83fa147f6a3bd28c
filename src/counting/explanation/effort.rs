//! How much work may go into an explanation.
//!
//! Work is counted in steps, and each poll of the budget is one, so the search gives up at the
//! same point on every machine. A step should take about a third of a microsecond. Work that takes
//! much longer between polls pays for several steps at once.

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::Term;

/// About a second.
const MOST_STEPS: i64 = 3_000_000;

/// Runs work that the answer does not need. Its polls fail once it has used up its steps.
pub(crate) fn within_step_limit<T>(work: impl FnOnce() -> T) -> Result<T> {
    budget::within_steps(MOST_STEPS, work)
}

/// The same for work that only adds a remark, and so gets a small share of the steps.
pub(super) fn within_a_moment<T>(work: impl FnOnce() -> T) -> Result<T> {
    budget::within_steps(MOST_STEPS / 50, work)
}

/// Pays for so many steps. `None` once they have run out.
pub(super) fn spend(steps: usize) -> Option<()> {
    for _ in 0..steps {
        budget::poll().ok()?;
    }
    Some(())
}

/// Pays for evaluating or rewriting a term once. `None` once the steps have run out.
pub(super) fn spend_on(term: &Term) -> Option<()> {
    const NODES_PER_STEP: usize = 3;
    spend(1 + nodes(term) / NODES_PER_STEP)
}

/// The size of a term as a tree.
pub(super) fn nodes(term: &Term) -> usize {
    let inner: usize = match term {
        Term::Apply(_, parts) | Term::Call(_, parts) => parts.iter().map(nodes).sum(),
        Term::Map(sources, body) => {
            let in_sources: usize = sources.iter().map(|(_, source)| nodes(source)).sum();
            in_sources + nodes(body)
        }
        _ => 0,
    };
    1 + inner
}
