//! Members up to a symmetry: the groups, the member that stands for each class, and Burnside's
//! lemma.

mod burnside;
mod classes;
mod generators;
mod group;
mod invariance;
mod table;

pub(crate) use burnside::Burnside;
pub(crate) use generators::CubePart;
pub(crate) use group::{Group, Motion};
