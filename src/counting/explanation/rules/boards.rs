//! Placements, tilings, and paths that are counted square by square.

use itertools::Itertools;
use num_bigint::BigUint;

use super::recurrence::Linear;
use crate::counting::board::{Length, Paths, Piece, Placements, Square, Tilings};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{
    Formula, binomial, falling, number, power, series, sum,
};
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE, SUM_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::direction;
use crate::counting::number::Number;

pub(super) fn is_rook(piece: &Piece) -> bool {
    piece.slides && piece.steps.len() == 4 && piece.steps.contains(&(1, 0))
}

pub(super) fn placements(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Placements {
        piece,
        number: pieces,
        board,
        size: (width, height),
        ..
    } = problem
        .family
        .downcast::<Placements>()
        .filter(|_| problem.tests.is_empty())?;
    let (squares, is_open) = (board.free_count(), board.avoided().is_empty());
    let is_rook = is_rook(piece);
    let rooks = |rooks: Formula| binomial(*width, rooks.clone()) * falling(*height, rooks);
    Some(match pieces.map(i128::from) {
        Some(pieces) if piece.steps.is_empty() || pieces <= 1 => Derivation::one_step(
            COMBINATIONS,
            format!("Nothing can attack, so choose {pieces} of the {squares} squares"),
            binomial(squares, pieces),
        ),
        None if piece.steps.is_empty() => Derivation::one_step(
            PRODUCT_RULE,
            format!("Each of the {squares} squares is either taken or not"),
            power(2, squares),
        ),
        Some(pieces) if is_rook && is_open => {
            let steps = [
                Step::gives(
                    format!("No two rooks share a file, so choose {pieces} of the {width} files"),
                    &binomial(*width, pieces),
                ),
                Step::gives(
                    format!("Give each of them a different one of the {height} ranks"),
                    &falling(*height, pieces),
                ),
            ];
            Derivation::new(PRODUCT_RULE, steps, rooks(number(pieces))).concluding("Multiply")
        }
        None if is_rook && is_open && *width.min(height) < 5000 => {
            let total = series(
                &solver.wording.unused_name("k"),
                &(0..=*width.min(height)).collect_vec(),
                rooks,
            );
            Derivation::one_step(
                SUM_RULE,
                format!(
                    "For each number of rooks from 0 to {}, choose their files from the {width}, and give each a different one of the {height} ranks",
                    width.min(height)
                ),
                total,
            )
        }
        Some(2) if is_open && *width.max(height) <= 1000 => {
            let reach = if piece.slides { *width.max(height) } else { 1 };
            let offsets = piece
                .steps
                .iter()
                .filter(|step| **step > (0, 0))
                .flat_map(|(dx, dy)| (1..=reach).map(move |far| (dx * far, dy * far)));
            let rooms = offsets
                .map(|(dx, dy)| [width - dx.abs(), height - dy.abs()])
                .filter(|[a, b]| *a > 0 && *b > 0);
            let rooms = rooms
                .map(|[a, b]| (a.max(b), a.min(b)))
                .sorted()
                .rev()
                .dedup_with_count();
            let pairs = sum(rooms.map(|(alike, (a, b))| number(alike) * a * b));
            let pairs = if pairs.text.len() > 80 {
                number(pairs.value?)
            } else {
                pairs
            };
            let steps = [
                Step::gives(
                    format!("Choose any 2 of the {squares} squares"),
                    &binomial(squares, 2),
                ),
                Step::gives(
                    format!(
                        "A move of a across and b up fits on the board in ({width} - a)({height} - b) places. Add that over the moves, taking a move and its reverse once, to count the pairs that attack"
                    ),
                    &pairs,
                ),
            ];
            Derivation::new("the complement", steps, binomial(squares, 2) - pairs)
                .concluding("Take those away")
        }
        _ => return None,
    })
}

