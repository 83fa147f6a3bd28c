//! A script's results as HTML, for a notebook.

use super::viewer::{Viewer, Window};
use crate::api::{Diagnostic, Outcome, Session};
use crate::session::Source;

const FIRST_LINES: Window = Window {
    skip: 0,
    lines: 200,
};

/// Runs a script as [`Session::run`] does, and gives a fragment of HTML for each statement that
/// prints. A long listing or table is cut short, and says so.
pub fn html(session: &mut Session, text: &str) -> Outcome<String> {
    let source = Source::new(None, text);
    let seen = Viewer::new(&source, FIRST_LINES, None).watch(session.inner_mut());
    let printing = seen.views.iter().filter(|view| !view.parts.is_empty());
    let placed = |problem| Diagnostic::new(problem, &source);
    Outcome {
        outputs: printing.map(|view| view.html_with_extent()).collect(),
        diagnostics: seen.problems.iter().map(placed).collect(),
    }
}
