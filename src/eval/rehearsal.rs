//! Finds a statement's mistakes without answering it, for an editor.
//!
//! A rehearsal is the ordinary evaluation, but it skips whatever may be slow: verbs, long loops, recursion and large
//! arithmetic. What was skipped is an unknown number or truth where the place says which, and otherwise ends the
//! expression around it in silence. So a rehearsal may miss an error, but does not invent one.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::expression::{Want, bare};
use super::function::UserFunction;
use super::scope::{Context, Names, Object, Result, Scope, Stop};
use super::subject::Vocabulary;
use crate::builtins::{self, Builtin, Category};
use crate::counting::fault::Cause;
use crate::counting::measure::{Measure, Op, Sort, Term, Variable};
use crate::counting::value::{Kind, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Base, Expr, ExprKind, Statement, StatementKind, Verb};

/// How many values of each loop are tried.
const PASSES: usize = 2;
const LARGEST_ARGUMENT: u128 = 64;
const LARGEST_COLLECTION: i128 = 1000;

/// Gives the statement's warnings and its error. A name that it defines is bound whatever happens.
pub(crate) fn rehearse(statement: &Statement, source: &str, names: &mut Names) -> Vec<Problem> {
    if let StatementKind::Function {
        name,
        parameters,
        body,
    } = &statement.kind
    {
        let function = Arc::new(UserFunction::define(name, parameters, body, names, source));
        Arc::make_mut(&mut names.functions).insert(name.text.clone(), function);
    }
    let scope = Scope::rehearsing(names, source, statement.span);
    let outcome = scope.rehearse_statement(&statement.kind);
    let mut problems = scope.context.take_warnings();
    // With no other holder left, the names change in place.
    drop(scope);
    let (object, error) = match outcome {
        Ok(object) => (object, None),
        Err(Stop::Problem(error) | Stop::Missing(error))
            if matches!(error.cause, Cause::Mistake | Cause::Undefined) =>
        {
            (None, Some(error))
        }
        Err(_) => (None, None),
    };
    match &statement.kind {
        StatementKind::Let { name, .. } => {
            let object = object.unwrap_or(Object::Term(unknown(Sort::Unknown)));
            Arc::make_mut(&mut names.values).insert(name.text.clone(), object);
        }
        StatementKind::Function { name, .. } if error.is_some() => names.bind_unknown(&name.text),
        _ => {}
    }
    problems.extend(error);
    problems
}

impl Names {
    /// Binds the name of a faulty definition, so that its uses are not reported as well.
    pub(crate) fn bind_unknown(&mut self, name: &Arc<str>) {
        Arc::make_mut(&mut self.values).insert(name.clone(), Object::Term(unknown(Sort::Unknown)));
        if self.functions.contains_key(name) {
            Arc::make_mut(&mut self.functions).swap_remove(name);
        }
    }
}

/// What a condition on one family can speak of.
pub(crate) struct MemberWords {
    /// Its items, boxes, kinds of items and named entries.
    pub own: Vec<Arc<str>>,
    /// The measures and kinds that mean something for it.
    pub built_in: Vec<&'static Builtin>,
}

/// There are none if the base has a mistake, or rests on something that a rehearsal skips.
pub(crate) fn member_words(base: &Base, source: &str, names: &Names) -> Option<MemberWords> {
    let span = Span {
        start: 0,
        end: source.len(),
    };
    let outer = Scope::rehearsing(names, source, span);
    let vocabulary = outer.nested().base(base, span).ok()?.vocabulary;
    let scope = outer.inside(&vocabulary);
    let fits = |row: &&Builtin| match row.category {
        Category::Measure => {
            row.fits(vocabulary.base) && scope.measure(row.name, None, span).is_ok()
        }
        Category::Kind => Kind::named(row.name).is_some_and(|kind| vocabulary.may_hold(kind)),
        _ => false,
    };
    let own = [vocabulary.entry_names.clone(), scope.item_names()].concat();
    Some(MemberWords {
        own,
        built_in: builtins::all().filter(fits).collect(),
    })
}

