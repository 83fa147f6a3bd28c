//! The worker's side of a run: parse the whole script, then execute its statements in turn.

use std::time::Duration;

use num_bigint::BigUint;

use super::audience::Audience;
use super::event::{Cut, Event};
use super::stage::Stage;
use super::state::Session;
use super::watch::interrupted;
use crate::counting::budget::{self, Budget, Progress};
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::eval::report::Report;
use crate::eval::{self, Names};
use crate::syntax::tree::{Expr, ExprKind, Statement, StatementKind, Verb};

/// How long the length of a listing that was cut short may take to count.
const QUICK_COUNT: Duration = Duration::from_millis(250);

/// Runs a script under the current budget, and gives the names as it leaves them.
pub(super) fn perform(
    session: &Session,
    text: &str,
    stage: &Stage<impl Audience>,
) -> Result<Names, Vec<Problem>> {
    let run = Run {
        session,
        text,
        stage,
        budget: Budget::current(),
    };
    let outcome = run.parse_and_execute();
    // A stopped run is closed by its caller, which knows why it was stopped.
    if run.budget.check_running().is_ok() {
        let errors = outcome.as_ref().err().map_or(&[][..], Vec::as_slice);
        stage.close(errors, &run.budget);
    }
    outcome
}

/// The statements and the warnings, or else every syntax error.
pub(crate) fn parse(
    text: &str,
    names: &Names,
) -> Result<(Vec<Statement>, Vec<Problem>), Vec<Problem>> {
    let parsed = crate::syntax::parse(text, &|name| names.is_bound(name));
    let problems = parsed.problems.into_iter();
    let (warnings, errors): (Vec<_>, Vec<_>) = problems.partition(|problem| problem.is_warning);
    if !errors.is_empty() {
        return Err(errors);
    }
    Ok((parsed.statements, warnings))
}

/// One script being run for one audience.
struct Run<'a, A> {
    session: &'a Session,
    text: &'a str,
    stage: &'a Stage<A>,
    budget: Budget,
}

impl<A: Audience> Run<'_, A> {
    /// The parser's warnings are told just before the statement that they are about.
    fn parse_and_execute(&self) -> Result<Names, Vec<Problem>> {
        let (statements, warnings) = parse(self.text, self.session.names())?;
        let mut warnings = warnings.into_iter().peekable();
        let mut names = self.session.names().clone();
        for statement in statements {
            self.stage.begin(statement.span);
            let tell = |event| {
                let told = self.stage.tell(event, &self.budget);
                told.map_err(|fault| vec![Problem::at(statement.span, &fault)])
            };
            let is_due = |warning: &Problem| warning.span.start <= statement.span.end;
            while let Some(warning) = warnings.next_if(is_due) {
                tell(Event::Warning(warning))?;
            }
            let ending = self.execute(&statement, &mut names);
            tell(ending.map_err(|error| vec![error])?)?;
        }
        Ok(names)
    }

    /// Gives the event that ends the statement: [`Event::End`], or a cut if the audience filled up.
    fn execute(&self, statement: &Statement, names: &mut Names) -> Result<Event, Problem> {
        budget::report(|progress| *progress = Progress::default());
        let mut is_full = false;
        let mut sink = |report| {
            let event = if A::TAKES_RAW_REPORTS {
                Event::Raw(report)
            } else {
                Event::from(report)
            };
            is_full = self.stage.tell(event, &self.budget)?;
            if is_full {
                return Err(interrupted());
            }
            Ok(())
        };
        let options = &self.session.options;
        let outcome = eval::execute(statement, self.text, names, options, &mut sink);
        if !is_full {
            return outcome.map(|()| Event::End);
        }
        let session = self.session.with_names(names.clone());
        Ok(Event::Cut(Box::new(Cut {
            statement: self.text[statement.span.start..statement.span.end].to_owned(),
            lines: count_lines(&session, statement, self.text),
            session,
        })))
    }
}

/// How many lines a listing has in all, if that can be counted at once.
fn count_lines(session: &Session, listing: &Statement, text: &str) -> Option<BigUint> {
    let StatementKind::Query { query, table } = &listing.kind else {
        return None;
    };
    if !table.is_empty() {
        return None;
    }
    let statement = Statement {
        kind: StatementKind::Query {
            query: length_of(query)?,
            table: Vec::new(),
        },
        span: listing.span,
    };
    let hurried = session.hurried(QUICK_COUNT);
    let session = hurried.clone();
    let text = text.to_owned();
    let count = move || natural_answer(&session, &statement, &text);
    hurried.compute(count).ok()?
}

/// What a statement prints, if it succeeds and that is a natural number.
fn natural_answer(session: &Session, statement: &Statement, text: &str) -> Option<BigUint> {
    let mut answer = None;
    let mut sink = |report| {
        if let Report::Value { value, .. } = report
            && let Value::Number(number) = value
        {
            answer = number.to_natural();
        }
        Ok(())
    };
    let mut names = session.names().clone();
    eval::execute(statement, text, &mut names, &session.options, &mut sink).ok()?;
    answer
}

/// The query for how many members a listing has.
fn length_of(listing: &Expr) -> Option<Expr> {
    let count = |family: &Expr| Expr {
        kind: ExprKind::Verb(Box::new(Verb::Count(family.clone()))),
        span: family.span,
    };
    match &listing.kind {
        ExprKind::Family(_) => Some(count(listing)),
        ExprKind::Verb(verb) => match &**verb {
            Verb::List(family) => Some(count(family)),
            Verb::Sample(sample) => sample.draws.clone(),
            _ => None,
        },
        _ => None,
    }
}
