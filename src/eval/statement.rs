//! Runs one statement, and reports what it prints.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::expression::{Want, bare};
use super::function::UserFunction;
use super::picture::Picture;
use super::report::{Options, Report, Sink};
use super::scope::{At, Context, Names, Object, Result, Scope, refuse};
use super::show::verb_of;
use super::subject::Subject;
use crate::counting::fault;
use crate::counting::query::Query;
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Binding, Expr, ExprKind, Pattern, Statement, StatementKind, Verb};

/// Runs a statement. If it fails, `names` is as it was.
pub(crate) fn execute(
    statement: &Statement,
    source: &str,
    names: &mut Names,
    options: &Options,
    sink: &mut Sink,
) -> std::result::Result<(), Problem> {
    let span = statement.span;
    if let StatementKind::Function {
        name,
        parameters,
        body,
    } = &statement.kind
    {
        let function = Arc::new(UserFunction::define(name, parameters, body, names, source));
        Arc::make_mut(&mut names.functions).insert(name.text.clone(), function);
        return Ok(());
    }
    let scope = Scope::new(Context::new(names.clone(), source, span));
    let mut output = Output {
        sink,
        options,
        context: scope.context.clone(),
        warned: Vec::new(),
        prefix: None,
        span,
    };
    let outcome = output.run(&scope, &statement.kind);
    let outcome = output
        .warn()
        .and(outcome)
        .map_err(|stop| stop.into_problem(span))?;
    // With no other holder left, the names change in place.
    drop((scope, output));
    match (&statement.kind, outcome) {
        (StatementKind::Let { name, .. }, Some(object)) => {
            drop(Arc::make_mut(&mut names.values).insert(name.text.clone(), object))
        }
        (_, Some(Object::Term(term))) => names.ans = term.constant().cloned(),
        _ => {}
    }
    Ok(())
}

pub(super) struct Output<'a, 'b> {
    sink: &'a mut Sink<'b>,
    pub options: &'a Options,
    context: Arc<Context>,
    warned: Vec<Span>,
    /// The values of the `for` names, which start each row.
    prefix: Option<Vec<Value>>,
    pub span: Span,
}

impl Output<'_, '_> {
    /// Gives what `let` binds, or the single value that was printed.
    fn run(&mut self, scope: &Scope, statement: &StatementKind) -> Result<Option<Object>> {
        match statement {
            StatementKind::Let { value, .. } => {
                let object = match scope.object(value)? {
                    Object::Term(term) => scope.settle(term, value.span)?.into(),
                    family => family,
                };
                object.check_bulk().at(value.span).map(|()| Some(object))
            }
            StatementKind::Query { query, table } => match verb_of(query) {
                Some(Verb::Show(inner)) => self
                    .draw(scope.show(inner, table, self.options.screen_rows)?)
                    .map(|()| None),
                Some(Verb::Trace(family)) => self.traces(scope, family, table).map(|()| None),
                _ if table.is_empty() => Ok(self.query(scope, query)?.map(Object::from)),
                _ => self.table(scope, query, table).map(|()| None),
            },
            StatementKind::Assert { claim, table } => scope
                .each_pass(table, &mut |scope| {
                    scope.assert(claim, table).map(ControlFlow::Continue)
                })
                .map(|_| None),
            StatementKind::Function { .. } => Ok(None),
        }
    }

    fn warn(&mut self) -> Result<()> {
        for warning in self.context.take_warnings() {
            if !self.warned.contains(&warning.span) {
                self.warned.push(warning.span);
                (self.sink)(Report::Warning(warning)).at(self.span)?;
            }
        }
        Ok(())
    }

    pub fn report(&mut self, report: Report) -> Result<()> {
        self.warn()?;
        (self.sink)(report).at(self.span)
    }

    /// Starts a table or a listing, unless `for` has started one around it.
    fn begin(&mut self, report: Report) -> Result<()> {
        if self.prefix.is_none() {
            self.report(report)
        } else {
            self.warn()
        }
    }

