//! The paths along a strip as if it had no edges: a sum over how many moves go each way.

use itertools::Itertools;

use super::strip::Strip;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{Formula, binomial, number, series};
use crate::counting::explanation::method::{COMBINATIONS, INSPECTION};
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;

const MOST_MIXES: i128 = 5000;
const MOST_ROWS: usize = 6;

/// The paths that end `offset` lanes above the start, or below it if that is negative.
pub(super) fn without_edges(wording: &Wording, strip: &Strip, offset: i128) -> Option<Derivation> {
    let moves = strip.moves;
    let spare = moves - offset.abs();
    if spare < 0 || (!strip.goes_straight && spare % 2 == 1) {
        return Some(Derivation::impossible("The end cannot be reached"));
    }
    if spare == 0 {
        let words = "That leaves no choice at any move";
        return Some(Derivation::one_step(INSPECTION, words, number(1)));
    }
    if strip.goes_straight {
        return by_mixes_of_moves(wording, strip, offset);
    }
    let [towards, away] = strip.directions(offset);
    let against = spare / 2;
    let words = format!(
        "Of the {moves} moves, {} must go {towards} and {against} {away}. Choose which go {away}",
        moves - against
    );
    Some(Derivation::one_step(
        COMBINATIONS,
        words,
        binomial(moves, against),
    ))
}

/// A trinomial coefficient, as a sum over the number of diagonal moves that go against the drift.
fn by_mixes_of_moves(wording: &Wording, strip: &Strip, offset: i128) -> Option<Derivation> {
    let moves = strip.moves;
    let drift = offset.abs();
    let most_against = (moves - drift) / 2;
    if most_against >= MOST_MIXES {
        return None;
    }
    let mixes = (0..=most_against).collect_vec();
    let count = series(&wording.unused_name("k"), &mixes, |against| {
        paths_with_mix(moves, drift, against)
    });
    let rows = mixes.iter().take(MOST_ROWS).map(|&against| {
        let mix = [against + drift, moves - drift - 2 * against, against];
        let paths = paths_with_mix(moves, drift, number(against)).working();
        mix.iter().map(i128::to_string).chain([paths]).collect()
    });
    let [towards, away] = strip.directions(offset);
    let mut words = match drift {
        0 => format!("So as many moves must go {towards} as {away}"),
        _ => format!("So the moves {towards} must outnumber the moves {away} by {drift}"),
    };
    words += &format!(". For each mix, choose which moves go {towards}, and then which go {away}");
    if mixes.len() > MOST_ROWS {
        words += ". The table begins";
    }
    let table = Step::says(words).with_table([towards, "straight", away, "paths"], rows);
    let derivation = Derivation::new("a sum over the mixes of moves", [table], count);
    Some(derivation.concluding("Add the rows"))
}

/// The paths with so many diagonals `against` the drift, and so `drift` more with it.
fn paths_with_mix(moves: i128, drift: i128, against: Formula) -> Formula {
    let along = (against.clone() + drift).evaluated();
    let others = (number(moves) - along.clone()).evaluated();
    binomial(moves, along) * binomial(others, against)
}
