//! A condition, read one entry at a time.
//!
//! A [`Node`] is what is left of a condition after some entries: after `4` and `2`, `sum = 10` has become "the rest add
//! up to 4". Nodes are simplified as they are made and stored once each, so prefixes that leave the same question reach
//! the same node, and a sweep merges them. That one mechanism clamps counts, reduces sums modulo m, matches patterns and
//! decides tests early, for any mix of measures.

mod arithmetic;
mod bounds;
mod build;
mod classes;
mod compile;
mod limits;
mod node;
mod outlook;
mod reader;
mod step;

pub(crate) use classes::Classes;
pub(crate) use compile::{Offers, Program};
pub(crate) use node::{Field, Node};
pub(crate) use outlook::{Outlook, Watch};
pub(crate) use reader::Reader;
pub(crate) use step::Event;
