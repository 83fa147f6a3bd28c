//! A family with no condition is counted by its own formula or table, if it has one.

use crate::counting::fault::Result;
use crate::counting::plan::planner::{Answer, Request};

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    if !request.is_plain_count() || !request.question.is_unconditional() {
        return Ok(None);
    }
    let family = &request.question.family;
    if !request.needs_prefixes
        && let Some(total) = family.total()?
    {
        return Ok(Some(Answer::count(total)));
    }
    Ok(family.counter()?.map(Answer::Counter))
}
