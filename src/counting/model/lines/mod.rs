//! A grid, cell by cell, under rules that each speak of a few cells: a row, a column, a diagonal or
//! two neighbours.
//!
//! Each rule has a small decision diagram of its own, and the state is the node that every open rule
//! has reached. The grid is swept by rows or by columns, whichever leaves fewer states. Where the
//! rules of the rows ignore the order of their cells, columns at one node can change places, so
//! only the multiset of their nodes is kept. That makes the states polynomial in the width for
//! margins. What the rules leave of the condition is read by its automaton, as in any model.

mod diagram;
mod model;
mod plan;

pub(crate) use model::Lines;
