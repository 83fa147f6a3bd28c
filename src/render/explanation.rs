//! A worked solution as text: the reading, the method, numbered steps, and the formula with its
//! value.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::style::{Palette, Style, harmless};
use crate::eval::explain::{Explanation, Sketch, Step, Table, Token};

/// On a narrower screen, lines overflow rather than break at every word.
const LEAST_ROOM: usize = 20;

/// The whole text, with lines wrapped to `width` if there is one.
pub(crate) fn text(explanation: &Explanation, palette: Palette, width: Option<usize>) -> String {
    let mut page = Page {
        palette,
        width: width.unwrap_or(usize::MAX),
        text: String::new(),
    };
    page.paragraph("Question: ", &explanation.reading, Style::Aside, None);
    page.paragraph("Method: ", &explanation.method, Style::Heading, None);
    page.steps(&explanation.steps, "", 0);
    if let Some(others) = other_methods(explanation) {
        page.paragraph("Also works: ", &others, Style::Aside, None);
    }
    page.text + &palette.paint(Style::Result, &conclusion(explanation)) + "\n"
}

/// Such as `using cases, using complement`, if there are other methods.
pub(super) fn other_methods(explanation: &Explanation) -> Option<String> {
    let methods = &explanation.other_methods;
    let mut clauses = methods.iter().map(|method| format!("`using {method}`"));
    (!methods.is_empty()).then(|| clauses.join(", "))
}

/// The last line, such as `11! / (4! 4! 2!) = 34650`. The `let` of a recurrence is left out, since
/// a step states it.
pub(super) fn conclusion(explanation: &Explanation) -> String {
    let value = &explanation.value;
    let script = explanation.formula.as_deref();
    match script.and_then(|script| script.rsplit("; ").next()) {
        Some(formula) if formula.replace(" / ", "/") != *value => format!("{formula} = {value}"),
        _ => value.clone(),
    }
}

/// Every step as a text of its own, outer ones first. An inner step starts with its label, such as
/// `2.1.`.
pub(crate) fn flattened(steps: &[Step]) -> Vec<String> {
    let mut texts = Vec::new();
    add_flattened(steps, "", &mut texts);
    texts
}

/// `outer` is the label of the step that these belong to, and is empty for the outermost.
fn add_flattened(steps: &[Step], outer: &str, texts: &mut Vec<String>) {
    for (step, number) in steps.iter().zip(1..) {
        let label = format!("{outer}{number}.");
        let mut text = match &step.working {
            Some(working) => format!("{}: {working}", step.words),
            None => format!("{}{}", step.words, ending(step)),
        };
        if !outer.is_empty() {
            text = format!("{label} {text}");
        }
        for line in step.table.iter().flat_map(aligned) {
            text.push('\n');
            text += &line;
        }
        texts.push(text);
        add_flattened(&step.steps, &label, texts);
    }
}

/// The mark after a step's words: a colon if something follows them.
pub(super) fn ending(step: &Step) -> char {
    if step.working.is_some() || step.table.is_some() {
        ':'
    } else {
        '.'
    }
}

/// The headings and the rows as lines. A column of numbers is set to the right.
fn aligned(table: &Table) -> Vec<String> {
    let places = 0..table.headings.len();
    let columns = places.map(|place| Column::of(table, place)).collect_vec();
    let line = |row: &Vec<String>| {
        let mut cells = row
            .iter()
            .zip(&columns)
            .map(|(cell, column)| column.pad(cell));
        cells.join("  ").trim_end().to_owned()
    };
    let rows = std::iter::once(&table.headings).chain(&table.rows);
    rows.map(line).collect()
}

/// How one column of a table is set.
struct Column {
    width: usize,
    is_numeric: bool,
}

impl Column {
    fn of(table: &Table, place: usize) -> Column {
        let mut column = Column {
            width: harmless(&table.headings[place]).width(),
            is_numeric: true,
        };
        let is_numeric = |letter: char| letter.is_ascii_digit() || "-/…".contains(letter);
        for cell in table.rows.iter().filter_map(|row| row.get(place)) {
            column.width = column.width.max(harmless(cell).width());
            column.is_numeric &= cell.chars().all(is_numeric);
        }
        column
    }

    fn pad(&self, cell: &str) -> String {
        let padding = " ".repeat(self.width - harmless(cell).width());
        if self.is_numeric {
            format!("{padding}{cell}")
        } else {
            format!("{cell}{padding}")
        }
    }
}

/// The text being written, and the width to wrap it to.
struct Page {
    palette: Palette,
    width: usize,
    text: String,
}

impl Page {
    /// Writes steps with their tables and inner steps. `outer` is the label that theirs extend.
    fn steps(&mut self, steps: &[Step], outer: &str, indent: usize) {
        for (step, number) in steps.iter().zip(1..) {
            let label = format!("{outer}{number}.");
            let lead = format!("{:indent$}{label} ", "");
            let inner = lead.len();
            let words = format!("{}{}", step.words, ending(step));
            self.paragraph(&lead, &words, Style::Plain, step.working.as_deref());
            for (row, line) in step.table.iter().flat_map(aligned).enumerate() {
                let style = if row == 0 { Style::Aside } else { Style::Plain };
                self.text += &format!("{:inner$}  {}\n", "", self.palette.paint(style, &line));
            }
            if let Some(Sketch::Row(tokens)) = &step.sketch {
                let row = tokens.iter().map(Token::text).join(" ");
                self.text += &format!(
                    "{:inner$}  {}\n",
                    "",
                    self.palette.paint(Style::Aside, &row)
                );
            }
            self.steps(&step.steps, &label, inner);
        }
    }

    /// Wraps the words under their lead. The working is kept whole if a line can hold it.
    fn paragraph(&mut self, lead: &str, words: &str, style: Style, working: Option<&str>) {
        let room = self.width.saturating_sub(lead.len()).max(LEAST_ROOM);
        let mut pieces = words.split(' ').map(|word| (word, style)).collect_vec();
        match working {
            Some(working) if working.len() <= room => pieces.push((working, Style::Number)),
            Some(working) => pieces.extend(working.split(' ').map(|part| (part, Style::Number))),
            None => {}
        }
        self.text += &self.palette.paint(Style::Aside, lead);
        let mut used = 0;
        for (piece, style) in pieces {
            if used > 0 && used + 1 + piece.width() > room {
                self.text += &format!("\n{:1$}", "", lead.len());
                used = 0;
            } else if used > 0 {
                self.text.push(' ');
                used += 1;
            }
            self.text += &self.palette.paint(style, piece);
            used += piece.width();
        }
        self.text.push('\n');
    }
}
