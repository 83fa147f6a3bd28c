//! HTML for handouts. A page loads nothing from anywhere else, and runs no script.

use itertools::Itertools;

use super::exhibit::Part;
use super::markup::{numeric_columns, prose, xml_escaped as escaped};
use super::svg;
use crate::eval::explain::{Step, Table};
use crate::render::drawing;
use crate::render::explanation::{conclusion, ending};

const STYLE: &str = include_str!("handout.css");

pub(crate) fn page(title: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        r#"<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
{body}</body>
</html>
"#
    )
}

pub(crate) fn query(text: &str) -> String {
    format!("<pre class=\"query\">{}</pre>\n", code(text))
}

pub(crate) fn answer(parts: &[Part]) -> String {
    format!(
        "<div class=\"answer\">\n{}\n</div>\n",
        parts.iter().map(element).join("\n")
    )
}

/// Room to write in. Its size tells nothing of the answer.
pub(crate) fn blank(is_tall: bool) -> String {
    format!(
        "<div class=\"blank{}\"></div>\n",
        if is_tall { " tall" } else { "" }
    )
}

fn element(part: &Part) -> String {
    match part {
        Part::Value(value) => format!("<p class=\"value\">{}</p>", escaped(value)),
        Part::Remark(words) => remark(words),
        Part::Members(members) => {
            let width = members
                .iter()
                .map(|member| member.chars().count())
                .max()
                .unwrap_or(0)
                + 2;
            let items = members
                .iter()
                .map(|member| format!("<li>{}</li>", escaped(member)))
                .join("\n");
            format!("<ul class=\"members\" style=\"column-width: {width}ch\">\n{items}\n</ul>")
        }
        Part::Table(table) => self::table(table),
        Part::Picture(picture) => {
            let images = drawing::parts(&picture.figure)
                .iter()
                .map(svg::inline)
                .join("\n");
            let (caption, notes) = (
                escaped(&picture.caption),
                picture.notes.iter().map(|note| remark(note)).join("\n"),
            );
            format!("<figure>\n<figcaption>{caption}</figcaption>\n{images}\n{notes}\n</figure>")
        }
        Part::Explanation(explanation) => {
            let question = remark(&format!("Question: {}", explanation.reading));
            let method = format!(
                "<p><strong>Method: {}</strong></p>",
                escaped(&explanation.method)
            );
            [
                question,
                method,
                steps(&explanation.steps),
                element(&Part::Value(conclusion(explanation))),
            ]
            .join("\n")
        }
    }
}

fn steps(steps: &[Step]) -> String {
    let item = |step: &Step| {
        let working = step
            .working
            .as_ref()
            .map(|working| format!(" {}", code(working)))
            .unwrap_or_default();
        let (words, table) = (
            prose(&step.words, escaped, code),
            step.table.as_ref().map(table).unwrap_or_default(),
        );
        format!(
            "<li>{words}{}{working}{table}{}</li>\n",
            ending(step),
            self::steps(&step.steps)
        )
    };
    if steps.is_empty() {
        String::new()
    } else {
        format!("<ol>\n{}</ol>", steps.iter().map(item).join(""))
    }
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", escaped(text))
}

fn remark(words: &str) -> String {
    format!("<p class=\"remark\">{}</p>", prose(words, escaped, code))
}

fn table(table: &Table) -> String {
    let numeric = numeric_columns(table);
    let row = |tag: &str, cells: &[String]| {
        let cell = |(cell, is_numeric): (&String, &bool)| {
            format!(
                "<{tag}{}>{}</{tag}>",
                if *is_numeric { " class=\"number\"" } else { "" },
                escaped(cell)
            )
        };
        format!("<tr>{}</tr>", cells.iter().zip(&numeric).map(cell).join(""))
    };
    let rows = table.rows.iter().map(|cells| row("td", cells)).join("\n");
    format!(
        "<table>\n<thead>{}</thead>\n<tbody>\n{rows}\n</tbody>\n</table>",
        row("th", &table.headings)
    )
}
