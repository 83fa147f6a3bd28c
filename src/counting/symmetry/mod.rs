//! Members up to a symmetry: the groups, the member that stands for each class, and Burnside's lemma.

mod burnside;
mod group;
mod invariance;

pub(crate) use burnside::Burnside;
pub(crate) use group::{CubePart, Group, Motion};
