//! Markdown that reads the same everywhere: pictures are blocks of text, and there is no HTML.

use itertools::Itertools;

use super::{Exhibit, Part, Table, numeric_columns, prose};
use crate::eval::explain::Step;
use crate::render::explanation::{conclusion, ending};
use crate::render::style::{harmless, one_line};
use crate::render::text::{self, Room};

pub(super) fn document(exhibits: &[Exhibit]) -> String {
    let mut blocks = Vec::new();
    // Statements that print nothing share a block with the next.
    for run in exhibits.split_inclusive(|exhibit| !exhibit.parts.is_empty()) {
        blocks.push(fenced(
            "ways",
            &run.iter().map(|exhibit| &exhibit.query).join("\n"),
        ));
        blocks.extend(run.iter().flat_map(|exhibit| &exhibit.parts).map(block));
    }
    blocks.iter().map(|block| format!("{block}\n")).join("\n")
}

fn block(part: &Part) -> String {
    match part {
        Part::Value(value) => emphasised("**", value),
        Part::Remark(remark) => emphasised("*", remark),
        Part::Members(members) => fenced("text", &members.join("\n")),
        Part::Table(table) => self::table(table),
        Part::Picture(picture) => {
            let figure = fenced(
                "text",
                &text::figure(&picture.figure, Room::PAPER).iter().join("\n"),
            );
            let notes = picture.notes.iter().map(|note| prose(note, escaped, code));
            [emphasised("*", &picture.caption), figure]
                .into_iter()
                .chain(notes)
                .join("\n\n")
        }
        Part::Explanation(explanation) => {
            let question = format!(
                "**Question:** {}",
                prose(&explanation.reading, escaped, code)
            );
            let method = format!("**Method:** {}", escaped(&explanation.method));
            let answer = format!("**Answer:** {}", code(&conclusion(explanation)));
            [question, method, steps(&explanation.steps), answer].join("\n\n")
        }
    }
}

fn steps(steps: &[Step]) -> String {
    let item = |(step, number): (&Step, usize)| {
        let working = step
            .working
            .as_ref()
            .map(|working| format!(" {}", code(working)))
            .unwrap_or_default();
        let sentence = format!(
            "{}{}{working}",
            prose(&step.words, escaped, code),
            ending(step)
        );
        let inner = (!step.steps.is_empty()).then(|| self::steps(&step.steps));
        let blocks = [sentence]
            .into_iter()
            .chain(step.table.as_ref().map(table))
            .chain(inner)
            .join("\n\n");
        let label = format!("{number}. ");
        let indented = blocks.lines().map(|line| {
            format!("{}{line}", " ".repeat(label.len()))
                .trim_end()
                .to_owned()
        });
        format!("{label}{}", indented.format("\n").to_string().trim_start())
    };
    steps.iter().zip(1..).map(item).join("\n")
}

fn table(table: &Table) -> String {
    let line =
        |cells: &Vec<String>| format!("| {} |", cells.iter().map(|cell| escaped(cell)).join(" | "));
    let rule = numeric_columns(table)
        .into_iter()
        .map(|is_numeric| if is_numeric { "--:" } else { ":--" })
        .join("|");
    [line(&table.headings), format!("|{rule}|")]
        .into_iter()
        .chain(table.rows.iter().map(line))
        .join("\n")
}

/// The fence is longer than any run of backticks inside it.
fn fenced(language: &str, text: &str) -> String {
    let longest = text
        .split(|letter| letter != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", harmless(text))
}

fn code(text: &str) -> String {
    if text.contains('`') || text.is_empty() {
        escaped(text)
    } else {
        format!("`{}`", one_line(text))
    }
}

fn emphasised(marks: &str, text: &str) -> String {
    if text.trim().is_empty() {
        String::new()
    } else {
        format!("{marks}{}{marks}", escaped(text.trim()))
    }
}

/// For text that does not start a line.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '^' | '@' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    one_line(text).chars().map(escape).collect()
}