    fn row(&mut self, values: Vec<Value>) -> Result<()> {
        self.report(Report::Row(
            [self.prefix.clone().unwrap_or_default(), values].concat(),
        ))
    }

    fn value(&mut self, value: Value, reading: Option<String>) -> Result<()> {
        value.check_bulk().at(self.span)?;
        if let Value::Collection(items) = &value {
            items.reserve().at(self.span)?;
        }
        if self.prefix.is_some() {
            self.row(vec![value])
        } else {
            self.report(Report::Value { value, reading })
        }
    }

    fn lines(&mut self, lines: Vec<u8>) -> fault::Result<()> {
        let Some(prefix) = &self.prefix else {
            return (self.sink)(Report::Members(lines));
        };
        String::from_utf8_lossy(&lines)
            .lines()
            .try_for_each(|line| {
                (self.sink)(Report::Row(
                    [&prefix[..], &[Value::Text(line.into())]].concat(),
                ))
            })
    }

    fn draw(&mut self, picture: Picture) -> Result<()> {
        self.report(Report::Picture(Box::new(picture)))
    }

    fn traces(&mut self, scope: &Scope, family: &Expr, bindings: &[Binding]) -> Result<()> {
        let rows = self.options.screen_rows;
        let mut trace = |scope: &Scope| {
            self.draw(scope.nested().trace(family, rows)?)
                .map(ControlFlow::Continue)
        };
        scope.each_pass(bindings, &mut trace).map(drop)
    }

    fn table(&mut self, scope: &Scope, query: &Expr, bindings: &[Binding]) -> Result<()> {
        let mut start = Some(Report::Table {
            headings: table_headings(scope, query, bindings),
        });
        let passes = scope.each_pass(bindings, &mut |scope| {
            start.take().map_or(Ok(()), |start| self.report(start))?;
            self.prefix = Some(scope.values_of(bindings)?);
            self.query(scope, query).map(|_| ControlFlow::Continue(()))
        });
        passes.and_then(|_| start.map_or(Ok(()), |start| self.report(start)))
    }

    /// Prints a query, and gives its value if that is a single one.
    fn query(&mut self, outer: &Scope, query: &Expr) -> Result<Option<Value>> {
        let (scope, span) = (outer.nested(), query.span);
        match &query.kind {
            ExprKind::Family(family) if family.skip.is_some() || family.limit.is_some() => {
                self.list(&scope, query).map(|()| None)
            }
            ExprKind::Call(name, arguments)
                if name.text.eq_ignore_ascii_case("count")
                    && arguments.len() == 1
                    && !scope.context.names.functions.contains_key(&name.text)
                    && scope.is_family(&arguments[0]) =>
            {
                self.single(&scope, &arguments[0])
            }
            ExprKind::Verb(verb) => match &**verb {
                Verb::Count(family) if scope.is_family(family) => self.single(&scope, family),
                Verb::List(family) => self.list(&scope, family).map(|()| None),
                Verb::Nth { position, family } => {
                    let subject = scope.subject(family)?;
                    self.member(&subject, &scope.nth(position, &subject, span)?)
                }
                Verb::Sample {
                    draws: None,
                    family,
                    seed,
                } => {
                    let (subject, mut drawn) = (scope.subject(family)?, Vec::new());
                    scope.sample(None, &subject, seed.as_ref(), span, &mut |member| {
                        member.clone_into(&mut drawn);
                        Ok(())
                    })?;
                    self.member(&subject, &drawn)
                }
                Verb::Sample {
                    draws,
                    family,
                    seed,
                } => self
                    .samples(
                        &scope,
                        draws.as_ref(),
                        &scope.subject(family)?,
                        seed.as_ref(),
                    )
                    .map(|()| None),
                Verb::By { .. } | Verb::ProbBy { .. } => {
                    let rows = scope.rows(verb, span)?;
                    self.begin(Report::Table {
                        headings: headings_of(&scope, query),
                    })?;
                    rows.into_iter()
                        .try_for_each(|row| self.row(row))
                        .map(|()| None)
                }
                Verb::Check(inner) => self.check(outer, inner).map(|()| None),
                Verb::Explain(inner) => self.explain(outer, inner),
                _ => self.single(outer, query),
            },
            _ => self.single(outer, query),
        }
    }

