//! Counts the paths across a strip: as if it had no edges, and then by the method of images.
//!
//! A path that touches an edge, mirrored from where it first does, is a path to the mirror image
//! of the end, and each of those arises once. With two edges the images are mirrored again, and
//! their paths are taken away and added back in turn.

use itertools::Itertools;

use super::strip::{Image, Strip};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{Formula, binomial, number, product, series};
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::lattice::REFLECTION;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;
use crate::counting::number::Number;

const MOST_IMAGES: usize = 6;
const MOST_MIXES: i128 = 5000;
const MOST_ROWS: usize = 6;

/// A path on a board with no obstacle, whose legs between its stops all cross strips.
pub fn drifting(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Paths(paths) = &problem.family else {
        return None;
    };
    let trip = &paths.trip;
    if !trip.board.avoided().is_empty() || trip.piece.slides {
        return None;
    }
    let stops = [&[trip.from?], &trip.via[..], &[trip.to?]].concat();
    let mut legs = Vec::new();
    for (from, to) in stops.into_iter().tuple_windows() {
        let strip = Strip::of(problem, paths, from, to)?;
        let [from, to] = [from, to].map(|square| trip.board.square_value(square));
        legs.push((
            format!("From {from} to {to}"),
            across(&solver.wording, &strip)?,
        ));
    }
    if legs.len() == 1 {
        return legs.pop().map(|(_, only)| only);
    }
    let count = product(legs.iter().map(|(_, leg)| leg.formula.clone()));
    Some(Derivation::of_parts(PRODUCT_RULE, legs, count).concluding("Multiply the legs"))
}

/// The paths across one strip.
fn across(wording: &Wording, strip: &Strip) -> Option<Derivation> {
    let unbounded = without_edges(wording, strip, strip.drift())?.prefaced(describe(strip));
    let images = strip.images();
    if images.is_empty() || unbounded.formula.is_zero() {
        return Some(unbounded);
    }
    if images.len() > MOST_IMAGES {
        return None;
    }
    let all = unbounded.formula.value.clone()?;
    let mut derivation = unbounded;
    for image in &images {
        let mirrored = without_edges(wording, strip, image.drift)?.formula;
        derivation
            .steps
            .push(Step::gives(about_image(image), &mirrored));
        derivation.formula = if image.is_added {
            derivation.formula + mirrored
        } else {
            derivation.formula - mirrored
        };
    }
    derivation
        .steps
        .push(closing_step(all, &derivation.formula)?);
    Some(derivation.under_method(REFLECTION))
}

fn describe(strip: &Strip) -> String {
    let end = match strip.drift() {
        0 => "straight ahead".to_owned(),
        drift => format!("{drift} to the side"),
    };
    let sideways = if strip.goes_straight {
        "goes straight or along a diagonal"
    } else {
        "goes up or down by 1"
    };
    format!(
        "The distance is {}, and the end is {end}. \
         Every move gains one square of the distance, and {sideways}",
        counted(strip.moves, "move")
    )
}

fn about_image(image: &Image) -> String {
    let drift = image.drift;
    if image.is_added {
        return format!(
            "A path that crosses both edges was cut off twice. \
             Mirrored twice it ends {drift} to the side, so add back"
        );
    }
    format!(
        "An edge matters, since some of those paths would cross it. \
         Mirror such a path from where it first does, and it ends {drift} to the side. \
         So the same kind of sum counts the paths that are cut off"
    )
}

/// Shows the count as one subtraction from `all` the paths, if the numbers are short.
fn closing_step(all: Number, count: &Formula) -> Option<Step> {
    let words = "Take away all that the edges cut off";
    let cut_off = &all - count.value.as_ref()?;
    if all.to_i128().is_none() {
        return Some(Step::gives(words, count));
    }
    Some(Step::gives(words, &(number(all) - number(cut_off))))
}

/// The paths that drift so far in all, if the strip had no edges.
fn without_edges(wording: &Wording, strip: &Strip, drift: i128) -> Option<Derivation> {
    let moves = strip.moves;
    let spare = moves - drift;
    if spare < 0 || (!strip.goes_straight && spare % 2 == 1) {
        return Some(Derivation::impossible("The end cannot be reached"));
    }
    if strip.goes_straight {
        return by_mixes_of_moves(wording, moves, drift);
    }
    let backward = spare / 2;
    let forward = moves - backward;
    let words = format!(
        "Of the {moves} moves, {forward} must go one way and {backward} the other. Choose which"
    );
    Some(Derivation::one_step(
        COMBINATIONS,
        words,
        binomial(moves, backward),
    ))
}

/// A trinomial coefficient, as a sum over the number of diagonal moves that go against the drift.
fn by_mixes_of_moves(wording: &Wording, moves: i128, drift: i128) -> Option<Derivation> {
    let most_backward = (moves - drift) / 2;
    if most_backward >= MOST_MIXES {
        return None;
    }
    let mixes = (0..=most_backward).collect_vec();
    let count = series(&wording.unused_name("k"), &mixes, |backward| {
        paths_with_mix(moves, drift, backward)
    });
    let mut rows = Vec::new();
    for &backward in mixes.iter().take(MOST_ROWS) {
        let forward = backward + drift;
        let straight = moves - forward - backward;
        let mut row = [forward, straight, backward]
            .map(|cell| cell.to_string())
            .to_vec();
        row.push(paths_with_mix(moves, drift, number(backward)).working());
        rows.push(row);
    }
    let mut words = about_balance(drift);
    words += ". For each mix, choose which moves are forward and then which are backward";
    if mixes.len() > MOST_ROWS {
        words += ". The table begins";
    }
    let table = Step::says(words).with_table(["forward", "straight", "backward", "paths"], rows);
    let derivation = Derivation::new("a sum over the mixes of moves", [table], count);
    Some(derivation.concluding("Add the rows"))
}

/// The paths with so many backward diagonals, and so `drift` more forward ones.
fn paths_with_mix(moves: i128, drift: i128, backward: Formula) -> Formula {
    let forward = (backward.clone() + drift).evaluated();
    let others = (number(moves) - forward.clone()).evaluated();
    binomial(moves, forward) * binomial(others, backward)
}

fn about_balance(drift: i128) -> String {
    if drift == 0 {
        let words = "Call the diagonals to one side forward, and those to the other backward. \
                     There must be as many of each";
        return words.to_owned();
    }
    format!(
        "Call a diagonal towards that side forward, and one away from it backward. \
         There must be {drift} more forward than backward"
    )
}
