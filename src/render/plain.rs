//! The results alone: plain digits, one member a line, tabs between cells, nothing cut short.

use std::io::{self, Write};

use itertools::Itertools;

use super::layout::Layout;
use super::style::{self, Palette, Style};
use super::text::Room;
use super::{explanation, text};
use crate::eval::explain::Explanation;
use crate::session::Event;

pub(crate) struct Plain {
    /// Whether control characters must be disarmed.
    pub on_terminal: bool,
    /// It has colour only if the user has forced that.
    pub palette: Palette,
}

impl Plain {
    fn line(&self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        if self.on_terminal {
            writeln!(out, "{}", style::harmless(text))
        } else {
            writeln!(out, "{text}")
        }
    }
}

impl Layout for Plain {
    fn write(&mut self, event: Event, out: &mut dyn Write) -> io::Result<()> {
        match event {
            Event::Members(lines) if self.on_terminal => {
                let lines = String::from_utf8_lossy(&lines);
                out.write_all(style::harmless(&lines).as_bytes())
            }
            Event::Members(lines) => out.write_all(&lines),
            Event::Row(cells) => self.line(&cells.iter().map(|cell| &cell.text).join("\t"), out),
            Event::Explanation(explanation) => {
                out.write_all(explanation::text(&explanation, self.palette, None).as_bytes())
            }
            Event::Value { value, .. } if self.palette.has_colour => {
                writeln!(out, "{}", self.palette.paint(Style::Result, &value.text))
            }
            Event::Picture(picture) if self.palette.has_colour => {
                let mut lines = text::lines(&picture, Room::PAPER).into_iter();
                lines.try_for_each(|line| writeln!(out, "{}", line.painted(self.palette)))
            }
            event => match single_result(event) {
                Some(text) => self.line(&text, out),
                None => Ok(()),
            },
        }
    }
}

/// What an event prints, without its last line end, if it is the whole result of a statement.
pub(crate) fn single_result(event: Event) -> Option<String> {
    match event {
        Event::Value { value, .. } => Some(value.text),
        Event::Check { fast, listed } => Some(verdict(&fast.text, &listed.text, fast == listed)),
        Event::Explanation(explanation) => Some(worked(&explanation).trim_end().to_owned()),
        Event::Sequence(findings) => Some(findings.text()),
        Event::Picture(picture) => Some(text::on_paper(&picture)),
        Event::Listing
        | Event::Entries(_)
        | Event::Members(_)
        | Event::Table { .. }
        | Event::Row(_)
        | Event::Warning(_)
        | Event::Raw(_)
        | Event::End
        | Event::Cut(_) => None,
    }
}

/// What `explain` prints to a pipe.
pub(crate) fn worked(explanation: &Explanation) -> String {
    explanation::text(explanation, Palette::COLOURLESS, None)
}

/// What `check` prints.
pub(crate) fn verdict(fast: &str, listed: &str, agree: bool) -> String {
    let verb = if agree { "agree" } else { "differ" };
    format!("counted {fast}, listed {listed}: they {verb}")
}
