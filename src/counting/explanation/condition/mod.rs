//! What a test says.
//!
//! Where it can, a rule finds that out by trying the test on values, so that any spelling of it
//! will do. Otherwise it matches the test's normal form.

mod forms;
mod measure_test;
mod numbers;
mod terms;

pub(super) use forms::{for_all, ignores_order, is_of_each, is_of_neighbours, without_not};
pub(super) use measure_test::{MeasureTest, allowed, only_place, places, sees_only_which};
pub(super) use numbers::{bounds, narrowed, period};
pub(super) use terms::{
    IT, entry, is, is_among, kind_counted, measure_of, replaced, square_required_by,
};
