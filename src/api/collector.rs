//! The audience that keeps a run's results in memory, as strings or as typed values.

use std::io;

use super::outcome::Output;
use super::value::{Table, Value};
use crate::counting::budget::Budget;
use crate::counting::fault::Result;
use crate::diagnostic::Problem;
use crate::eval::report::Report;
use crate::host;
use crate::render;
use crate::session::{Audience, Event};

/// Builds the output of one statement.
pub(super) trait Collect: Default + Send + 'static {
    type Output: Send;

    /// Whether it takes raw reports and the entries of members, in place of text.
    const IS_TYPED: bool;

    /// Takes the next event, and gives the output if that is all of it.
    fn take(&mut self, event: Event) -> Result<Option<Self::Output>>;

    /// Whether a listing or table has begun, and not ended.
    fn is_unfinished(&self) -> bool;
}

pub(super) struct Collector<C: Collect> {
    pub outputs: Vec<C::Output>,
    pub warnings: Vec<Problem>,
    statement: C,
}

impl<C: Collect> Collector<C> {
    pub fn new() -> Collector<C> {
        Collector {
            outputs: Vec::new(),
            warnings: Vec::new(),
            statement: C::default(),
        }
    }
}

impl<C: Collect> Audience for Collector<C> {
    const TAKES_RAW_REPORTS: bool = C::IS_TYPED;

    fn take(&mut self, event: Event) -> io::Result<()> {
        if let Event::Warning(warning) | Event::Raw(Report::Warning(warning)) = event {
            self.warnings.push(warning);
            return Ok(());
        }
        match self.statement.take(event) {
            Ok(output) => self.outputs.extend(output),
            Err(fault) => {
                // A write that fails under a stopped budget is reported as what stopped it.
                Budget::current().stop(fault);
                return Err(io::ErrorKind::Other.into());
            }
        }
        Ok(())
    }

    fn close(&mut self, _errors: &[Problem]) -> io::Result<()> {
        // A listing that was broken off can be huge, and the caller need not wait while it is
        // freed.
        if self.statement.is_unfinished() {
            let unfinished = std::mem::take(&mut self.statement);
            host::in_background(move || drop(unfinished));
        }
        Ok(())
    }
}

/// Collects strings.
#[derive(Default)]
pub(super) struct Texts {
    /// The listing or table in progress.
    unfinished: Option<Output>,
}

impl Collect for Texts {
    type Output = Output;

    const IS_TYPED: bool = false;

    fn take(&mut self, event: Event) -> Result<Option<Output>> {
        match (event, &mut self.unfinished) {
            (Event::Listing, _) => self.unfinished = Some(Output::Members(Vec::new())),
            (Event::Table { .. }, _) => self.unfinished = Some(Output::Rows(Vec::new())),
            (Event::Members(lines), Some(Output::Members(members))) => {
                let lines = String::from_utf8_lossy(&lines);
                members.extend(lines.split_terminator('\n').map(str::to_owned));
            }
            (Event::Row(cells), Some(Output::Rows(rows))) => {
                rows.push(cells.into_iter().map(|cell| cell.text).collect());
            }
            (Event::End, _) => return Ok(self.unfinished.take()),
            (event, _) => return Ok(render::single_result(event).map(Output::Value)),
        }
        Ok(None)
    }

    fn is_unfinished(&self) -> bool {
        self.unfinished.is_some()
    }
}

/// Collects typed values.
#[derive(Default)]
pub(super) struct Values {
    /// The listing or table in progress.
    unfinished: Option<Value>,
    /// The member whose text is in the next report, which it replaces.
    member: Option<Value>,
}

impl Collect for Values {
    type Output = Value;

    const IS_TYPED: bool = true;

    fn take(&mut self, event: Event) -> Result<Option<Value>> {
        let Event::Raw(report) = event else {
            // The statement has ended.
            return Ok(self.unfinished.take());
        };
        match (report, &mut self.unfinished) {
            (Report::Entries(entries), _) => self.member = Some(Value::of_engine(&entries)?),
            (Report::Value { value, .. }, _) => {
                let member = self.member.take();
                return member
                    .map_or_else(|| Value::of_engine(&value), Ok)
                    .map(Some);
            }
            (Report::Sequence(findings), _) => return Ok(Some(Value::of_findings(&findings))),
            (Report::Listing, _) => self.unfinished = Some(Value::List(Vec::new())),
            (Report::Members(_), Some(Value::List(members))) => members.extend(self.member.take()),
            (Report::Table { headings }, _) => {
                let rows = Vec::new();
                self.unfinished = Some(Value::Table(Table { headings, rows }));
            }
            (Report::Row(cells), Some(Value::Table(table))) => {
                let mut row: Vec<_> = cells.iter().map(Value::of_engine).collect::<Result<_>>()?;
                if let Some(member) = self.member.take() {
                    row.pop();
                    row.push(member);
                }
                table.rows.push(row);
            }
            (report, _) => return Ok(render::single_result(report.into()).map(Value::from)),
        }
        Ok(None)
    }

    fn is_unfinished(&self) -> bool {
        self.unfinished.is_some()
    }
}
