//! The results alone: plain digits, one member a line, tabs between cells, nothing cut short.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Layout, style, text, verdict};
use crate::session::Event;

pub(super) struct Plain {
    pub on_terminal: bool,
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
            Event::Value { value, .. } => self.line(&value.text, out),
            Event::Members(lines) if self.on_terminal => {
                out.write_all(style::harmless(&String::from_utf8_lossy(&lines)).as_bytes())
            }
            Event::Members(lines) => out.write_all(&lines),
            Event::Row(cells) => self.line(&cells.iter().map(|cell| &cell.text).join("\t"), out),
            Event::Check { fast, listed } => {
                self.line(&verdict(&fast.text, &listed.text, fast == listed), out)
            }
            Event::Explanation(explanation) => {
                out.write_all(super::worked(&explanation).as_bytes())
            }
            Event::Picture(picture) => self.line(&text::on_paper(&picture), out),
            Event::Listing
            | Event::Table { .. }
            | Event::Warning(_)
            | Event::End
            | Event::Cut(_) => Ok(()),
        }
    }
}
