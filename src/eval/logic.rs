//! Expressions that must be true or false, and `and`, `or` and `implies` between them.

use std::iter::{once, once_with};

use super::scope::Scope;
use super::stop::{At, Result, Stop, defer_error, refuse};
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind};

impl Scope {
    /// An expression that must be true or false.
    pub fn test(&self, expr: &Expr) -> Result<Term> {
        let term = self.term_of_sort(expr, Sort::Bool)?;
        match term.sort() {
            // What follows a test that was skipped may never be reached.
            Sort::Bool | Sort::Unknown if self.mood.is_cautious && !term.is_closed() => {
                Err(Stop::Skipped)
            }
            Sort::Bool | Sort::Unknown => Ok(term),
            sort => refuse(self.not_a_test(expr, &sort)),
        }
    }

    /// The tests joined by `op`, which is `and` or `or`.
    pub fn connected(&self, op: Op, tests: &[Expr], span: Span) -> Result<Term> {
        connect(op, tests.iter().map(|test| self.test(test)), span)
    }

    /// `A implies B`, as `not A or B`.
    pub fn implication(&self, premise: &Expr, conclusion: &Expr, span: Span) -> Result<Term> {
        let denial = self.apply(Op::Not, [self.test(premise)?], span);
        let conclusion = once_with(|| self.test(conclusion));
        connect(Op::Or, once(denial).chain(conclusion), span)
    }

    /// The error for a value of this sort in the place of a test.
    #[cold]
    fn not_a_test(&self, expr: &Expr, sort: &Sort) -> Problem {
        let text = self.text(expr.span);
        let found = sort.name();
        let message = format!("expected a test that is true or false, but `{text}` is {found}");
        let problem = Problem::error(expr.span, message);
        match (sort, &expr.kind) {
            (Sort::Number, ExprKind::Family(_)) => problem.with_help(
                "a condition reaches as far right as it can, so put the family in brackets: \
                 `(perm 4 where fixed = 0) = 9`",
            ),
            (Sort::Number, ExprKind::Number(_)) => problem.with_help(
                "each side of `and` and `or` is a whole test; \
                 for one of several values, write `first in {1, 2}`",
            ),
            (Sort::Number, _) => problem.with_help(format!(
                "compare it with something, as in `{text} = 1` or `{text} > 0`"
            )),
            (Sort::Kind, _) if self.is_among_numbers() => problem.with_help(format!(
                "for the number write `value in {text}`, \
                 and for its digits `all({text})` or `has({text})`"
            )),
            (Sort::Kind | Sort::Text | Sort::Collection(_), _) if self.is_in_condition() => problem
                .with_help(format!(
                    "say what is to be of that kind: \
                     `has({text})`, `all({text})` or `first in {text}`"
                )),
            _ => problem,
        }
    }
}

/// `and` or `or`, which takes only as many parts from the iterator as it needs.
///
/// Constants that change nothing are dropped. After a part that depends on the member, a later part
/// may never be reached, so an error in its value is left for the members that do reach it.
pub(super) fn connect(
    op: Op,
    parts: impl Iterator<Item = Result<Term>>,
    span: Span,
) -> Result<Term> {
    let decisive = op == Op::Or;
    let mut open = Vec::new();
    for mut part in parts {
        if !open.is_empty() {
            part = defer_error(part);
        }
        match part? {
            Term::Const(truth) if truth.as_bool().at(span)? != decisive => {}
            Term::Const(truth) if open.is_empty() => return Ok(Term::Const(truth)),
            term => open.push(term),
        }
    }
    Ok(match &open[..] {
        [] => Term::Const(Value::Bool(!decisive)),
        [only] if only.sort() == Sort::Bool => only.clone(),
        _ => Term::of(op, open),
    })
}
