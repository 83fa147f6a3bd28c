//! `distribute` and `groups`, box by box.
//!
//! A *lot* is some items that the condition cannot tell apart. Each box takes so many from each
//! lot, in as many ways as a product of binomials. An unnamed box must take the first item that is
//! left, so that no order of the boxes is counted twice. The state is how many items each lot has
//! left, and so the cost is about the product of the squares of the lots' sizes, for each box.

mod key;
mod model;
mod plan;

pub(crate) use model::BoxByBox;
