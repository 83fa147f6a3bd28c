//! Questions that come down to whole numbers with a given sum.

mod equations;
mod rows;
mod selections;

pub(super) use equations::{solutions, with_zeros};
pub(super) use rows::{even_remainders, of_entries};
pub(super) use selections::{multiset, of_selection};
