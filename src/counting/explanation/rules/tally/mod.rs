//! Conditions on how many of each kind are drawn, as in "a committee with at least 2 women".
//!
//! The objects fall into classes that the tests cannot tell apart, and a *mix* says how many are
//! drawn from each class. The tests see only the mix. So, by the sum rule, add over the mixes that
//! pass; for each, by the product rule, choose within each class.

mod any_size;
mod classes;
mod copies;
mod one_size;
mod places;
mod restricted;
mod table;

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::slots::Row;
use crate::counting::explanation::solver::Solver;
use classes::Tally;
pub(super) use copies::kind_by_kind;
pub(super) use places::places_then_fill;

/// A draw of objects that can all be told apart.
pub(super) fn by_kinds(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let wording = &solver.wording;
    let mut draw = problem.draw_of_any_size()?;
    if draw.is_multiset {
        return None;
    }
    if !draw.is_ordered {
        let tally = Tally::of(wording, draw, &problem.tests)?;
        return match problem.draw() {
            Some(_) => one_size::derive(&tally),
            None => any_size::derive(&tally, problem.sizes()?),
        };
    }
    let row = Row::of(problem)?;
    draw.repeats = row.repeats;
    let tally = Tally::of(wording, draw, &row.rest)?;
    if row.restricted_places().is_empty() {
        one_size::derive(&tally)
    } else {
        restricted::derive(&tally, &row)
    }
}
