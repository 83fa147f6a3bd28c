//! A line of JSON for each statement that prints. Listings and tables stream, so their line is
//! written in pieces.
//!
//! Readers take each line for a result, so warnings have no line of their own: they join the next.

use std::io::{self, Write};

use super::explanation;
use super::layout::Layout;
use super::plain::single_result;
use super::spool::Spool;
use crate::counting::value::{ListStyle, Value};
use crate::diagnostic::Problem;
use crate::eval::explain::Explanation;
use crate::eval::sequence::findings::{Finding, Findings};
use crate::session::{Event, Source};

pub(crate) struct Json {
    source: Source,
    array: Option<Array>,
    /// The entries of the statement's members so far, as JSON with commas between the members.
    entries: Option<Spool>,
    /// The warnings that no line has carried yet.
    warnings: Vec<Problem>,
}

/// The listing or table in progress. Nothing of it is written before its first element or its end.
struct Array {
    key: &'static str,
    is_open: bool,
}

impl Layout for Json {
    fn write(&mut self, event: Event, out: &mut dyn Write) -> io::Result<()> {
        match event {
            Event::Listing => {
                self.begin_array("members");
                self.entries = Some(Spool::new());
            }
            Event::Table { .. } => self.begin_array("rows"),
            Event::Entries(entries) => self.put_aside(&entries)?,
            Event::Members(lines) => {
                for member in String::from_utf8_lossy(&lines).split_terminator('\n') {
                    self.begin_element(out)?;
                    string(member, out)?;
                }
            }
            Event::Row(cells) => {
                self.begin_element(out)?;
                array(&cells, out, |cell, out| string(&cell.text, out))?;
            }
            Event::End | Event::Cut(_) => self.end_array(out)?,
            Event::Warning(warning) => self.warnings.push(warning),
            Event::Explanation(worked) => {
                begin_explanation(&worked, out)?;
                self.end_line(out)?;
            }
            Event::Sequence(findings) => {
                begin_findings(&findings, out)?;
                self.end_line(out)?;
            }
            event => {
                if let Some(text) = single_result(event) {
                    self.value(&text, out)?;
                }
            }
        }
        Ok(())
    }

    fn close(&mut self, errors: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        for error in errors {
            // An error joins the line of the listing that it broke off, which must not look whole.
            let breaks_off = self.array.take().is_some_and(|array| array.is_open);
            let opening = if breaks_off { "], " } else { "{" };
            write!(out, "{opening}\"error\": ")?;
            self.problem(error, out)?;
            self.end_line(out)?;
        }
        Ok(())
    }
}

impl Json {
    pub fn new(source: Source) -> Json {
        Json {
            source,
            array: None,
            entries: None,
            warnings: Vec::new(),
        }
    }

    /// The line of a single result, which may be one member.
    fn value(&mut self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"{\"value\": ")?;
        string(text, out)?;
        self.write_entries("", "", out)?;
        self.end_line(out)
    }

    fn begin_array(&mut self, key: &'static str) {
        self.array = Some(Array {
            key,
            is_open: false,
        });
    }

    /// Writes what comes before an element: a comma, or the start of the line.
    fn begin_element(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Some(array) = &mut self.array else {
            return Ok(());
        };
        if array.is_open {
            return out.write_all(b", ");
        }
        array.is_open = true;
        write!(out, "{{\"{}\": [", array.key)
    }

    fn end_array(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Some(array) = self.array.take() else {
            return Ok(());
        };
        if !array.is_open {
            write!(out, "{{\"{}\": [", array.key)?;
        }
        out.write_all(b"]")?;
        self.write_entries("[", "]", out)?;
        self.end_line(out)
    }

    /// Keeps a member's entries until the text of every member has been written.
    fn put_aside(&mut self, entries: &Value) -> io::Result<()> {
        let spool = self.entries.get_or_insert_with(Spool::new);
        if !spool.is_empty() {
            spool.push(b", ");
        }
        let mut written = Vec::with_capacity(128);
        entry(entries, &mut written)?;
        spool.push(&written);
        Ok(())
    }

    /// Writes the key `entries` if the statement gave members, with those between two brackets.
    fn write_entries(&mut self, open: &str, close: &str, out: &mut dyn Write) -> io::Result<()> {
        let Some(spool) = self.entries.take() else {
            return Ok(());
        };
        out.write_all(b", \"entries\": ")?;
        let Some(mut entries) = spool.into_reader() else {
            return out.write_all(b"null");
        };
        out.write_all(open.as_bytes())?;
        io::copy(&mut entries, out)?;
        out.write_all(close.as_bytes())
    }

    /// Adds any warnings, and closes the line's object.
    fn end_line(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let warnings = std::mem::take(&mut self.warnings);
        if !warnings.is_empty() {
            out.write_all(b", \"warnings\": ")?;
            array(&warnings, out, |warning, out| self.problem(warning, out))?;
        }
        out.write_all(b"}\n")
    }

    fn problem(&self, problem: &Problem, out: &mut dyn Write) -> io::Result<()> {
        let place = self.source.place(problem.span.start);
        out.write_all(b"{\"message\": ")?;
        string(&problem.message, out)?;
        write!(out, ", \"line\": {}", place.line)?;
        write!(out, ", \"column\": {}}}", place.column)
    }
}