    fn single(&mut self, scope: &Scope, expr: &Expr) -> Result<Option<Value>> {
        let (value, reading) = match scope.object(expr)? {
            Object::Term(term) => (scope.settle(term, expr.span)?, None),
            Object::Family(subject) => {
                let count = self
                    .sharded(scope, &subject, expr.span)?
                    .count()
                    .at(expr.span)?;
                (
                    Value::number(count),
                    self.options
                        .readings
                        .then(|| subject.reading())
                        .transpose()
                        .at(expr.span)?,
                )
            }
        };
        self.value(value.clone(), reading).map(|()| Some(value))
    }

    fn sharded(&mut self, scope: &Scope, subject: &Subject, span: Span) -> Result<Query> {
        let query = scope.counted(subject, span);
        self.warn()?;
        self.options
            .shard
            .as_ref()
            .map_or(Ok(query.clone()), |shard| {
                query.shard(&shard.index, &shard.shards)
            })
            .at(span)
    }

    fn member(&mut self, subject: &Subject, member: &[i128]) -> Result<Option<Value>> {
        self.value(
            Value::Text(
                subject
                    .vocabulary
                    .family
                    .print(member)
                    .at(self.span)?
                    .into(),
            ),
            None,
        )?;
        subject.entries(member).map(Some).at(self.span)
    }

    fn list(&mut self, scope: &Scope, expr: &Expr) -> Result<()> {
        let span = self.span;
        let query = match scope.object(expr)? {
            Object::Family(subject) => self.sharded(scope, &subject, expr.span)?,
            Object::Term(_) => {
                let items = scope.settle(scope.list(expr)?, expr.span)?;
                self.begin(Report::Listing)?;
                let mut print = |item: Value| {
                    crate::counting::budget::poll()
                        .and_then(|()| self.lines(format!("{item}\n").into_bytes()))
                };
                return match &items {
                    Value::Collection(items) => items.iter().try_for_each(print).at(span),
                    _ => items
                        .to_entries()
                        .and_then(|entries| entries.iter().cloned().try_for_each(&mut print))
                        .at(span),
                };
            }
        };
        self.begin(Report::Listing)?;
        query.list(&mut |lines| self.lines(lines)).at(expr.span)
    }

    fn samples(
        &mut self,
        scope: &Scope,
        draws: Option<&Expr>,
        subject: &Subject,
        seed: Option<&Expr>,
    ) -> Result<()> {
        let mut has_begun = false;
        scope.sample(draws, subject, seed, self.span, &mut |member| {
            if !std::mem::replace(&mut has_begun, true) {
                self.begin(Report::Listing)
                    .map_err(super::scope::Stop::into_fault)?;
            }
            self.lines((subject.vocabulary.family.print(member)? + "\n").into_bytes())
        })?;
        if has_begun {
            Ok(())
        } else {
            self.begin(Report::Listing)
        }
    }

    /// In a table there is room for the formula alone.
    fn explain(&mut self, scope: &Scope, query: &Expr) -> Result<Option<Value>> {
        let (explanation, value) = scope.explain(query)?;
        if self.prefix.is_none() {
            return self
                .report(Report::Explanation(Box::new(explanation)))
                .map(|()| value);
        }
        let working = explanation.formula.unwrap_or(explanation.method);
        self.row(
            [working, explanation.value]
                .map(|text| Value::Text(text.into()))
                .into(),
        )
        .map(|()| None)
    }

