//! Looks for an order of a small graph's vertices that keeps the frontier narrow.

use itertools::Itertools;

/// How many unfinished orders are carried on at each length.
const BEAM: usize = 300;

/// The work of a sweep grows about this much with each vertex on the frontier.
const GROWTH: f64 = 3.0;

#[derive(Clone, Default)]
struct Opening {
    order: Vec<usize>,
    behind: u128,
    frontier: u128,
    cost: f64,
}

/// A beam search. Each vertex is given as the set of its neighbours, so there are at most 128.
pub(super) fn narrow_order(neighbours: &[u128]) -> Vec<usize> {
    let mut beam = vec![Opening::default()];
    for _ in neighbours {
        let longer = beam.iter().flat_map(|opening| {
            (0..neighbours.len())
                .filter(|next| opening.behind >> next & 1 == 0)
                .map(move |next| {
                    let behind = opening.behind | 1 << next;
                    let frontier = (opening.frontier | neighbours[next]) & !behind;
                    (
                        opening,
                        next,
                        behind,
                        frontier,
                        opening.cost + GROWTH.powi(frontier.count_ones() as i32),
                    )
                })
        });
        let best = longer
            .sorted_by(|a, b| a.4.total_cmp(&b.4))
            .unique_by(|(_, _, behind, ..)| *behind)
            .take(BEAM);
        let extend = |(opening, next, behind, frontier, cost): (&Opening, _, _, _, _)| Opening {
            order: [&opening.order[..], &[next]].concat(),
            behind,
            frontier,
            cost,
        };
        beam = best.map(extend).collect();
    }
    beam.into_iter().next().unwrap_or_default().order
}
