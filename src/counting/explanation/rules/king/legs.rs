//! A path as legs between the squares that it must visit. Each leg is counted by itself.

use itertools::Itertools;

use super::edges::across;
use super::strip::{Strip, is_king};
use crate::counting::board::{Length, Paths, Square};
use crate::counting::explanation::condition::square_required_by;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::product;
use crate::counting::explanation::method::PRODUCT_RULE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::family::Family;

/// A path on a board with no obstacle, whose legs between its stops all cross strips.
pub fn drifting(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Paths(paths) = &problem.family else {
        return None;
    };
    let trip = &paths.trip;
    if !trip.board.avoided().is_empty() || trip.piece.slides {
        return None;
    }
    let (from, to) = trip.from.zip(trip.to)?;
    let (visits, rest) = problem.partition_tests(|test| square_required_by(test).is_some());
    if visits.is_empty() {
        return leg_by_leg(
            solver,
            problem,
            paths,
            &[&[from], &trip.via[..], &[to]].concat(),
        );
    }
    if !is_king(&trip.piece) || trip.length != Length::Shortest || !trip.via.is_empty() {
        return None;
    }
    let visited = visits.iter().filter_map(square_required_by);
    let visited = visited.sorted_by_key(|square| distance(from, *square));
    let stops = [from]
        .into_iter()
        .chain(visited)
        .chain([to])
        .dedup()
        .collect_vec();
    let moves: i128 = stops
        .iter()
        .tuple_windows()
        .map(|(one, next)| distance(*one, *next))
        .sum();
    let shortest = distance(from, to);
    if moves > shortest {
        return Some(Derivation::impossible(format!(
            "A shortest path has {shortest} moves, and going that way takes more"
        )));
    }
    if !stops
        .iter()
        .all(|stop| trip.board.size.is_none_or(|size| is_inside(*stop, size)))
    {
        return None;
    }
    leg_by_leg(solver, &problem.with(rest), paths, &stops)
}

/// The fewest moves of a king.
fn distance(from: Square, to: Square) -> i128 {
    (to.0 - from.0).abs().max((to.1 - from.1).abs())
}

fn is_inside((x, y): Square, (width, height): (i128, i128)) -> bool {
    (1..=width).contains(&x) && (1..=height).contains(&y)
}

/// The product rule, since any path of one leg can be followed by any of the next.
fn leg_by_leg(
    solver: &Solver,
    problem: &Problem,
    paths: &Paths,
    stops: &[Square],
) -> Option<Derivation> {
    let mut legs = Vec::new();
    for (from, to) in stops.iter().copied().tuple_windows() {
        let strip = Strip::of(problem, paths, from, to)?;
        let [from, to] = [from, to].map(|square| paths.trip.board.square_value(square));
        legs.push((
            format!("Count the paths from {from} to {to}"),
            across(&solver.wording, &strip)?,
        ));
    }
    if legs.len() <= 1 {
        return legs.pop().map(|(_, only)| only);
    }
    let count = product(legs.iter().map(|(_, leg)| leg.formula.clone()));
    let words = "Any path of one leg can be followed by any path of the next, so multiply";
    Some(Derivation::of_parts(PRODUCT_RULE, legs, count).concluding(words))
}
