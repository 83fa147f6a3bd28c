//! Paths whose steps all lead onward, as on a lattice, walks on the plane, and the ballot problem.

mod last_step;
mod plane;
mod reflection;
mod staircase;

pub(super) use last_step::{by_grid, by_last_step};
pub(super) use plane::walks;
pub(super) use reflection::ballot;
pub(super) use staircase::two_steps;
