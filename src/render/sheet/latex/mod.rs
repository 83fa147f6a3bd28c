//! LaTeX: a whole article. Its body uses no macro of its own, so any part can be pasted into other slides or sheets.

mod escape;
mod math;
mod tikz;

use itertools::Itertools;

use super::exhibit::{Exhibit, Part};
use super::markup::{is_number, numeric_columns, prose};
use crate::eval::explain::{Step, Table};
use crate::render::drawing;
use crate::render::explanation::{conclusion, ending};
use escape::escaped;

/// A longer number is set as text that can break across lines.
const MOST_DIGITS_IN_A_FORMULA: usize = 70;
const DIGITS_TO_A_PIECE: usize = 10;
/// A longer table may break across pages, at the price of a second run of LaTeX to line up its columns.
const ROWS_ON_A_PAGE: usize = 40;

pub(super) fn document(exhibits: &[Exhibit]) -> String {
    let body = exhibits
        .iter()
        .map(|exhibit| format!("{}\n\n", self::exhibit(exhibit)))
        .join("\\medskip\n");
    let tikz = if body.contains("\\begin{tikzpicture}") {
        "\\usepackage{tikz}\n"
    } else {
        ""
    };
    let letters = escape::preamble_for(&body);
    format!(
        r"\documentclass{{article}}
\usepackage[margin=2cm]{{geometry}}
\usepackage{{amsmath,longtable}}
{tikz}{letters}\setlength{{\parindent}}{{0pt}}
\setlength{{\parskip}}{{4pt}}
\begin{{document}}
\raggedright\leavevmode

{body}\end{{document}}
"
    )
}

fn exhibit(exhibit: &Exhibit) -> String {
    let query = exhibit.query.lines().map(code).join("\\\\\n") + "\\nopagebreak";
    std::iter::once(query)
        .chain(exhibit.parts.iter().map(block))
        .join("\n\n")
}

fn block(part: &Part) -> String {
    match part {
        Part::Value(value) if is_number(value) && is_short(value) => {
            format!("\\[ {} \\]", math::number(value))
        }
        Part::Value(value) => breakable(value),
        Part::Remark(words) => remark(words),
        Part::Members(members) => members.iter().map(|member| code(member)).join("\\par\n"),
        Part::Table(table) if table.rows.len() <= ROWS_ON_A_PAGE => {
            self::table("tabular", "", table)
        }
        Part::Table(table) => self::table("longtable", "\\endhead", table),
        Part::Picture(picture) => {
            let pictures = drawing::parts(&picture.figure)
                .iter()
                .map(tikz::picture)
                .join("\\quad\n");
            let caption = remark(&picture.caption) + "\\nopagebreak";
            let figure = format!("{{\\lineskip=10pt\n{pictures}\\par}}");
            [caption, figure]
                .into_iter()
                .chain(picture.notes.iter().map(|note| remark(note)))
                .join("\n\n")
        }
        Part::Explanation(explanation) => {
            let question = format!(
                "\\textbf{{Question:}} {}",
                prose(&explanation.reading, escaped, code)
            );
            let method = format!("\\textbf{{Method:}} {}", escaped(&explanation.method));
            let answer = format!(
                "\\textbf{{Answer:}} {}",
                formula(&conclusion(explanation), "\\displaystyle ")
            );
            [question, method, steps(&explanation.steps, ""), answer].join("\n\n")
        }
    }
}

/// LaTeX's numbered lists nest only four deep, so the labels are written out.
fn steps(steps: &[Step], outer: &str) -> String {
    let item = |(step, number): (&Step, usize)| {
        let label = format!("{outer}{number}.");
        let working = step
            .working
            .as_ref()
            .map(|working| format!(" {}", formula(working, "")))
            .unwrap_or_default();
        let sentence = format!(
            "\\leavevmode\\llap{{{label}\\ }}{}{}{working}",
            prose(&step.words, escaped, code),
            ending(step)
        );
        let blocks = [sentence]
            .into_iter()
            .chain(step.table.iter().map(|rows| table("tabular", "", rows)))
            .join("\n\n");
        format!(
            "{{\\advance\\leftskip by 2em\n{blocks}\\par\n{}}}",
            self::steps(&step.steps, &label)
        )
    };
    steps.iter().zip(1..).map(item).join("\n")
}

fn formula(text: &str, style: &str) -> String {
    let typeset = is_short(text).then(|| math::formula(text)).flatten();
    typeset.map_or_else(
        || format!("{{\\ttfamily {}}}", breakable(text)),
        |math| format!("${style}{math}$"),
    )
}

fn is_short(text: &str) -> bool {
    text.split(|letter: char| !letter.is_ascii_digit())
        .all(|digits| digits.len() <= MOST_DIGITS_IN_A_FORMULA)
}

/// Text whose long numbers can break across lines.
fn breakable(text: &str) -> String {
    let word = |word: &str| match is_number(word) && !is_short(word) {
        true => word
            .as_bytes()
            .chunks(DIGITS_TO_A_PIECE)
            .map(String::from_utf8_lossy)
            .join("\\allowbreak\n"),
        false => escaped(word),
    };
    text.split(' ').map(word).join(" ")
}

fn table(environment: &str, after_headings: &str, table: &Table) -> String {
    let cell = |cell: &String| {
        if is_number(cell) {
            format!("${cell}$")
        } else {
            format!("{{{}}}", escaped(cell))
        }
    };
    let row = |cells: &Vec<String>| cells.iter().map(cell).join(" & ") + " \\\\\n";
    let columns = numeric_columns(table)
        .iter()
        .map(|is_numeric| if *is_numeric { 'r' } else { 'l' })
        .join("");
    let (headings, rows) = (row(&table.headings), table.rows.iter().map(row).join(""));
    format!(
        "\\begin{{{environment}}}{{{columns}}}\n{headings}\\hline{after_headings}\n{rows}\\end{{{environment}}}"
    )
}

fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", escape::typewritten(text))
}

fn remark(words: &str) -> String {
    format!("\\textsl{{{}}}", prose(words, escaped, code))
}
