//! Exact numbers, and the classic counting functions on them.

mod exact;

pub(crate) use exact::Number;
