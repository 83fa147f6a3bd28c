//! HTML for handouts and quizzes. A page loads nothing from anywhere else, and runs no script.

use itertools::Itertools;

use super::exhibit::Part;
use super::markup::{
    formula_and_comment, is_number, is_working, numeric_columns, prose, xml_escaped,
};
use super::{mathml, svg, tex};
use crate::eval::explain::{Explanation, Step, Table};
use crate::eval::picture::Picture;
use crate::render::drawing;
use crate::render::explanation::{conclusion, ending, other_methods};

const STYLE: &str = include_str!("handout.css");
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/// A longer fraction stays on the line, where it can break.
const LONGEST_STACKED_FRACTION: usize = 100;

/// A whole page. `title` is text, and `body` is HTML.
pub(crate) fn page(title: &str, body: &str) -> String {
    let title = xml_escaped(title);
    format!(
        r#"<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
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

/// All that a statement printed.
pub(crate) fn answer(parts: &[Part]) -> String {
    let elements = parts.iter().map(element).join("\n");
    format!("<div class=\"answer\">\n{elements}\n</div>\n")
}

/// Room to write in. Its size tells nothing of the answer.
pub(crate) fn blank(is_tall: bool) -> String {
    let classes = if is_tall { "blank tall" } else { "blank" };
    format!("<div class=\"{classes}\"></div>\n")
}

/// A printed value within a line. A fraction is stacked, and a formula is typeset.
pub(crate) fn value(printed: &str) -> String {
    if let Some((formula, comment)) = formula_and_comment(printed)
        && let Some(typeset) = mathml::from_formula(formula)
    {
        return match comment {
            "" => typeset,
            _ => format!(
                "{typeset} <span class=\"remark\">({})</span>",
                xml_escaped(comment)
            ),
        };
    }
    let is_fraction = printed.contains('/') && is_number(printed);
    if is_fraction
        && printed.len() <= LONGEST_STACKED_FRACTION
        && let Ok(stacked) = mathml::from_tex(&tex::number(printed), false)
    {
        return stacked;
    }
    xml_escaped(printed)
}

/// The question, the method, the numbered steps and the answer.
pub(crate) fn explanation(explanation: &Explanation) -> String {
    let method = xml_escaped(&explanation.method);
    let conclusion = match explanation.formula {
        Some(_) => formula(&conclusion(explanation)),
        None => value(&explanation.value),
    };
    let others = other_methods(explanation).map(|others| remark(&format!("Also works: {others}")));
    let elements = [
        remark(&format!("Question: {}", explanation.reading)),
        format!("<p><strong>Method: {method}</strong></p>"),
        numbered_list(&explanation.steps) + &others.unwrap_or_default(),
        format!("<p class=\"conclusion\"><strong>Answer:</strong> {conclusion}</p>"),
    ];
    elements.join("\n")
}

/// A table of printed values.
pub(crate) fn table(table: &Table) -> String {
    table_with(table, value)
}

fn element(part: &Part) -> String {
    match part {
        Part::Value(printed) => format!("<p class=\"value\">{}</p>", value(printed)),
        Part::Formula(text) => format!("<p class=\"value\">{}</p>", formula(text)),
        Part::Remark(words) => remark(words),
        Part::Members(members) => listing(members),
        Part::Table(rows) => table(rows),
        Part::Picture(picture) => figure(picture),
        Part::Explanation(worked) => explanation(worked),
    }
}

/// The members in as many columns as fit.
fn listing(members: &[String]) -> String {
    let lengths = members.iter().map(|member| member.chars().count());
    let width = lengths.fold(0, usize::max) + 2;
    let item = |member: &String| format!("<li>{}</li>", xml_escaped(member));
    let items = members.iter().map(item).join("\n");
    format!("<ul class=\"members\" style=\"column-width: {width}ch\">\n{items}\n</ul>")
}

fn figure(picture: &Picture) -> String {
    let caption = xml_escaped(&picture.caption);
    let parts = drawing::parts(&picture.figure);
    let images = parts.iter().map(svg::inline).join("\n");
    let notes = picture.notes.iter().map(|note| remark(note)).join("\n");
    format!("<figure>\n<figcaption>{caption}</figcaption>\n{images}\n{notes}\n</figure>")
}

fn numbered_list(steps: &[Step]) -> String {
    if steps.is_empty() {
        return String::new();
    }
    format!("<ol>\n{}</ol>", steps.iter().map(list_item).join(""))
}

fn list_item(outer: &Step) -> String {
    format!("<li>{}{}</li>\n", step(outer), numbered_list(&outer.steps))
}

/// A step of an explanation, without its inner steps.
pub(crate) fn step(step: &Step) -> String {
    let mut item = format!("{}{}", prose(&step.words, xml_escaped, code), ending(step));
    if let Some(working) = &step.working {
        item += &format!(" {}", formula(working));
    }
    if let Some(rows) = &step.table {
        item += &table_with(rows, working_or_value);
    }
    if let Some(sketch) = &step.sketch {
        item += &format!(
            "<div class=\"sketch\" role=\"img\" aria-label=\"A sketch of this step\">{}</div>",
            svg::inline(&drawing::sketch(sketch))
        );
    }
    item
}

fn working_or_value(cell: &str) -> String {
    if is_working(cell) {
        return formula(cell);
    }
    value(cell)
}

/// A formula of the language, typeset if it can be.
pub(crate) fn formula(text: &str) -> String {
    mathml::from_formula(text).unwrap_or_else(|| code(text))
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", xml_escaped(text))
}

fn remark(words: &str) -> String {
    let words = prose(words, xml_escaped, code);
    format!("<p class=\"remark\">{words}</p>")
}

/// A table whose cells are set by `set`.
fn table_with(table: &Table, set: fn(&str) -> String) -> String {
    let numeric = numeric_columns(table);
    let head = row("th", &table.headings, &numeric, xml_escaped);
    let rows = table.rows.iter();
    let body = rows.map(|cells| row("td", cells, &numeric, set)).join("\n");
    format!("<table>\n<thead>{head}</thead>\n<tbody>\n{body}\n</tbody>\n</table>")
}

fn row(tag: &str, cells: &[String], numeric: &[bool], set: fn(&str) -> String) -> String {
    let mut row = String::new();
    for (cell, is_numeric) in cells.iter().zip(numeric) {
        let class = if *is_numeric { " class=\"number\"" } else { "" };
        row += &format!("<{tag}{class}>{}</{tag}>", set(cell));
    }
    format!("<tr>{row}</tr>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_is_typeset_and_keeps_its_comment() {
        let typeset = value("2^n - 1    # proved for n >= 2");
        assert!(typeset.contains("<msup>") && typeset.contains("(proved for n &gt;= 2)"));
        assert!(value("(1 + sqrt(5)) / 2").contains("<msqrt>"));
        for text in ["7 mod n    # guessed", "a * b", "3 2 1"] {
            assert_eq!(value(text), text);
        }
    }
}
