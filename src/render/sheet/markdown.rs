//! Markdown that reads the same everywhere: pictures are blocks of text, and there is no HTML.

use itertools::Itertools;

use super::exhibit::{Exhibit, Part};
use super::markup::{numeric_columns, prose};
use crate::eval::explain::{Explanation, Step, Table};
use crate::eval::picture::Picture;
use crate::render::explanation::{conclusion, ending};
use crate::render::style::{harmless, one_line};
use crate::render::text::{self, Room};

const SHORTEST_FENCE: usize = 3;

/// Each query in a block of code, with its results under it.
pub(super) fn document(exhibits: &[Exhibit]) -> String {
    let mut blocks = Vec::new();
    // Statements that print nothing share a block with the next.
    for run in exhibits.split_inclusive(|exhibit| !exhibit.parts.is_empty()) {
        let queries = run.iter().map(|exhibit| &exhibit.query).join("\n");
        blocks.push(fenced("ways", &queries));
        blocks.extend(run.iter().flat_map(|exhibit| &exhibit.parts).map(block));
    }
    blocks.iter().map(|block| format!("{block}\n")).join("\n")
}

fn block(part: &Part) -> String {
    match part {
        Part::Value(value) => emphasised("**", value),
        Part::Formula(text) => fenced("text", text),
        Part::Remark(remark) => emphasised("*", remark),
        Part::Members(members) => fenced("text", &members.join("\n")),
        Part::Table(rows) => table(rows),
        Part::Picture(drawn) => picture(drawn),
        Part::Explanation(worked) => explanation(worked),
    }
}

fn picture(picture: &Picture) -> String {
    let figure = text::figure(&picture.figure, Room::PAPER).iter().join("\n");
    let mut blocks = vec![emphasised("*", &picture.caption), fenced("text", &figure)];
    blocks.extend(picture.notes.iter().map(|note| sentence(note)));
    blocks.join("\n\n")
}

fn explanation(explanation: &Explanation) -> String {
    let blocks = [
        format!("**Question:** {}", sentence(&explanation.reading)),
        format!("**Method:** {}", escaped(&explanation.method)),
        numbered_list(&explanation.steps),
        format!("**Answer:** {}", code(&conclusion(explanation))),
    ];
    blocks.join("\n\n")
}

fn numbered_list(steps: &[Step]) -> String {
    let numbered = steps.iter().zip(1..);
    numbered
        .map(|(step, number)| list_item(step, number))
        .join("\n")
}

/// A step, with its table and its inner steps indented under it.
fn list_item(step: &Step, number: usize) -> String {
    let mut text = format!("{}{}", sentence(&step.words), ending(step));
    if let Some(working) = &step.working {
        text += &format!(" {}", code(working));
    }
    if let Some(rows) = &step.table {
        text += &format!("\n\n{}", table(rows));
    }
    if !step.steps.is_empty() {
        text += &format!("\n\n{}", numbered_list(&step.steps));
    }
    let label = format!("{number}. ");
    let indent = " ".repeat(label.len());
    let indented = |line: &str| format!("{indent}{line}").trim_end().to_owned();
    label + text.lines().map(indented).join("\n").trim_start()
}

fn table(table: &Table) -> String {
    let alignment = |is_numeric| if is_numeric { "--:" } else { ":--" };
    let rule = numeric_columns(table).into_iter().map(alignment).join("|");
    let mut lines = vec![table_row(&table.headings), format!("|{rule}|")];
    lines.extend(table.rows.iter().map(|cells| table_row(cells)));
    lines.join("\n")
}

fn table_row(cells: &[String]) -> String {
    let cells = cells.iter().map(|cell| escaped(cell)).join(" | ");
    format!("| {cells} |")
}

/// A block of code, whose fence is longer than any run of backticks inside it.
fn fenced(language: &str, text: &str) -> String {
    let runs = text.split(|letter| letter != '`');
    let length = runs
        .map(|run| run.len() + 1)
        .fold(SHORTEST_FENCE, usize::max);
    let fence = "`".repeat(length);
    format!("{fence}{language}\n{}\n{fence}", harmless(text))
}

/// Words that may quote code between backticks.
fn sentence(words: &str) -> String {
    prose(words, escaped, code)
}

/// A span of code, or plain text where backticks could not hold it.
fn code(text: &str) -> String {
    if text.contains('`') || text.is_empty() {
        return escaped(text);
    }
    format!("`{}`", one_line(text))
}

fn emphasised(marks: &str, text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        text => format!("{marks}{}{marks}", escaped(text)),
    }
}

/// For text that does not start a line.
fn escaped(text: &str) -> String {
    one_line(text).chars().map(escaped_letter).collect()
}

fn escaped_letter(letter: char) -> String {
    match letter {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '^' | '@' => format!("\\{letter}"),
        _ => letter.to_string(),
    }
}
