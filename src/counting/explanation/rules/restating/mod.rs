//! Rules that only say a problem in another way, for which there may be a rule.

mod conditions;
mod families;
mod named_items;
mod remainders;

pub(super) use conditions::{
    across_the_table, each_at_most_once, ends_of_selection, unlike_neighbours,
};
pub(super) use families::{as_draw, one_mix};
pub(super) use named_items::named_items;
pub(super) use remainders::by_remainder;
