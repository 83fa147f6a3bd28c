//! Sequences that are known for every n, by a linear recurrence and their first terms.

mod closure;
mod far;
mod residues;
mod sequence;
mod shorten;

pub(crate) use sequence::Recurrent;
pub(super) use shorten::Fit;
