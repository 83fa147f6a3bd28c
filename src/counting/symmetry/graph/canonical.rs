//! Tells whether a graph's list of edges is the least under every renumbering of its vertices.
//!
//! That is so just if the rows of its adjacency matrix, read in turn, are the greatest. The rows
//! so far cut the vertices still to be numbered into *cells*, in order. The next vertex comes from
//! the first cell, and its row is greatest with its neighbours first in each cell. Only the
//! vertices whose row equals the graph's own are followed further.

use smallvec::{SmallVec, smallvec};

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::graph::Edge;

/// A set of vertices has the first as its highest bit, so that rows compare as numbers.
type Vertices = u64;

pub(super) const MOST_VERTICES: usize = Vertices::BITS as usize;

fn only(vertex: usize) -> Vertices {
    1 << (MOST_VERTICES - 1 - vertex)
}

/// So many vertices in a row, from this one on.
fn run_of(count: usize, first: usize) -> Vertices {
    (first..first + count).map(only).sum()
}

pub(super) fn is_canonical(order: usize, edges: impl Iterator<Item = Edge>) -> Result<bool> {
    let mut rows = vec![0; order];
    for (a, b) in edges {
        rows[a] |= only(b);
        rows[b] |= only(a);
    }
    Ok(order == 0 || !can_be_bettered(&rows, 0, &[run_of(order, 0)])?)
}

/// Whether some way to number the vertices of these cells, from `place` on, gives greater rows.
fn can_be_bettered(rows: &[Vertices], place: usize, cells: &[Vertices]) -> Result<bool> {
    budget::poll()?;
    let Some(first_cell) = cells.first() else {
        return Ok(false);
    };
    let own_row = rows[place] & (only(place) - 1);
    let mut tried: SmallVec<[usize; 16]> = smallvec![];
    for vertex in (0..rows.len()).filter(|vertex| first_cell & only(*vertex) != 0) {
        // Swapping two vertices with the same neighbours changes nothing.
        let is_twin =
            |other: &usize| (rows[vertex] ^ rows[*other]) & !only(vertex) & !only(*other) == 0;
        if tried.iter().any(is_twin) {
            continue;
        }
        tried.push(vertex);
        let mut row = 0;
        let mut column = place + 1;
        let mut finer: SmallVec<[Vertices; 16]> = smallvec![];
        for cell in cells.iter().map(|cell| cell & !only(vertex)) {
            let parts = [cell & rows[vertex], cell & !rows[vertex]];
            row |= run_of(parts[0].count_ones() as usize, column);
            column += cell.count_ones() as usize;
            finer.extend(parts.into_iter().filter(|part| *part != 0));
        }
        if row > own_row || row == own_row && can_be_bettered(rows, place + 1, &finer)? {
            return Ok(true);
        }
    }
    Ok(false)
}
