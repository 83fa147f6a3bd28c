//! The parser: nom combinators over the tokens, with a function in `rules` for each rule of
//! `grammar/ways.ebnf`.
//!
//! It is predictive, and so takes no step twice. A rule that does not apply says so before it has
//! taken a token, with nom's `Error`, which allocates nothing. Once it has taken one, anything
//! wrong is a `Failure` that carries the diagnostic. Each word that is tried is noted, which is how
//! errors and completion know what could have stood at a place.

mod combinators;
mod completion;
mod errors;
mod expected;
mod input;
mod lookahead;
mod nesting;
mod rules;
mod scoping;
mod state;
mod stop;

pub(crate) use completion::expected_at;
pub(crate) use expected::Expected;

use super::layout::{Layout, Unclosed};
use super::lexer::tokens;
use super::names::NameLog;
use super::tree::Statement;
use crate::diagnostic::Problem;
use input::Input;
use state::State;

#[derive(Debug, Default)]
pub(crate) struct Parsed {
    /// The statements that have no error.
    pub statements: Vec<Statement>,
    /// The warnings, and one error for each other statement.
    pub problems: Vec<Problem>,
}

/// Reads a script. `is_bound` says which names earlier input bound with `let`.
pub(crate) fn parse(source: &str, is_bound: &dyn Fn(&str) -> bool) -> Parsed {
    read(&State::new(source, layout_of(source), is_bound))
}

/// Reads a script as [`parse`] does, and records where its names are defined and used.
pub(crate) fn parse_with_names(source: &str, is_bound: &dyn Fn(&str) -> bool) -> (Parsed, NameLog) {
    let mut state = State::new(source, layout_of(source), is_bound);
    state.logs_names = true;
    let parsed = read(&state);
    (parsed, state.name_log.take())
}

fn layout_of(source: &str) -> Layout {
    Layout::new(source, &tokens(source), Unclosed::StopsAtLineEnd)
}

fn read(state: &State) -> Parsed {
    let statements = rules::script(Input::start_of(state));
    Parsed {
        statements,
        problems: state.problems.take(),
    }
}
