//! Rules that fill the places of a row one at a time.

mod by_entry;
mod product_rule;
mod row;
mod ties;

pub(super) use by_entry::by_entry;
pub(super) use product_rule::{overlap, product_rule, ways_to_fill};
pub(super) use row::{Row, Slot};
pub(super) use ties::{forced, independent, matching_sides};
