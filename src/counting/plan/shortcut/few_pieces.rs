//! Two or three pieces on a large whole board, by inclusion and exclusion over their attacks.
//!
//! An attack is a move, and a shape of moves fits a board in a number of places that depends only
//! on its width and height. So the work is the number of moves for two pieces, and its square for
//! three, and no square of the board is visited.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};

use crate::counting::board::{Placements, Square};
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number;
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};

/// A smaller board is quick to sweep.
const LEAST_SQUARES: i128 = 1000;
/// With these limits, no sum overflows.
const LONGEST_SIDE: i128 = 10_i128.pow(14);
const MOST_SHAPES: f64 = 2e8;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Placements(family) = &question.family else {
        return Ok(None);
    };
    let (width, height) = family.size;
    let is_whole = question.is_unconditional()
        && family.board.avoided().is_empty()
        && family.sieve.passes_all();
    if !is_whole
        || request.needs_prefixes
        || !request.is_plain_count()
        || width.max(height) > LONGEST_SIDE
    {
        return Ok(None);
    }
    let Some(pieces @ (2 | 3)) = family.number else {
        return Ok(None);
    };
    let reach = if family.piece.slides {
        width.max(height)
    } else {
        1
    };
    let shapes = (family.piece.steps.len() as f64 * reach as f64).powi(pieces as i32 - 1);
    if shapes > MOST_SHAPES || width * height < LEAST_SQUARES && !is_forcing() {
        return Ok(None);
    }
    let along = |&(x, y): &Square| (1..=reach).map(move |times| (x * times, y * times));
    let moves = family.piece.steps.iter().flat_map(along);
    let mut attacks = 0;
    for step in moves.clone() {
        budget::poll()?;
        attacks += places_for(family, step, step);
    }
    let attacks = BigInt::from(attacks / 2);
    let squares = BigUint::from((width * height).unsigned_abs());
    let all = BigInt::from(number::binomial(&squares, &pieces.into())?);
    let count = match pieces {
        2 => all - attacks,
        _ => all - attacks * (width * height - 2) + overlaps(family, &moves.collect_vec())?,
    };
    Ok(Some(Answer::count(
        count
            .to_biguint()
            .or_internal("a count is never negative")?,
    )))
}

/// The triples in which one piece attacks both others, once for each such piece, less the triples in
/// which all attack one another.
fn overlaps(family: &Placements, moves: &[Square]) -> Result<i128> {
    let mut forks = 0;
    let mut corners = 0;
    for (at, one) in moves.iter().enumerate() {
        budget::poll()?;
        for other in &moves[..at] {
            let places = places_for(family, *one, *other);
            forks += places;
            if family.piece.covers((one.0 - other.0, one.1 - other.1)) {
                corners += places;
            }
        }
    }
    Ok(forks - corners / 3)
}

/// From how many squares both of these moves stay on the board.
fn places_for(family: &Placements, one: Square, other: Square) -> i128 {
    let room = |side: i128, a: i128, b: i128| (side - (a.max(b).max(0) - a.min(b).min(0))).max(0);
    let (width, height) = family.size;
    room(width, one.0, other.0) * room(height, one.1, other.1)
}
