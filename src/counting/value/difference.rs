//! `A - B`: a collection less every item of a kind.

use std::ops::Range;

use super::builder::Builder;
use super::kind::belongs;
use super::types::{Collection, Notes, Run, Value};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;

impl Collection {
    /// The collection less every copy of whatever is of this kind.
    pub fn without(&self, kind: &Value) -> Result<Collection> {
        let mut builder = Builder {
            ordered: outside(&self.runs, kind)?,
            written: outside(&self.written, kind)?,
            surplus: self.surplus.clone(),
            notes: Notes {
                is_string: false,
                ..self.notes.clone()
            },
        };
        builder.notes.counted &= builder.ordered.iter().any(|run| run.copies > 1);
        let squares = std::mem::take(&mut builder.notes.squares_if_on_board);
        for square in squares {
            if !belongs(&square, kind)? {
                builder.notes.squares_if_on_board.push(square);
            }
        }
        Ok(builder.finish())
    }
}

/// The parts of these runs that are not of this kind. Numbers are cut out of a range without laying
/// it out; any other kind is tested item by item.
fn outside(runs: &[Run], kind: &Value) -> Result<Vec<Run>> {
    let holes = match kind {
        Value::Number(_) => Some(vec![Run::single(kind.clone(), 1)]),
        Value::Collection(collection) => Some(collection.runs.clone()),
        Value::List(_) => Some(kind.to_collection()?.runs.clone()),
        _ => None,
    };
    let mut kept = Vec::new();
    for run in runs {
        if let (Some(holes), Some(numbers)) = (&holes, run.numbers())
            && run.length != Number::ONE
        {
            kept.extend(between_holes(numbers, run.copies, holes));
            continue;
        }
        let bytes = run.letters() as f64 * size_of::<Run>() as f64;
        budget::reserve(bytes, "laying out this collection")?;
        for item in run.items() {
            budget::poll()?;
            if !belongs(&item, kind)? {
                kept.push(Run::single(item, run.copies));
            }
        }
    }
    Ok(kept)
}

/// The stretches of `integers` that no hole covers. The holes are in ascending order.
fn between_holes(integers: Range<Number>, copies: i128, holes: &[Run]) -> Vec<Run> {
    let holes = holes
        .iter()
        .filter_map(Run::numbers)
        .filter(|hole| hole.start.is_integer());
    let end = integers.end.clone()..integers.end.clone();
    let mut from = integers.start;
    let mut stretches = Vec::new();
    for hole in holes.chain([end]) {
        let length = (&hole.start).min(&integers.end) - &from;
        if length > Number::ZERO {
            stretches.push(Run {
                first: Value::Number(from.clone()),
                length,
                copies,
            });
        }
        from = from.max(hole.end);
    }
    stretches
}
