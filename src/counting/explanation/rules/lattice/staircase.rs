//! Lattice paths with two kinds of step. Such a path is a choice of which steps go across.

use itertools::Itertools;

use crate::counting::board::{self, Board, Length, Paths, Square};
use crate::counting::explanation::condition::{IT, square_required_by};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{binomial, number, product};
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::family::Family;
use crate::counting::measure::{Measure, Term};

/// The steps of a piece that moves one square along either axis.
pub(super) const WAZIR_STEPS: [Square; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const LATTICE_STEPS: [Square; 2] = [(0, 1), (1, 0)];
const MOST_OBSTACLES: usize = 6;

/// Paths that move along one axis or the other, always towards their end.
pub(super) struct Staircase<'a> {
    pub paths: &'a Paths,
    from: Square,
    to: Square,
}

/// Lattice paths through given squares, as a product of their legs, or round a few obstacles.
pub fn two_steps(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let staircase = Staircase::of(problem)?;
    if !staircase.paths.trip.board.avoided().is_empty() {
        return solver.solve(&with_obstacles_as_tests(problem, staircase.paths)?);
    }
    let in_turn = [
        &[staircase.from],
        &staircase.paths.trip.via[..],
        &[staircase.to],
    ]
    .concat();
    if !in_turn
        .into_iter()
        .tuple_windows()
        .all(|(from, to)| staircase.can_go(from, to))
    {
        let words = "A path cannot turn back, so it cannot visit those points in that order";
        return Some(Derivation::impossible(words));
    }
    if !staircase.paths.trip.via.iter().all_unique() {
        let words = "A path cannot turn back, so it cannot visit a point twice";
        return Some(Derivation::impossible(words));
    }
    let stops = staircase.stops(&problem.tests)?;
    let legs = stops.iter().copied().tuple_windows().collect_vec();
    if !legs.iter().all(|(from, to)| staircase.can_go(*from, *to)) {
        let words = "No path passes through all of those squares";
        return Some(Derivation::impossible(words));
    }
    let legs = legs.iter().map(|(from, to)| staircase.leg(*from, *to));
    Some(one_after_another(legs.collect()))
}

fn one_after_another(legs: Vec<Derivation>) -> Derivation {
    match &legs[..] {
        [] => {
            let words = "The path starts at its end, so it has no steps";
            Derivation::one_step(COMBINATIONS, words, number(1))
        }
        [only] => only.clone(),
        _ => {
            let count = product(legs.iter().map(|leg| leg.formula.clone()));
            let steps = legs.into_iter().flat_map(|leg| leg.steps).collect_vec();
            Derivation::new(PRODUCT_RULE, steps, count).concluding("Multiply the legs")
        }
    }
}