/// Writes an explanation's object, and leaves it open.
fn begin_explanation(explanation: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"{\"value\": ")?;
    string(&explanation.value, out)?;
    out.write_all(b", \"reading\": ")?;
    string(&explanation.reading, out)?;
    out.write_all(b", \"method\": ")?;
    string(&explanation.method, out)?;
    out.write_all(b", \"steps\": ")?;
    let steps = explanation::flattened(&explanation.steps);
    array(&steps, out, |step, out| string(step, out))?;
    out.write_all(b", \"formula\": ")?;
    match &explanation.formula {
        Some(formula) => string(formula, out),
        None => out.write_all(b"null"),
    }
}

/// Writes an answer in n, and leaves its object open. Where everything was asked for, the first form
/// is the value, and each form also has an object under its own name.
fn begin_findings(findings: &Findings, out: &mut dyn Write) -> io::Result<()> {
    match findings.found.first() {
        Some(first) => begin_finding(first, out)?,
        None => out.write_all(b"{\"value\": null")?,
    }
    if let Some(terms) = &findings.terms {
        write!(out, ", \"start\": \"{}\", \"terms\": ", terms.start)?;
        array(&terms.values, out, |term, out| write!(out, "\"{term}\""))?;
        for finding in &findings.found {
            write!(out, ", \"{}\": ", finding.form.name())?;
            begin_finding(finding, out)?;
            out.write_all(b"}")?;
        }
    }
    if !findings.notes.is_empty() {
        out.write_all(b", \"notes\": ")?;
        array(&findings.notes, out, |note, out| string(note, out))?;
    }
    Ok(())
}

fn begin_finding(finding: &Finding, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"{\"value\": ")?;
    string(&finding.text, out)?;
    write!(out, ", \"status\": \"{}\"", finding.status())?;
    write!(out, ", \"from\": \"{}\"", finding.from)
}

/// A list or a step is an array. Anything else is a string as it prints, so no reader can round it.
fn entry(value: &Value, out: &mut dyn Write) -> io::Result<()> {
    match value {
        Value::List(list) if matches!(list.style, ListStyle::Brackets | ListStyle::Pair) => {
            array(&list.entries, out, entry)
        }
        Value::Number(number) => write!(out, "\"{number}\""),
        Value::Text(text) => string(text, out),
        other => string(&other.to_string(), out),
    }
}

fn array<T>(
    elements: &[T],
    out: &mut dyn Write,
    write: impl Fn(&T, &mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (place, element) in elements.iter().enumerate() {
        if place > 0 {
            out.write_all(b", ")?;
        }
        write(element, out)?;
    }
    out.write_all(b"]")
}

fn string(text: &str, out: &mut dyn Write) -> io::Result<()> {
    const DELETE: u8 = 0x7f;
    if text.bytes().all(|byte| byte < DELETE) {
        return Ok(serde_json::to_writer(out, text)?);
    }
    // JSON lets the controls from DEL up stand raw, and a terminal would obey them.
    for letter in serde_json::to_string(text)?.chars() {
        if letter.is_control() {
            write!(out, "\\u{:04x}", u32::from(letter))?;
        } else {
            write!(out, "{letter}")?;
        }
    }
    Ok(())
}
