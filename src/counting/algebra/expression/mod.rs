//! Formulas as trees, which can be evaluated, tidied, and printed as text of the language.

mod named;
mod simplify;
mod text;
mod tree;
mod value;

pub(crate) use named::Named;
pub(crate) use tree::{Condition, Expression, Fold, FoldKind, Relation};
