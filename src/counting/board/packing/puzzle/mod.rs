//! Placements and tilings in one form, and its solver: take items that do not clash, in stages.
//!
//! `stages` defines a puzzle, and `orbits` helps to write a board as one. `solver` counts its
//! solutions: all at once by `profile`, after a prefix by `diagram`, and by `search` where the
//! board is too wide for those. `swept` makes a family of them, for a condition to be run along.

mod allowed;
mod diagram;
mod orbits;
mod profile;
mod search;
mod solver;
mod stages;
mod swept;

pub(super) use orbits::{Orbits, orbit};
pub(super) use profile::{Profile, Sizes, too_wide};
pub(super) use solver::Solver;
pub(super) use stages::{Item, Puzzle, Resource, Stage, reserve_stages};
pub(crate) use swept::Swept;
