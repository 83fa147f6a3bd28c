//! Results for a person: colour, readings, grouped digits, aligned tables, and in the REPL one
//! screen at a time.

use std::io::{self, Write};

use num_bigint::BigUint;
use num_traits::CheckedSub;
use unicode_width::UnicodeWidthStr;

use super::layout::Layout;
use super::plain::verdict;
use super::style::{Palette, Style, harmless, screen_columns};
use super::table::{Cell, Table};
use super::text::{self, Room};
use super::{explanation, number};
use crate::diagnostic::Problem;
use crate::session::{Cut, Event, Printed};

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
    /// The rest of a listing or table, after the first `shown` lines.
    Lines { cut: Box<Cut>, shown: usize },
}

pub(crate) struct Terminal {
    palette: Palette,
    page: Option<Page>,
    /// How many lines the statement has given so far, shown or not.
    lines: usize,
    table: Option<Table>,
    /// The whole digits of the numbers that this statement has abbreviated.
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

    /// What was left out of the last result that was not shown whole.
    pub fn into_leftover(self) -> Option<Leftover> {
        self.leftover
    }

    /// The number of the last line that is shown.
    fn page_end(&self) -> usize {
        self.page
            .map_or(usize::MAX, |page| page.skip.saturating_add(page.lines))
    }

    /// Counts a line, and says whether it is on the page.
    fn admit_line(&mut self) -> bool {
        self.lines += 1;
        self.page.is_none_or(|page| page.skip < self.lines) && self.lines <= self.page_end()
    }

    /// A value for reading. A huge number is abbreviated only where `more` can show it whole.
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

    /// Writes a single result, with its decimal if it is a fraction.
    fn value(&mut self, value: Printed, out: &mut dyn Write) -> io::Result<()> {
        let decimal = decimal_of(&value).map_or(String::new(), |decimal| format!("  {decimal}"));
        let text = self.spell(value);
        let text = self.palette.paint(Style::Result, &text);
        let decimal = self.palette.paint(Style::Aside, &decimal);
        writeln!(out, "{text}{decimal}")
    }

    /// Writes those of some members that are on the page.
    fn members(&mut self, lines: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let columns = screen_columns();
        for line in String::from_utf8_lossy(lines).split_inclusive('\n') {
            if !self.admit_line() {
                continue;
            }
            out.write_all(harmless(line).as_bytes())?;
            // A member that wraps leaves room for fewer after it.
            if let Some(page) = &mut self.page {
                let extra_rows = line.trim_end().width().saturating_sub(1) / columns;
                let shown = self.lines - page.skip;
                page.lines = page.lines.saturating_sub(extra_rows).max(shown);
            }
        }
        Ok(())
    }

    /// Adds a row to the table, if it is on the page. Its last value is the result.
    fn row(&mut self, values: Vec<Printed>, out: &mut dyn Write) -> io::Result<()> {
        if !self.admit_line() {
            return Ok(());
        }
        let decimal = values.last().and_then(decimal_of);
        let mut row = Vec::new();
        for value in values {
            row.push(Cell {
                is_number: value.is_number,
                text: self.spell(value),
                style: Style::Plain,
            });
        }
        if let Some(result) = row.last_mut() {
            result.style = Style::Result;
        }
        if let Some(text) = decimal {
            row.push(Cell {
                text,
                style: Style::Aside,
                is_number: false,
            });
        }
        let table = self.table.get_or_insert_with(|| Table::new(Vec::new()));
        table.push(row);
        self.tick(out)
    }

    fn check(&mut self, fast: Printed, listed: Printed, out: &mut dyn Write) -> io::Result<()> {
        let agree = fast == listed;
        let line = verdict(&self.spell(fast), &self.spell(listed), agree);
        let style = if agree { Style::Result } else { Style::Heading };
        writeln!(out, "{}", self.palette.paint(style, &line))
    }

    fn end_table(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.table
            .take()
            .map_or(Ok(()), |mut table| table.write_held(self.palette, out))
    }

    /// Finishes the output of a statement, and says how to see anything that was left out.
    fn end_statement(&mut self, cut: Option<Box<Cut>>, out: &mut dyn Write) -> io::Result<()> {
        self.end_table(out)?;
        self.lines = 0;
        let abbreviated = std::mem::take(&mut self.abbreviated);
        if let Some(cut) = cut {
            let shown = self.page_end();
            let rest = how_many_more(&cut, shown);
            let note =
                format!("… {rest} more; `more` shows the next screen, and `more all` the rest");
            self.aside(&note, out)?;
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
            Event::Check { fast, listed } => self.check(fast, listed, out),
            Event::Explanation(worked) => {
                let text = explanation::text(&worked, self.palette, Some(screen_columns()));
                out.write_all(text.as_bytes())
            }
            Event::Sequence(findings) => findings.lines().iter().try_for_each(|line| {
                let text = self.palette.paint(Style::Result, &line.text);
                let comment = line.after_text();
                writeln!(out, "{text}{}", self.palette.paint(Style::Aside, &comment))
            }),
            Event::Picture(picture) => {
                let mut lines = text::lines(&picture, Room::of_screen()).into_iter();
                lines.try_for_each(|line| writeln!(out, "{}", line.painted(self.palette)))
            }
            Event::End => self.end_statement(None, out),
            Event::Cut(cut) => self.end_statement(Some(cut), out),
            Event::Listing | Event::Entries(_) | Event::Warning(_) | Event::Raw(_) => Ok(()),
        }
    }

    fn tick(&mut self, out: &mut dyn Write) -> io::Result<()> {
        match &mut self.table {
            Some(table) if table.is_due() => table.write_held(self.palette, out),
            _ => Ok(()),
        }
    }

    fn close(&mut self, _errors: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        self.end_table(out)
    }

    fn is_full(&self) -> bool {
        self.lines > self.page_end()
    }
}

/// What comes before "more" when a listing is cut short: a number, or "and" if it is unknown.
fn how_many_more(cut: &Cut, shown: usize) -> String {
    let shown = BigUint::from(shown);
    let Some(rest) = cut.lines.as_ref().and_then(|all| all.checked_sub(&shown)) else {
        return "and".to_owned();
    };
    number::roughly(&rest.to_string())
}

/// The decimal form of a value that is a fraction or irrational.
fn decimal_of(value: &Printed) -> Option<String> {
    if !value.is_number {
        return value
            .approximation
            .as_ref()
            .map(|decimal| format!("≈ {decimal}"));
    }
    number::decimal(&value.text)
}
