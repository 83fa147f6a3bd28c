//! Formulas for complete and complete bipartite graphs, which are too dense to sweep but whose
//! vertices are all alike.
//!
//! They work on `weights`: polynomials with a variable for each tally. `labelled` puts graphs
//! together from their components, and `degrees` counts them by their degrees. `connected` allows
//! for some edges being settled already.

mod bipartite;
mod colourings;
mod connected;
mod degrees;
mod labelled;
mod weights;

pub(crate) use colourings::{dense_colourings, is_dense};
pub(crate) use connected::connected_by_size;
pub(crate) use labelled::subgraphs_by_formula;