impl Vocabulary {
    /// Any condition may speak of numbers, but only some of cards, coins or letters.
    fn may_hold(&self, kind: Kind) -> bool {
        // A run may be a billion numbers, and its first speaks for them all.
        let samples = self
            .items
            .iter()
            .flat_map(|items| items.runs())
            .take(LARGEST_COLLECTION as usize);
        let samples = Value::list(samples.map(|run| run.first.clone()));
        kind.is_of_numbers()
            || Measure::Has.apply(&samples, &[Value::Kind(kind)], None) == Ok(Value::Bool(true))
    }
}

fn unknown(sort: Sort) -> Term {
    Term::Var(Variable::fresh(sort))
}

impl Object {
    fn is_unknown(&self) -> bool {
        matches!(self, Object::Term(Term::Var(variable)) if variable.sort == Sort::Unknown)
    }
}

/// The hooks by which evaluation becomes a rehearsal.
impl Scope {
    /// Stops a rehearsal here, if the reason holds.
    pub fn skip_if(&self, reason: impl FnOnce() -> bool) -> Result<()> {
        if self.mood.is_rehearsal && reason() {
            Err(Stop::Skipped)
        } else {
            Ok(())
        }
    }

    pub fn skip_if_unknown(&self, name: &str) -> Result<()> {
        let object = || {
            self.local(name)
                .map(|local| &local.object)
                .or_else(|| self.context.names.values.get(name))
        };
        self.skip_if(|| object().is_some_and(Object::is_unknown))
    }

    pub fn skip_after_a_few(&self, passes: &mut usize) -> Result<()> {
        *passes += 1;
        self.skip_if(|| *passes > PASSES)
    }

    /// Works out an operator on constants, if that is surely quick.
    pub fn rehearse_operator(&self, op: Op, values: &[Value], span: Span) -> Result<Term> {
        let is_light = |value: &Value| match (op, value) {
            (Op::Function(_), Value::Number(number)) => number
                .floor()
                .to_i128()
                .is_some_and(|number| number.unsigned_abs() <= LARGEST_ARGUMENT),
            (
                Op::Function(_) | Op::Reduce(_) | Op::Measure(_) | Op::Without | Op::Slice,
                Value::Collection(items),
            ) => items
                .size()
                .to_i128()
                .is_some_and(|size| size <= LARGEST_COLLECTION),
            _ => true,
        };
        match values
            .iter()
            .all(is_light)
            .then(|| op.apply(values, self.order()))
        {
            Some(Ok(value)) => Ok(Term::Const(value)),
            Some(Err(fault)) if fault.cause() != Cause::Limit => {
                Err(Problem::at(span, &fault).into())
            }
            _ => match op.sort(&values.iter().cloned().map(Term::Const).collect::<Vec<_>>()) {
                sort @ (Sort::Number | Sort::Bool) => Ok(unknown(sort)),
                _ => Err(Stop::Skipped),
            },
        }
    }

    /// A family where its count or its members are needed.
    pub fn rehearse_count(&self, want: Want) -> Result<Term> {
        if want == Want::Count {
            Ok(unknown(Sort::Number))
        } else {
            Err(Stop::Skipped)
        }
    }

    /// The term of an expression whose place needs this sort, which is all that is known if it is skipped.
    pub fn term_of_sort(&self, expr: &Expr, sort: Sort) -> Result<Term> {
        match self.term(expr) {
            Err(Stop::Skipped) => self.look_past_the_skip(expr).map(|()| unknown(sort)),
            term => term,
        }
    }

