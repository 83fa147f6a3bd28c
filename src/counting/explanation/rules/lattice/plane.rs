//! Walks of a set length on the open plane, where every move is always possible.

use itertools::Itertools;

use super::staircase::WAZIR_STEPS;
use crate::counting::board::Length;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{binomial, power, series};
use crate::counting::explanation::method::{PRODUCT_RULE, SUM_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;

/// A sum over the lengths of a walk must have fewer terms than this.
const MOST_LENGTHS: u64 = 5000;

/// Walks that may end anywhere, or a wazir's walks to a given square.
pub fn walks(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Paths(paths) = &problem.family else {
        return None;
    };
    let trip = &paths.trip;
    let is_open_plane = trip.board.size.is_none() && trip.board.avoided().is_empty();
    if !is_open_plane || trip.piece.slides || !trip.via.is_empty() || !problem.tests.is_empty() {
        return None;
    }
    let choices = trip.piece.steps.len() as i128;
    match (trip.length, trip.from.zip(trip.to)) {
        (Length::Exactly(moves), None) => Some(to_anywhere(moves.into(), choices)),
        (Length::Within(moves @ ..MOST_LENGTHS), None) => {
            Some(to_anywhere_within(&solver.wording, moves.into(), choices))
        }
        (Length::Exactly(moves), Some((from, to))) if trip.piece.steps == WAZIR_STEPS => {
            Some(by_diagonals(moves.into(), to.0 - from.0, to.1 - from.1))
        }
        _ => None,
    }
}

fn to_anywhere(moves: i128, choices: i128) -> Derivation {
    let words = format!("Each of the {moves} moves is one of {choices}");
    Derivation::one_step(PRODUCT_RULE, words, power(choices, moves))
}

fn to_anywhere_within(wording: &Wording, moves: i128, choices: i128) -> Derivation {
    let lengths = (0..=moves).collect_vec();
    let k = wording.unused_name("k");
    let count = series(&k, &lengths, |length| power(choices, length));
    let words = format!("Each move is one of {choices}. Add up the walks of 0 to {moves} moves");
    Derivation::one_step(SUM_RULE, words, count)
}

/// Turned by 45 degrees, a wazir's walk is two independent walks on a line: in x + y and in x - y.
fn by_diagonals(moves: i128, dx: i128, dy: i128) -> Derivation {
    if (moves + dx + dy) % 2 != 0 || dx.abs() + dy.abs() > moves {
        let words = format!("The end cannot be reached in exactly {moves} moves");
        return Derivation::impossible(words);
    }
    let raising_sum = (moves + dx + dy) / 2;
    let raising_difference = (moves + dx - dy) / 2;
    let opening = "Each move raises or lowers x + y by 1, and raises or lowers x - y by 1, \
                   and those two choices settle it";
    let words = format!(
        "Of the {moves} moves, {raising_sum} must raise x + y \
         and {raising_difference} must raise x - y. Choose which"
    );
    let count = binomial(moves, raising_sum) * binomial(moves, raising_difference);
    Derivation::one_step(PRODUCT_RULE, words, count).prefaced(opening)
}
