//! Chooses another way to put a question that no model fits well.

use super::chained::Chained;
use super::complement::Complement;
use super::graded::Graded;
use super::openings::Openings;
use super::race::DEAR;
use super::{Route, is_forcing};
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::question::Question;
use crate::counting::tree::Counter;

/// A model that takes no more steps than this is not worth improving on.
const SLIGHT: f64 = 1e5;
/// About a second's worth.
const NOTICEABLE: f64 = 1e8;

/// `cost` is that of the best model for the whole question.
pub(super) fn counter(
    question: &Question,
    cost: Option<f64>,
    needs_prefixes: bool,
) -> Result<Option<(Box<dyn Counter>, Route)>> {
    let costs_over = |bound| is_forcing() || cost.is_none_or(|cost| cost > bound);
    if Route::Chained.is_allowed()
        && !question.as_drawn
        && costs_over(SLIGHT)
        && let Some(counter) = Chained::of(question, needs_prefixes)?
    {
        return Ok(Some((Box::new(counter), Route::Chained)));
    }
    if let Some(graded) = Graded::of(question, &Term::TRUE, cost)? {
        let route = graded.route;
        return Ok(Some((Box::new(graded), route)));
    } else if question.as_drawn || !costs_over(NOTICEABLE) {
        return Ok(None);
    }
    if Route::Complement.is_allowed() {
        let of_squares = || {
            if costs_over(DEAR) {
                Complement::of_squares(question)
            } else {
                Ok(None)
            }
        };
        if let Some(counter) = Complement::of_palindromes(question)?
            .map_or_else(of_squares, |found| Ok(Some(found)))?
        {
            return Ok(Some((Box::new(counter), Route::Complement)));
        }
    }
    let openings = Route::Openings
        .is_allowed()
        .then(|| Openings::of(question, cost))
        .transpose()?
        .flatten();
    Ok(openings.map(|counter| (Box::new(counter) as Box<dyn Counter>, Route::Openings)))
}
