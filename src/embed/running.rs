//! Runs one entry of the page, and describes what it gave.

use serde::{Deserialize, Serialize};

use super::follow_ups::{self, FollowUp};
use super::history::{Step, Success};
use super::marks::{Notice, Ruler};
use super::seeding::reseed;
use super::viewer::{Listener, Viewer, Window};
use crate::analysis::cookbook;
use crate::diagnostic::Problem;
use crate::host::Instant;
use crate::render::sheet::{Part, screen};
use crate::session::{self, Session, Source};
use crate::syntax::tree::StatementKind;

/// A trace is stepped through, so it can be longer than a screen.
const SCREEN_ROWS: usize = 207;

#[derive(Deserialize)]
pub(super) struct Query {
    pub text: String,
    seed: String,
    window: Window,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Answer {
    html: String,
    /// As the command prints it to a pipe.
    text: String,
    notices: Vec<Notice>,
    /// Of the last statement, as are all the fields below.
    lines: usize,
    is_cut: bool,
    total: Option<String>,
    follow_ups: Vec<FollowUp>,
    pub step: Option<Step>,
}

impl Query {
    /// The session keeps the names.
    pub fn run(&self, session: &mut Session, listener: Listener) -> Answer {
        reseed(&self.seed);
        session.options.screen_rows = Some(SCREEN_ROWS);
        let before = session.clone();
        let source = Source::new(None, self.text.as_str());
        let began = Instant::now();
        let mut seen = Viewer::new(&source, self.window, Some(listener)).watch(session);
        let took = began.elapsed();
        let has_failed = seen.has_failed();
        let advised = |problem: Problem| cookbook::advise(problem, &source);
        seen.problems = seen.problems.into_iter().map(advised).collect();
        let mut answer = self.refusal(&seen.problems);
        for view in &seen.views {
            answer.html += &screen::result(&view.parts);
            answer.text += &String::from_utf8_lossy(&view.text);
        }
        let parsed = session::parse(&self.text, before.names());
        let statement = parsed.ok().and_then(|(mut all, _)| all.pop());
        let (Some(view), Some(statement), false) = (seen.views.pop(), statement, has_failed) else {
            return answer;
        };
        // The command is silent, but on a page that looks as if nothing had run.
        if matches!(statement.kind, StatementKind::Assert { .. }) {
            answer.html += &screen::result(&[Part::Remark("This holds.".to_owned())]);
        }
        let success = Success {
            statement: &statement,
            text: &self.text,
            seed: &self.seed,
            took,
            before: &before,
            after: session.names(),
        };
        Answer {
            follow_ups: follow_ups::of(&statement, &self.text, &view, before.names()),
            step: success.step(),
            lines: view.lines,
            is_cut: view.is_cut,
            total: view.total,
            ..answer
        }
    }

    /// An answer that has only these problems.
    pub fn refusal(&self, problems: &[Problem]) -> Answer {
        Answer {
            notices: Ruler::new(&self.text, 0).notices(problems),
            ..Answer::default()
        }
    }
}
