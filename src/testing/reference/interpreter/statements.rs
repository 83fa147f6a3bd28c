//! Runs a script, and says what its last statement must give.

use itertools::Itertools;

use super::collections::entries_of;
use super::scope::{Function, Scope};
use super::stop::{Result, Stop, mistake, unsettled};
use super::value::{Family, Form, Member, Value};
use crate::syntax::parse;
use crate::syntax::tree::{Binding, Expr, ExprKind, Manner, StatementKind, Verb};
use crate::testing::reference::answer::{Answer, Expected};

/// The script must be definitions, and then one query.
pub fn run(script: &str) -> Result<Expected> {
    let parsed = parse(script, &|_| false);
    if parsed.problems.iter().any(|problem| !problem.is_warning) {
        return mistake("a syntax error");
    }
    let mut scope = Scope::default();
    for statement in parsed.statements {
        match statement.kind {
            StatementKind::Let { name, value } => {
                scope = scope.with_variable(&name.text, scope.evaluate(&value)?);
            }
            StatementKind::Function {
                name,
                parameters,
                body,
            } => {
                let names = parameters.iter().map(|parameter| parameter.name().cloned());
                let Some(parameters) = names.collect() else {
                    return Err(Stop::Unsettled("a function by cases"));
                };
                scope = scope.with_function(Function {
                    name,
                    parameters,
                    body,
                });
            }
            StatementKind::Query { query, table } if table.is_empty() => {
                return scope.query(&query);
            }
            StatementKind::Query { query, table } => return scope.table(&query, &table),
            _ => break,
        }
    }
    unsettled("a script that ends in no query")
}

impl Scope {
    fn query(&self, query: &Expr) -> Result<Expected> {
        match &query.kind {
            ExprKind::Family(family) if family.skip.is_some() || family.limit.is_some() => Ok(
                Expected::Exactly(Answer::List(listed(&self.family(family)?)?)),
            ),
            ExprKind::Verb(verb) => self.statement_of_verb(verb),
            _ => Ok(Expected::Exactly(answer(&self.evaluate(query)?)?)),
        }
    }

    fn statement_of_verb(&self, verb: &Verb) -> Result<Expected> {
        Ok(match verb {
            Verb::List(family) => {
                Expected::Exactly(Answer::List(listed(&self.family_of(family)?)?))
            }
            Verb::Nth { position, family } => {
                Expected::Exactly(shown(&self.nth(position, family)?)?)
            }
            Verb::Sample(sample) => {
                let may_repeat = sample.manner != Manner::WithoutRepeats;
                self.draws(&sample.draws, &sample.family, may_repeat)?
            }
            Verb::Check(query) | Verb::Explain(query) => {
                Expected::EndingIn(answer(&self.evaluate(query)?)?)
            }
            _ => Expected::Exactly(answer(&self.verb(verb)?)?),
        })
    }

    fn draws(&self, draws: &Option<Expr>, family: &Expr, may_repeat: bool) -> Result<Expected> {
        Ok(Expected::Draws {
            members: listed(&self.family_of(family)?)?,
            number: draws.as_ref().map(|draws| self.size(draws)).transpose()?,
            may_repeat,
        })
    }

    /// `QUERY for …`: the values of the names, in front of each line of each result.
    fn table(&self, query: &Expr, bindings: &[Binding]) -> Result<Expected> {
        let is_table = |verb: &Verb| matches!(verb, Verb::By { .. } | Verb::ProbBy { .. });
        let names = bindings
            .iter()
            .flat_map(|binding| binding.pattern.names())
            .collect_vec();
        let mut rows = Vec::new();
        for scope in self.bind(bindings)? {
            let values = names
                .iter()
                .filter_map(|name| scope.look_up(&name.text))
                .collect_vec();
            let result = scope.evaluate(query)?;
            let lines = match &query.kind {
                ExprKind::Verb(verb) if is_table(verb) => entries_of(&result)?,
                _ => vec![Value::list([result])],
            };
            for line in lines {
                rows.push(Value::list([values.clone(), entries_of(&line)?].concat()));
            }
        }
        Ok(Expected::Exactly(answer(&Value::list(rows))?))
    }
}

fn listed(family: &Family) -> Result<Vec<Answer>> {
    family
        .counted()
        .into_iter()
        .map(|member| shown(member))
        .collect()
}

/// A member as a program gets it: its entries, or the contents of its boxes.
fn shown(member: &Member) -> Result<Answer> {
    match &member.form {
        Form::Boxes(contents) => all_answers(contents),
        Form::Plain | Form::Domino => all_answers(&member.entries),
    }
}

fn all_answers(values: &[Value]) -> Result<Answer> {
    values.iter().map(answer).try_collect().map(Answer::List)
}

fn answer(value: &Value) -> Result<Answer> {
    match value {
        Value::Truth(truth) => Ok(Answer::Word(truth.to_string())),
        Value::Text(text) => Ok(Answer::of_text(&text.spelling)),
        Value::List(_, Form::Boxes(entries)) | Value::List(entries, _) => all_answers(entries),
        Value::Collection(collection) => all_answers(&collection.copies()),
        Value::Missing => Err(Stop::Missing),
        _ => Ok(Answer::Word(value.to_number()?.to_string())),
    }
}
