//! The routes that are no model: formulas, and ways to cut a question into simpler ones.
//!
//! Each gives an answer to a request, or `None` if it does not fit. `plan/routes.rs` lists them.

pub(super) mod avoiding;
pub(super) mod ballot;
mod bars;
mod by_measure;
pub(super) mod chained;
pub(super) mod complement;
pub(super) mod corners;
pub(super) mod cycle_counts;
pub(super) mod dense;
pub(super) mod different_lines;
pub(super) mod different_parts;
pub(super) mod digit_words;
pub(super) mod distribution;
pub(super) mod elimination;
pub(super) mod ferrers;
pub(super) mod few_pieces;
pub(super) mod formula;
pub(super) mod graded;
pub(super) mod intervals;
pub(super) mod inverse;
pub(super) mod iterates;
pub(super) mod lengths;
pub(super) mod marginals;
pub(super) mod meeting;
pub(super) mod mirror;
pub(super) mod monotone;
pub(super) mod obstacles;
pub(super) mod openings;
pub(super) mod pinned;
mod restated;
pub(super) mod support;
pub(super) mod swept;
pub(super) mod tableaux;
pub(super) mod ties;
pub(super) mod transfer;
pub(super) mod with_descents;
