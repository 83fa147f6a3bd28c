//! The user's names: which are bound, and which definition each use refers to.
//!
//! The rules of scope are stated once, in the parser's rules, and they feed two things. While a
//! text is read, `bound` says whether a word is taken, since a name hides a keyword. For an editor,
//! `log` also keeps each definition, use and scope, and `resolution` matches them up afterwards.
//! That has to wait, because a use may come before its definition, as in `n^2 for n in 1..9`.

pub(super) mod bound;
pub(super) mod log;
mod resolution;
mod spelling;

pub(crate) use log::{NameLog, Role};
pub(crate) use resolution::{Definition, Referent, Resolution, Usage};
pub(crate) use spelling::{name_at, names_after_let, normalized};
