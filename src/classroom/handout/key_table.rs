//! The key as one table: a row for each student, with the values drawn and the answers.

use itertools::Itertools;

use crate::classroom::sheet::{Role, Sheet};
use crate::classroom::variants::{Variant, name_of};
use crate::diagnostic::Span;
use crate::eval::Draw;
use crate::eval::explain::Table;
use crate::render::sheet::{Exhibit, is_number};
use crate::render::style::one_line;

const FIRST_HEADINGS: [&str; 3] = ["name", "file", "variant"];
const FILE_COLUMN: usize = 1;
/// A longer answer is left to the variant's own page in the printed key.
const LONGEST_PRINTED_CELL: usize = 60;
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
    line.unwrap_or_else(|| "see key.html".to_owned())
}

/// The table without the files' names, and without long answers.
pub(super) fn for_print(table: &Table) -> Table {
    let mut printed = table.clone();
    printed.headings.remove(FILE_COLUMN);
    for row in &mut printed.rows {
        row.remove(FILE_COLUMN);
        for cell in &mut row[1..] {
            if cell.len() > LONGEST_PRINTED_CELL {
                "see below".clone_into(cell);
            }
        }
    }
    printed
}

pub(super) fn as_csv(table: &Table) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in std::iter::once(&table.headings).chain(&table.rows) {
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
