//! `tuples x in A, y in B`: one item for each name, where a later collection may use earlier names.

mod source;
mod tree;

pub(crate) use source::{Nested, Source};
pub(crate) use tree::Tuples;