    /// Lowers what a verb is given, and leaves the verb unanswered.
    pub fn rehearse_verb(&self, verb: &Verb) -> Result<Object> {
        let about = |family: &Expr| Ok::<_, Stop>(self.inside(&self.subject(family)?.vocabulary));
        let drawn = |family, given: &Option<Expr>| {
            Ok::<_, Stop>(self.inside(&self.drawn(family, given.as_ref())?.vocabulary))
        };
        match verb {
            Verb::Count(expr) => self.term(expr).map(drop)?,
            Verb::Rank { family, .. } => about(family).map(drop)?,
            Verb::Prob {
                family,
                event,
                given,
            } => drawn(family, given)?.test(event).map(drop)?,
            Verb::Mean { measure, family } | Verb::Variance { measure, family } => {
                about(family)?.number(measure).map(drop)?;
            }
            Verb::Distinct { measure, family } => about(family)?.term(measure).map(drop)?,
            Verb::By { family, key } => return about(family)?.term(key).and(Err(Stop::Skipped)),
            Verb::ProbBy { family, key, given } => {
                return drawn(family, given)?.term(key).and(Err(Stop::Skipped));
            }
            Verb::Nth { position, family } => {
                return self
                    .number(position)
                    .and(about(family))
                    .and(Err(Stop::Skipped));
            }
            Verb::Sample {
                draws,
                family,
                seed,
            } => {
                draws
                    .iter()
                    .chain(seed)
                    .try_for_each(|number| self.number(number).map(drop))?;
                return about(family).and(Err(Stop::Skipped));
            }
            Verb::List(expr)
            | Verb::Check(expr)
            | Verb::Explain(expr)
            | Verb::Show(expr)
            | Verb::Trace(expr) => {
                return self.term(expr).and(Err(Stop::Skipped));
            }
        }
        Ok(Object::Term(unknown(Sort::Number)))
    }

    fn rehearsing(names: &Names, source: &str, span: Span) -> Scope {
        let mut scope = Scope::new(Context::new(names.clone(), source, span));
        scope.mood.is_rehearsal = true;
        scope
    }

    /// Gives what `let` binds, if that is known.
    fn rehearse_statement(&self, statement: &StatementKind) -> Result<Option<Object>> {
        let go_on = |outcome: Result<()>| outcome.map(ControlFlow::Continue);
        match statement {
            StatementKind::Let { value, .. } => match self.object(value) {
                Ok(Object::Term(term)) if term.constant().is_none() => {
                    Ok((term.sort() == Sort::Number).then(|| Object::Term(unknown(Sort::Number))))
                }
                Err(Stop::Skipped) => self.look_past_the_skip(value).map(|()| None),
                object => object.map(Some),
            },
            StatementKind::Function {
                parameters, body, ..
            } => {
                let mut scope = self.clone();
                for parameter in parameters {
                    scope.bind(
                        parameter.text.clone(),
                        Object::Term(unknown(Sort::Unknown)),
                        false,
                    );
                }
                scope.look_for_mistakes(body).map(|()| None)
            }
            StatementKind::Query { query, table } => self
                .each_pass(table, &mut |scope| {
                    go_on(scope.term_of_sort(query, Sort::Unknown).map(drop))
                })
                .map(|_| None),
            StatementKind::Assert { claim, table } => self
                .each_pass(table, &mut |scope| go_on(scope.test(claim).map(drop)))
                .map(|_| None),
        }
    }

    /// Tries the operands of an expression that was skipped at the first of them, but for those that may be items.
    fn look_past_the_skip(&self, expr: &Expr) -> Result<()> {
        let operands: Vec<&Expr> = match &bare(expr).kind {
            ExprKind::Sum(_, rest) => rest.iter().map(|(_, operand)| operand).collect(),
            ExprKind::Compare(_, rest) => rest.iter().map(|(_, operand)| operand).collect(),
            ExprKind::If {
                test,
                then,
                otherwise,
            } if self.test(test)?.constant().is_none() => vec![then, otherwise],
            _ => Vec::new(),
        };
        let may_be_items = |operand: &&Expr| {
            use ExprKind::{Braces, List, Name, Range, Tuple};
            matches!(
                bare(operand).kind,
                Name(_) | Braces(_) | Range(..) | List(_) | Tuple(_)
            )
        };
        operands
            .into_iter()
            .filter(|operand| !may_be_items(operand))
            .try_for_each(|part| self.look_for_mistakes(part))
    }

    /// Fails only for what is wrong whatever the values, since a run may never get here.
    fn look_for_mistakes(&self, expr: &Expr) -> Result<()> {
        match self.object(expr) {
            Err(Stop::Problem(problem)) if problem.cause == Cause::Mistake => Err(problem.into()),
            Err(Stop::Skipped) => self.look_past_the_skip(expr),
            _ => Ok(()),
        }
    }
}
