//! Formulas for complete and complete bipartite graphs, which are too dense to sweep but whose
//! vertices are all alike.
//!
//! They work on `weights`: polynomials with a variable for each tally. `labelled` puts graphs
//! together from their components, and `degrees` counts them by their degrees.

mod bipartite;
mod degrees;
mod labelled;
mod weights;

pub(crate) use bipartite::two_sided_colourings;
pub(crate) use labelled::subgraphs_by_formula;
