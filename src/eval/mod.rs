//! Gives syntax its meaning: names, expressions, families and verbs. Nothing here prints.
//!
//! There is one evaluator, and it is partial. What it can work out becomes a constant; what depends on a member becomes
//! a term for the counting core.

mod binder;
mod braces;
mod call;
mod comparison;
pub(crate) mod explain;
mod expression;
mod family;
mod function;
mod kind;
mod measure;
mod name;
mod pace;
pub(crate) mod picture;
mod rehearsal;
pub(crate) mod report;
mod scope;
mod setting;
mod show;
mod square;
mod statement;
mod subject;
mod surprise;
mod trace;
mod verb;

pub(crate) use rehearsal::{MemberWords, member_words, rehearse};
pub(crate) use scope::Names;
pub(crate) use statement::execute;
