//! The matchings of a complete bipartite graph.

use num_bigint::BigUint;

use super::weights::Weights;
use crate::counting::fault::Result;
use crate::counting::graph::tally::{Fields, Problem, Quantity};

/// A matching of k edges is k vertices of one side, and a partner for each in turn. `None` unless
/// the problem wants matchings, and treats all vertices alike.
pub(super) fn two_sided_matchings(problem: &Problem, fields: &Fields) -> Result<Option<Weights>> {
    let Some((near, far)) = problem.graph.complete_sides() else {
        return Ok(None);
    };
    let is_uniform = fields.iter().all(|(quantity, _)| {
        matches!(
            quantity,
            Quantity::Size | Quantity::AtVertex { vertex: None, .. }
        )
    });
    let is_refused = |degree| fields.add_at_vertex(0, 0, degree).is_none();
    if !is_uniform || !(2..=near.max(far)).all(is_refused) {
        return Ok(None);
    }
    let mut matchings = Weights::default();
    let mut count = BigUint::from(1_u8);
    for size in 0..=near.min(far) {
        let mut degrees = (0..near + far).map(|vertex| usize::from(vertex < 2 * size));
        let tallies = fields
            .add(0, &Quantity::Size, size as u64)
            .and_then(|sized| {
                degrees.try_fold(sized, |sum, degree| fields.add_at_vertex(sum, 0, degree))
            });
        matchings.add(&Weights::term(tallies, count.clone()));
        count = count * (near - size) * (far - size) / (size + 1);
    }
    Ok(Some(matchings))
}
