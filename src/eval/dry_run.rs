//! Finds a statement's mistakes without answering it, for an editor and before a run.
//!
//! A dry run is the ordinary evaluation, but it skips whatever may be slow: verbs, long loops,
//! recursion and large arithmetic. What was skipped is an unknown number or truth where the place
//! says which, and otherwise ends the expression around it in silence. So a dry run may miss an
//! error, but does not invent one.

use std::sync::Arc;

use super::definitions::Names;
use super::method::method_named;
use super::object::{Object, Want};
use super::scope::Scope;
use super::stop::{At, Result, Stop};
use super::written::{bare, operands};
use crate::counting::fault::Cause;
use crate::counting::measure::{Op, Sort, Term, Variable};
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind, Parameter, Statement, StatementKind, Verb};

/// How many values of each loop are tried.
const MOST_PASSES: usize = 2;
/// A built-in function of a larger number is skipped.
const LARGEST_ARGUMENT: u128 = 64;
/// A power with a larger base or exponent is skipped.
const LARGEST_IN_POWER: u128 = 1000;
/// An operator that goes through a larger collection is skipped.
const LARGEST_COLLECTION: i128 = 1000;

/// Gives the statement's warnings and its error. A name that it defines is bound whatever happens.
pub(crate) fn dry_run(statement: &Statement, source: &str, names: &mut Names) -> Vec<Problem> {
    // A function is defined first, since its body may call it.
    if let StatementKind::Function {
        name,
        parameters,
        body,
    } = &statement.kind
    {
        names.define_function(name, parameters, body, source);
    }
    let scope = Scope::of_dry_run(names, source, statement.span);
    let outcome = scope.dry_run_statement(&statement.kind);
    let mut problems = scope.context.take_warnings();
    // With no other holder left, the names change in place.
    drop(scope);
    if let StatementKind::Let { name, .. } = &statement.kind {
        match &outcome {
            Ok(Some(object)) => names.define(&name.text, object.clone()),
            _ => names.define(&name.text, unknown_object()),
        }
    }
    if let Some(error) = outcome.err().and_then(certain_error) {
        if let StatementKind::Function { name, .. } = &statement.kind {
            names.bind_unknown(&name.text);
        }
        problems.push(error);
    }
    problems
}

/// Looks for a mistake before anything is counted. If it finds one, it gives the warnings too.
pub(super) fn first_mistake(
    statement: &Statement,
    source: &str,
    names: &Names,
) -> Option<(Problem, Vec<Problem>)> {
    // A family alone is read to its end before it is counted, and a function is not run at all.
    match &statement.kind {
        StatementKind::Function { .. } => return None,
        StatementKind::Query { query: expr, .. } | StatementKind::Let { value: expr, .. }
            if matches!(expr.kind, ExprKind::Family(_)) =>
        {
            return None;
        }
        _ => {}
    }
    let mut scope = Scope::of_dry_run(names, source, statement.span);
    scope.mood.is_cautious = true;
    let error = certain_error(scope.dry_run_statement(&statement.kind).err()?)?;
    (error.cause == Cause::Mistake).then(|| (error, scope.context.take_warnings()))
}

/// The error, if a real run would meet it too. That may have other limits.
fn certain_error(stop: Stop) -> Option<Problem> {
    let (Stop::Problem(error) | Stop::Missing(error)) = stop else {
        return None;
    };
    matches!(error.cause, Cause::Mistake | Cause::Undefined).then_some(error)
}

impl Names {
    /// Binds the name of a faulty definition, so that its uses are not reported as well.
    pub(crate) fn bind_unknown(&mut self, name: &Arc<str>) {
        self.define(name, unknown_object());
        if self.functions.contains_key(name) {
            Arc::make_mut(&mut self.functions).swap_remove(name);
        }
    }
}

/// Stands in for a value of this sort that was skipped. Being no constant, it is never worked on.
fn unknown(sort: Sort) -> Term {
    Term::Var(Variable::fresh(sort))
}

/// Stands in for something of which not even the sort is known.
fn unknown_object() -> Object {
    Object::Term(unknown(Sort::Unknown))
}

/// The hooks that the evaluator calls, by which evaluation becomes a dry run.
impl Scope {
    pub fn is_dry_run(&self) -> bool {
        self.mood.is_dry_run
    }

    /// Stops here, if this is a dry run.
    pub fn skip_in_dry_run(&self) -> Result<()> {
        if self.is_dry_run() {
            return Err(Stop::Skipped);
        }
        Ok(())
    }

