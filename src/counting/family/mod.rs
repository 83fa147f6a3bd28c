//! Families, each a tree of choices in a file of its own.

mod tree;

pub(crate) use tree::*;
