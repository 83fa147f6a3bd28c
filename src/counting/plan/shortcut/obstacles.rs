//! Lattice paths across a huge board with few obstacles.
//!
//! The paths to a square that meet no obstacle are all of them, less those that first meet each
//! obstacle on the way. That takes a binomial coefficient for every two obstacles.

use num_bigint::BigUint;

use crate::counting::board::Square;
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::number::{self, Binomials, Modulo};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Paths(paths) = &question.family else {
        return Ok(None);
    };
    if request.needs_prefixes || !request.is_plain_count() || !question.is_unconditional() {
        return Ok(None);
    }
    let obstacles = paths.obstacles();
    let Some(obstacles) = obstacles.filter(|them| them.are_sparse() || is_forcing()) else {
        return Ok(None);
    };
    let (width, height) = obstacles.end;
    let moves = number::to_length(width + height, "a path")?;
    let modulo = request.modulus.map(Modulo);
    let table = modulo.map(|modulo| Binomials::up_to(moves, modulo));
    let table = table.transpose()?;
    let open_paths = |(across, up): Square| match &table {
        Some(table) => Ok(table.of((across + up) as usize, up as usize).into()),
        None => number::binomial(&((across + up) as usize).into(), &(up as usize).into()),
    };
    // `firsts` has the clear paths to each earlier obstacle, and none of those is to the right.
    let clear_paths = |(x, y): Square, firsts: &[BigUint]| -> Result<BigUint> {
        let mut blocked = BigUint::ZERO;
        for (obstacle, first) in obstacles.squares.iter().zip(firsts) {
            budget::poll()?;
            if obstacle.1 <= y {
                blocked += number::multiply(first, &open_paths((x - obstacle.0, y - obstacle.1))?);
            }
        }
        let all = open_paths((x, y))?;
        Ok(match modulo {
            Some(modulo) => modulo.minus(modulo.of(&all), modulo.of(&blocked)).into(),
            None => all - blocked,
        })
    };
    let mut firsts = Vec::new();
    for obstacle in &obstacles.squares {
        firsts.push(clear_paths(*obstacle, &firsts)?);
    }
    Ok(Some(Answer::count(clear_paths(obstacles.end, &firsts)?)))
}
