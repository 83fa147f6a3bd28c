//! A worked solution as text: the reading, the method, numbered steps, and the formula with its value.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::style::{Palette, Style, harmless};
use crate::eval::explain::{Explanation, Step, Table};

/// The whole text, with lines folded to `width` if there is one.
pub(super) fn text(explanation: &Explanation, palette: Palette, width: Option<usize>) -> String {
    let mut page = Page {
        palette,
        width: width.unwrap_or(usize::MAX),
        text: String::new(),
    };
    page.paragraph("Question: ", &explanation.reading, Style::Aside, None);
    page.paragraph("Method: ", &explanation.method, Style::Heading, None);
    page.steps(&explanation.steps, "", 0);
    page.text + &palette.paint(Style::Result, &conclusion(explanation)) + "\n"
}

/// The last line, such as `11! / (4! 4! 2!) = 34650`. The `let` of a recurrence is left out, since a step states it.
pub(super) fn conclusion(Explanation { formula, value, .. }: &Explanation) -> String {
    match formula
        .as_deref()
        .and_then(|script| script.rsplit("; ").next())
    {
        Some(formula) if formula != value => format!("{formula} = {value}"),
        _ => value.clone(),
    }
}

/// Every step as a text of its own, outer ones first. An inner step starts with its label, such as `2.1.`.
pub(super) fn flattened(steps: &[Step]) -> Vec<String> {
    fn add(steps: &[Step], outer: &str, texts: &mut Vec<String>) {
        for (step, number) in steps.iter().zip(1..) {
            let label = format!("{outer}{number}.");
            let sentence = match &step.working {
                Some(working) => format!("{}: {working}", step.words),
                None => format!("{}{}", step.words, ending(step)),
            };
            let lead = if outer.is_empty() {
                sentence
            } else {
                format!("{label} {sentence}")
            };
            texts.push(
                std::iter::once(lead)
                    .chain(step.table.iter().flat_map(aligned))
                    .join("\n"),
            );
            add(&step.steps, &label, texts);
        }
    }
    let mut texts = Vec::new();
    add(steps, "", &mut texts);
    texts
}

pub(super) fn ending(step: &Step) -> char {
    if step.working.is_some() || step.table.is_some() {
        ':'
    } else {
        '.'
    }
}

/// The headings and the rows as lines. A column of numbers is set to the right.
fn aligned(table: &Table) -> Vec<String> {
    let cells = |column: usize| table.rows.iter().filter_map(move |row| row.get(column));
    let columns = table.headings.iter().enumerate().map(|(column, heading)| {
        let width = cells(column)
            .chain([heading])
            .map(|cell| harmless(cell).width())
            .max()
            .unwrap_or(0);
        (
            width,
            cells(column).all(|cell| {
                cell.chars()
                    .all(|letter| letter.is_ascii_digit() || "-/…".contains(letter))
            }),
        )
    });
    let columns = columns.collect_vec();
    let padded = |(cell, (width, is_numeric)): (&String, &(usize, bool))| {
        let padding = " ".repeat(width - harmless(cell).width());
        if *is_numeric {
            padding + cell
        } else {
            cell.clone() + &padding
        }
    };
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&columns)
            .map(padded)
            .join("  ")
            .trim_end()
            .to_owned()
    };
    std::iter::once(&table.headings)
        .chain(&table.rows)
        .map(line)
        .collect()
}

struct Page {
    palette: Palette,
    width: usize,
    text: String,
}

impl Page {
    fn steps(&mut self, steps: &[Step], outer: &str, indent: usize) {
        for (step, number) in steps.iter().zip(1..) {
            let label = format!("{outer}{number}.");
            let (lead, inner) = (format!("{:indent$}{label} ", ""), indent + label.len() + 1);
            self.paragraph(
                &lead,
                &format!("{}{}", step.words, ending(step)),
                Style::Plain,
                step.working.as_deref(),
            );
            for (row, line) in step.table.iter().flat_map(aligned).enumerate() {
                let style = if row == 0 { Style::Aside } else { Style::Plain };
                self.text += &format!("{:inner$}  {}\n", "", self.palette.paint(style, &line));
            }
            self.steps(&step.steps, &label, inner);
        }
    }

    /// Folds the words under their lead. The working is kept whole if a line can hold it.
    fn paragraph(&mut self, lead: &str, words: &str, style: Style, working: Option<&str>) {
        let room = self.width.saturating_sub(lead.len()).max(20);
        let working = working
            .into_iter()
            .flat_map(|working| match working.len() <= room {
                true => vec![working],
                false => working.split(' ').collect(),
            });
        let pieces = words
            .split(' ')
            .map(|word| (word, style))
            .chain(working.map(|part| (part, Style::Number)));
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
