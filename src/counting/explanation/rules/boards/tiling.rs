//! Tilings: the argument by area and, for dominoes, the colouring argument and the recurrences for
//! strips 2 or 3 wide.

use crate::counting::board::Board;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::number;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::recurrence::LinearRecurrence;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;
use crate::counting::number::Number;

/// The most squares whose colours are counted.
const MOST_COLOURED: i128 = 10_000;

/// The tilings of a board, with no condition.
pub fn tilings(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Tilings(family) = &problem.family else {
        return None;
    };
    if !problem.tests.is_empty() {
        return None;
    }
    let squares = family.board.free_count();
    if !family.is_by_dominoes() {
        let area = family.common_area();
        let words = format!("Each tile covers a multiple of {area} squares, and {squares} is none");
        return (area > 1 && squares % area != 0).then(|| Derivation::impossible(words));
    }
    if squares % 2 == 1 {
        let words = format!("Each domino covers two squares, and {squares} is odd");
        return Some(Derivation::impossible(words));
    }
    if !family.board.avoided().is_empty() {
        return by_colouring(&family.board);
    }
    let (width, height) = family.size;
    let length = width.max(height);
    match width.min(height) {
        2 => strip_of_two(&solver.wording, length),
        3 => strip_of_three(&solver.wording, length),
        _ => None,
    }
}

/// The mutilated chessboard: there is no tiling if one colour has more squares than the other.
fn by_colouring(board: &Board) -> Option<Derivation> {
    if board.free_count() > MOST_COLOURED {
        return None;
    }
    let squares = board.free_squares((1, 1));
    let dark = squares.filter(|(x, y)| (x + y) % 2 == 0).count() as i128;
    let light = board.free_count() - dark;
    if dark == light {
        return None;
    }
    let words = format!(
        "Colour the squares as on a chessboard. Each domino covers one of each colour, \
         but there are {dark} dark and {light} light"
    );
    Some(Derivation::one_step("colouring", words, number(0)))
}

/// The Fibonacci numbers, by cases on how the strip ends.
fn strip_of_two(wording: &Wording, length: i128) -> Option<Derivation> {
    let recurrence = LinearRecurrence {
        first_terms: vec![Number::ONE; 2],
        weights: vec![Number::ONE; 2],
    };
    let reason = "A tiling ends in one domino across the strip, which leaves a strip of length \
                  # - 1, or in two along it, which leave # - 2";
    recurrence.derive(wording, "the tilings of a strip 2 by #", reason, length)
}

/// By cases on the last block, f(n) = 3 f(n - 2) + 2 f(n - 4) + 2 f(n - 6) + …. Taking away the
/// same sum for f(n - 2) leaves f(n) = 4 f(n - 2) - f(n - 4).
fn strip_of_three(wording: &Wording, length: i128) -> Option<Derivation> {
    let recurrence = LinearRecurrence {
        first_terms: [1, 0, 3, 0].map(Number::from).to_vec(),
        weights: [0, 4, 0, -1].map(Number::from).to_vec(),
    };
    let reason = "The last block that no straight cut divides can be filled in 3 ways \
                  if it is 2 long, and in 2 ways for each greater even length. \
                  Write that sum for this length and for 2 less, and subtract";
    recurrence.derive(wording, "the tilings of a strip 3 by #", reason, length)
}
