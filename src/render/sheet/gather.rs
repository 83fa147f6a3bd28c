//! Gathers what a run gives into exhibits.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Exhibit, Part, Table};
use crate::diagnostic::Span;
use crate::render::{Layout, number, verdict};
use crate::session::{Event, Source};

/// A document is held in memory and read by people, so a longer listing or table stops here, and says so.
const MOST_LINES: usize = 10_000;

pub(crate) struct Gatherer {
    source: Source,
    current: Option<Exhibit>,
    finished: Vec<Exhibit>,
}

impl Gatherer {
    pub fn new(source: Source) -> Gatherer {
        Gatherer {
            source,
            current: None,
            finished: Vec::new(),
        }
    }

    /// A statement that was broken off is left out, since it could look complete.
    pub fn exhibits(self) -> Vec<Exhibit> {
        self.finished
    }
}

impl Layout for Gatherer {
    fn begin(&mut self, span: Span) {
        let written = self
            .source
            .code()
            .get(span.start..span.end)
            .unwrap_or_default();
        let query = written
            .split(['\r', '\n'])
            .map(str::trim_end)
            .filter(|line| !line.is_empty())
            .join("\n");
        self.current = Some(Exhibit {
            span,
            query,
            parts: Vec::new(),
        });
    }

    fn write(&mut self, event: Event, _out: &mut dyn Write) -> io::Result<()> {
        let Some(Exhibit { parts, .. }) = &mut self.current else {
            return Ok(());
        };
        match (event, parts.last_mut()) {
            (Event::Value { value, reading }, _) => {
                parts.push(Part::Value(value.text));
                parts.extend(reading.map(Part::Remark));
            }
            (Event::Check { fast, listed }, _) => {
                parts.push(Part::Value(verdict(
                    &fast.text,
                    &listed.text,
                    fast == listed,
                )));
            }
            (Event::Listing, _) => parts.push(Part::Members(Vec::new())),
            (Event::Members(lines), Some(Part::Members(members))) => {
                members.extend(
                    String::from_utf8_lossy(&lines)
                        .split_terminator('\n')
                        .map(str::to_owned),
                );
            }
            (Event::Table { headings }, _) => parts.push(Part::Table(Table {
                headings,
                rows: Vec::new(),
            })),
            (Event::Row(cells), Some(Part::Table(table))) => {
                table
                    .rows
                    .push(cells.into_iter().map(|cell| cell.text).collect());
            }
            (Event::Picture(picture), _) => parts.push(Part::Picture(picture)),
            (Event::Explanation(explanation), _) => parts.push(Part::Explanation(explanation)),
            (Event::End, last) => {
                if let Some(last) =
                    last.filter(|last| matches!(last, Part::Members(members) if members.is_empty()))
                {
                    *last = Part::Remark("There are no members.".to_owned());
                }
                self.finished.extend(self.current.take());
            }
            (Event::Cut(cut), last) => {
                match last {
                    Some(Part::Members(members)) => members.truncate(MOST_LINES),
                    Some(Part::Table(table)) => table.rows.truncate(MOST_LINES),
                    _ => {}
                }
                let total = cut
                    .lines
                    .map(|lines| format!(" of {}", number::brief(&lines.to_string())));
                parts.push(Part::Remark(format!(
                    "Only the first {MOST_LINES}{} are shown.",
                    total.unwrap_or_default()
                )));
                self.finished.extend(self.current.take());
            }
            (Event::Members(_) | Event::Row(_) | Event::Warning(_), _) => {}
            (Event::Entries(_) | Event::Raw(_), _) => {}
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        match self
            .current
            .as_ref()
            .and_then(|exhibit| exhibit.parts.last())
        {
            Some(Part::Members(members)) => members.len() > MOST_LINES,
            Some(Part::Table(table)) => table.rows.len() > MOST_LINES,
            _ => false,
        }
    }
}
