//! Ranges: of numbers, of letters as in `a..e`, of names as in `b1..b5`, and of squares.

use std::sync::Arc;

use super::scope::Scope;
use super::stop::{Result, refuse};
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind};

impl Scope {
    /// `FIRST..LAST`
    pub fn range(&self, first: &Expr, last: &Expr, span: Span) -> Result<Term> {
        if let Some(squares) = self.rectangle(first, last, span)? {
            return Ok(Term::Const(Value::Collection(squares)));
        }
        if let Some(ends) = self.text_ends(first, last) {
            let ends = ends.map(|end| Term::Const(Value::text(end)));
            return self.apply(Op::Range, ends, span);
        }
        if let Some(end) = self.end_before_collection(first, last) {
            let message = "`+` and `-` bind tighter than `..`, \
                           so this changes the end of the range and not the range";
            let range = self.text(first.span.to(end));
            let rest = self.text_between(end.end, span.end);
            return refuse(Problem::error(span, message).did_you_mean(&format!("({range}){rest}")));
        }
        self.apply(Op::Range, [self.term(first)?, self.term(last)?], span)
    }

    /// The ends of `a..e` or `b1..b5`, unless those names stand for numbers.
    fn text_ends<'a>(&self, first: &'a Expr, last: &'a Expr) -> Option<[&'a Arc<str>; 2]> {
        let (ExprKind::Name(first), ExprKind::Name(last)) = (&first.kind, &last.kind) else {
            return None;
        };
        let are_letters = first.chars().count() == 1 && last.chars().count() == 1;
        let share_a_stem = stem(first).is_some() && stem(first) == stem(last);
        let are_numbers = self.is_bound(first)
            || self.is_bound(last)
            || self.is_size(first) && self.is_size(last);
        if are_numbers || !(are_letters || share_a_stem) {
            return None;
        }
        Some([first, last])
    }

    /// In `1..9 - {5}` or `a..e - c`, the operand at which the range was meant to end.
    fn end_before_collection(&self, first: &Expr, last: &Expr) -> Option<Span> {
        let ExprKind::Sum(head, rest) = &last.kind else {
            return None;
        };
        let mut previous = head.span;
        for (_, operand) in rest {
            if self.is_written_as_collection(operand) {
                return Some(previous);
            }
            previous = operand.span;
        }
        self.text_ends(first, head).map(|_| head.span)
    }

    /// Whether this is braces, or the name of a collection or a kind.
    fn is_written_as_collection(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Braces(_) => true,
            ExprKind::Name(_) => self
                .term(expr)
                .is_ok_and(|term| matches!(term.sort(), Sort::Collection(_) | Sort::Kind)),
            _ => false,
        }
    }
}

/// What comes before the digits at the end of a name, if it ends in any.
fn stem(name: &str) -> Option<&str> {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    (stem.len() < name.len()).then_some(stem)
}
