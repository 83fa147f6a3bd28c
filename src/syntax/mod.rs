//! Text to a tree with spans, and every error found on the way. Nothing here evaluates.

pub(crate) mod tree;
