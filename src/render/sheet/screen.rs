//! Results as HTML for a screen, where a huge number is shortened and a trace can be stepped
//! through. All else is as a handout has it.

use itertools::Itertools;

use super::exhibit::Part;
use super::html;
use super::markup::{is_number, xml_escaped};
use crate::eval::explain::Table;
use crate::eval::picture::{Figure, Picture, Trace, TraceLine};
use crate::render::number;

pub(crate) const STYLE: &str = include_str!("screen.css");

/// All that a statement printed.
pub(crate) fn result(parts: &[Part]) -> String {
    parts.iter().map(element).collect()
}

fn element(part: &Part) -> String {
    match part {
        Part::Value(printed) if is_number(printed) => single_number(printed),
        Part::Table(table) => html::answer(&[Part::Table(for_reading(table))]),
        Part::Picture(picture) if let Figure::Trace(search) = &picture.figure => {
            trace(picture, search)
        }
        _ => html::answer(std::slice::from_ref(part)),
    }
}

fn single_number(printed: &str) -> String {
    let digits = match shortened(printed) {
        Some(short) => format!("<span class=\"shortened\">{short}</span>"),
        None if printed.contains('/') => html::value(printed),
        None => grouped(printed),
    };
    let decimal = match number::decimal(printed) {
        Some(decimal) => format!(" <span class=\"decimal\">{decimal}</span>"),
        None => String::new(),
    };
    format!("<div class=\"answer\"><p class=\"value figures\">{digits}{decimal}</p></div>\n")
}

/// The ends of a huge number, and its length.
fn shortened(printed: &str) -> Option<String> {
    Some(number::abbreviated(printed)?.replace('_', ","))
}

/// The gaps between the groups are only style, so the digits copy as one number.
fn grouped(integer: &str) -> String {
    let groups = number::grouped(integer);
    let group = |digits| format!("<span class=\"group\">{digits}</span>");
    groups.split('_').map(group).collect()
}

/// The table with its huge numbers shortened, and with decimals if its results are fractions.
fn for_reading(table: &Table) -> Table {
    let decimal_of = |row: &Vec<String>| {
        let result = row.last().filter(|result| is_number(result))?;
        number::decimal(result)
    };
    let cell = |printed: &String| {
        let short = Some(printed).filter(|printed| is_number(printed));
        let short = short.and_then(|number| shortened(number));
        short.unwrap_or_else(|| printed.clone())
    };
    let has_decimals = table.rows.iter().any(|row| decimal_of(row).is_some());
    let mut headings = table.headings.clone();
    headings.extend(has_decimals.then(|| "decimal".to_owned()));
    let row = |row: &Vec<String>| {
        let decimal = has_decimals.then(|| decimal_of(row).unwrap_or_default());
        row.iter().map(cell).chain(decimal).collect()
    };
    let rows = table.rows.iter().map(row).collect();
    Table { headings, rows }
}

/// A table with a row for each step of the search.
fn trace(picture: &Picture, search: &Trace) -> String {
    let caption = xml_escaped(&picture.caption);
    let used = if search.items.is_empty() {
        ""
    } else {
        "<th>used</th>"
    };
    let head = format!("<tr><th>step</th><th>so far</th>{used}<th>outcome</th></tr>");
    let row = |line| trace_row(line, &search.items);
    let rows = search.lines.iter().map(row).join("\n");
    let table =
        format!("<table class=\"trace\"><thead>{head}</thead><tbody>{rows}</tbody></table>");
    let notes = picture
        .notes
        .iter()
        .cloned()
        .map(Part::Remark)
        .collect_vec();
    let figure = format!("<figure><figcaption>{caption}</figcaption>{table}</figure>");
    format!(
        "<div class=\"answer\">{figure}</div>\n{}",
        html::answer(&notes)
    )
}

fn trace_row(line: &TraceLine, items: &[String]) -> String {
    let class = if line.is_back { "back" } else { "forward" };
    let action = xml_escaped(&line.action);
    let so_far = xml_escaped(&line.so_far);
    let mut cells = format!("<td style=\"--depth: {}\">{action}</td>", line.depth);
    cells += &format!("<td>{so_far}</td>");
    if !items.is_empty() {
        let marked = items.iter().zip(&line.used).map(marked_item).join("");
        cells += &format!("<td>{marked}</td>");
    }
    cells += &match &line.outcome {
        Some(outcome) => {
            let class = if outcome.is_member { "found" } else { "cut" };
            format!("<td class=\"{class}\">{}</td>", xml_escaped(&outcome.words))
        }
        None => "<td></td>".to_owned(),
    };
    format!("<tr class=\"{class}\">{cells}</tr>")
}

/// A screen reader says only the items that are used.
fn marked_item((item, is_used): (&String, &bool)) -> String {
    let item = xml_escaped(item);
    if *is_used {
        return format!("<span class=\"item used\">{item}</span>");
    }
    format!("<span class=\"item\" aria-hidden=\"true\">{item}</span>")
}