    /// Stops a dry run at a name of which nothing is known.
    pub fn skip_if_unknown(&self, name: &str) -> Result<()> {
        if self.is_dry_run()
            && let Some(Object::Term(Term::Var(variable))) = self.bound_to(name)
            && variable.sort == Sort::Unknown
        {
            return Err(Stop::Skipped);
        }
        Ok(())
    }

    /// Stops a dry run at this pass of a loop, numbered from 1, unless it is among the first few.
    pub fn skip_late_pass(&self, pass: usize) -> Result<()> {
        if pass > MOST_PASSES {
            return self.skip_in_dry_run();
        }
        Ok(())
    }

    /// Works out an operator on constants, if that is surely quick.
    pub fn dry_run_operator(&self, op: Op, values: &[Value], span: Span) -> Result<Term> {
        if values.iter().all(|value| is_quick(op, value)) {
            match op.apply(values) {
                Err(fault) if fault.cause() == Cause::Limit => {}
                outcome => return outcome.map(Term::Const).at(span),
            }
        }
        match op.sort(values.iter().map(Sort::of)) {
            sort @ (Sort::Number | Sort::Bool) => Ok(unknown(sort)),
            _ => Err(Stop::Skipped),
        }
    }

    /// What stands in for a family's count or its members.
    pub fn dry_run_family(&self, want: Want) -> Result<Term> {
        match want {
            Want::Count => Ok(unknown(Sort::Number)),
            Want::Members => Err(Stop::Skipped),
        }
    }

    /// The term of an expression whose place needs this sort. If a dry run skips the expression,
    /// the sort is all that is known of it.
    pub fn term_of_sort(&self, expr: &Expr, sort: Sort) -> Result<Term> {
        match self.term(expr) {
            Err(Stop::Skipped) => {
                self.look_past_the_skip(expr)?;
                Ok(unknown(sort))
            }
            outcome => outcome,
        }
    }

    /// Lowers what a verb is given, and leaves the verb unanswered.
    pub fn dry_run_verb(&self, verb: &Verb) -> Result<Object> {
        self.lower_arguments_of(verb)?;
        match verb {
            Verb::Count(_)
            | Verb::Coefficient { .. }
            | Verb::Rank { .. }
            | Verb::Prob { .. }
            | Verb::Mean { .. }
            | Verb::Variance { .. }
            | Verb::Median { .. }
            | Verb::Stddev { .. }
            | Verb::Distinct { .. } => Ok(Object::Term(unknown(Sort::Number))),
            _ => Err(Stop::Skipped),
        }
    }
}

impl Scope {
    /// The outermost scope of a dry run of the text at this span.
    pub fn of_dry_run(names: &Names, source: &str, span: Span) -> Scope {
        let mut scope = Scope::of_statement(names, source, span);
        scope.mood.is_dry_run = true;
        scope
    }

    /// Gives what `let` binds, if that is known.
    fn dry_run_statement(&self, statement: &StatementKind) -> Result<Option<Object>> {
        match statement {
            StatementKind::Let { value, .. } => return self.dry_run_definition(value),
            StatementKind::Function {
                parameters, body, ..
            } => self.dry_run_body(parameters, body)?,
            StatementKind::Query { query, table } => self.on_every_pass(table, |scope| {
                scope.term_of_sort(query, Sort::Unknown).map(drop)
            })?,
            StatementKind::Assert { claim, table } => {
                self.on_every_pass(table, |scope| scope.test(claim).map(drop))?;
            }
        }
        Ok(None)
    }

    /// The value of a `let`, or an unknown number, or none if not even that much is known.
    fn dry_run_definition(&self, value: &Expr) -> Result<Option<Object>> {
        let object = match self.object(value) {
            Err(Stop::Skipped) => {
                self.look_past_the_skip(value)?;
                return Ok(None);
            }
            outcome => outcome?,
        };
        Ok(match object.open_term().map(Term::sort) {
            None => Some(object),
            Some(Sort::Number) => Some(Object::Term(unknown(Sort::Number))),
            Some(_) => None,
        })
    }

    /// Looks through a function's body, knowing nothing of its parameters.
    fn dry_run_body(&self, parameters: &[Parameter], body: &Expr) -> Result<()> {
        let mut scope = self.clone();
        for name in parameters.iter().filter_map(Parameter::name) {
            scope.bind(name.text.clone(), unknown_object(), false);
        }
        scope.look_for_mistakes(body)
    }

