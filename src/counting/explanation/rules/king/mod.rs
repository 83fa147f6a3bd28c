//! Paths that gain one square lengthwise with every move and drift sideways, as a king's shortest
//! paths do.
//!
//! `strip` finds the stretch that such a path crosses, and `counting` counts the ways across it.

mod counting;
mod strip;

pub(super) use counting::drifting;
