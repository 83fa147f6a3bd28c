//! LaTeX: a whole article. Its body uses no macro of its own, so any part can be pasted into other
//! slides or sheets.

mod escape;
mod table;
mod text;
mod tikz;

use itertools::Itertools;

use super::exhibit::{Exhibit, Part};
use super::markup::{formula_and_comment, is_number};
use super::tex;
use crate::eval::explain::{Explanation, Step};
use crate::eval::picture::Picture;
use crate::render::drawing;
use crate::render::explanation::{conclusion, ending};
use escape::escaped;
use text::{code, formula, sentence};

/// A longer number is set as text that can break across lines.
const LONGEST_DISPLAYED_NUMBER: usize = 80;

/// Each query with its results under it.
pub(super) fn document(exhibits: &[Exhibit]) -> String {
    let body = exhibits.iter().map(exhibit).join("\\medskip\n");
    let tikz = if body.contains("\\begin{tikzpicture}") {
        "\\usepackage{tikz}\n"
    } else {
        ""
    };
    let letters = escape::preamble_for(&body);
    format!(
        r"\documentclass{{article}}
\usepackage[T1]{{fontenc}}
\usepackage[margin=2cm]{{geometry}}
\usepackage{{amsmath,array,lmodern,longtable}}
{tikz}{letters}\setlength{{\parindent}}{{0pt}}
\setlength{{\parskip}}{{4pt}}
\begin{{document}}
\raggedright\frenchspacing\leavevmode

{body}\end{{document}}
"
    )
}

fn exhibit(exhibit: &Exhibit) -> String {
    let query = exhibit.query.lines().map(code).join("\\\\\n");
    let mut blocks = vec![query + "\\nopagebreak"];
    blocks.extend(exhibit.parts.iter().map(block));
    blocks.join("\n\n") + "\n\n"
}

fn block(part: &Part) -> String {
    match part {
        Part::Value(value) if is_number(value) && value.len() <= LONGEST_DISPLAYED_NUMBER => {
            format!("\\[ {} \\]", tex::number(value))
        }
        Part::Value(value) => match formula_and_comment(value) {
            Some((text, "")) => formula(text, "\\displaystyle "),
            Some((text, comment)) => {
                format!(
                    "{} \\quad {}",
                    formula(text, "\\displaystyle "),
                    remark(comment)
                )
            }
            None => escaped(value),
        },
        Part::Formula(text) => formula(text, "\\displaystyle "),
        Part::Remark(words) => remark(words),
        Part::Members(members) => members.iter().map(|member| code(member)).join("\\par\n"),
        Part::Table(rows) => table::of_results(rows),
        Part::Picture(picture) => figure(picture),
        Part::Explanation(worked) => explanation(worked),
    }
}

fn figure(picture: &Picture) -> String {
    let parts = drawing::parts(&picture.figure);
    let pictures = parts.iter().map(tikz::picture).join("\\quad\n");
    let mut blocks = vec![
        remark(&picture.caption) + "\\nopagebreak",
        format!("{{\\lineskip=10pt\n{pictures}\\par}}"),
    ];
    blocks.extend(picture.notes.iter().map(|note| remark(note)));
    blocks.join("\n\n")
}

fn explanation(explanation: &Explanation) -> String {
    let answer = if explanation.formula.is_some() || is_number(&explanation.value) {
        formula(&conclusion(explanation), "\\displaystyle ")
    } else {
        code(&explanation.value)
    };
    let blocks = [
        format!("\\textbf{{Question:}} {}", sentence(&explanation.reading)),
        format!("\\textbf{{Method:}} {}", escaped(&explanation.method)),
        numbered_steps(&explanation.steps, ""),
        format!("\\textbf{{Answer:}} {answer}"),
    ];
    blocks.join("\n\n")
}

/// LaTeX's numbered lists nest only four deep, so the labels are written out. Each extends `outer`.
fn numbered_steps(steps: &[Step], outer: &str) -> String {
    let numbered = steps.iter().zip(1..);
    numbered
        .map(|(step, number)| labelled_step(step, &format!("{outer}{number}.")))
        .join("\n")
}

fn labelled_step(step: &Step, label: &str) -> String {
    let words = sentence(&step.words);
    let mut text = format!("\\leavevmode\\llap{{{label}\\ }}{words}{}", ending(step));
    if let Some(working) = &step.working {
        text += &format!(" {}", formula(working, ""));
    }
    if let Some(rows) = &step.table {
        text += &format!("\n\n{}", table::of_step(rows));
    }
    let inner = numbered_steps(&step.steps, label);
    format!("{{\\advance\\leftskip by 2em\n{text}\\par\n{inner}}}")
}

fn remark(words: &str) -> String {
    format!("\\textsl{{{}}}", sentence(words))
}
