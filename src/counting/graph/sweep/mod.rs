//! Frontier-based search, in the manner of TdZdd.
//!
//! The letters are decided one at a time. All that the future depends on is what is known of the
//! frontier, and the tallies so far, so partial members that agree on those are counted together.
//! The cost is exponential only in the width of the frontier.
//!
//! `stages` runs any sweep, and `diagram` keeps one to count again. `selection` chooses edges or
//! vertices, by a `schedule`, and keeps a product of `aspect`s. `colouring` gives out colours from
//! a `palette`.

mod aspect;
mod colouring;
mod diagram;
mod palette;
mod schedule;
mod selection;
mod stages;

pub(crate) use colouring::ColouringSweep;
pub(crate) use diagram::Diagram;
pub(crate) use palette::Palette;
pub(crate) use selection::SelectionSweep;
pub(crate) use stages::{Planned, Stages, too_wide};
