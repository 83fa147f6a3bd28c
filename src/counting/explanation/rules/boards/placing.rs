//! Pieces that do not attack each other, where there is a formula: stones, rooks, or any two.

use itertools::Itertools;

use crate::counting::board::{Piece, Placements};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{
    Formula, binomial, falling, number, power, series, sum,
};
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE, SUM_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;

/// Rooks in any number make a sum with a term for each number. It has at most this many.
const MOST_TERMS: i128 = 5000;
/// The longest side of a board on which the moves of a piece are listed.
const LONGEST_SIDE: i128 = 1000;
/// A sum over the moves that takes more characters than this is given by its value.
const LONGEST_SUM: usize = 80;

/// A placement with no condition.
pub fn placements(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Placements(family) = &problem.family else {
        return None;
    };
    if !problem.tests.is_empty() {
        return None;
    }
    let pieces = family.number.map(i128::from);
    let is_alone = pieces.is_some_and(|pieces| pieces <= 1);
    if is_alone || family.piece.steps.is_empty() {
        return Some(without_attacks(family.board.free_count(), pieces));
    }
    if !family.board.avoided().is_empty() {
        return None;
    }
    match pieces {
        Some(rooks) if is_rook(&family.piece) => Some(so_many_rooks(family.size, rooks)),
        None if is_rook(&family.piece) => any_number_of_rooks(&solver.wording, family.size),
        Some(2) => two_pieces(family),
        _ => None,
    }
}

pub fn is_rook(piece: &Piece) -> bool {
    piece.slides && piece.steps.len() == 4 && piece.steps.contains(&(1, 0))
}

/// The ways to put rooks on a whole board with no two in a line: choose their files, and give
/// each file a different rank.
pub fn rooks_on_rectangle(width: i128, height: i128, rooks: Formula) -> Formula {
    binomial(width, rooks.clone()) * falling(height, rooks)
}

/// Where nothing can attack, a placement is any subset of the squares.
fn without_attacks(squares: i128, pieces: Option<i128>) -> Derivation {
    match pieces {
        Some(pieces) => Derivation::one_step(
            COMBINATIONS,
            format!("Nothing can attack, so choose {pieces} of the {squares} squares"),
            binomial(squares, pieces),
        ),
        None => Derivation::one_step(
            PRODUCT_RULE,
            format!("Each of the {squares} squares is either taken or not"),
            power(2, squares),
        ),
    }
}

fn so_many_rooks((width, height): (i128, i128), rooks: i128) -> Derivation {
    let steps = [
        Step::gives(
            format!("No two rooks share a file, so choose {rooks} of the {width} files"),
            &binomial(width, rooks),
        ),
        Step::gives(
            format!("Give each of them a different one of the {height} ranks"),
            &falling(height, rooks),
        ),
    ];
    let count = rooks_on_rectangle(width, height, number(rooks));
    Derivation::new(PRODUCT_RULE, steps, count).concluding("Multiply")
}

fn any_number_of_rooks(wording: &Wording, (width, height): (i128, i128)) -> Option<Derivation> {
    let most = width.min(height);
    if most >= MOST_TERMS {
        return None;
    }
    let numbers = (0..=most).collect_vec();
    let count = series(&wording.unused_name("k"), &numbers, |rooks| {
        rooks_on_rectangle(width, height, rooks)
    });
    let words = format!(
        "For each number of rooks from 0 to {most}, choose their files from the {width}, \
         and give each a different one of the {height} ranks"
    );
    Some(Derivation::one_step(SUM_RULE, words, count))
}

/// The complement: all pairs of squares, less the pairs that are one move apart.
fn two_pieces(family: &Placements) -> Option<Derivation> {
    let (width, height) = family.size;
    let squares = family.board.free_count();
    let attacking = attacking_pairs(&family.piece, width, height)?;
    let all = binomial(squares, 2);
    let words = format!(
        "A move of a across and b up fits on the board in ({width} - a)({height} - b) places. \
         Add that over the moves, taking a move and its reverse once, \
         to count the pairs that attack"
    );
    let steps = [
        Step::gives(format!("Choose any 2 of the {squares} squares"), &all),
        Step::gives(words, &attacking),
    ];
    Some(Derivation::new("the complement", steps, all - attacking).concluding("Take those away"))
}

/// The pairs of squares that are one move apart. The squares from which a given move stays on
/// the board form a rectangle, so this is a sum of areas, with equal ones taken together.
fn attacking_pairs(piece: &Piece, width: i128, height: i128) -> Option<Formula> {
    let longer_side = width.max(height);
    if longer_side > LONGEST_SIDE {
        return None;
    }
    let reach = if piece.slides { longer_side } else { 1 };
    let forward_steps = piece.steps.iter().filter(|step| **step > (0, 0));
    let mut rectangles = Vec::new();
    for ((dx, dy), distance) in forward_steps.cartesian_product(1..=reach) {
        let across = width - (dx * distance).abs();
        let up = height - (dy * distance).abs();
        if across > 0 && up > 0 {
            rectangles.push((across.max(up), across.min(up)));
        }
    }
    let largest_first = rectangles.into_iter().sorted().rev().dedup_with_count();
    let pairs = sum(largest_first.map(|(alike, (long, short))| number(alike) * long * short));
    if pairs.text.len() > LONGEST_SUM {
        return pairs.value.map(number);
    }
    Some(pairs)
}
