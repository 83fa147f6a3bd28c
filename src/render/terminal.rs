//! Results for a person: colour, readings, grouped digits, aligned tables, and in the REPL one screen at a time.

use std::io::{self, Write};

use num_bigint::BigUint;
use num_traits::CheckedSub;
use unicode_width::UnicodeWidthStr;

use super::style::{Palette, Style, harmless};
use super::table::{Cell, Table};
use super::text::{self, Room};
use super::{Layout, number, verdict};
use crate::diagnostic::Problem;
use crate::session::{Cut, Event, Printed};

/// Of the number of members that a listing has left.
const MOST_EXACT_DIGITS: usize = 15;

/// Which lines of a listing or table to show. It is given only where the user can ask for more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Page {
    pub skip: usize,
    pub lines: usize,
}

/// What `more` would show.
pub(crate) enum Leftover {
    /// The numbers that were abbreviated.
    Digits(Vec<String>),
    Lines {
        cut: Box<Cut>,
        shown: usize,
    },
}

pub(super) struct Terminal {
    palette: Palette,
    page: Option<Page>,
    /// How many lines the statement has given so far, shown or not.
    lines: usize,
    table: Option<Table>,
    abbreviated: Vec<String>,
    leftover: Option<Leftover>,
}

impl Terminal {
    pub fn new(palette: Palette, page: Option<Page>) -> Terminal {
        Terminal {
            palette,
            page,
            lines: 0,
            table: None,
            abbreviated: Vec::new(),
            leftover: None,
        }
    }

    fn page_end(&self) -> usize {
        self.page
            .map_or(usize::MAX, |page| page.skip.saturating_add(page.lines))
    }

    /// Counts a line, and says whether it is on the page.
    fn admit_line(&mut self) -> bool {
        self.lines += 1;
        self.page.is_none_or(|page| page.skip < self.lines) && self.lines <= self.page_end()
    }

    fn spell(&mut self, value: Printed) -> String {
        if !value.is_number {
            return value.text;
        }
        let Some(short) = number::abbreviated(&value.text) else {
            return number::grouped(&value.text);
        };
        if self.page.is_none() {
            return value.text;
        }
        self.abbreviated.push(value.text);
        short
    }

    fn value(&mut self, value: Printed, out: &mut dyn Write) -> io::Result<()> {
        let decimal = decimal_of(&value)
            .map(|decimal| format!("  {decimal}"))
            .unwrap_or_default();
        let text = self.spell(value);
        writeln!(
            out,
            "{}{}",
            self.palette.paint(Style::Result, &text),
            self.palette.paint(Style::Aside, &decimal)
        )
    }

    fn members(&mut self, lines: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let lines = String::from_utf8_lossy(lines);
        let (columns, _) = super::style::screen_size();
        for line in lines.split_inclusive('\n') {
            if self.admit_line() {
                out.write_all(harmless(line).as_bytes())?;
                // A member that wraps leaves room for fewer after it.
                if let Some(page) = &mut self.page {
                    let extra_rows = line.trim_end().width().saturating_sub(1) / columns;
                    page.lines = page
                        .lines
                        .saturating_sub(extra_rows)
                        .max(self.lines - page.skip);
                }
            }
        }
        Ok(())
    }

    fn row(&mut self, values: Vec<Printed>, out: &mut dyn Write) -> io::Result<()> {
        if !self.admit_line() {
            return Ok(());
        }
        let (columns, decimal) = (values.len(), values.last().and_then(decimal_of));
        let cell = |(column, value): (usize, Printed)| {
            let style = if column + 1 == columns {
                Style::Result
            } else {
                Style::Plain
            };
            Cell {
                is_number: value.is_number,
                text: self.spell(value),
                style,
            }
        };
        let mut row: Vec<Cell> = values.into_iter().enumerate().map(cell).collect();
        row.extend(decimal.map(|text| Cell {
            text,
            style: Style::Aside,
            is_number: false,
        }));
        self.table
            .get_or_insert_with(|| Table::new(Vec::new()))
            .push(row);
        self.tick(out)
    }

    fn end_table(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.table
            .take()
            .map_or(Ok(()), |mut table| table.write_held(self.palette, out))
    }

    fn end_statement(&mut self, cut: Option<Box<Cut>>, out: &mut dyn Write) -> io::Result<()> {
        self.end_table(out)?;
        self.lines = 0;
        let abbreviated = std::mem::take(&mut self.abbreviated);
        if let Some(cut) = cut {
            let shown = self.page_end();
            let rest = cut
                .lines
                .as_ref()
                .and_then(|lines| lines.checked_sub(&BigUint::from(shown)));
            let rest = rest.map_or("and".to_owned(), |rest| match rest.to_string() {
                rest if rest.len() <= MOST_EXACT_DIGITS => number::grouped(&rest),
                rest => format!("about {}", number::rounded(&rest, MOST_EXACT_DIGITS)),
            });
            self.aside(
                &format!("… {rest} more; `more` shows the next screen, and `more all` the rest"),
                out,
            )?;
            self.leftover = Some(Leftover::Lines { cut, shown });
        } else if !abbreviated.is_empty() {
            self.aside("`more` shows every digit", out)?;
            self.leftover = Some(Leftover::Digits(abbreviated));
        }
        Ok(())
    }

    fn aside(&self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.palette.paint(Style::Aside, text))
    }
}

impl Layout for Terminal {
    fn write(&mut self, event: Event, out: &mut dyn Write) -> io::Result<()> {
        match event {
            Event::Value { value, reading } => {
                self.value(value, out)?;
                reading.map_or(Ok(()), |reading| self.aside(&reading, out))
            }
            Event::Members(lines) => self.members(&lines, out),
            Event::Table { headings } => {
                self.table = Some(Table::new(headings));
                Ok(())
            }
            Event::Row(values) => self.row(values, out),
            Event::Check { fast, listed } => {
                let agree = fast == listed;
                let line = verdict(&self.spell(fast), &self.spell(listed), agree);
                writeln!(
                    out,
                    "{}",
                    self.palette
                        .paint(if agree { Style::Result } else { Style::Heading }, &line)
                )
            }
            Event::Explanation(explanation) => {
                let width = Some(super::style::screen_size().0);
                out.write_all(
                    super::explanation::text(&explanation, self.palette, width).as_bytes(),
                )
            }
            Event::Picture(picture) => {
                let mut lines = text::lines(&picture, Room::of_screen()).into_iter();
                lines.try_for_each(|line| writeln!(out, "{}", line.painted(self.palette)))
            }
            Event::End => self.end_statement(None, out),
            Event::Cut(cut) => self.end_statement(Some(cut), out),
            Event::Listing | Event::Warning(_) => Ok(()),
        }
    }

    fn tick(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.table
            .as_mut()
            .filter(|table| table.is_due())
            .map_or(Ok(()), |table| table.write_held(self.palette, out))
    }

    fn close(&mut self, _errors: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        self.end_table(out)
    }

    fn is_full(&self) -> bool {
        self.lines > self.page_end()
    }

    fn leftover(&mut self) -> Option<Leftover> {
        self.leftover.take()
    }
}

fn decimal_of(value: &Printed) -> Option<String> {
    value
        .is_number
        .then(|| number::decimal(&value.text))
        .flatten()
}
