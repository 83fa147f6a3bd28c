//! The ways in which a roster's text can be divided into cells.

use csv::{ReaderBuilder, Trim};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

const SEPARATORS: [u8; 4] = *b"\t;,|";
/// No text holds it, so each line is one cell.
const NO_SEPARATOR: u8 = 0;

/// The rows that are not empty.
pub(super) struct Grid {
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    /// From 1.
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    /// A short row ends in empty cells.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Grid {
    /// The text as each separator would divide it, the likeliest first. If it may be a plain list,
    /// the last reading is that.
    pub fn readings(text: &str) -> Result<Vec<Grid>, String> {
        let text: String = text
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .nfc()
            .collect();
        // Excel reads the separator from a first line such as `sep=;`.
        if let [b's', b'e', b'p', b'=', separator, b'\n', ..] = text.as_bytes() {
            return Ok(vec![Grid::split(&text["sep=;".len()..], *separator)?]);
        }
        let mut readings = Vec::new();
        for separator in SEPARATORS {
            if !(separator == b',' && has_commas_only_within_names(&text)) {
                readings.push(Grid::split(&text, separator)?);
            }
        }
        readings.retain(|grid| grid.divided_rows() > 0);
        readings.sort_by_key(|grid| std::cmp::Reverse(grid.divided_rows()));
        // A separator on only a few lines is part of a name, unless there are headings too.
        let is_rare = |grid: &Grid| 2 * grid.divided_rows() < grid.rows.len();
        if readings.iter().all(is_rare) {
            readings.push(Grid::split(&text, NO_SEPARATOR)?);
        }
        Ok(readings)
    }

    /// The columns in which some row has something.
    pub fn used_columns(&self) -> Vec<usize> {
        let used_in = |row: &Row| {
            row.cells
                .iter()
                .positions(|cell| !cell.is_empty())
                .collect_vec()
        };
        self.rows
            .iter()
            .flat_map(used_in)
            .sorted()
            .dedup()
            .collect()
    }

    fn split(text: &str, separator: u8) -> Result<Grid, String> {
        let mut reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(text.as_bytes());
        let mut rows = Vec::new();
        for record in reader.records() {
            let record = record.map_err(|error| error.to_string())?;
            // A list that was copied from a chat or a wiki may still be in its block of code.
            let is_fence = record.as_slice().starts_with("```");
            if !is_fence && record.iter().any(|cell| !cell.is_empty()) {
                rows.push(Row {
                    line: record.position().map_or(1, csv::Position::line),
                    cells: record.iter().map(str::to_owned).collect(),
                });
            }
        }
        Ok(Grid { rows })
    }

    pub fn divided_rows(&self) -> usize {
        self.rows.iter().filter(|row| row.cells.len() > 1).count()
    }
}

/// Whether the text is a list such as `Lee, Ann`: each comma has a space after it, and no digit
/// or address on its line. A first line of headings, such as `Name, Group`, makes it a table.
fn has_commas_only_within_names(text: &str) -> bool {
    let are_spaced = text.matches(',').count() == text.matches(", ").count();
    let is_data = |letter: char| letter.is_ascii_digit() || letter == '@';
    let has_data = text
        .lines()
        .any(|line| line.contains(',') && line.contains(is_data));
    let first_line = text.trim_start().lines().take(1).join("").to_lowercase();
    let mut first_cells = first_line.split(',').map(str::trim);
    let has_headings = first_line.contains(',')
        && first_cells.any(|cell| cell.ends_with("name") || cell == "student");
    are_spaced && !has_data && !has_headings
}