    fn check(&mut self, scope: &Scope, query: &Expr) -> Result<()> {
        let query = match &bare(query).kind {
            ExprKind::Verb(verb) => match &**verb {
                Verb::List(family) | Verb::Sample { family, .. } => family,
                _ => query,
            },
            _ => query,
        };
        let answer = |scope: &Scope| scope.settle(scope.term_as(query, Want::Count)?, query.span);
        let listed = answer(&scope.with_mood(|mood| mood.is_plain = true))?;
        let fast = answer(scope)?;
        let agree = fast == listed;
        match self.prefix {
            Some(_) => self.row(vec![
                fast,
                listed,
                Value::Text(if agree { "agree" } else { "differ" }.into()),
            ])?,
            None => self.report(Report::Check { fast, listed })?,
        }
        if agree {
            Ok(())
        } else {
            refuse(
                Problem::error(query.span, "the fast answer and the plain listing differ")
                    .with_help(
                        "this is a fault in ways; trust the listing, and please report the query",
                    ),
            )
        }
    }
}

pub(super) fn table_headings(scope: &Scope, query: &Expr, bindings: &[Binding]) -> Vec<String> {
    let indices = bindings
        .iter()
        .map(|binding| scope.text(pattern_span(&binding.pattern)).to_owned());
    indices.chain(headings_of(scope, query)).collect()
}

fn headings_of(scope: &Scope, query: &Expr) -> Vec<String> {
    let words = match &query.kind {
        ExprKind::Verb(verb) => match &**verb {
            Verb::By { key, .. } => vec![scope.text(key.span), "count"],
            Verb::ProbBy { key, .. } => vec![scope.text(key.span), "probability"],
            Verb::Check(_) => vec!["fast", "listed", "check"],
            Verb::Explain(_) => vec!["working", "value"],
            _ => vec!["value"],
        },
        _ => vec!["value"],
    };
    words.into_iter().map(str::to_owned).collect()
}

pub(super) fn pattern_span(pattern: &Pattern) -> Span {
    match pattern {
        Pattern::Name(name) => name.span,
        Pattern::Parts(_, span) => *span,
    }
}

impl Scope {
    pub(super) fn values_of(&self, bindings: &[Binding]) -> Result<Vec<Value>> {
        bindings
            .iter()
            .map(|binding| self.settle(self.whole(&binding.pattern)?, binding.source.span))
            .collect()
    }

    fn assert(&self, claim: &Expr, table: &[Binding]) -> Result<()> {
        if self
            .settle(self.test(claim)?, claim.span)?
            .as_bool()
            .at(claim.span)?
        {
            return Ok(());
        }
        let names = table
            .iter()
            .zip(self.values_of(table)?)
            .map(|(binding, value)| {
                format!(
                    "{} = {}",
                    self.text(pattern_span(&binding.pattern)),
                    value.brief()
                )
            });
        let place = if table.is_empty() {
            String::new()
        } else {
            format!(" for {}", itertools::join(names, ", "))
        };
        let mut claim = bare(claim);
        while let ExprKind::And(parts) = &claim.kind
            && let Some(failed) = parts.iter().find(|part| {
                self.value(part)
                    .is_ok_and(|truth| truth == Value::Bool(false))
            })
        {
            claim = bare(failed);
        }
        let side = |expr: &Expr| {
            self.value(expr)
                .map_or("nothing".to_owned(), |value| value.brief())
        };
        let sides = match &claim.kind {
            ExprKind::Compare(left, rest) if rest.len() == 1 => {
                format!(
                    ": the left side is {} and the right side is {}",
                    side(left),
                    side(&rest[0].1)
                )
            }
            ExprKind::Compare(first, rest) => format!(
                ": the sides are {}, {}",
                side(first),
                itertools::join(rest.iter().map(|(_, expr)| side(expr)), ", ")
            ),
            _ => String::new(),
        };
        refuse(Problem::error(
            claim.span,
            format!("this assertion is false{place}{sides}"),
        ))
    }
}
