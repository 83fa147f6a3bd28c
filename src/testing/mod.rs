//! The suites that need the inside of the crate. None of this is compiled into the product.

mod fuzz;
pub(crate) mod manual;
pub(crate) mod properties;
mod reference;
