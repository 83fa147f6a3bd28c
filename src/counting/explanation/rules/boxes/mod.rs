//! Items put into boxes or groups.

mod family;
mod named_sizes;
mod restating;
mod twelvefold;
mod unnamed_sizes;

pub(super) use named_sizes::by_sizes;
pub(super) use restating::{glue, naming_groups};
pub(super) use twelvefold::{filling_with_copies, unconditional};
