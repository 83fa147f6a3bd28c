//! Which moves lie on a shortest path, found by searching no more of the board than that needs.
//!
//! A trip falls into a `leg` between each two stops. Its distances come from a formula, or else
//! from a search that suits a `leaper` or a `slider`.

mod leaper;
mod leg;
mod slider;
mod table;

pub(super) use leg::{Leg, LineCache, find_legs, total_moves};
