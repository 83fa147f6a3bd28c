//! The key as one table: a row for each student, with the values drawn and the answers.

use std::iter::once;

use itertools::Itertools;

use crate::classroom::sheet::{Role, Sheet};
use crate::classroom::variants::{Variant, name_of};
use crate::diagnostic::Span;
use crate::eval::Draw;
use crate::eval::explain::Table;
use crate::render::sheet::{Exhibit, is_number};
use crate::render::style::one_line;

const FIRST_HEADINGS: [&str; 3] = ["name", "file", "variant"];
const NAME_COLUMN: usize = 0;
const FILE_COLUMN: usize = 1;
const NO_SHORT_ANSWER: &str = "see key.html";
/// How many letters fit across a printed page, and how many the space beside a column takes.
const LETTERS_TO_A_LINE: usize = 72;
const GAP: usize = 3;
/// A longer answer is left to the variant's own page in the printed key.
const LONGEST_PRINTED_CELL: usize = 45;
/// Without it, Excel reads UTF-8 as another encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A student's place in the class.
pub(super) struct Seat {
    pub name: String,
    pub file: String,
    /// The index of the student's variant.
    pub variant: usize,
}

pub(super) fn of(sheet: &Sheet, variants: &[Variant], seats: &[Seat]) -> Table {
    // A call in one branch of an `if` is made in only some variants.
    let calls = variants.iter().flat_map(|variant| &variant.draws);
    let calls = calls.unique_by(|draw| draw.span);
    let calls = calls.sorted_by_key(|draw| draw.span.start).collect_vec();
    let questions = questions(sheet);

    let mut headings = FIRST_HEADINGS.map(str::to_owned).to_vec();
    headings.extend(calls.iter().map(|draw| name_of(draw, sheet)));
    headings.extend((1..=questions.len()).map(|number| format!("answer {number}")));
    let mut rows = Vec::new();
    for seat in seats {
        let variant = &variants[seat.variant];
        let number = (seat.variant + 1).to_string();
        let mut row = vec![seat.name.clone(), seat.file.clone(), number];
        row.extend(calls.iter().map(|call| value_drawn(variant, call)));
        row.extend(questions.iter().map(|span| answer(variant, *span)));
        rows.push(row);
    }
    Table { headings, rows }
}

/// The query behind each space to write in that the students' copy has.
fn questions(sheet: &Sheet) -> Vec<Span> {
    let nodes = sheet.prose.body.iter().filter(|node| !node.is_solution);
    let mut questions = Vec::new();
    for block in nodes.filter_map(|node| sheet.block_at(node)) {
        if block.role == Role::Shown {
            questions.extend(sheet.queries_in(block.code).map(|query| query.span));
        }
        questions.extend(sheet.question_in(block));
    }
    questions
}

fn value_drawn(variant: &Variant, call: &Draw) -> String {
    match variant.draws.iter().find(|draw| draw.span == call.span) {
        Some(draw) => draw.value.to_string(),
        None => String::new(),
    }
}

fn answer(variant: &Variant, query: Span) -> String {
    let line = variant.exhibit_in(query).and_then(Exhibit::on_one_line);
    line.unwrap_or_else(|| NO_SHORT_ANSWER.to_owned())
}

/// The table in parts that fit across a page, each with the students' names. It leaves out the
/// files' names and long answers.
pub(super) fn for_print(table: &Table) -> Vec<Table> {
    let mut parts: Vec<Vec<usize>> = Vec::new();
    for column in FILE_COLUMN + 1..table.headings.len() {
        match parts.last_mut() {
            Some(part) if has_room(table, part, column) => part.push(column),
            _ => parts.push(vec![NAME_COLUMN, column]),
        }
    }
    parts.iter().map(|part| only_columns(table, part)).collect()
}

fn has_room(table: &Table, columns: &[usize], another: usize) -> bool {
    let width = |column: &usize| {
        let rows = once(&table.headings).chain(&table.rows);
        let lengths = rows.map(|row| printed_cell(row, *column).chars().count());
        lengths.fold(0, usize::max) + GAP
    };
    columns.iter().chain([&another]).map(width).sum::<usize>() <= LETTERS_TO_A_LINE
}

fn only_columns(table: &Table, columns: &[usize]) -> Table {
    let cells_of = |row: &Vec<String>| {
        let cells = columns.iter().map(|column| printed_cell(row, *column));
        cells.map(str::to_owned).collect()
    };
    Table {
        headings: cells_of(&table.headings),
        rows: table.rows.iter().map(cells_of).collect(),
    }
}

fn printed_cell(row: &[String], column: usize) -> &str {
    match &row[column] {
        cell if column != NAME_COLUMN && cell.len() > LONGEST_PRINTED_CELL => "see below",
        cell if cell == NO_SHORT_ANSWER => "see below",
        cell => cell,
    }
}

pub(super) fn as_csv(table: &Table) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in once(&table.headings).chain(&table.rows) {
        writer.write_record(row.iter().map(|cell| inert(cell)))?;
    }
    let bytes = writer.into_inner().map_err(|error| error.into_error())?;
    if bytes.is_ascii() {
        return Ok(bytes);
    }
    Ok([BYTE_ORDER_MARK.as_bytes(), &bytes].concat())
}

/// A cell that a spreadsheet will not run as a formula.
fn inert(cell: &str) -> String {
    let cell = one_line(cell);
    let looks_like_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    if looks_like_formula && !is_number(&cell) {
        return format!("'{cell}");
    }
    cell
}
