//! Forbidden positions, by inclusion-exclusion with rook numbers.
//!
//! The jth rook number of the forbidden squares counts the ways to pick j of them with no two in a
//! line. Multiplied by the ways to finish freely, it counts each arrangement once for every j of
//! the forbidden squares that it uses. So the alternating sum keeps just those that use none.

use itertools::Itertools;
use num_bigint::BigUint;

use super::boards::{is_rook, rooks_on_rectangle};
use super::slots::Row;
use crate::counting::board::{Placements, Square, narrow_rook_numbers};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, falling, number, signed_sum};
use crate::counting::explanation::method::{DIRECT, INCLUSION_EXCLUSION};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;

/// The forbidden squares may lie on this many files, and as many ranks.
const MOST_LINES: usize = 12;
const MOST_SQUARES: usize = 500;
/// A reader can find the rook numbers of this many squares by eye.
const MOST_SEEN_AT_A_GLANCE: usize = 6;
const MOST_PLACES_NAMED: usize = 6;
/// Fewer restricted places than this are plainer by cases.
const FEWEST_PLACES: usize = 3;

/// A place in a row, with the numbers of the items that it refuses.
struct Restriction {
    place: usize,
    refused: Vec<usize>,
}

/// Different items in a row, where some places refuse some items.
pub(super) fn places(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let row = Row::of(problem)?;
    let has_enough_items = (1..=row.objects.len()).contains(&row.slots.len());
    if row.repeats || !row.rest.is_empty() || !has_enough_items {
        return None;
    }
    let restrictions = restrictions(&row);
    if restrictions.len() < FEWEST_PLACES {
        return None;
    }
    let mut forbidden = Vec::new();
    for Restriction { place, refused } in &restrictions {
        forbidden.extend(refused.iter().map(|item| (*place as i128, *item as i128)));
    }
    let stock = row.objects.len() as i128;
    let size = row.slots.len() as i128;
    let mut opening = format!(
        "Draw a board with a file for each of the {size} places \
         and a rank for each of the {stock} items. The condition forbids {} of its squares",
        forbidden.len()
    );
    if restrictions.len() <= MOST_PLACES_NAMED {
        opening += &format!(": {}", describe(&solver.wording, &row, &restrictions));
    }
    let finishing = |taken| falling(stock - taken, size - taken);
    let derivation = by_rook_numbers(&solver.wording, &forbidden, size, finishing)?;
    Some(derivation.prefaced(opening))
}

/// The places that refuse some item.
fn restrictions(row: &Row) -> Vec<Restriction> {
    let mut restrictions = Vec::new();
    for (place, slot) in row.slots.iter().enumerate() {
        let items = 0..row.objects.len();
        let refused = items.filter(|item| !slot.contains(item)).collect_vec();
        if !refused.is_empty() {
            restrictions.push(Restriction { place, refused });
        }
    }
    restrictions
}

/// Such as `{1, 2} for the first item and 3 for the second item`.
fn describe(wording: &Wording, row: &Row, restrictions: &[Restriction]) -> String {
    listed(restrictions.iter().map(|restriction| {
        let refused = wording.set(&row.values(&restriction.refused));
        format!("{refused} for {}", wording.entry(restriction.place))
    }))
}

/// So many rooks on a board with avoided squares.
pub(super) fn squares(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Placements(family) = &problem.family else {
        return None;
    };
    if !problem.tests.is_empty() || !is_rook(&family.piece) {
        return None;
    }
    let rooks = i128::from(family.number?);
    let (width, height) = family.size;
    let forbidden = avoided_squares(family)?;
    let opening = format!(
        "At first let the {rooks} rooks stand anywhere on {width} files and {height} ranks, \
         even on the {} forbidden squares",
        forbidden.len()
    );
    let finishing =
        |taken: i128| rooks_on_rectangle(width - taken, height - taken, number(rooks - taken));
    let derivation = by_rook_numbers(&solver.wording, &forbidden, rooks, finishing)?;
    Some(derivation.prefaced(opening))
}

/// All the avoided squares, unless there are too many to list.
fn avoided_squares(family: &Placements) -> Option<Vec<Square>> {
    let (width, height) = family.size;
    let avoided = width.checked_mul(height)? - family.board.free_count();
    let squares = family
        .board
        .avoided()
        .iter()
        .flat_map(|region| region.squares())
        .take(MOST_SQUARES)
        .unique()
        .collect_vec();
    (squares.len() as i128 == avoided).then_some(squares)
}

/// The alternating sum for so many rooks. `finishing` gives the ways to place the others, once a
/// given number of them stand on forbidden squares.
fn by_rook_numbers(
    wording: &Wording,
    forbidden: &[Square],
    rooks: i128,
    finishing: impl Fn(i128) -> Formula,
) -> Option<Derivation> {
    let mut rows = Vec::new();
    let mut terms = Vec::new();
    for (taken, picks) in (0..=rooks).zip(rook_numbers(forbidden)?) {
        let ways = number(picks.clone()) * finishing(taken);
        rows.push(vec![taken.to_string(), picks.to_string(), ways.working()]);
        terms.push((taken % 2 == 0, ways));
    }
    let j = wording.unused_name("j");
    let words = format!(
        "For each {j}, count the ways to pick {j} forbidden squares with no two in a line, \
         and multiply by the ways to finish freely"
    );
    let table = Step::says(words).with_table([&j, "picks", "ways"], rows);
    let mut derivation = Derivation::new(INCLUSION_EXCLUSION, [table], signed_sum(terms))
        .concluding("Add and take away in turn");
    derivation.methods.push("rook numbers");
    if forbidden.len() > MOST_SEEN_AT_A_GLANCE {
        derivation.methods.push(DIRECT);
    }
    Some(derivation)
}

/// The rook numbers that are not 0, if there are some squares and they lie on few lines.
fn rook_numbers(squares: &[Square]) -> Option<Vec<BigUint>> {
    let files = squares.iter().unique_by(|(file, _)| file).count();
    let ranks = squares.iter().unique_by(|(_, rank)| rank).count();
    if squares.is_empty() || files.max(ranks) > MOST_LINES {
        return None;
    }
    let numbers = narrow_rook_numbers(squares.to_vec()).ok()?;
    let positive = numbers.iter().take_while(|ways| **ways != BigUint::ZERO);
    Some(positive.cloned().collect())
}
