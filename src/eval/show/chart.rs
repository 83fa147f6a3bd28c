//! Tables as pictures: bars for one index, and a triangle for two.

use std::ops::ControlFlow;

use indexmap::IndexSet;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{verb_of, warmth};
use crate::counting::number::Number;
use crate::counting::value::{Value, sort};
use crate::diagnostic::Problem;
use crate::eval::expression::{Want, bare};
use crate::eval::headings::table_headings;
use crate::eval::picture::{Bar, Chart, Figure, Picture, Triangle, TriangleEntry, TriangleRow};
use crate::eval::scope::{Result, Scope, refuse};
use crate::syntax::tree::{Binding, Expr, Verb};

const MOST_BARS: usize = 200;
const MOST_ENTRIES: usize = 2500;

impl Scope {
    pub(super) fn chart(&self, query: &Expr, table: &[Binding]) -> Result<Picture> {
        let headings = table_headings(self, bare(query), table);
        let (most, noun) = match headings.len() {
            2 => (MOST_BARS, "bars"),
            3 => (MOST_ENTRIES, "entries"),
            _ => {
                let problem = Problem::error(
                    query.span,
                    "a picture has room for two indices, from `for` or `by`",
                );
                return refuse(problem.with_help("leave out `show` to get the table"));
            }
        };
        let mut rows = Vec::new();
        let _ = self.each_pass(table, &mut |scope| {
            let indices = scope.values_of(table)?;
            rows.extend(
                scope
                    .rows_of(query)?
                    .into_iter()
                    .map(|row| [indices.clone(), row].concat()),
            );
            Ok(if rows.len() > most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        let notes = match rows.len() {
            0 => vec!["There is nothing to draw.".to_owned()],
            length if length > most => vec![format!("Only the first {most} {noun} are drawn.")],
            _ => Vec::new(),
        };
        rows.truncate(most);
        let names = [headings[0].clone(), headings[1].clone()];
        let figure = if headings.len() == 2 {
            bars(names, &rows)
        } else {
            triangle(names, &rows)
        };
        Ok(Picture {
            caption: self.words_of(query, table),
            figure,
            notes,
        })
    }

    fn rows_of(&self, query: &Expr) -> Result<Vec<Vec<Value>>> {
        match verb_of(query) {
            Some(verb @ (Verb::By { .. } | Verb::ProbBy { .. })) => {
                self.nested().rows(verb, query.span)
            }
            _ => Ok(vec![vec![
                self.settle(self.term_as(query, Want::Count)?, query.span)?,
            ]]),
        }
    }
}

/// A value that is no number has no bar.
fn bars(headings: [String; 2], rows: &[Vec<Value>]) -> Figure {
    let longest = rows
        .iter()
        .filter_map(|row| row[1].as_number().ok())
        .map(Number::abs)
        .max();
    let length = |value: &Value| {
        value
            .as_number()
            .ok()?
            .over(longest.as_ref()?)
            .ok()?
            .to_ratio()
            .to_f64()
    };
    let bar = |row: &Vec<Value>| Bar {
        label: row[0].brief(),
        value: text(&row[1]),
        length: length(&row[1]).unwrap_or(0.0),
    };
    Figure::Bars(Chart {
        headings,
        bars: rows.iter().map(bar).collect(),
    })
}

fn triangle(headings: [String; 2], cells: &[Vec<Value>]) -> Figure {
    let mut columns = cells.iter().map(|cell| &cell[1]).unique().collect_vec();
    if columns.iter().all(|column| column.as_number().is_ok()) {
        sort(&mut columns, |column| *column, None);
    }
    let columns: IndexSet<&Value> = columns.into_iter().collect();
    let size = |value: &Value| {
        value
            .as_number()
            .ok()?
            .abs()
            .ceil()
            .to_natural()
            .filter(|size| *size != BigUint::ZERO)
    };
    let largest = cells
        .iter()
        .filter_map(|cell| size(&cell[2]))
        .max()
        .unwrap_or_default();
    let entry = |cell: &Vec<Value>| TriangleEntry {
        column: columns.get_index_of(&cell[1]).unwrap_or_default(),
        value: text(&cell[2]),
        warmth: size(&cell[2]).map(|size| warmth(&size, &largest)),
    };
    let row = |cells: &[Vec<Value>]| TriangleRow {
        label: cells[0][0].brief(),
        entries: cells
            .iter()
            .map(entry)
            .sorted_by_key(|entry| entry.column)
            .collect(),
    };
    let rows = cells
        .chunk_by(|cell, next| cell[0] == next[0])
        .map(row)
        .collect_vec();
    // A centred row has no headings above it, so it must start at the first column and leave none out.
    let is_unbroken = |row: &TriangleRow| {
        row.entries
            .iter()
            .enumerate()
            .all(|(at, entry)| entry.column == at)
    };
    let widens = rows
        .iter()
        .tuple_windows()
        .all(|(row, next)| row.entries.len() < next.entries.len());
    let is_centred = rows.len() > 1 && widens && rows.iter().all(is_unbroken);
    let columns = columns.into_iter().map(Value::brief).collect();
    Figure::Triangle(Triangle {
        headings,
        columns,
        rows,
        is_centred,
    })
}

fn text(value: &Value) -> String {
    if let Value::Number(number) = value {
        number.to_string()
    } else {
        value.brief()
    }
}
