//! Errors, warnings and remarks on standard error.

use std::io::{self, IsTerminal, Write};

use annotate_snippets::Level;

use crate::analysis::cookbook;
use crate::diagnostic::Problem;
use crate::render::problem;
use crate::render::style::{self, Palette};
use crate::session::Source;

/// Shows the errors of a script, each with any recipe of the cookbook that may help.
pub(crate) fn show_errors(errors: Vec<Problem>, source: &Source) {
    for error in errors {
        show_problem(&cookbook::advise(error, source), source);
    }
}

/// Shows an error or a warning, with its line and the place underlined.
pub(crate) fn show_problem(problem: &Problem, source: &Source) {
    say(&problem::describe(problem, source, palette()));
}

/// Shows an error that has no place in a script.
pub(crate) fn show_error(message: &str) {
    let error = problem::describe_placeless(Level::ERROR, message, palette());
    say(&error);
}

/// Shows a warning that has no place in a script, wrapped to fit a terminal.
pub(crate) fn show_warning(message: &str) {
    let room = if io::stderr().is_terminal() {
        style::screen_columns().saturating_sub("warning: ".len())
    } else {
        usize::MAX
    };
    let wrapped = problem::wrapped(message, room);
    let warning = problem::describe_placeless(Level::WARNING, &wrapped, palette());
    say(&warning);
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(crate) fn say(message: &str) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

fn palette() -> Palette {
    Palette::of(&io::stderr())
}
