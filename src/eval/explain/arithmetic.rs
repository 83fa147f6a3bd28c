//! Explains arithmetic on counts: each count in turn, and then how they are put together.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::Worked;
use crate::counting::budget;
use crate::counting::explanation::formula::{self, Formula, binomial, factorial, number, power};
use crate::counting::explanation::{Derivation, PRODUCT_RULE, SUM_RULE, Step};
use crate::counting::measure::{Function, Op, Term};
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::eval::expression::bare;
use crate::eval::scope::{Result, Scope};
use crate::eval::written::pattern_span;
use crate::syntax::tree::{Binding, Expr, ExprKind, Factor, Sign};

pub(super) const ARITHMETIC: &str = "arithmetic";
const TOGETHER: &str = "Put these together as the question says";
const MOST_TERMS: usize = 12;

/// A value and its formula, built up side by side. The evaluator's own operators give the value.
type Operand = (Value, Formula);

/// The counts that have been met in an expression.
#[derive(Default)]
struct Parts(Vec<(String, Derivation)>);

impl Scope {
    pub(super) fn worked_arithmetic(&self, expr: &Expr) -> Result<Option<Worked>> {
        let mut parts = Parts::default();
        let Some((value, formula)) = self.operation_of(expr, &mut parts)? else {
            return Ok(None);
        };
        let is_every = |wanted: Factor, rest: &[(Factor, Expr)]| {
            rest.iter().all(|(factor, _)| *factor == wanted)
        };
        let (method, words) = match &expr.kind {
            _ if parts.0.is_empty() => (ARITHMETIC, "Work it out"),
            ExprKind::Sum(first, rest) if chain(first, rest).into_iter().any(is_operation) => {
                (ARITHMETIC, TOGETHER)
            }
            ExprKind::Product(first, rest) if chain(first, rest).into_iter().any(is_operation) => {
                (ARITHMETIC, TOGETHER)
            }
            ExprKind::Product(_, rest) if is_every(Factor::Times, rest) => {
                (PRODUCT_RULE, "Multiply")
            }
            ExprKind::Product(_, rest) if is_every(Factor::Over, rest) => (ARITHMETIC, "Divide"),
            ExprKind::Sum(_, rest) if rest.iter().all(|(sign, _)| *sign == Sign::Plus) => {
                (SUM_RULE, "Add")
            }
            ExprKind::Binder(name, ..) if name.text.eq_ignore_ascii_case("sum") => {
                (SUM_RULE, "Add")
            }
            _ => (ARITHMETIC, TOGETHER),
        };
        let mut derivation = Derivation::of_parts(method, parts.0, formula);
        derivation.steps.push(match &value {
            Value::Number(value) if derivation.formula.value.as_ref() != Some(value) => {
                Step::gives(words, &number(value.clone()))
            }
            _ => Step::gives(words, &derivation.formula),
        });
        Ok(Some(Worked::new(value, self.quoted(expr), derivation)))
    }

    /// None unless it is an operation on numbers.
    fn operation_of(&self, expr: &Expr, parts: &mut Parts) -> Result<Option<Operand>> {
        let mut operands = |exprs: Vec<&Expr>| -> Result<Option<Vec<Operand>>> {
            if exprs.len() > 4 * MOST_TERMS {
                Ok(None)
            } else {
                exprs
                    .into_iter()
                    .map(|expr| self.operand(expr, parts))
                    .collect()
            }
        };
        let span = expr.span;
        let mut one = |op: Op,
                       exprs: Vec<&Expr>,
                       write: &dyn Fn(Vec<Formula>) -> Option<Formula>| {
            operands(exprs)?.map_or(Ok(None), |operands| self.applied(op, operands, write, span))
        };
        match &expr.kind {
            ExprKind::Negate(inner) => one(Op::Negate, vec![inner], &|mut inner| {
                inner.pop().map(Formula::negated)
            }),
            ExprKind::Factorial(inner) => {
                one(Function::Factorial.into(), vec![inner], &|mut inner| {
                    inner.pop().map(factorial)
                })
            }
            ExprKind::Power(base, exponent) => one(Op::Power, vec![base, exponent], &|sides| {
                sides.into_iter().reduce(power)
            }),
            ExprKind::Call(name, arguments) => {
                match self.builtin(name).and_then(|word| Function::named(&word)) {
                    Some((function, arity))
                        if arity.contains(&arguments.len())
                            && !matches!(function, Function::Face | Function::Suit) =>
                    {
                        one(function.into(), arguments.iter().collect(), &|arguments| {
                            Some(Formula::call(&name.text, arguments))
                        })
                    }
                    _ => Ok(None),
                }
            }
            ExprKind::Sum(first, rest) => {
                let Some(terms) = operands(chain(first, rest))? else {
                    return Ok(None);
                };
                let signs = std::iter::once(&Sign::Plus).chain(rest.iter().map(|(sign, _)| sign));
                terms.into_iter().zip(signs).try_fold(
                    Some((Value::number(0), number(0))),
                    |total, ((value, term), sign)| {
                        let value = if *sign == Sign::Plus {
                            value
                        } else {
                            self.constant(Op::Negate, vec![value], span)?
                        };
                        let write = |sides: Vec<Formula>| {
                            sides
                                .into_iter()
                                .reduce(|a, b| if *sign == Sign::Plus { a + b } else { a - b })
                        };
                        total.map_or(Ok(None), |total| {
                            self.applied(Op::Add, vec![total, (value, term)], &write, span)
                        })
                    },
                )
            }
            ExprKind::Product(first, rest) => {
                let Some(mut factors) = operands(chain(first, rest))?.map(Vec::into_iter) else {
                    return Ok(None);
                };
                let first = factors.next();
                factors
                    .zip(rest)
                    .try_fold(first, |total, (operand, (factor, _))| {
                        let (op, join) = operator(*factor);
                        total.map_or(Ok(None), |total| {
                            self.applied(
                                op,
                                vec![total, operand],
                                &|sides| sides.into_iter().reduce(join),
                                span,
                            )
                        })
                    })
            }
            ExprKind::Binder(name, bindings, body) => match name.text.to_lowercase().as_str() {
                "sum" => self.unrolled(bindings, body, parts, (Op::Add, formula::sum)),
                "product" => self.unrolled(bindings, body, parts, (Op::Multiply, formula::product)),
                _ => Ok(None),
            },
            _ => Ok(None),
        }
    }

