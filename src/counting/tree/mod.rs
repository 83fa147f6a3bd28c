//! What every family is: a tree of choices. Counting, listing, indexing and sampling are written
//! once, over this.

mod choices;
mod counter;
mod definition;
mod facts;
mod layout;
mod members;
mod pool;
mod wording;

pub(crate) use choices::{Choice, State, Tree, first_open, state_after};
pub(crate) use counter::{Counter, natural};
pub(crate) use definition::{Gatherer, Members};
pub(crate) use facts::Facts;
pub(crate) use layout::{Layout, read_integer, read_joined};
pub(crate) use pool::Pool;
pub(crate) use wording::{describe, plural};
