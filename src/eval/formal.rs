//! `coeff` and `expand`, which read an expression as a formula in variables.
//!
//! The arithmetic of the expression is kept as a tree, and whatever else is in it must be a number.
//! In a scope, a variable is a local name whose value is a text, by which its formula is looked up.
//! So an inner name hides it as usual, and to use it as a number is an error.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::definitions::UserFunction;
use super::object::Object;
use super::scope::Scope;
use super::stop::{At, Result, Stop, refuse};
use super::written::bare;
use crate::counting::algebra::{self, Expression, Monomial, Named, Surd};
use crate::counting::budget;
use crate::counting::fault::{self, Cause, Fault};
use crate::counting::measure::{Sort, Term};
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Binding, Expr, ExprKind, Factor, Name, Sign, chain_operands};

/// A formula has at most so many parts, once its sums, products and calls are written out.
const MOST_PARTS: usize = 1_000_000;
const DEEPEST_CALL: usize = 200;

impl Scope {
    /// `coeff MONOMIAL of SERIES`
    pub fn coefficient(&self, monomial: &Expr, series: &Expr, span: Span) -> Result<Value> {
        let monomial = self.monomial(monomial)?;
        let series = self.formal(series, monomial.keys())?;
        algebra::coefficient(&series, &monomial)
            .and_then(as_value)
            .at(span)
    }

    /// `expand SERIES [to MONOMIAL]`
    pub fn expansion(&self, series: &Expr, last: Option<&Expr>, span: Span) -> Result<Value> {
        let expanded = match last {
            Some(last) => {
                let last = self.monomial(last)?;
                algebra::expand_to(&self.formal(series, last.keys())?, &last)
            }
            None => algebra::expand(&self.formal(series, [])?),
        };
        expanded.and_then(as_value).at(span)
    }

    /// A product of powers of names, such as `x^3 * y`.
    pub fn monomial(&self, expr: &Expr) -> Result<Monomial> {
        let mut monomial = Monomial::new();
        self.multiply_into(&mut monomial, expr)?;
        Ok(monomial)
    }

    fn multiply_into(&self, monomial: &mut Monomial, expr: &Expr) -> Result<()> {
        let (name, exponent) = match &bare(expr).kind {
            ExprKind::Name(name) => (name, 1),
            ExprKind::Power(base, exponent) if let ExprKind::Name(name) = &bare(base).kind => {
                (name, self.integer(exponent)?)
            }
            ExprKind::Product(first, rest) if rest.iter().all(|(by, _)| *by == Factor::Times) => {
                let mut factors = chain_operands(first, rest);
                return factors.try_for_each(|factor| self.multiply_into(monomial, factor));
            }
            _ => {
                let message = "expected a power of a variable, such as `x^3` or `x^3*y^2`";
                let help = "for the constant term, write `x^0`";
                return refuse(Problem::error(expr.span, message).with_help(help));
            }
        };
        let total = monomial.entry(name.clone()).or_insert(0);
        let too_high = |_| Fault::limit("an exponent here must be below 2^63");
        *total = i64::try_from(i128::from(*total) + exponent)
            .map_err(too_high)
            .at(expr.span)?;
        Ok(())
    }

    /// An expression as a formula in these variables, and in the names that mean nothing else.
    pub fn formal<'v>(
        &self,
        expr: &Expr,
        variables: impl IntoIterator<Item = &'v Arc<str>>,
    ) -> Result<Expression> {
        let formulas = Formulas::default();
        let mut scope = self.clone();
        for name in variables {
            scope.bind(
                name.clone(),
                formulas.stand_in(Expression::Name(name.clone())),
                false,
            );
        }
        formulas.read(&scope, expr)
    }
}

/// A polynomial is its text, unless it is a number.
fn as_value(formula: Expression) -> fault::Result<Value> {
    if formula.names().is_empty() {
        return formula.with_roots(&[]).map(Value::from);
    }
    Ok(Value::Text(formula.to_string().into()))
}

#[derive(Default)]
struct Formulas {
    /// What each variable and each argument of a call stands for, by its text.
    by_text: RefCell<FxHashMap<String, Expression>>,
    parts: Cell<usize>,
    calls: Cell<usize>,
}

impl Formulas {
    /// The value to which to bind a name that stands for this formula.
    fn stand_in(&self, formula: Expression) -> Object {
        let text = formula.to_string();
        let object = Value::Text(text.as_str().into()).into();
        self.by_text.borrow_mut().insert(text, formula);
        object
    }

    fn count_parts(&self, more: usize, span: Span) -> Result<()> {
        self.parts.set(self.parts.get() + more);
        if self.parts.get() > MOST_PARTS || self.calls.get() > DEEPEST_CALL {
            let message = format!(
                "this formula is too long to expand: \
                 the limit is {MOST_PARTS} parts, and calls {DEEPEST_CALL} deep"
            );
            return Err(Fault::limit(message)).at(span);
        }
        budget::poll().at(span)
    }

