//! Finds the columns of a roster that hold the names, and the row at which the students start.

use itertools::Itertools;

use super::grid::{Grid, Row};

// Headings in lower case, without spaces or signs.
const WHOLE_NAME: &str = "name names fullname student students studentname studentnames \
                          displayname learner pupil participant nom nombre naam nome";
const FIRST_NAME: &str = "firstname firstnames first givenname givennames forename vorname prénom \
                          voornaam";
const LAST_NAME: &str = "lastname last surname familyname nachname nomdefamille apellido apellidos \
                         achternaam cognome";
const OTHER_HEADINGS: &str = "id studentid idnumber email emailaddress username group section";
/// The headings may come after this many rows of titles.
const MOST_TITLE_ROWS: usize = 10;

pub(super) struct Layout {
    /// Their cells make up a name, in this order.
    pub columns: Vec<usize>,
    /// The index of the first student's row.
    pub first_row: usize,
}

/// Takes the first reading in which the names can be found. Fails with what to tell the user.
pub(super) fn locate(mut readings: Vec<Grid>, chosen: &[String]) -> Result<(Grid, Layout), String> {
    for (place, grid) in readings.iter().enumerate() {
        if let Some(layout) = under_headings(grid, chosen) {
            return Ok((readings.swap_remove(place), layout));
        }
    }
    let list = readings.iter().position(|grid| grid.divided_rows() == 0);
    let grid = readings.swap_remove(list.unwrap_or(0));
    match without_known_headings(&grid, chosen) {
        Some(layout) => Ok((grid, layout)),
        None => Err(complaint(&grid, chosen)),
    }
}

/// Looks for a row whose headings say where the names are.
fn under_headings(grid: &Grid, chosen: &[String]) -> Option<Layout> {
    // A title such as `Students` may stand over the real headings, which have more cells.
    let is_table = grid.used_columns().len() > 1;
    let has_several = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let rows = grid.rows.iter().take(MOST_TITLE_ROWS + 1).enumerate();
    let mut candidates = rows.filter(|(_, row)| !is_table || has_several(row));
    candidates.find_map(|(place, row)| {
        let columns = match chosen {
            [] => name_columns(row)?,
            _ => chosen_columns(row, chosen)?,
        };
        let first_row = place + 1;
        Some(Layout { columns, first_row })
    })
}

/// The columns that a row of headings gives for the name, if it leaves no doubt.
fn name_columns(row: &Row) -> Option<Vec<usize>> {
    let whole = columns_headed(row, WHOLE_NAME);
    let first = columns_headed(row, FIRST_NAME);
    let last = columns_headed(row, LAST_NAME);
    match (&whole[..], &first[..], &last[..]) {
        (_, [first], [last]) => Some(vec![*first, *last]),
        ([whole], [], []) => Some(vec![*whole]),
        // Beside one half of a name, `Name` is the other half.
        ([last], [first], []) | ([first], [], [last]) => Some(vec![*first, *last]),
        ([], [only], []) | ([], [], [only]) => Some(vec![*only]),
        _ => None,
    }
}

/// The columns that the user chose, if this is the row of headings.
fn chosen_columns(row: &Row, chosen: &[String]) -> Option<Vec<usize>> {
    let are_all_numbers = chosen.iter().all(|choice| numbered(choice).is_some());
    if are_all_numbers && !has_known_heading(row) {
        return None;
    }
    let column_of = |choice: &String| match numbered(choice) {
        Some(column) => (column < row.cells.len()).then_some(column),
        None => row.cells.iter().position(|cell| key(cell) == key(choice)),
    };
    chosen.iter().map(column_of).collect()
}

/// With no headings, the names are in the only column, or in those that were chosen by number.
fn without_known_headings(grid: &Grid, chosen: &[String]) -> Option<Layout> {
    let used = grid.used_columns();
    let columns = match chosen {
        [] if used.len() <= 1 => used,
        [] => return None,
        _ => {
            let column_of = |choice: &String| numbered(choice).filter(|at| used.contains(at));
            chosen.iter().map(column_of).collect::<Option<_>>()?
        }
    };
    let first_row = 0;
    Some(Layout { columns, first_row })
}

fn complaint(grid: &Grid, chosen: &[String]) -> String {
    let rows = grid.rows.iter().take(MOST_TITLE_ROWS + 1);
    let Some(widest) = rows.rev().max_by_key(|row| row.cells.len()) else {
        return "it has no names".to_owned();
    };
    let cells = widest.cells.iter().zip(1..);
    let cells = cells
        .map(|(cell, number)| format!("{number} `{cell}`"))
        .join(", ");
    let trouble = match chosen {
        [] => "it is not clear which column has the names".to_owned(),
        _ => format!("there is no column `{}`", chosen.join("` with `")),
    };
    format!(
        "{trouble}; line {} has {cells}. Choose one by its heading or number with --column",
        widest.line
    )
}

/// The index of a column that is chosen by its number, from 1.
fn numbered(choice: &str) -> Option<usize> {
    choice.parse::<usize>().ok()?.checked_sub(1)
}

fn has_known_heading(row: &Row) -> bool {
    let lists = [WHOLE_NAME, FIRST_NAME, LAST_NAME, OTHER_HEADINGS];
    lists
        .iter()
        .any(|list| !columns_headed(row, list).is_empty())
}

/// The columns whose cell in this row is one of some headings.
fn columns_headed(row: &Row, headings: &str) -> Vec<usize> {
    let is_listed = |cell: &String| headings.split_whitespace().contains(key(cell).as_str());
    row.cells.iter().positions(is_listed).collect()
}

/// A heading in lower case, without spaces or signs.
fn key(heading: &str) -> String {
    let heading = heading.to_lowercase();
    heading
        .chars()
        .filter(|letter| letter.is_alphanumeric())
        .collect()
}
