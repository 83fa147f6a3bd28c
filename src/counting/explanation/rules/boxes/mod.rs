//! Items put into boxes or groups.

mod box_by_box;
mod family;
mod named_sizes;
mod restating;
mod twelvefold;
mod unnamed_sizes;

pub(super) use box_by_box::box_by_box;
pub(super) use named_sizes::by_sizes;
pub(super) use restating::{by_one_group, glue, naming_groups};
pub(super) use twelvefold::{filling_with_copies, unconditional};
