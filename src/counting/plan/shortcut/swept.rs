//! The tree of a tiling goes file by file, which on a tall board leaves too many states. Under a
//! condition that ignores the order of the tiles, they are taken rank by rank instead.

use crate::counting::board::Packing;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Tilings(tilings) = &question.family else {
        return Ok(None);
    };
    let (width, height) = tilings.size;
    let key = request.key.unwrap_or(&Term::TRUE);
    let ignores_order = question.condition.ignores_order() && key.ignores_order();
    if height <= width || request.needs_prefixes || !ignores_order {
        return Ok(None);
    }
    let Some(swept) = Packing::Tilings(tilings).swept(None)? else {
        return Ok(None);
    };
    let swept = Question {
        family: swept.into(),
        ..question.clone()
    };
    Ok(Some(Answer::Rows(request.planner.tally(&swept, key)?)))
}
