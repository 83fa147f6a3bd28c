//! Forbidden positions: inclusion-exclusion with the rook numbers of the forbidden squares.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::slots::Row;
use crate::counting::board::{Placements, Square};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, binomial, falling, number, signed_sum};
use crate::counting::explanation::method::{DIRECT, INCLUSION_EXCLUSION};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;

const MOST_LINES: usize = 12;
const MOST_NAMED: usize = 6;

/// For each number of rooks from 0, the ways to put them on these squares with no two in a line.
fn rook_numbers(squares: &[Square]) -> Option<Vec<i128>> {
    let ranks = Some(squares.iter().map(|square| square.1).unique().collect_vec())
        .filter(|ranks| ranks.len() <= MOST_LINES)?;
    let files = Some(squares.iter().into_group_map_by(|square| square.0))
        .filter(|files| (1..=MOST_LINES).contains(&files.len()))?;
    let mut ways = FxHashMap::from_iter([(0_u32, 1_i128)]);
    for file in files.values() {
        let bits = file
            .iter()
            .filter_map(|square| ranks.iter().position(|rank| *rank == square.1))
            .map(|rank| 1 << rank)
            .collect_vec();
        for ((used, count), bit) in ways
            .clone()
            .into_iter()
            .cartesian_product(bits)
            .filter(|((used, _), bit)| used & bit == 0)
        {
            *ways.entry(used | bit).or_default() += count;
        }
    }
    let with = |rooks: u32| {
        ways.iter()
            .filter(|(used, _)| used.count_ones() == rooks)
            .map(|(_, count)| count)
            .sum()
    };
    Some((0..).map(with).take_while(|count| *count > 0).collect())
}

/// `finishing` gives the ways to go on when so many of `most` are in forbidden spots.
fn sift(
    solver: &Solver,
    opening: String,
    squares: &[Square],
    most: i128,
    finishing: impl Fn(i128) -> Formula,
) -> Option<Derivation> {
    let j = solver.wording.unused_name("j");
    let terms = rook_numbers(squares)?
        .into_iter()
        .zip(0..=most)
        .map(|(rooks, taken)| (taken, rooks, number(rooks) * finishing(taken)))
        .collect_vec();
    let words = format!(
        "For each {j}, count the ways to pick {j} forbidden squares with no two in a line, and multiply by the ways to finish freely"
    );
    let rows = terms
        .iter()
        .map(|(taken, rooks, ways)| vec![taken.to_string(), rooks.to_string(), ways.working()]);
    let steps = [
        Step::says(opening),
        Step::says(words).with_table([&j, "picks", "ways"], rows),
    ];
    let total = signed_sum(
        terms
            .into_iter()
            .map(|(taken, _, ways)| (taken % 2 == 0, ways)),
    );
    let mut derivation =
        Derivation::new(INCLUSION_EXCLUSION, steps, total).concluding("Add and take away in turn");
    derivation.methods.extend(
        ["rook numbers"]
            .into_iter()
            .chain((squares.len() > 6).then_some(DIRECT)),
    );
    Some(derivation)
}

/// Different items in a row, where some places refuse some items.
pub(super) fn places(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let row = Row::of(problem).filter(|row| {
        !row.repeats && row.rest.is_empty() && (1..=row.objects.len()).contains(&row.slots.len())
    })?;
    let (stock, size) = (row.objects.len() as i128, row.slots.len() as i128);
    let fussy = row
        .slots
        .iter()
        .enumerate()
        .filter(|(_, slot)| slot.len() < row.objects.len())
        .collect_vec();
    // Two such places are plainer by cases.
    (fussy.len() > 2).then_some(())?;
    let refused = |(slot, place): (&Vec<usize>, i128)| {
        (0..stock)
            .filter(|item| !slot.contains(&(*item as usize)))
            .map(|item| (place, item))
            .collect_vec()
    };
    let squares = row.slots.iter().zip(0..).flat_map(refused).collect_vec();
    let refusal = |(place, slot): &(usize, &Vec<usize>)| {
        let barred = (0..row.objects.len())
            .filter(|item| !slot.contains(item))
            .collect_vec();
        format!(
            "{} for {}",
            solver.wording.set(&row.values(&barred)),
            solver.wording.entry(*place)
        )
    };
    let which = if fussy.len() <= MOST_NAMED {
        format!(": {}", listed(fussy.iter().map(refusal)))
    } else {
        String::new()
    };
    let opening = format!(
        "Draw a board with a file for each of the {size} places and a rank for each of the {stock} items. The condition forbids {} of its squares{which}",
        squares.len()
    );
    sift(solver, opening, &squares, size, |taken| {
        falling(stock - taken, size - taken)
    })
}

/// Rooks on a board with avoided squares.
pub(super) fn squares(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Placements {
        piece,
        number: rooks,
        board,
        size: (width, height),
        ..
    } = problem.family.downcast::<Placements>()?;
    let rooks =
        i128::from(rooks.filter(|_| problem.tests.is_empty() && super::boards::is_rook(piece))?);
    let squares = board
        .avoided()
        .iter()
        .flat_map(|region| region.squares())
        .take(500)
        .unique()
        .collect_vec();
    (squares.len() as i128 == width.checked_mul(*height)? - board.free_count()).then_some(())?;
    let opening = format!(
        "At first let the {rooks} rooks stand anywhere on {width} files and {height} ranks, even on the {} forbidden squares",
        squares.len()
    );
    sift(solver, opening, &squares, rooks, |taken| {
        binomial(width - taken, rooks - taken) * falling(height - taken, rooks - taken)
    })
}
