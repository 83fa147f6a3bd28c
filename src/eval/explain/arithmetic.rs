//! Explains arithmetic on counts: each count in turn, and then how they are put together.

use super::worked::{ARITHMETIC, Worked, bare_formula, comes_to};
use crate::counting::budget;
use crate::counting::explanation::formula::{self, Formula, binomial, factorial, number, power};
use crate::counting::explanation::{Derivation, PRODUCT_RULE, SUM_RULE, Step};
use crate::counting::measure::{Function, Op, Reduce, Term};
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::eval::arithmetic::operator_of;
use crate::eval::loops::break_if;
use crate::eval::measure::binder_named;
use crate::eval::scope::Scope;
use crate::eval::stop::Result;
use crate::eval::written::{bare, operands};
use crate::syntax::tree::{Binding, Expr, ExprKind, Factor, Name, Sign};

/// A binder with more terms than this is not written out.
const MOST_TERMS: usize = 12;
/// Nor is a chain or a call with more operands than this taken apart.
const MOST_OPERANDS: usize = 48;

/// A value and its formula, built up side by side. The evaluator's own operators give the value.
struct Operand {
    value: Value,
    formula: Formula,
}

/// The counts that have been met in an expression, each with the words that introduce it.
type Parts = Vec<(String, Derivation)>;

impl Scope {
    /// None unless the expression is an operation on numbers.
    pub(super) fn worked_arithmetic(&self, expr: &Expr) -> Result<Option<Worked>> {
        let mut parts = Parts::new();
        let Some(Operand { value, formula }) = self.operation_of(expr, &mut parts)? else {
            return Ok(None);
        };
        let (method, words) = last_step(expr, &parts);
        let step = match &value {
            Value::Number(_) if !comes_to(&formula, &value) => {
                Step::gives(words, &bare_formula(&value))
            }
            _ => Step::gives(words, &formula),
        };
        let mut derivation = Derivation::of_parts(method, parts, formula);
        derivation.steps.push(step);
        Ok(Some(Worked::new(
            value,
            self.operation_in_words(expr),
            derivation,
        )))
    }

    /// A sum or a product of counts in words. Any other arithmetic is quoted.
    fn operation_in_words(&self, expr: &Expr) -> String {
        let (opening, joint, counted): (&str, &str, Vec<&Expr>) = match &expr.kind {
            ExprKind::Sum(first, rest) if is_only(Sign::Plus, first, rest) => (
                "the ",
                "; together with the ",
                operands(first, rest).collect(),
            ),
            ExprKind::Product(first, rest) if is_only(Factor::Times, first, rest) => (
                "ways to pick one of the ",
                "; and then one of the ",
                operands(first, rest).collect(),
            ),
            _ => return self.quoted(expr),
        };
        let reading = |part: &Expr| {
            if !self.is_family(part) {
                return None;
            }
            self.subject(part).ok()?.reading().ok()
        };
        let readings: Option<Vec<String>> = counted.into_iter().map(reading).collect();
        readings.map_or_else(
            || self.quoted(expr),
            |readings| opening.to_owned() + &readings.join(joint),
        )
    }

