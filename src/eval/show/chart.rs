//! Tables as pictures: bars for one index, and a triangle for two.
//!
//! A row of a table is the values of its indices, and then its own value.

use indexmap::IndexSet;
use itertools::Itertools;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::warmth::warmth;
use crate::counting::fault::{self, Fault, OrInternal};
use crate::counting::number::Number;
use crate::counting::value::{Value, arranged};
use crate::diagnostic::Problem;
use crate::eval::headings::table_headings;
use crate::eval::loops::break_if;
use crate::eval::picture::{Bar, Chart, Figure, Picture, Triangle, TriangleEntry, TriangleRow};
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::written::{bare, verb_of};
use crate::syntax::tree::{Binding, Expr, Verb};

const MOST_BARS: usize = 200;
const MOST_ENTRIES: usize = 2500;
const ROWS_FIT_HEADINGS: &str = "a row of a table has a value for each heading";

impl Scope {
    /// The picture of the table that `QUERY for TABLE` would print.
    pub(super) fn chart(&self, query: &Expr, table: &[Binding]) -> Result<Picture> {
        let mut notes = Vec::new();
        let figure = match &table_headings(self, bare(query), table)[..] {
            [index, value] => {
                let rows = self.first_rows(query, table, MOST_BARS)?;
                notes.extend(rows.note("bars"));
                let are_chances = matches!(verb_of(query), Some(Verb::ProbBy { .. }));
                bars([index.clone(), value.clone()], &rows.rows, are_chances)
            }
            [row, column, _] => {
                let rows = self.first_rows(query, table, MOST_ENTRIES)?;
                notes.extend(rows.note("entries"));
                triangle([row.clone(), column.clone()], &rows.rows)
            }
            _ => {
                let message = "a picture has room for two indices, from `for` or `by`";
                let help = "leave out `show` to get the table";
                return refuse(Problem::error(query.span, message).with_help(help));
            }
        };
        Ok(Picture {
            caption: self.caption(query, table),
            figure: figure.at(query.span)?,
            notes,
        })
    }

    /// The rows of the table, up to so many.
    fn first_rows(&self, query: &Expr, table: &[Binding], most: usize) -> Result<FirstRows> {
        let mut rows = Vec::new();
        let flow = self.each_pass(table, &mut |scope| {
            let indices = scope.values_of(table)?;
            for row in scope.rows_of(query)? {
                rows.push([indices.clone(), row].concat());
            }
            Ok(break_if(rows.len() > most))
        })?;
        rows.truncate(most);
        Ok(FirstRows {
            rows,
            has_more: flow.is_break(),
        })
    }

    /// The rows that the query gives on one pass, without the indices of the `for`.
    fn rows_of(&self, query: &Expr) -> Result<Vec<Vec<Value>>> {
        match self.table_verb(query) {
            Some(_) => self.table_rows(query),
            None => Ok(vec![vec![self.value(query)?]]),
        }
    }
}

struct FirstRows {
    rows: Vec<Vec<Value>>,
    has_more: bool,
}

impl FirstRows {
    /// What to say if there are none, or too many. `noun` is what they are drawn as.
    fn note(&self, noun: &str) -> Option<String> {
        match self.rows.len() {
            0 => Some("There is nothing to draw.".to_owned()),
            drawn if self.has_more => Some(format!("Only the first {drawn} {noun} are drawn.")),
            _ => None,
        }
    }
}

/// A bar for each row of a label and a value.
fn bars(headings: [String; 2], rows: &[Vec<Value>], are_chances: bool) -> fault::Result<Figure> {
    let numbers = rows.iter().filter_map(|row| plotted(row.last()?));
    let longest = numbers.map(|number| number.abs()).max();
    let mut bars = Vec::new();
    for row in rows {
        let [label, value] = &row[..] else {
            return Err(Fault::internal(ROWS_FIT_HEADINGS));
        };
        let share = longest.as_ref().and_then(|whole| share_of(value, whole));
        bars.push(Bar {
            label: label.brief(),
            value: in_full(value),
            percentage: match value {
                Value::Number(chance) if are_chances => Some(percentage(chance)?),
                _ => None,
            },
            // A value that is no number has no bar, and nor has any if they are all 0.
            length: share.unwrap_or(0.0),
        });
    }
    Ok(Figure::Bars(Chart { headings, bars }))
}

