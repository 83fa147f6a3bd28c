//! Formulas as trees, which can be evaluated, tidied, and printed as text of the language.

mod named;
mod rewrite;
mod simplify;
mod text;
mod tree;
mod value;

pub(crate) use named::Named;
pub(super) use named::rational_power;
pub(crate) use tree::{Condition, Expression, Fold, FoldKind, Relation};