    /// None unless it is a number.
    fn operand(&self, expr: &Expr, parts: &mut Parts) -> Result<Option<Operand>> {
        let inner = bare(expr);
        if let Some(operand) = budget::deeper(|| self.operation_of(inner, parts))? {
            return Ok(operand.0.as_number().is_ok().then_some(operand));
        }
        let Some(Worked {
            value: Value::Number(value),
            reading,
            derivation,
            ..
        }) = (!is_operation(inner))
            .then(|| self.worked(inner))
            .transpose()?
        else {
            return Ok(None);
        };
        let formula = Some(derivation.formula.clone())
            .filter(|formula| formula.value.as_ref() == Some(&value));
        match derivation.steps.is_empty() {
            true if matches!(inner.kind, ExprKind::Number(_))
                || self.local(self.text(inner.span)).is_some() => {}
            true => parts.0.push((
                format!("Take {reading}"),
                Derivation::one_step(ARITHMETIC, "Its value is", number(value.clone())),
            )),
            false => parts
                .0
                .push((format!("Find {}", self.quoted(inner)), derivation)),
        }
        Ok(Some((
            Value::Number(value.clone()),
            formula.unwrap_or(number(value)),
        )))
    }

    /// A short sum or product, term by term.
    fn unrolled(
        &self,
        bindings: &[Binding],
        body: &Expr,
        parts: &mut Parts,
        (op, join): (Op, fn(Vec<Formula>) -> Formula),
    ) -> Result<Option<Operand>> {
        let mut passes = Vec::new();
        let flow = self.each_pass(bindings, &mut |scope| {
            passes.push(scope.clone());
            Ok(if passes.len() > MOST_TERMS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        if flow.is_break() {
            return Ok(None);
        }
        let term = |scope: &Scope| {
            let (known, values) = (parts.0.len(), scope.values_of(bindings)?);
            let term = scope.operand(body, parts)?;
            let names = bindings
                .iter()
                .map(|binding| self.text(pattern_span(&binding.pattern)));
            let setting = names
                .zip(&values)
                .map(|(name, value)| format!("{name} = {}", value.brief()))
                .join(", ");
            parts
                .0
                .iter_mut()
                .skip(known)
                .for_each(|(words, _)| *words += &format!(" for {setting}"));
            Ok(term)
        };
        let terms = passes
            .iter()
            .map(term)
            .collect::<Result<Option<Vec<Operand>>>>()?;
        terms.map_or(Ok(None), |terms| {
            self.applied(op, terms, &|terms| Some(join(terms)), body.span)
        })
    }

    fn applied(
        &self,
        op: Op,
        operands: Vec<Operand>,
        write: &dyn Fn(Vec<Formula>) -> Option<Formula>,
        span: Span,
    ) -> Result<Option<Operand>> {
        let (values, formulas) = operands.into_iter().unzip();
        let value = self.constant(op, values, span)?;
        Ok(write(formulas).map(|formula| (value, formula)))
    }

    fn constant(&self, op: Op, values: Vec<Value>, span: Span) -> Result<Value> {
        self.settle(
            self.apply(op, values.into_iter().map(Term::Const).collect_vec(), span)?,
            span,
        )
    }
}

fn chain<'a, Operator>(first: &'a Expr, rest: &'a [(Operator, Expr)]) -> Vec<&'a Expr> {
    std::iter::once(first)
        .chain(rest.iter().map(|(_, operand)| operand))
        .collect()
}

fn operator(factor: Factor) -> (Op, fn(Formula, Formula) -> Formula) {
    match factor {
        Factor::Times => (Op::Multiply, |a, b| a * b),
        Factor::Over => (Op::Divide, |a, b| a / b),
        Factor::Mod => (Op::Modulo, Formula::modulo),
        Factor::Choose => (Function::Binomial.into(), binomial),
    }
}

fn is_operation(expr: &Expr) -> bool {
    use ExprKind::{Factorial, Negate, Power, Product, Sum};
    matches!(
        bare(expr).kind,
        Sum(..) | Product(..) | Power(..) | Negate(_) | Factorial(_)
    )
}