    fn read(&self, scope: &Scope, expr: &Expr) -> Result<Expression> {
        self.count_parts(1, expr.span)?;
        let read = |inner: &Expr| self.read(scope, inner);
        budget::deeper(|| match &expr.kind {
            ExprKind::Group(inner) => read(inner),
            ExprKind::Name(name) => self.name(scope, name, expr),
            ExprKind::Negate(inner) => Ok(-read(inner)?),
            ExprKind::Power(base, exponent) => Ok(read(base)?.pow(read(exponent)?)),
            ExprKind::Sum(first, rest) => {
                let mut terms = vec![read(first)?];
                for (sign, term) in rest {
                    terms.push(if *sign == Sign::Plus {
                        read(term)?
                    } else {
                        -read(term)?
                    });
                }
                Ok(Expression::sum(terms))
            }
            ExprKind::Product(first, rest) => {
                rest.iter()
                    .try_fold(read(first)?, |product, (operator, factor)| {
                        let factor = read(factor)?;
                        Ok(match operator {
                            Factor::Times => product * factor,
                            Factor::Over => product / factor,
                            Factor::Mod => Expression::call(Named::Mod, vec![product, factor]),
                            Factor::Choose => Expression::binomial(product, factor),
                        })
                    })
            }
            ExprKind::If {
                test,
                then,
                otherwise,
            } => {
                let holds = scope.settle(scope.test(test)?, test.span)?.as_bool();
                read(if holds.at(test.span)? {
                    then
                } else {
                    otherwise
                })
            }
            ExprKind::Call(name, arguments) => self.call(scope, name, arguments, expr),
            ExprKind::Binder(name, bindings, body) => match &*name.text.to_lowercase() {
                "sum" => self.each(scope, bindings, body).map(Expression::sum),
                "product" => self.each(scope, bindings, body).map(Expression::product),
                _ => number(scope, expr),
            },
            _ => number(scope, expr),
        })
    }

    /// A name that is unbound is a variable, unless it is a number here, as `size` may be.
    fn name(&self, scope: &Scope, name: &Arc<str>, expr: &Expr) -> Result<Expression> {
        let Some(object) = scope.bound_to(name) else {
            let is_number = match scope.name(name, expr.span) {
                Ok(Object::Term(term)) => matches!(term.sort(), Sort::Number | Sort::Unknown),
                Err(Stop::Problem(_)) => false,
                _ => true,
            };
            if is_number {
                return number(scope, expr);
            }
            return Ok(Expression::Name(name.clone()));
        };
        if let Some(Value::Text(text)) = object.constant()
            && let Some(formula) = self.by_text.borrow().get(&**text)
        {
            self.count_parts(text.len(), expr.span)?;
            return Ok(formula.clone());
        }
        number(scope, expr)
    }

    fn each(&self, scope: &Scope, bindings: &[Binding], body: &Expr) -> Result<Vec<Expression>> {
        let mut parts = Vec::new();
        scope.on_every_pass(bindings, |scope| {
            parts.push(self.read(scope, body)?);
            Ok(())
        })?;
        Ok(parts)
    }

    fn call(
        &self,
        scope: &Scope,
        name: &Name,
        arguments: &[Expr],
        whole: &Expr,
    ) -> Result<Expression> {
        let itself = scope
            .function
            .as_ref()
            .filter(|function| function.name == name.text);
        if let Some(function) = itself.or_else(|| scope.defined_function(&name.text)) {
            // A call that can be worked out is remembered, so only one that cannot is written out.
            return match number(scope, whole) {
                Err(Stop::Problem(problem))
                    if matches!(problem.cause, Cause::Mistake | Cause::Undefined) =>
                {
                    self.written_out(scope, function, arguments, whole.span)?
                        .ok_or(problem.into())
                }
                outcome => outcome,
            };
        }
        match (Named::spelt(&name.text), arguments) {
            (Some(function @ (Named::Sqrt | Named::Exp | Named::Log)), [inside]) => {
                Ok(Expression::call(function, vec![self.read(scope, inside)?]))
            }
            _ => number(scope, whole),
        }
    }

    /// The body of one of the user's functions, with formulas as its arguments. `None` if no case
    /// or rule takes them.
    fn written_out(
        &self,
        scope: &Scope,
        function: &Arc<UserFunction>,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Option<Expression>> {
        scope.skip_in_dry_run()?;
        let argument = |expr: &Expr| match scope.object(expr) {
            Ok(Object::Term(Term::Const(Value::Text(_)))) | Err(Stop::Problem(_)) => {
                Ok(self.stand_in(self.read(scope, expr)?))
            }
            outcome => outcome,
        };
        let arguments = arguments
            .iter()
            .map(argument)
            .collect::<Result<Vec<Object>>>()?;
        let clause = function.clause_for(&arguments);
        let Some(clause) = clause.filter(|clause| clause.parameters.len() == arguments.len())
        else {
            return Ok(None);
        };
        let inner = scope.scope_of_body(function, clause, arguments).at(span)?;
        self.calls.set(self.calls.get() + 1);
        let body = self.read(&inner, &clause.body);
        self.calls.set(self.calls.get() - 1);
        body.map(Some)
            .map_err(|stop| scope.stop_at_call(stop, function, span))
    }
}

/// A part that has no variable in it.
fn number(scope: &Scope, expr: &Expr) -> Result<Expression> {
    let value = scope.settle(scope.number(expr)?, expr.span)?;
    match value {
        Value::Surd(surd) => Ok(Surd::clone(&surd).into()),
        _ => Ok(value.as_number().at(expr.span)?.clone().into()),
    }
}
