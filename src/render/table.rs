//! Aligns a table whose rows arrive one by one. Rows are held back for a moment, so that their
//! widths are known.

use std::io::{self, Write};
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::style::{Palette, Style, harmless};
use crate::host::Instant;

const LONGEST_HOLD: Duration = Duration::from_millis(400);
const MOST_HELD: usize = 2000;

pub(super) struct Cell {
    pub text: String,
    pub style: Style,
    pub is_number: bool,
}

pub(super) struct Table {
    /// `None` once they have been written.
    headings: Option<Vec<String>>,
    held: Vec<Vec<Cell>>,
    last_written: Instant,
    /// They only grow, so rows written later line up with the earlier ones unless they are wider.
    widths: Vec<usize>,
}

impl Table {
    pub fn new(headings: Vec<String>) -> Table {
        Table {
            headings: Some(headings),
            held: Vec::new(),
            last_written: Instant::now(),
            widths: Vec::new(),
        }
    }

    pub fn push(&mut self, row: Vec<Cell>) {
        self.held.push(row);
    }

    /// Whether the rows have been held back for long enough.
    pub fn is_due(&self) -> bool {
        self.held.len() >= MOST_HELD || self.last_written.elapsed() >= LONGEST_HOLD
    }

    /// Writes the rows that are held back, after the headings if these are the first.
    pub fn write_held(&mut self, palette: Palette, out: &mut dyn Write) -> io::Result<()> {
        let Some(first) = self.held.first() else {
            return Ok(());
        };
        if let Some(headings) = self.headings.take() {
            let heading = |(text, below): (String, &Cell)| Cell {
                text,
                style: Style::Aside,
                is_number: below.is_number,
            };
            let row = headings.into_iter().zip(first).map(heading).collect();
            self.held.insert(0, row);
        }
        for row in &self.held {
            self.widths.resize(self.widths.len().max(row.len()), 0);
            for (width, cell) in self.widths.iter_mut().zip(row) {
                *width = cell.width().max(*width);
            }
        }
        for row in self.held.drain(..) {
            let cells: Vec<_> = row
                .iter()
                .zip(&self.widths)
                .map(|(cell, width)| cell.padded(*width, palette))
                .collect();
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        self.last_written = Instant::now();
        Ok(())
    }
}

impl Cell {
    fn width(&self) -> usize {
        harmless(&self.text).width()
    }

    /// The cell in its colour, with a number set to the right and anything else to the left.
    fn padded(&self, width: usize, palette: Palette) -> String {
        let padding = " ".repeat(width - self.width());
        let text = palette.paint(self.style, &self.text);
        if self.is_number {
            padding + &text
        } else {
            text + &padding
        }
    }
}
