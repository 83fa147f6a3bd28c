//! Paths that gain one square lengthwise with every move and drift sideways, as a king's shortest
//! paths do.
//!
//! `legs` cuts a path at its stops, `strip` finds the stretch that a leg crosses, `mixes` counts the
//! ways along it, and `edges` takes away those that leave it.

mod edges;
mod legs;
mod mixes;
mod strip;

pub(super) use legs::drifting;
