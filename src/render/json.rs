//! A line of JSON for each statement that prints. Listings and tables stream, so their line is written in pieces.

use std::io::{self, Write};

use super::{Layout, text, verdict};
use crate::diagnostic::Problem;
use crate::eval::explain::Explanation;
use crate::session::{Event, Source};

pub(super) struct Json {
    source: Source,
    array: Option<Array>,
}

/// The listing or table in progress. Nothing of it is written before its first element or its end.
struct Array {
    key: &'static str,
    is_open: bool,
}

impl Json {
    pub fn new(source: Source) -> Json {
        Json {
            source,
            array: None,
        }
    }

    fn begin_element(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Some(array) = &mut self.array else {
            return Ok(());
        };
        if std::mem::replace(&mut array.is_open, true) {
            out.write_all(b", ")
        } else {
            write!(out, "{{\"{}\": [", array.key)
        }
    }

    fn end_array(&mut self, out: &mut dyn Write) -> io::Result<()> {
        match self.array.take() {
            Some(Array { is_open: true, .. }) => writeln!(out, "]}}"),
            Some(Array { key, .. }) => writeln!(out, "{{\"{key}\": []}}"),
            None => Ok(()),
        }
    }

    fn row<'a>(
        &mut self,
        cells: impl Iterator<Item = &'a str>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.begin_element(out)?;
        out.write_all(b"[")?;
        for (column, cell) in cells.enumerate() {
            out.write_all(if column == 0 { b"" } else { b", " })?;
            string(cell, out)?;
        }
        out.write_all(b"]")
    }
}

impl Layout for Json {
    fn write(&mut self, event: Event, out: &mut dyn Write) -> io::Result<()> {
        match event {
            Event::Value { value: printed, .. } => value(&printed.text, out)?,
            Event::Check { fast, listed } => {
                value(&verdict(&fast.text, &listed.text, fast == listed), out)?
            }
            Event::Explanation(worked) => explanation(&worked, out)?,
            Event::Picture(picture) => value(&text::on_paper(&picture), out)?,
            Event::Listing => {
                self.array = Some(Array {
                    key: "members",
                    is_open: false,
                })
            }
            Event::Table { .. } => {
                self.array = Some(Array {
                    key: "rows",
                    is_open: false,
                })
            }
            Event::Members(lines) => {
                for member in String::from_utf8_lossy(&lines).split_terminator('\n') {
                    self.begin_element(out)?;
                    string(member, out)?;
                }
            }
            Event::Row(cells) => self.row(cells.iter().map(|cell| cell.text.as_str()), out)?,
            Event::End | Event::Cut(_) => self.end_array(out)?,
            Event::Warning(_) => {}
        }
        Ok(())
    }

    fn close(&mut self, errors: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        for error in errors {
            // An error joins the line of the listing that it broke off, which must not look complete.
            let breaks_off = self.array.take().is_some_and(|array| array.is_open);
            write!(
                out,
                "{}\"error\": {{\"message\": ",
                if breaks_off { "], " } else { "{" }
            )?;
            string(&error.message, out)?;
            let place = self.source.place(error.span.start);
            writeln!(
                out,
                ", \"line\": {}, \"column\": {}}}}}",
                place.line, place.column
            )?;
        }
        Ok(())
    }
}

fn value(text: &str, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"{\"value\": ")?;
    string(text, out)?;
    out.write_all(b"}\n")
}

fn explanation(
    Explanation {
        value,
        reading,
        method,
        steps,
        formula,
    }: &Explanation,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (key, text) in [
        ("{\"value\": ", value),
        (", \"reading\": ", reading),
        (", \"method\": ", method),
    ] {
        out.write_all(key.as_bytes())?;
        string(text, out)?;
    }
    out.write_all(b", \"steps\": [")?;
    for (at, step) in super::explanation::flattened(steps).iter().enumerate() {
        out.write_all(if at == 0 { b"" } else { b", " })?;
        string(step, out)?;
    }
    out.write_all(b"], \"formula\": ")?;
    match formula {
        Some(formula) => string(formula, out)?,
        None => out.write_all(b"null")?,
    }
    out.write_all(b"}\n")
}

fn string(text: &str, out: &mut dyn Write) -> io::Result<()> {
    if text.bytes().all(|byte| byte < 0x7f) {
        return Ok(serde_json::to_writer(out, text)?);
    }
    // JSON lets the controls from DEL up stand raw, and a terminal would obey them.
    serde_json::to_string(text)?
        .chars()
        .try_for_each(|letter| match letter.is_control() {
            true => write!(out, "\\u{:04x}", u32::from(letter)),
            false => write!(out, "{letter}"),
        })
}
