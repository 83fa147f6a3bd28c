//! Shortest paths of any piece, by adding square by square as in Pascal's triangle.
//!
//! A shortest path reaches each of its squares as early as it can. So the squares fall into layers
//! by their distance, and each is reached in as many ways as those that lead to it from the layer
//! before, together. The engine supplies the numbers, and this file lays them out.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::board::{Board, Length, Paths, Square};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{number, sum};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::family::Family;
use crate::counting::measure::direction;

const MOST_MOVES: i128 = 30;
const MOST_SQUARES: usize = 2000;
const MOST_ROWS: usize = 12;
const MOST_IN_A_ROW: usize = 8;

/// The squares at one distance from the start, each with the number of ways to reach it.
type Layer = Vec<(Square, BigUint)>;

pub fn square_by_square(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Paths(paths) = &problem.family else {
        return None;
    };
    if !problem.tests.is_empty() {
        return None;
    }
    let layers = layers(paths)?;
    let last = layers.last().filter(|last| last.len() <= MOST_IN_A_ROW)?;
    let count = sum(last.iter().map(|(_, ways)| number(ways.clone())));
    let moves = layers.len();
    let words = format!(
        "A shortest path takes {moves} moves. Write 1 on the start, \
         and on each later square of such a path the sum of the squares that lead to it"
    );
    let rows = layers
        .iter()
        .enumerate()
        .skip(moves.saturating_sub(MOST_ROWS))
        .map(|(distance, layer)| vec![distance.to_string(), cell(&paths.trip.board, layer)]);
    let steps = [
        Step::says(words).with_table(["moves", "ways to reach each square"], rows),
        Step::gives(
            "The end is reached from the squares of the last row",
            &count,
        ),
    ];
    Some(Derivation::new("adding square by square", steps, count))
}

/// The layers from the start to the one before the end, by breadth-first search among the squares
/// that lie on a shortest path. There is one layer for each move.
fn layers(paths: &Paths) -> Option<Vec<Layer>> {
    let trip = &paths.trip;
    if trip.length != Length::Shortest || !trip.via.is_empty() {
        return None;
    }
    let moves = paths.moves().ok()??;
    if !(2..=MOST_MOVES).contains(&moves) {
        return None;
    }
    let squares = paths.ways_to_reach().ok()??;
    if squares.len() > MOST_SQUARES {
        return None;
    }
    let (start, mut unplaced): (Layer, Layer) = squares
        .into_iter()
        .partition(|(square, _)| Some(*square) == trip.from);
    let mut layers = vec![start];
    for _ in 1..moves {
        let last = layers.last()?;
        let is_next = |to: Square| last.iter().any(|(from, _)| is_move(paths, *from, to));
        let next = unplaced.extract_if(.., |(square, _)| is_next(*square));
        layers.push(next.collect());
    }
    Some(layers)
}

/// Whether the piece gets from one square to the other in one move, with nothing in its way.
fn is_move(paths: &Paths, from: Square, to: Square) -> bool {
    let trip = &paths.trip;
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    if !trip.piece.covers((dx, dy)) {
        return false;
    }
    let distance = num_integer::gcd(dx, dy);
    !trip.piece.slides || trip.board.slide_length(from, direction((dx, dy))) >= distance
}

/// Such as `b3: 1, c2: 1`.
fn cell(board: &Board, layer: &Layer) -> String {
    let mut shown = layer
        .iter()
        .take(MOST_IN_A_ROW)
        .map(|(square, ways)| format!("{}: {ways}", board.square_value(*square)))
        .join(", ");
    if layer.len() > MOST_IN_A_ROW {
        shown += ", …";
    }
    shown
}
