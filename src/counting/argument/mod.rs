//! The arguments that a teacher would give for a count.

mod step;

pub(crate) use step::{Step, Table};
