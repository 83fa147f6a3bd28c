//! The question in English: its family, its tests, and the quantities that they compare.
//!
//! Each file adds methods to `Wording`. They go by the form of a term and know nothing of the
//! rules. A method gives `None` where it has no words, and the user's own text is then quoted.

mod clause;
mod comparison;
mod family;
mod nouns;
mod positions;
mod quantifier;
mod quantity;
mod regions;
mod relation;
mod together;

pub(super) use nouns::Noun;
