//! Runs a text for an editor, and keeps only as much of its output as a hint or a hover can show.

use std::io;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::excerpt::shortened;
use crate::diagnostic::Problem;
use crate::host::lock;
use crate::render::number;
use crate::session::{Audience, Event, Failure, Printed, Session, Source};

/// How much of a listing or table is kept, and of each line or value.
const MOST_LINES: usize = 10;
const LONGEST_LINE: usize = 400;

/// What an editor can show for a statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// It may be the value that `let` bound. A fraction has its decimal.
    Value {
        text: String,
        reading: Option<String>,
    },
    /// The start of a listing or table, with tabs between cells.
    Lines { lines: Vec<String>, is_cut: bool },
    /// It passed a limit of the editor's, or rests on something that did.
    GivenUp,
    /// It prints nothing, failed, or draws at random.
    Nothing,
}

/// What a text printed, and what was wrong with it.
pub(super) struct Glimpse {
    /// The lines if there were any, or else the last single value.
    pub outcome: Outcome,
    pub warnings: Vec<Problem>,
    pub error: Option<Problem>,
}

/// Runs a text until it ends, fails or has printed enough.
pub(super) fn glimpse(text: &str, session: &mut Session) -> Glimpse {
    let onlooker = Onlooker::default();
    let (ran, _) = session.run(&Source::new(None, text), onlooker.clone());
    let seen = std::mem::take(&mut *lock(&onlooker.0));
    let outcome = match seen.lines {
        Some(mut lines) => {
            let is_cut = lines.len() > MOST_LINES;
            lines.truncate(MOST_LINES);
            Outcome::Lines { lines, is_cut }
        }
        None => seen.value.unwrap_or(Outcome::Nothing),
    };
    let error = match ran {
        Err(Failure::Errors(errors)) => errors.into_iter().next(),
        Ok(()) | Err(Failure::Output(_)) => None,
    };
    Glimpse {
        outcome,
        warnings: seen.warnings,
        error,
    }
}

#[derive(Default)]
struct Seen {
    /// The last single value.
    value: Option<Outcome>,
    /// One more than are shown, if there are more.
    lines: Option<Vec<String>>,
    warnings: Vec<Problem>,
}

/// It shares what it sees, since an audience that stops a run may not be handed back.
#[derive(Clone, Default)]
struct Onlooker(Arc<Mutex<Seen>>);

impl Audience for Onlooker {
    fn take(&mut self, event: Event) -> io::Result<()> {
        let mut seen = lock(&self.0);
        match event {
            Event::Value { value, reading } => {
                let text = with_decimal(&value);
                seen.value = Some(Outcome::Value { text, reading });
            }
            Event::Sequence(findings) => {
                if let Some(first) = findings.found.first() {
                    let text = format!(
                        "{} ({})",
                        shortened(&first.text, LONGEST_LINE),
                        first.status()
                    );
                    let reading = Some(first.comment.clone());
                    seen.value = Some(Outcome::Value { text, reading });
                }
            }
            Event::Listing | Event::Table { .. } => seen.lines = Some(Vec::new()),
            Event::Members(members) => {
                let lines = seen.lines.get_or_insert_default();
                for member in String::from_utf8_lossy(&members)
                    .lines()
                    .take(MOST_LINES + 1)
                {
                    lines.push(shortened(member, LONGEST_LINE));
                }
            }
            Event::Row(cells) => {
                let row = cells.iter().map(brief).join("\t");
                seen.lines.get_or_insert_default().push(row);
            }
            Event::Warning(warning) => seen.warnings.push(warning),
            _ => {}
        }
        match &seen.lines {
            Some(lines) if lines.len() > MOST_LINES => {
                Err(io::Error::other("enough has been seen"))
            }
            _ => Ok(()),
        }
    }
}

/// A value in brief, followed by its decimal if it is a fraction.
fn with_decimal(value: &Printed) -> String {
    if value.is_number
        && let Some(decimal) = number::decimal(&value.text)
    {
        return format!("{} {decimal}", brief(value));
    }
    brief(value)
}

/// A value that fits on a line.
fn brief(value: &Printed) -> String {
    if value.is_number {
        number::brief(&value.text)
    } else {
        shortened(&value.text, LONGEST_LINE)
    }
}