    /// Works out an operation on numbers, and adds the counts in it to `parts`. None if it is not
    /// one, or is too long.
    fn operation_of(&self, expr: &Expr, parts: &mut Parts) -> Result<Option<Operand>> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Negate(inner) => self.unary(Op::Negate, inner, Formula::negated, parts, span),
            ExprKind::Factorial(inner) => {
                self.unary(Function::Factorial.into(), inner, factorial, parts, span)
            }
            ExprKind::Power(base, exponent) => self.worked_power(base, exponent, parts, span),
            ExprKind::Call(name, arguments) => self.worked_call(name, arguments, parts, span),
            ExprKind::Sum(first, rest) => self.worked_sum(first, rest, parts, span),
            ExprKind::Product(first, rest) => self.worked_product(first, rest, parts, span),
            ExprKind::Binder(name, bindings, body) => match binder_named(&name.text) {
                Some(Reduce::Sum) => self.unrolled(Op::Add, formula::sum, bindings, body, parts),
                Some(Reduce::Product) => {
                    self.unrolled(Op::Multiply, formula::product, bindings, body, parts)
                }
                _ => Ok(None),
            },
            _ => Ok(None),
        }
    }

    /// An operator on one number. `write` does to the formula what `op` does to the value.
    fn unary(
        &self,
        op: Op,
        inner: &Expr,
        write: fn(Formula) -> Formula,
        parts: &mut Parts,
        span: Span,
    ) -> Result<Option<Operand>> {
        let Some(Operand { value, formula }) = self.operand(inner, parts)? else {
            return Ok(None);
        };
        Ok(Some(Operand {
            value: self.operate(op, vec![value], span)?,
            formula: write(formula),
        }))
    }

    /// An operator on two numbers. `write` does to the formulas what `op` does to the values.
    fn binary(
        &self,
        op: Op,
        [left, right]: [Operand; 2],
        write: fn(Formula, Formula) -> Formula,
        span: Span,
    ) -> Result<Operand> {
        Ok(Operand {
            value: self.operate(op, vec![left.value, right.value], span)?,
            formula: write(left.formula, right.formula),
        })
    }

    /// An operator on many numbers. `write` does to the formulas what `op` does to the values.
    fn variadic(
        &self,
        op: Op,
        operands: Vec<Operand>,
        write: impl FnOnce(Vec<Formula>) -> Formula,
        span: Span,
    ) -> Result<Operand> {
        let apart = |operand: Operand| (operand.value, operand.formula);
        let (values, formulas) = operands.into_iter().map(apart).unzip();
        Ok(Operand {
            value: self.operate(op, values, span)?,
            formula: write(formulas),
        })
    }

    fn operate(&self, op: Op, values: Vec<Value>, span: Span) -> Result<Value> {
        let arguments: Vec<Term> = values.into_iter().map(Term::Const).collect();
        self.settle(self.apply(op, arguments, span)?, span)
    }

    fn worked_power(
        &self,
        base: &Expr,
        exponent: &Expr,
        parts: &mut Parts,
        span: Span,
    ) -> Result<Option<Operand>> {
        let Some(base) = self.operand(base, parts)? else {
            return Ok(None);
        };
        let Some(exponent) = self.operand(exponent, parts)? else {
            return Ok(None);
        };
        let sides = [base, exponent];
        self.binary(Op::Power, sides, power, span).map(Some)
    }

    /// A call of a built-in function of numbers.
    fn worked_call(
        &self,
        name: &Name,
        arguments: &[Expr],
        parts: &mut Parts,
        span: Span,
    ) -> Result<Option<Operand>> {
        let function = match self.builtin_function(name, arguments) {
            None | Some(Function::Face | Function::Suit) => return Ok(None),
            Some(function) => function,
        };
        let Some(arguments) = self.each_operand(arguments.iter().collect(), parts)? else {
            return Ok(None);
        };
        let write = |arguments| Formula::call(&name.text, arguments);
        let call = self.variadic(function.into(), arguments, write, span)?;
        Ok(Some(call))
    }

    fn worked_sum(
        &self,
        first: &Expr,
        rest: &[(Sign, Expr)],
        parts: &mut Parts,
        span: Span,
    ) -> Result<Option<Operand>> {
        let Some(terms) = self.each_operand(operands(first, rest).collect(), parts)? else {
            return Ok(None);
        };
        let signs = std::iter::once(Sign::Plus).chain(rest.iter().map(|(sign, _)| *sign));
        let mut total = Operand {
            value: Value::number(0),
            formula: number(0),
        };
        for (sign, mut term) in signs.zip(terms) {
            total = match sign {
                Sign::Plus => self.binary(Op::Add, [total, term], |a, b| a + b, span)?,
                Sign::Minus => {
                    // The core has no subtraction.
                    term.value = self.operate(Op::Negate, vec![term.value], span)?;
                    self.binary(Op::Add, [total, term], |a, b| a - b, span)?
                }
            };
        }
        Ok(Some(total))
    }

    fn worked_product(
        &self,
        first: &Expr,
        rest: &[(Factor, Expr)],
        parts: &mut Parts,
        span: Span,
    ) -> Result<Option<Operand>> {
        let factors = self.each_operand(operands(first, rest).collect(), parts)?;
        let mut factors = factors.into_iter().flatten();
        let Some(mut total) = factors.next() else {
            return Ok(None);
        };
        for ((factor, _), operand) in rest.iter().zip(factors) {
            let write = formula_operator(*factor);
            total = self.binary(operator_of(*factor), [total, operand], write, span)?;
        }
        Ok(Some(total))
    }

    /// A short `sum(…: BODY)` or `product(…: BODY)`, term by term.
    fn unrolled(
        &self,
        op: Op,
        write: fn(Vec<Formula>) -> Formula,
        bindings: &[Binding],
        body: &Expr,
        parts: &mut Parts,
    ) -> Result<Option<Operand>> {
        let mut passes = Vec::new();
        let flow = self.each_pass(bindings, &mut |scope| {
            passes.push(scope.clone());
            Ok(break_if(passes.len() > MOST_TERMS))
        })?;
        if flow.is_break() {
            return Ok(None);
        }
        let mut terms = Vec::new();
        for scope in passes {
            let pass = scope.describe_pass(bindings)?;
            let earlier_parts = parts.len();
            let term = scope.operand(body, parts)?;
            for (words, _) in &mut parts[earlier_parts..] {
                *words += &format!(" for {pass}");
            }
            let Some(term) = term else {
                return Ok(None);
            };
            terms.push(term);
        }
        self.variadic(op, terms, write, body.span).map(Some)
    }

    /// None unless they are all numbers, and not too many.
    fn each_operand(&self, exprs: Vec<&Expr>, parts: &mut Parts) -> Result<Option<Vec<Operand>>> {
        if exprs.len() > MOST_OPERANDS {
            return Ok(None);
        }
        let operands = exprs.into_iter().map(|expr| self.operand(expr, parts));
        operands.collect()
    }

    /// Works out one operand, and adds the counts in it to `parts`. None unless it is a number.
    fn operand(&self, expr: &Expr, parts: &mut Parts) -> Result<Option<Operand>> {
        let expr = bare(expr);
        match budget::deeper(|| self.operation_of(expr, parts))? {
            Some(operand) if matches!(operand.value, Value::Number(_)) => Ok(Some(operand)),
            None if !is_operation(expr) => self.leaf_operand(expr, parts),
            _ => Ok(None),
        }
    }

    /// An operand that is not taken apart. It becomes a part of its own, unless it is a literal or
    /// the name of a loop.
    fn leaf_operand(&self, expr: &Expr, parts: &mut Parts) -> Result<Option<Operand>> {
        let Worked {
            value: value @ Value::Number(_),
            reading,
            derivation,
            ..
        } = self.worked(expr)?
        else {
            return Ok(None);
        };
        let formula = if comes_to(&derivation.formula, &value) {
            derivation.formula.clone()
        } else {
            bare_formula(&value)
        };
        let is_literal = matches!(expr.kind, ExprKind::Number(_));
        let is_local = self.local(self.text(expr.span)).is_some();
        if !derivation.steps.is_empty() {
            let verb = if self.is_family(expr) {
                "Count the"
            } else {
                "Find"
            };
            parts.push((format!("{verb} {reading}"), derivation));
        } else if !is_literal && !is_local {
            let statement = Derivation::one_step(ARITHMETIC, "Its value is", bare_formula(&value));
            parts.push((format!("Take {reading}"), statement));
        }
        Ok(Some(Operand { value, formula }))
    }
}

