//! Runs one statement, and reports what it prints.

use super::definitions::Names;
use super::dry_run::first_mistake;
use super::object::Object;
use super::output::Output;
use super::report::{Options, Sink};
use super::scope::Scope;
use super::stop::{At, Result};
use super::written::verb_of;
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::syntax::tree::{Expr, Name, Parameter, Statement, StatementKind, Verb};

/// What a statement changes among the names.
enum Effect<'a> {
    Nothing,
    Define(&'a Name, Object),
    DefineFunction {
        name: &'a Name,
        parameters: &'a [Parameter],
        body: &'a Expr,
    },
    /// A single value was printed, which becomes `ans`.
    Answer(Value),
}

/// Runs a statement. If it fails, `names` is as it was.
pub(crate) fn execute(
    statement: &Statement,
    source: &str,
    names: &mut Names,
    options: &Options,
    sink: &mut Sink,
) -> std::result::Result<(), Problem> {
    let scope = Scope::of_statement(names, source, statement.span);
    let mistake = first_mistake(statement, source, names);
    // The scope is gone after this, so the names have no other holder and change in place.
    let effect = run(scope, statement, mistake, options, sink);
    match effect.map_err(|stop| stop.into_problem(statement.span))? {
        Effect::Nothing => {}
        Effect::Define(name, object) => names.define(&name.text, object),
        Effect::DefineFunction {
            name,
            parameters,
            body,
        } => names.define_function(name, parameters, body, source),
        Effect::Answer(value) => names.ans = Some(value),
    }
    Ok(())
}

/// Evaluates the statement unless it has a `mistake`, and reports its warnings even if it fails.
fn run<'a>(
    scope: Scope,
    statement: &'a Statement,
    mistake: Option<(Problem, Vec<Problem>)>,
    options: &Options,
    sink: &mut Sink,
) -> Result<Effect<'a>> {
    let mut output = Output::new(sink, options, scope.context.clone(), statement.span);
    let effect = match mistake {
        Some((error, warnings)) => {
            warnings.into_iter().for_each(|warning| scope.warn(warning));
            Err(error.into())
        }
        None => evaluate(&scope, &statement.kind, &mut output),
    };
    output.flush_warnings()?;
    effect
}

fn evaluate<'a>(
    scope: &Scope,
    statement: &'a StatementKind,
    output: &mut Output,
) -> Result<Effect<'a>> {
    match statement {
        StatementKind::Let { name, value } => Ok(Effect::Define(name, definition(scope, value)?)),
        StatementKind::Function {
            name,
            parameters,
            body,
        } => {
            scope.warn_of_stale_cases(name, parameters);
            Ok(Effect::DefineFunction {
                name,
                parameters,
                body,
            })
        }
        StatementKind::Query { query, table } => {
            let value = output.answer(scope, query, table)?;
            Ok(value.map_or(Effect::Nothing, Effect::Answer))
        }
        StatementKind::Assert { claim, table } => {
            match verb_of(claim) {
                Some(Verb::Open(open)) => scope.assert_open(open)?,
                _ => scope.on_every_pass(table, |scope| scope.assert(claim, table))?,
            }
            Ok(Effect::Nothing)
        }
    }
}

/// What `let` binds: a value, or a family, which is not counted yet.
fn definition(scope: &Scope, expr: &Expr) -> Result<Object> {
    let object = match scope.object(expr)? {
        Object::Term(term) => scope.settle(term, expr.span)?.into(),
        family => family,
    };
    object.check_bulk().at(expr.span)?;
    Ok(object)
}