/// A chance to a tenth of a percent. Only the impossible and the certain round to an end.
fn percentage(chance: &Number) -> fault::Result<String> {
    let rounded = (chance * &Number::from(100)).decimal(1)?;
    Ok(match rounded.as_str() {
        "0.0" if !chance.is_zero() => "<0.1%".to_owned(),
        "100.0" if *chance != Number::ONE => ">99.9%".to_owned(),
        _ => rounded + "%",
    })
}

/// The number that a bar stands for, which may be the text that `decimal` gave.
fn plotted(value: &Value) -> Option<Number> {
    match value {
        Value::Number(number) => Some(number.clone()),
        Value::Surd(surd) => {
            let fineness = Number::from(1_i64 << 60);
            surd.scaled(&fineness).floor().over(&fineness).ok()
        }
        Value::Text(text) => BigRational::from_float(text.parse::<f64>().ok()?).map(Number::from),
        _ => None,
    }
}

fn share_of(value: &Value, whole: &Number) -> Option<f64> {
    let share = plotted(value)?.over(whole).ok()?;
    share.to_ratio().to_f64()
}

/// One row of a table with two indices.
struct Cell<'a> {
    row: &'a Value,
    column: &'a Value,
    value: &'a Value,
}

impl Cell<'_> {
    fn of(values: &[Value]) -> fault::Result<Cell<'_>> {
        match values {
            [row, column, value] => Ok(Cell { row, column, value }),
            _ => Err(Fault::internal(ROWS_FIT_HEADINGS)),
        }
    }

    /// The value without its sign and rounded up, if it is a number other than 0.
    fn magnitude(&self) -> Option<BigUint> {
        let magnitude = self.value.as_number().ok()?.abs().ceil().to_natural()?;
        (magnitude != BigUint::ZERO).then_some(magnitude)
    }
}

/// A table with two indices, in which neighbouring cells with one first index make a row.
fn triangle(headings: [String; 2], table: &[Vec<Value>]) -> fault::Result<Figure> {
    let cells = table.iter().map(|values| Cell::of(values));
    let cells = cells.collect::<fault::Result<Vec<_>>>()?;
    let columns = columns_of(&cells);
    let largest = cells.iter().filter_map(Cell::magnitude).max();
    let mut rows = Vec::new();
    for cells in cells.chunk_by(|cell, next| cell.row == next.row) {
        rows.push(triangle_row(cells, &columns, largest.as_ref())?);
    }
    Ok(Figure::Triangle(Triangle {
        headings,
        columns: columns.into_iter().map(Value::brief).collect(),
        is_centred: is_triangular(&rows),
        rows,
    }))
}

/// The values of the second index: in order if they are numbers, and otherwise as they come.
fn columns_of<'a>(cells: &[Cell<'a>]) -> IndexSet<&'a Value> {
    let mut columns = cells.iter().map(|cell| cell.column).unique().collect_vec();
    if columns.iter().all(|column| column.as_number().is_ok()) {
        columns = arranged(columns, |column| *column);
    }
    columns.into_iter().collect()
}

/// The row of these cells. `largest` is the magnitude that is drawn warmest.
fn triangle_row(
    cells: &[Cell],
    columns: &IndexSet<&Value>,
    largest: Option<&BigUint>,
) -> fault::Result<TriangleRow> {
    let mut entries = Vec::new();
    for cell in cells {
        let column = columns.get_index_of(&cell.column);
        let sizes = cell.magnitude().zip(largest);
        entries.push(TriangleEntry {
            column: column.or_internal("each cell has a column")?,
            value: in_full(cell.value),
            warmth: sizes.map(|(size, largest)| warmth(&size, largest)),
        });
    }
    entries.sort_by_key(|entry| entry.column);
    let label = cells.first().or_internal("a row has a cell")?.row.brief();
    Ok(TriangleRow { label, entries })
}

/// Whether the rows can be centred: each is longer than the last. A centred row has no headings
/// above it, so it must also start at the first column and leave none out.
fn is_triangular(rows: &[TriangleRow]) -> bool {
    let is_unbroken = |row: &TriangleRow| {
        let columns = row.entries.iter().map(|entry| entry.column);
        columns.eq(0..row.entries.len())
    };
    let mut lengths = rows.iter().map(|row| row.entries.len()).tuple_windows();
    let widens = lengths.all(|(length, next)| length < next);
    rows.len() > 1 && widens && rows.iter().all(is_unbroken)
}

/// A number with all its digits, or any other value in brief.
fn in_full(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        _ => value.brief(),
    }
}
