//! The proper colourings of complete and complete bipartite graphs, whose first vertices may have
//! their colours already.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::graph::adjacency::Graph;
use crate::counting::number;

/// One side of a complete bipartite graph.
#[derive(Default)]
struct Side {
    colours: BTreeSet<u128>,
    uncoloured: usize,
}

/// Whether `dense_colourings` can count those of this graph.
pub(crate) fn is_dense(graph: &Graph) -> bool {
    graph.is_complete() || graph.complete_sides().is_some()
}

/// Those in which the first vertices have the `given` colours.
pub(crate) fn dense_colourings(graph: &Graph, colours: u128, given: &[u128]) -> Result<BigUint> {
    if graph.is_complete() {
        if !given.iter().all_unique() {
            return Ok(BigUint::ZERO);
        }
        let unused = colours - given.len() as u128;
        return number::falling(&unused.into(), &(graph.order() - given.len()).into());
    }
    let mut sides = [Side::default(), Side::default()];
    for vertex in 0..graph.order() {
        let side = &mut sides[usize::from(graph.are_adjacent(0, vertex))];
        side.colours.extend(given.get(vertex));
        side.uncoloured += usize::from(vertex >= given.len());
    }
    sides.sort_by_key(|side| side.uncoloured);
    two_sided(&sides[0], &sides[1], colours)
}

/// The near side is coloured vertex by vertex, minding only how many new colours it takes. Each
/// vertex of the far side then has any colour that the near side lacks.
fn two_sided(near: &Side, far: &Side, colours: u128) -> Result<BigUint> {
    if !near.colours.is_disjoint(&far.colours) {
        return Ok(BigUint::ZERO);
    }
    let own = near.colours.len();
    let open = colours - own as u128;
    let unused = open - far.colours.len() as u128;
    let mut by_new_colours = vec![BigUint::from(1_u8)];
    for _ in 0..near.uncoloured {
        budget::poll()?;
        if by_new_colours.len() as u128 <= unused {
            by_new_colours.push(BigUint::ZERO);
        }
        for new in (0..by_new_colours.len()).rev() {
            by_new_colours[new] *= own + new;
            if let Some(fewer) = new.checked_sub(1) {
                let with_another = &by_new_colours[fewer] * (unused - fewer as u128);
                by_new_colours[new] += with_another;
            }
        }
    }
    let mut count = BigUint::ZERO;
    for (new, ways) in (0_u128..).zip(by_new_colours) {
        count += ways * number::power(&(open - new).into(), &far.uncoloured.into())?;
    }
    Ok(count)
}
