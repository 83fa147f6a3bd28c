//! The depth-first search of a family's tree, which can turn back as soon as a condition is lost.

mod cursor;
mod estimate;
mod guide;
mod situation;

pub(crate) use cursor::{Step, Walk};
pub(crate) use guide::burden;
pub(crate) use situation::Situation;
