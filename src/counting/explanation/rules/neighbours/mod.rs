//! Words with a rule on neighbouring entries, by the transfer-matrix method.
//!
//! What may come next depends only on the last few entries, so the words are the walks in a small
//! automaton. `window` recognises such a rule, `transitions` reads its automaton off the engine's,
//! `situations` merges the states that count alike, and `rule` puts the result into words.

mod alternation;
mod rule;
mod situations;
mod transitions;
mod window;

pub(super) use alternation::alternating;
pub(super) use rule::by_recurrence;
