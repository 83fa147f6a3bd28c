//! `perm` and `words`, entry by entry, drawing from classes of items.
//!
//! The state says how many items of each class have been drawn how often, but not which: items that
//! the condition cannot tell apart can be swapped, so they have equally many completions. 200
//! guests of whom two are named then have a few hundred states. In general there are about as many
//! as the product of the sizes of the classes.
//!
//! A *heap* is the items of one class that have one number of copies. A *pile* is those of a heap
//! that have been drawn equally often.

mod draws;
mod key;
mod merging;
mod model;
mod plan;
mod stretches;

pub(crate) use draws::Bag;
