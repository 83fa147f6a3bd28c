//! A condition's automaton, built lazily by Brzozowski's derivatives.
//!
//! A [`Node`] is what is left of a condition after some entries: after `4` and `2`, `sum = 10` has
//! become "the rest add up to 4". The nodes are the states, and taking a derivative is a move.
//! Nodes are simplified as they are made and stored once each (hash-consing), so prefixes that
//! leave the same question reach the same node, and a sweep merges them. That one mechanism clamps
//! counts, reduces sums modulo m, matches patterns and decides tests early, for any mix of
//! measures.
//!
//! Every simplification keeps a node's value on every ending of the member, so one that is missed
//! costs states and never changes an answer. Only the states that are reached are built, and a move
//! costs about the size of its node the first time and one look-up after that.
//!
//! A *view* is a node that depends on a single entry, such as "the next entry is even". Items that
//! agree on every view are one *class*.

mod arithmetic;
mod bounds;
mod classes;
mod comparisons;
mod compile;
mod cuts;
mod derivative;
mod event;
mod extremes;
mod form;
mod intervals;
mod joins;
mod limits;
mod logic;
mod lookahead;
mod node;
mod operators;
mod positions;
mod program;
mod reader;
mod rewrite;
mod store;
mod views;

pub(crate) use classes::{ClassRun, Classes};
pub(crate) use event::{Event, Field, Offers};
pub(crate) use lookahead::{LinearTest, Lookahead};
pub(crate) use node::Node;
pub(crate) use program::Program;
pub(crate) use reader::Reader;
