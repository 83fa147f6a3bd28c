//! Whole numbers with a given sum: stars and bars where that will do, and otherwise a generating
//! function.
//!
//! Other rules describe their question as a list of [`Unknown`]s, and hand it to [`solve`].

mod caps;
mod generating_function;
mod reduction;
mod stars;
mod unknown;

pub(super) use reduction::solve;
pub(super) use stars::stars_and_bars;
pub(super) use unknown::Unknown;
