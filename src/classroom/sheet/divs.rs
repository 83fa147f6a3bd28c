//! Fenced divs, as Pandoc and Quarto have them: `::: solution` down to `:::`. They may nest.

use super::draft::{Draft, lines_in, without_container_marks};
use super::slot::{SOLUTION_END, SOLUTION_START};
use crate::diagnostic::{Problem, Span};

const FENCE: &str = ":::";

struct OpenDiv {
    line: Span,
    is_solution: bool,
}

/// Turns each fence in these parts of the file into an HTML tag, and gives the fences' lines.
pub(super) fn take_divs(draft: &mut Draft, parts: &[Span]) -> Result<Vec<Span>, Problem> {
    let text = draft.text;
    let mut open: Vec<OpenDiv> = Vec::new();
    let mut fences = Vec::new();
    for line in parts.iter().flat_map(|part| lines_in(text, *part)) {
        let written = line.text_in(text);
        let tag = match attributes_of(written) {
            None => continue,
            Some("") => closing_tag(open.pop().ok_or_else(|| stray_fence(line))?),
            Some(attributes) => {
                check_spelling(attributes, line)?;
                let is_solution = opens_solution(written);
                open.push(OpenDiv { line, is_solution });
                opening_tag(is_solution)
            }
        };
        draft.replace(line, followed_by_empty_line(written, &tag));
        fences.push(line);
    }
    match open.pop() {
        Some(div) => Err(unclosed(div.line)),
        None => Ok(fences),
    }
}

/// Whether a line is `::: solution`, `::: {.solution}` or the like.
pub(super) fn opens_solution(line: &str) -> bool {
    let Some(attributes) = attributes_of(line) else {
        return false;
    };
    let attributes = attributes.to_lowercase();
    let is_solution = |word: &str| matches!(word, "solution" | "solutions" | "sol");
    // Every other piece is in quotes. `title="Solution"` counts, and `title="No solution"` does not.
    let mut pieces = attributes.split('"').zip([false, true].into_iter().cycle());
    pieces.any(|(piece, is_quoted)| {
        if is_quoted {
            return piece.starts_with("solution");
        }
        piece
            .split(|letter: char| !letter.is_alphabetic())
            .any(is_solution)
    })
}

/// A misspelt `solution` is an error, since the students would be shown it.
fn check_spelling(attributes: &str, line: Span) -> Result<(), Problem> {
    let word = attributes.trim_matches(['{', '.', '}', ' ']).to_lowercase();
    let is_slip = strsim::osa_distance(&word, "solution") == 1 && word != "solutions";
    if !is_slip {
        return Ok(());
    }
    let problem = Problem::error(line, format!("students would be shown this `{word}`"));
    Err(problem.did_you_mean("::: solution"))
}

/// What follows the colons, if the line is a fence. A closing fence has nothing there.
fn attributes_of(line: &str) -> Option<&str> {
    let rest = without_container_marks(line).strip_prefix(FENCE)?;
    Some(rest.trim_matches(|letter: char| letter == ':' || letter.is_whitespace()))
}

fn opening_tag(is_solution: bool) -> String {
    if is_solution {
        return format!("<div class=\"solution\">{SOLUTION_START}");
    }
    "<div>".to_owned()
}

fn closing_tag(div: OpenDiv) -> String {
    if div.is_solution {
        return format!("</div>{SOLUTION_END}");
    }
    "</div>".to_owned()
}

/// The tag in the place of a line's fence. Markdown goes on only after an empty line, which must be
/// within the same lists and quotations.
fn followed_by_empty_line(line: &str, tag: &str) -> String {
    let marks = &line[..line.len() - without_container_marks(line).len()];
    let indent = marks.replace(|letter| letter != '>' && letter != '\t', " ");
    format!("{marks}{tag}\n{indent}")
}

fn stray_fence(line: Span) -> Problem {
    let help = "a solution starts with `::: solution` on a line of its own";
    Problem::error(line, "this `:::` closes nothing").with_help(help)
}

fn unclosed(line: Span) -> Problem {
    let help = "end it with `:::` on a line of its own";
    Problem::error(line, "this is never closed").with_help(help)
}