    /// Lowers each part of a verb in the scope that it would have, only for the mistakes in it.
    fn lower_arguments_of(&self, verb: &Verb) -> Result<()> {
        match verb {
            Verb::Count(expr) | Verb::List(expr) => {
                let object = self.object_as(expr, Want::Members)?;
                self.coerce(object, Want::Count, expr.span).map(drop)
            }
            Verb::Check(expr) | Verb::Explain(expr) | Verb::Show(expr) | Verb::Trace(expr) => {
                self.term(expr).map(drop)
            }
            // What is wrong at one size may be right at the next.
            Verb::Open(_) => Err(Stop::Skipped),
            Verb::Using { query, method } => {
                method_named(method)?;
                self.term(query).map(drop)
            }
            Verb::Rank { family, .. } => self.subject(family).map(drop),
            Verb::Coefficient { monomial, series }
            | Verb::Expand {
                series,
                last: Some(monomial),
            } => self
                .formal(series, self.monomial(monomial)?.keys())
                .map(drop),
            Verb::Expand { series, last: None } => self.formal(series, []).map(drop),
            Verb::Prob {
                family,
                event,
                given,
            } => self.inside_drawn(family, given)?.test(event).map(drop),
            Verb::ProbBy { family, key, given } => {
                self.inside_drawn(family, given)?.term(key).map(drop)
            }
            Verb::Mean { measure, family }
            | Verb::Variance { measure, family }
            | Verb::Median { measure, family }
            | Verb::Stddev { measure, family } => {
                self.inside_family(family)?.number(measure).map(drop)
            }
            Verb::Distinct {
                measure: key,
                family,
            }
            | Verb::Values {
                measure: key,
                family,
            }
            | Verb::By { family, key } => self.inside_family(family)?.term(key).map(drop),
            Verb::Nth { position, family } => {
                // The family is lowered for its warnings even if the position is wrong.
                let position = self.number(position);
                let family = self.subject(family);
                position.and(family).map(drop)
            }
            Verb::Sample(sample) => {
                for number in sample.draws.iter().chain(&sample.seed) {
                    self.number(number)?;
                }
                self.subject(&sample.family).map(drop)
            }
        }
    }

    /// The scope of a condition on this family.
    fn inside_family(&self, family: &Expr) -> Result<Scope> {
        Ok(self.inside(&self.subject(family)?.vocabulary))
    }

    /// The scope of a condition on the family that `prob` draws from.
    fn inside_drawn(&self, family: &Expr, given: &Option<Expr>) -> Result<Scope> {
        Ok(self.inside(&self.drawn(family, given.as_ref())?.vocabulary))
    }

    /// Looks for mistakes in the later operands of an expression that was skipped at its first.
    fn look_past_the_skip(&self, expr: &Expr) -> Result<()> {
        let later: Vec<&Expr> = match &bare(expr).kind {
            ExprKind::Sum(first, rest) => operands(first, rest).skip(1).collect(),
            ExprKind::Compare(first, rest) => operands(first, rest).skip(1).collect(),
            ExprKind::If {
                test,
                then,
                otherwise,
            } if self.test(test)?.constant().is_none() => vec![then, otherwise],
            _ => Vec::new(),
        };
        for operand in later {
            if !may_name_items(operand) {
                self.look_for_mistakes(operand)?;
            }
        }
        Ok(())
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

/// Whether this argument is small enough for the operator to be surely quick.
fn is_quick(op: Op, argument: &Value) -> bool {
    match (op, argument) {
        (Op::Function(_), Value::Number(number)) => {
            let whole = number.floor().to_i128();
            whole.is_some_and(|whole| whole.unsigned_abs() <= LARGEST_ARGUMENT)
        }
        (Op::Power | Op::Divide | Op::Modulo | Op::Function(_), Value::Surd(_)) => false,
        (Op::Power, Value::Number(number)) => {
            let whole = number.floor().to_i128();
            whole.is_some_and(|whole| whole.unsigned_abs() <= LARGEST_IN_POWER)
        }
        (Op::Multiply | Op::Divide | Op::Modulo, Value::Number(number)) => {
            number.floor().to_i128().is_some()
        }
        (
            Op::Function(_) | Op::Reduce(_) | Op::Measure(_) | Op::Without | Op::Slice,
            Value::Collection(items),
        ) => {
            let size = items.size().to_i128();
            size.is_some_and(|size| size <= LARGEST_COLLECTION)
        }
        _ => true,
    }
}

/// Whether an operand may name items of the operand that was skipped, which would look unknown.
fn may_name_items(operand: &Expr) -> bool {
    use ExprKind::{Braces, List, Name, Range, Tuple};
    matches!(
        bare(operand).kind,
        Name(_) | Braces(_) | Range(..) | List(_) | Tuple(_)
    )
}
