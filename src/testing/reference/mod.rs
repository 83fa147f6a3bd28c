//! Compares the product with a second interpreter, on generated text.
//!
//! `check` shares the product's evaluator, so it cannot see a query that is given a wrong meaning.
//! The `interpreter` here shares only the parser. The `laws` need no second interpreter at all.
//!
//! `cargo test` makes a short run. A long one prints how many queries were answered:
//!
//! ```text
//! WAYS_SEED=7 WAYS_CASES=200000 cargo test --release --lib reference::comparison -- --nocapture
//! ```
//!
//! `WAYS_VERBOSE=1` prints each query before it runs, and each refusal.

mod answer;
mod comparison;
mod generator;
mod interpreter;
mod laws;
mod product;
mod tally;
