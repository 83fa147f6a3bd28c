//! Everyone in a row or round a table: fixing a place, gluing a block, and filling gaps.

mod arrangement;
mod blocks;
mod fixing;
mod spacing;

pub(super) use arrangement::{Seating, fits_at, seating, single_objects};
pub(super) use blocks::glue;
pub(super) use fixing::{circle, places};
pub(super) use spacing::{gaps, gaps_for_copies};
