//! Hands a statement's results to the sink, with each warning before the next result.
//!
//! Under `for`, every result becomes rows of one table, which start with the values of its names.

use std::sync::Arc;

use super::definitions::Context;
use super::picture::Picture;
use super::report::{Options, Report, Sink};
use super::stop::{At, Result};
use crate::counting::family::Family;
use crate::counting::fault;
use crate::counting::tree::Choice;
use crate::counting::value::Value;
use crate::diagnostic::Span;

/// The output of one statement.
pub(super) struct Output<'a, 'sink> {
    sink: &'a mut Sink<'sink>,
    pub options: &'a Options,
    /// Where the statement's warnings gather.
    context: Arc<Context>,
    /// The places of the warnings that have been reported.
    warned: Vec<Span>,
    /// Under `for`, the values of its names on this pass.
    pub row_start: Option<Vec<Value>>,
    /// The whole statement.
    pub span: Span,
}

impl<'a, 'sink> Output<'a, 'sink> {
    pub fn new(
        sink: &'a mut Sink<'sink>,
        options: &'a Options,
        context: Arc<Context>,
        span: Span,
    ) -> Output<'a, 'sink> {
        Output {
            sink,
            options,
            context,
            warned: Vec::new(),
            row_start: None,
            span,
        }
    }

    /// Whether results go into the table of a `for`.
    pub fn is_in_table(&self) -> bool {
        self.row_start.is_some()
    }

    /// Reports the warnings that have gathered, but only one for each place.
    pub fn flush_warnings(&mut self) -> Result<()> {
        for warning in self.context.take_warnings() {
            if !self.warned.contains(&warning.span) {
                self.warned.push(warning.span);
                (self.sink)(Report::Warning(warning)).at(self.span)?;
            }
        }
        Ok(())
    }

    pub fn report(&mut self, report: Report) -> Result<()> {
        self.flush_warnings()?;
        (self.sink)(report).at(self.span)
    }

    /// Starts a table or a listing, unless `for` has started a table around it.
    pub fn begin(&mut self, start: Report) -> Result<()> {
        if self.is_in_table() {
            return self.flush_warnings();
        }
        self.report(start)
    }

    pub fn row(&mut self, values: Vec<Value>) -> Result<()> {
        self.report(self.whole_row(values))
    }

    /// A row of these values, after those of the names of `for`.
    fn whole_row(&self, values: Vec<Value>) -> Report {
        let start = self.row_start.iter().flatten().cloned();
        Report::Row(start.chain(values).collect())
    }

    /// Reports a single result, unless it is too large to print. `reading` says how the question
    /// was read.
    pub fn value(&mut self, value: Value, reading: Option<String>) -> Result<()> {
        value.check_bulk().at(self.span)?;
        if let Value::Collection(items) = &value {
            items.reserve().at(self.span)?;
        }
        if self.is_in_table() {
            return self.row(vec![value]);
        }
        self.report(Report::Value { value, reading })
    }

    /// Reports some members of a listing, given as UTF-8 lines.
    pub fn lines(&mut self, lines: Vec<u8>) -> fault::Result<()> {
        if !self.is_in_table() {
            return (self.sink)(Report::Members(lines));
        }
        for line in String::from_utf8_lossy(&lines).lines() {
            let row = self.whole_row(vec![Value::Text(line.into())]);
            (self.sink)(row)?;
        }
        Ok(())
    }

    /// Reports the entries of a member that is about to be printed, if they are wanted. For a
    /// member that puts items in boxes, they are what each box holds.
    pub fn entries_of_member(&mut self, family: &Family, member: &[Choice]) -> fault::Result<()> {
        if !self.options.entries {
            return Ok(());
        }
        let member = family.member(member)?;
        match &member.contents {
            Value::Missing => self.entries(&member.entries),
            contents => self.entries(contents),
        }
    }

    /// Reports the value behind the text that is about to be printed, if it is wanted.
    pub fn entries(&mut self, entries: &Value) -> fault::Result<()> {
        if !self.options.entries {
            return Ok(());
        }
        (self.sink)(Report::Entries(entries.clone()))
    }

    /// Reports one member of a listing.
    pub fn listed_member(&mut self, family: &Family, member: &[Choice]) -> fault::Result<()> {
        self.entries_of_member(family, member)?;
        let line = family.print(member)? + "\n";
        self.lines(line.into_bytes())
    }

    pub fn draw(&mut self, picture: Picture) -> Result<()> {
        self.report(Report::Picture(Box::new(picture)))
    }
}
