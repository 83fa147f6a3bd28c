//! What every family is: a tree of choices. Counting, listing, indexing and sampling are written once, over this.

mod definition;
mod members;
mod pool;

pub(crate) use definition::{Choice, Counter, Facts, Gatherer, Layout, Members, State, Tree};
pub(crate) use members::{read_joined, state_after};
pub(crate) use pool::{Pool, describe, natural, plural};