impl Staircase<'_> {
    /// The problem's paths, if both ends are fixed and every step must go towards the end. So the
    /// steps are a lattice's, or a wazir's on a path with no move to spare.
    pub fn of(problem: &Problem) -> Option<Staircase<'_>> {
        let Family::Paths(paths) = &problem.family else {
            return None;
        };
        let trip = &paths.trip;
        let (from, to) = trip.from.zip(trip.to)?;
        if trip.piece.slides {
            return None;
        }
        let distance = (to.0 - from.0).abs() + (to.1 - from.1).abs();
        let is_lattice = trip.piece.steps == LATTICE_STEPS && to.0 >= from.0 && to.1 >= from.1;
        let is_direct = match paths.moves().ok()? {
            Some(moves) => moves == distance && (is_lattice || trip.piece.steps == WAZIR_STEPS),
            // The number of moves is not fixed, so only steps that cannot turn back will do.
            None => is_lattice && matches!(trip.length, Length::Any | Length::Shortest),
        };
        is_direct.then_some(Staircase { paths, from, to })
    }

    /// How many steps a whole path takes across, and how many up or down.
    pub fn extent(&self) -> (i128, i128) {
        let (from, to) = (self.from, self.to);
        ((to.0 - from.0).abs(), (to.1 - from.1).abs())
    }

    /// The square that is reached by so many steps of each kind.
    pub fn square_after(&self, (across, up): (i128, i128)) -> Square {
        let x = self.from.0 + across * (self.to.0 - self.from.0).signum();
        let y = self.from.1 + up * (self.to.1 - self.from.1).signum();
        (x, y)
    }

    /// "up" or "down".
    pub fn vertical_direction(&self) -> &'static str {
        vertical_direction(self.from, self.to)
    }

    /// How many steps of each kind reach a square, if a path can pass it.
    fn progress(&self, square: Square) -> Option<(i128, i128)> {
        let across = steps_towards(self.from.0, self.to.0, square.0)?;
        let up = steps_towards(self.from.1, self.to.1, square.1)?;
        Some((across, up))
    }

    /// The squares that a path must visit, in order of progress, if every test is `has(square)`.
    /// Those after `via` must be in that order already.
    fn stops(&self, tests: &[Term]) -> Option<Vec<Square>> {
        let mut stops: Vec<Square> = tests
            .iter()
            .map(square_required_by)
            .collect::<Option<_>>()?;
        stops.extend(&self.paths.trip.via);
        stops.extend([self.from, self.to]);
        stops.sort_by_key(|stop| self.progress(*stop));
        stops.dedup();
        Some(stops)
    }

    /// Whether one path can pass both squares, in this order.
    fn can_go(&self, from: Square, to: Square) -> bool {
        let (Some(earlier), Some(later)) = (self.progress(from), self.progress(to)) else {
            return false;
        };
        earlier.0 <= later.0 && earlier.1 <= later.1
    }

    fn leg(&self, from: Square, to: Square) -> Derivation {
        let across = (to.0 - from.0).abs();
        let up = (to.1 - from.1).abs();
        let steps = across + up;
        let vertical = vertical_direction(from, to);
        let [from, to] = [from, to].map(|square| self.paths.trip.board.square_value(square));
        if across == 0 || up == 0 {
            let words = format!("From {from} to {to} there is only the straight way");
            return Derivation::one_step(COMBINATIONS, words, number(1));
        }
        let words = format!(
            "From {from} to {to} takes {steps} steps, {across} across and {up} {vertical}. \
             Choose which go across"
        );
        Derivation::one_step(COMBINATIONS, words, binomial(steps, across))
    }
}

/// Along one axis, how far `point` is from `start`, if it is on the way to `end`.
fn steps_towards(start: i128, end: i128, point: i128) -> Option<i128> {
    let on_the_way = start.min(end)..=start.max(end);
    on_the_way.contains(&point).then(|| (point - start).abs())
}

fn vertical_direction(from: Square, to: Square) -> &'static str {
    if to.1 < from.1 { "down" } else { "up" }
}

/// The same paths on an open board, with a test for each of a few avoided squares.
fn with_obstacles_as_tests(problem: &Problem, paths: &Paths) -> Option<Problem> {
    let trip = &paths.trip;
    let avoided = trip
        .board
        .avoided()
        .iter()
        .flat_map(|region| region.squares());
    let obstacles = avoided.take(MOST_OBSTACLES + 1).collect_vec();
    if obstacles.len() > MOST_OBSTACLES {
        return None;
    }
    let open_board = match trip.board.size {
        Some((width, height)) => Board::sized(width, height).ok()?,
        None => Board::plane(),
    };
    let (piece, via) = (trip.piece.clone(), trip.via.clone());
    let family = board::paths(piece, open_board, trip.from, trip.to, via, trip.length).ok()?;
    let mut tests = problem.tests.clone();
    for obstacle in obstacles {
        let square = Term::Const(trip.board.square_value(obstacle));
        tests.push(Term::of(Measure::Has, [IT, square]).negated());
    }
    Some(problem.with_family(family, tests))
}