/// The name of the method, and the words of the step, that put the parts of an operation together.
fn last_step(expr: &Expr, parts: &Parts) -> (&'static str, &'static str) {
    match &expr.kind {
        _ if parts.is_empty() => (ARITHMETIC, "Work it out"),
        ExprKind::Sum(first, rest) if is_only(Sign::Plus, first, rest) => (SUM_RULE, "Add"),
        ExprKind::Product(first, rest) if is_only(Factor::Times, first, rest) => {
            (PRODUCT_RULE, "Multiply")
        }
        ExprKind::Product(first, rest) if is_only(Factor::Over, first, rest) => {
            (ARITHMETIC, "Divide")
        }
        ExprKind::Binder(name, ..) if binder_named(&name.text) == Some(Reduce::Sum) => {
            (SUM_RULE, "Add")
        }
        _ => (ARITHMETIC, "Put these together as the question says"),
    }
}

/// Whether a chain has this operator and no other, even inside its operands.
fn is_only<Operator: PartialEq>(wanted: Operator, first: &Expr, rest: &[(Operator, Expr)]) -> bool {
    rest.iter().all(|(operator, _)| *operator == wanted) && !operands(first, rest).any(is_operation)
}

/// What one link of a product does to formulas.
fn formula_operator(factor: Factor) -> fn(Formula, Formula) -> Formula {
    match factor {
        Factor::Times => |a, b| a * b,
        Factor::Over => |a, b| a / b,
        Factor::Mod => Formula::modulo,
        Factor::Choose => binomial,
    }
}

fn is_operation(expr: &Expr) -> bool {
    use ExprKind::{Factorial, Negate, Power, Product, Sum};
    matches!(
        bare(expr).kind,
        Sum(..) | Product(..) | Power(..) | Negate(_) | Factorial(_)
    )
}