pub(super) fn tilings(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Tilings {
        board,
        size: (width, height),
    } = problem
        .family
        .downcast::<Tilings>()
        .filter(|_| problem.tests.is_empty())?;
    if board.free_count() % 2 == 1 {
        return Some(Derivation::impossible(format!(
            "Each domino covers two squares, and {} is odd",
            board.free_count()
        )));
    }
    let linear = |first_terms: &[i64], weights: &[i64]| {
        let [first_terms, weights] = [first_terms, weights]
            .map(|numbers| numbers.iter().copied().map(Number::from).collect());
        Linear {
            first_terms,
            weights,
        }
    };
    match (*width.min(height), *width.max(height)) {
        _ if !board.avoided().is_empty() => {
            let dark = (board.free_count() <= 10_000).then(|| {
                board
                    .free_squares((1, 1))
                    .filter(|(x, y)| (x + y) % 2 == 0)
                    .count() as i128
            })?;
            let light = board.free_count() - dark;
            let words = format!(
                "Colour the squares as on a chessboard. Each domino covers one of each colour, but there are {dark} dark and {light} light"
            );
            (dark != light).then(|| Derivation::one_step("colouring", words, number(0)))
        }
        (2, length) => linear(&[1, 1], &[1, 1]).derive(
            solver,
            "the tilings of a strip 2 by #",
            "It ends in one domino crosswise, or in two lengthwise",
            length,
        ),
        (3, length) => {
            let reason = "The last block that no straight cut divides can be filled in 3 ways if it is 2 long, and in 2 ways for each greater even length. Write that sum for this length and for 2 less, and subtract";
            linear(&[1, 0, 3, 0], &[0, 4, 0, -1]).derive(
                solver,
                "the tilings of a strip 3 by #",
                reason,
                length,
            )
        }
        _ => None,
    }
}

/// Shortest paths of any piece: a square is reached in as many ways as the squares just before it, together.
pub(super) fn square_by_square(_: &Solver, problem: &Problem) -> Option<Derivation> {
    const MOST_SHOWN: usize = 8;
    let paths = problem
        .family
        .downcast::<Paths>()
        .filter(|_| problem.tests.is_empty())?;
    let (trip, moves) = (&paths.trip, paths.moves().ok()??);
    (matches!(trip.length, Length::Shortest) && trip.via.is_empty() && (2..=30).contains(&moves))
        .then_some(())?;
    let ways = paths
        .ways_to_reach()
        .ok()?
        .filter(|ways| ways.len() <= 2000)?;
    let leads = |from: Square, to: Square| {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let (direction, far) = (direction((dx, dy)), num_integer::gcd(dx, dy));
        trip.piece.covers((dx, dy))
            && (!trip.piece.slides || trip.board.slide_length(from, direction) >= far)
    };
    let mut layers: Vec<Vec<&(Square, BigUint)>> = vec![
        ways.iter()
            .filter(|(square, _)| Some(*square) == trip.from)
            .collect(),
    ];
    let mut left = ways
        .iter()
        .filter(|(square, _)| Some(*square) != trip.from)
        .collect_vec();
    for _ in 1..moves {
        let last = layers.last()?;
        let next = left
            .extract_if(.., |(square, _)| {
                last.iter().any(|(earlier, _)| leads(*earlier, *square))
            })
            .collect();
        layers.push(next);
    }
    let cell = |(square, ways): &&(Square, BigUint)| {
        format!("{}: {ways}", trip.board.square_value(*square))
    };
    let row = |(moves, layer): (usize, &Vec<&(Square, BigUint)>)| {
        vec![
            moves.to_string(),
            layer
                .iter()
                .take(MOST_SHOWN)
                .map(cell)
                .chain((layer.len() > MOST_SHOWN).then(|| "…".to_owned()))
                .join(", "),
        ]
    };
    let last = layers.last().filter(|last| last.len() <= MOST_SHOWN)?;
    let total = sum(last
        .iter()
        .map(|(_, ways)| number(Number::from(ways.clone()))));
    let words = format!(
        "A shortest path takes {moves} moves. Write 1 on the start, and on each later square of such a path the sum of the squares that lead to it"
    );
    let rows = layers
        .iter()
        .enumerate()
        .skip(layers.len().saturating_sub(12))
        .map(row);
    let steps = [
        Step::says(words).with_table(["moves", "ways to reach each square"], rows),
        Step::gives(
            "The end is reached from the squares of the last row",
            &total,
        ),
    ];
    Some(Derivation::new("adding square by square", steps, total))
}
