//! Gathers what a run gives into exhibits.

use std::io::{self, Write};

use itertools::Itertools;

use super::exhibit::{Exhibit, Part};
use crate::diagnostic::Span;
use crate::eval::explain::Table;
use crate::eval::sequence::findings::Line;
use crate::render::layout::Layout;
use crate::render::number;
use crate::render::plain::verdict;
use crate::session::{Cut, Event, Source};

/// A document is held in memory and read by people, so a longer listing or table stops here, and
/// says so.
const MOST_LINES: usize = 10_000;

/// A layout that writes nothing, and keeps the results instead.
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

    /// What the statement in progress has given so far.
    pub fn unfinished(&self) -> &[Part] {
        self.current.as_ref().map_or(&[], |exhibit| &exhibit.parts)
    }

    /// A statement that was broken off is left out, since it could look complete.
    pub fn exhibits(self) -> Vec<Exhibit> {
        self.finished
    }
}

impl Layout for Gatherer {
    fn begin(&mut self, span: Span) {
        let lines = span.text_in(self.source.code()).split(['\r', '\n']);
        let mut lines = lines.map(str::trim_end).filter(|line| !line.is_empty());
        self.current = Some(Exhibit {
            span,
            query: lines.join("\n"),
            parts: Vec::new(),
        });
    }

    fn write(&mut self, event: Event, _out: &mut dyn Write) -> io::Result<()> {
        let Some(exhibit) = &mut self.current else {
            return Ok(());
        };
        let is_last = matches!(event, Event::End | Event::Cut(_));
        record(event, &mut exhibit.parts);
        if is_last {
            self.finished.extend(self.current.take());
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        let Some(exhibit) = &self.current else {
            return false;
        };
        match exhibit.parts.last() {
            Some(Part::Members(members)) => members.len() > MOST_LINES,
            Some(Part::Table(table)) => table.rows.len() > MOST_LINES,
            _ => false,
        }
    }
}

/// Adds an event to the parts of its statement.
fn record(event: Event, parts: &mut Vec<Part>) {
    match event {
        Event::Value { value, reading } => {
            parts.push(Part::Value(value.text));
            parts.extend(reading.map(Part::Remark));
        }
        Event::Check { fast, listed } => {
            let verdict = verdict(&fast.text, &listed.text, fast == listed);
            parts.push(Part::Value(verdict));
        }
        Event::Listing => parts.push(Part::Members(Vec::new())),
        Event::Members(lines) => {
            if let Some(Part::Members(members)) = parts.last_mut() {
                let lines = String::from_utf8_lossy(&lines);
                members.extend(lines.split_terminator('\n').map(str::to_owned));
            }
        }
        Event::Table { headings } => {
            let rows = Vec::new();
            parts.push(Part::Table(Table { headings, rows }));
        }
        Event::Row(cells) => {
            if let Some(Part::Table(table)) = parts.last_mut() {
                let row = cells.into_iter().map(|cell| cell.text).collect();
                table.rows.push(row);
            }
        }
        Event::Sequence(findings) => {
            for Line { text, comment } in findings.lines() {
                if !text.is_empty() {
                    parts.push(Part::Formula(text));
                }
                parts.push(Part::Remark(comment));
            }
        }
        Event::Picture(picture) => parts.push(Part::Picture(picture)),
        Event::Explanation(explanation) => parts.push(Part::Explanation(explanation)),
        Event::End => remark_on_empty_listing(parts),
        Event::Cut(cut) => cut_short(parts, &cut),
        Event::Warning(_) | Event::Entries(_) | Event::Raw(_) => {}
    }
}

fn remark_on_empty_listing(parts: &mut [Part]) {
    if let Some(last) = parts.last_mut()
        && matches!(last, Part::Members(members) if members.is_empty())
    {
        *last = Part::Remark("There are no members.".to_owned());
    }
}

/// Keeps the first lines of the listing or table in progress, and says that there are more.
fn cut_short(parts: &mut Vec<Part>, cut: &Cut) {
    match parts.last_mut() {
        Some(Part::Members(members)) => members.truncate(MOST_LINES),
        Some(Part::Table(table)) => table.rows.truncate(MOST_LINES),
        _ => {}
    }
    let of_all = match &cut.lines {
        Some(lines) => format!(" of {}", number::brief(&lines.to_string())),
        None => String::new(),
    };
    let remark = format!("Only the first {MOST_LINES}{of_all} are shown.");
    parts.push(Part::Remark(remark));
}
