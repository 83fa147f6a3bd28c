//! A tally by a key and by one more measure, for a route that weighs each member by that measure.

use num_bigint::BigUint;

use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::measure::{Op, Term};
use crate::counting::plan::planner::Planner;
use crate::counting::question::Question;
use crate::counting::value::{ListStyle, Value};

pub(super) struct Row {
    pub key: Value,
    pub measure: usize,
    pub members: BigUint,
}

/// The `measure` is a small natural number. A key that does not exist makes the route give up.
pub(super) fn tally_beside(
    planner: Planner,
    question: &Question,
    key: &Term,
    measure: &Term,
) -> Result<Vec<Row>> {
    let both = match key.constant() {
        Some(_) => measure.clone(),
        None => Term::of(Op::List(ListStyle::Pair), [key.clone(), measure.clone()]),
    };
    let mut rows = Vec::new();
    for (value, members) in planner.tally(question, &both)? {
        let values = match key.constant() {
            Some(key) => [key.clone(), value].into(),
            None => value.to_entries().map_err(|_| Fault::outgrown())?,
        };
        let measure = values
            .last()
            .and_then(Value::to_i128)
            .and_then(|measure| measure.try_into().ok());
        let (key, measure) = values
            .first()
            .cloned()
            .zip(measure)
            .or_internal("a row has a key and a measure")?;
        rows.push(Row {
            key,
            measure,
            members,
        });
    }
    Ok(rows)
}
