//! Turns a term into a node, using the fields that a model offers.
//!
//! Every rule gives `None` for what it does not know, so a term that needs the whole member, or a
//! measure that has no rule, is declined and left to a search by the plain definitions.

mod boxes;
mod compiler;
mod digits;
mod indexing;
mod kinds;
mod lists;
mod measures;
mod order;
mod reduce;
mod runs;
mod stream;
mod terms;
mod tests_of_entries;
mod tests_of_lists;
