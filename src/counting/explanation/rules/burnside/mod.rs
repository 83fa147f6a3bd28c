//! Counting up to symmetry: by the division rule where that is sound, and otherwise by Burnside's
//! lemma.

mod automorphisms;
mod division;
mod fixed;
mod motions;
mod relabeling;
mod table;

pub(super) use automorphisms::automorphisms;
pub(super) use division::division;
pub(super) use relabeling::relabeling;
pub(super) use table::{counted_table, table};
