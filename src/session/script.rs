//! The worker's side of a run: parse the whole script, then execute its statements in turn.

use std::time::Duration;

use num_bigint::BigUint;

use super::Session;
use super::audience::{Audience, Stage};
use super::event::{Cut, Event};
use super::watch::{self, Watch};
use crate::counting::budget::{self, Progress};
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::eval::report::Report;
use crate::eval::{self, Names};
use crate::syntax::tree::{Expr, ExprKind, Statement, StatementKind, Verb};

/// How long the length of a listing that was cut short may take to count.
const QUICK_COUNT: Duration = Duration::from_millis(250);

/// Gives the names as the script leaves them.
pub(super) fn perform(
    session: &Session,
    text: &str,
    stage: &Stage<impl Audience>,
) -> Result<Names, Vec<Problem>> {
    let outcome = parse_and_execute(session, text, stage);
    // A stopped run is closed by the thread that stopped it, which knows why.
    if budget::poll().is_ok() {
        stage.close(outcome.as_ref().err().map_or(&[], Vec::as_slice));
    }
    outcome
}

/// The statements and the warnings, or else every syntax error.
pub(crate) fn parse(
    text: &str,
    names: &Names,
) -> Result<(Vec<Statement>, Vec<Problem>), Vec<Problem>> {
    let parsed = crate::syntax::parse(text, &|name| names.is_bound(name));
    let (warnings, errors): (Vec<_>, Vec<_>) = parsed
        .problems
        .into_iter()
        .partition(|problem| problem.is_warning);
    if errors.is_empty() {
        Ok((parsed.statements, warnings))
    } else {
        Err(errors)
    }
}

fn parse_and_execute(
    session: &Session,
    text: &str,
    stage: &Stage<impl Audience>,
) -> Result<Names, Vec<Problem>> {
    let (statements, warnings) = parse(text, &session.names)?;
    let mut warnings = warnings.into_iter().peekable();
    let mut names = Names::clone(&session.names);
    for statement in statements {
        stage.begin(statement.span);
        let tell = |event| {
            stage
                .tell(event)
                .map_err(|fault| vec![Problem::at(statement.span, &fault)])
        };
        while let Some(warning) =
            warnings.next_if(|warning| warning.span.start <= statement.span.end)
        {
            tell(Event::Warning(warning))?;
        }
        tell(execute(session, &statement, text, &mut names, stage).map_err(|error| vec![error])?)?;
    }
    Ok(names)
}

/// Gives the event that ends the statement.
fn execute(
    session: &Session,
    statement: &Statement,
    text: &str,
    names: &mut Names,
    stage: &Stage<impl Audience>,
) -> Result<Event, Problem> {
    budget::report(|progress| *progress = Progress::default());
    let mut is_full = false;
    let outcome = eval::execute(statement, text, names, &session.options, &mut |report| {
        is_full = stage.tell(report.into())?;
        if is_full {
            Err(watch::interrupted())
        } else {
            Ok(())
        }
    });
    if !is_full {
        return outcome.map(|()| Event::End);
    }
    let session = session.with_names(names.clone());
    let lines = count_lines(&session, statement, text);
    let statement = text
        .get(statement.span.start..statement.span.end)
        .unwrap_or_default()
        .to_owned();
    Ok(Event::Cut(Box::new(Cut {
        statement,
        session,
        lines,
    })))
}

fn count_lines(session: &Session, listing: &Statement, text: &str) -> Option<BigUint> {
    let StatementKind::Query { query, table } = &listing.kind else {
        return None;
    };
    let query = length_of(query).filter(|_| table.is_empty())?;
    let statement = Statement {
        kind: StatementKind::Query {
            query,
            table: Vec::new(),
        },
        span: listing.span,
    };
    let (session, text) = (session.hurried(QUICK_COUNT), text.to_owned());
    let watch = Watch::new(session.caps, session.canceller.clone());
    let count = move || {
        let mut count = None;
        let mut sink = |report| {
            if let Report::Value {
                value: Value::Number(number),
                ..
            } = report
            {
                count = number.to_natural();
            }
            Ok(())
        };
        eval::execute(
            &statement,
            &text,
            &mut Names::clone(&session.names),
            &session.options,
            &mut sink,
        )
        .ok()?;
        count
    };
    watch.supervise(count, || ()).ok()?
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
            Verb::Sample { draws, .. } => draws.clone(),
            _ => None,
        },
        _ => None,
    }
}
