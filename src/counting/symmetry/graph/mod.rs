//! Members on a graph, up to its automorphisms.
//!
//! `action` moves the members, `counts` applies Burnside's lemma, and `invariance` says when that
//! may be done. All the graphs on n vertices have formulas in `unlabelled`, and a quick test of
//! which stands for its class in `canonical`.

mod action;
mod canonical;
mod counts;
mod invariance;
mod motions;
mod unlabelled;

pub(crate) use action::GraphSymmetry;
pub(crate) use motions::Moved;
