//! Tables in LaTeX. Columns that would run off the page are wrapped.

use std::iter::once;

use itertools::Itertools;

use super::escape::escaped;
use super::text::formula;
use crate::eval::explain::Table;
use crate::render::sheet::markup::{is_number, is_working, numeric_columns};

/// A longer table may break across pages, at the price of a second run of LaTeX to line up its
/// columns.
const ROWS_ON_A_PAGE: usize = 40;
/// How many digits fit across a page, with room to spare for the indent of a step.
const DIGITS_TO_A_LINE: usize = 84;
/// The space beside each column, in digits.
const GAP: usize = 3;
const NARROWEST_WRAPPED: usize = 10;

/// The table of a query's results.
pub(super) fn of_results(table: &Table) -> String {
    let columns = columns(table);
    let is_wrapped = columns.iter().any(|column| column.wrapped_to.is_some());
    if table.rows.len() <= ROWS_ON_A_PAGE && !is_wrapped {
        return environment("tabular", "", table, &columns, value);
    }
    environment("longtable", "\\endhead", table, &columns, value)
}

/// The table in a step of an explanation, which is short, and may hold formulas.
pub(super) fn of_step(table: &Table) -> String {
    environment("tabular", "", table, &columns(table), working_or_value)
}

struct Column {
    is_numeric: bool,
    /// In digits, if the column is narrower than its widest cell.
    wrapped_to: Option<usize>,
}

/// Each column has its own width if that fits. The widest ones share what the others leave.
fn columns(table: &Table) -> Vec<Column> {
    let places = 0..table.headings.len();
    let widths = places.map(|place| widest_cell(table, place)).collect_vec();
    let total = |cap: usize| -> usize { widths.iter().map(|width| cap.min(*width) + GAP).sum() };
    let cap = (NARROWEST_WRAPPED..=DIGITS_TO_A_LINE)
        .rfind(|cap| total(*cap) <= DIGITS_TO_A_LINE)
        .unwrap_or(NARROWEST_WRAPPED);
    let column = |(is_numeric, width): (bool, &usize)| Column {
        is_numeric,
        wrapped_to: (*width > cap).then_some(cap),
    };
    let numeric = numeric_columns(table).into_iter();
    numeric.zip(&widths).map(column).collect()
}

fn widest_cell(table: &Table, place: usize) -> usize {
    let rows = once(&table.headings).chain(&table.rows);
    let cells = rows.filter_map(|row| row.get(place));
    cells.map(|cell| cell.chars().count()).fold(0, usize::max)
}

/// A whole table, whose cells are set by `set`.
fn environment(
    name: &str,
    after_headings: &str,
    table: &Table,
    columns: &[Column],
    set: fn(&str) -> String,
) -> String {
    let row = |cells: &Vec<String>| cells.iter().map(|cell| set(cell)).join(" & ") + " \\\\\n";
    let preamble = columns.iter().map(Column::specifier).join("");
    let head = format!("{}\\hline{after_headings}", row(&table.headings));
    let body = table.rows.iter().map(row).join("");
    format!("\\begin{{{name}}}{{{preamble}}}\n{head}\n{body}\\end{{{name}}}")
}

impl Column {
    fn specifier(&self) -> String {
        match self.wrapped_to {
            // A digit is half an em wide.
            Some(digits) => {
                let width = digits.div_ceil(2);
                format!(">{{\\raggedright\\arraybackslash}}p{{{width}em}}")
            }
            None if self.is_numeric => "r".to_owned(),
            None => "l".to_owned(),
        }
    }
}

fn value(cell: &str) -> String {
    if is_number(cell) {
        return format!("${}$", escaped(cell));
    }
    format!("{{{}}}", escaped(cell))
}

fn working_or_value(cell: &str) -> String {
    if is_working(cell) {
        return formula(cell, "");
    }
    value(cell)
}
