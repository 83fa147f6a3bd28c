//! Text that could be read in two ways, and so needs brackets. The error shows where they may go.

use itertools::Itertools;

use super::suggestions::mistake;
use crate::diagnostic::{Problem, Span};
use crate::syntax::parser::input::Input;
use crate::syntax::tree::{Expr, ExprKind, Factor, Sign, chain_operands};

const FAMILY_IN_ARGUMENT: &str = "a family inside the argument of another needs brackets";

const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "^", "%", "mod"];

impl<'a> Input<'a> {
    /// The error for `perm 3 + perm 3`, at the second keyword. `inner` is the span of the family
    /// that starts here, or the error in it.
    pub(in crate::syntax::parser) fn unbracketed_family(
        self,
        inner: Result<Span, Problem>,
        argument_start: Input<'a>,
    ) -> Problem {
        let (inner_span, inner_text) = match inner {
            Ok(span) => (span, format!("({})", self.quote(span))),
            Err(problem) => match self.mended_inner_family(&problem) {
                Some(text) => (problem.span, text),
                None => return problem,
            },
        };
        let outer = self.at(self.context().family_start);
        let span = outer.span().to(inner_span);
        let meant = match self.operator_between_families(argument_start) {
            Some(operator) => {
                let first = outer.span_until(operator);
                let between = self.quote(first.gap_to(inner_span));
                format!("({}){between}{inner_text}", self.quote(first))
            }
            None => format!("{}{inner_text}", self.quote(span.before(inner_span))),
        };
        mistake(span, FAMILY_IN_ARGUMENT, [meant])
    }

    /// If the family that starts here has a third in its own argument, its text with brackets. So
    /// `perm 3 + perm 3 + perm 3` gets one fix for all three.
    fn mended_inner_family(self, problem: &Problem) -> Option<String> {
        let fix = problem.fixes.first()?;
        if problem.message != FAMILY_IN_ARGUMENT || fix.span.start != self.span().start {
            return None;
        }
        if fix.text.starts_with('(') {
            return Some(fix.text.clone());
        }
        Some(format!("({})", fix.text))
    }

    /// Where the family before this one was meant to end: `perm 3 - 2 * perm 2` parts at the minus.
    fn operator_between_families(self, argument_start: Input<'a>) -> Option<Input<'a>> {
        let is_operator =
            |here: &Input| here.position > argument_start.position && here.is_any(ARITHMETIC);
        let last = Some(self.previous()).filter(is_operator)?;
        let is_loose_sign = |here: &Input| {
            here.is_any(&["+", "-"]) && (here.position == last.position || !here.touches_previous())
        };
        let argument = argument_start.rest_of_level();
        let before_inner = argument.take_while(|here| here.position < self.position);
        let last_sign = before_inner
            .filter(is_operator)
            .filter(is_loose_sign)
            .last();
        last_sign.or(Some(last))
    }

    /// Refuses `6 choose 3-1` and `n+1 choose 2`, given the terms and the span of a sum.
    pub(in crate::syntax::parser) fn refuse_choose_in_sum(
        self,
        first: &Expr,
        others: &[(Sign, Expr)],
        span: Span,
    ) -> Result<(), Problem> {
        let Some((left, right)) = chain_operands(first, others)
            .tuple_windows()
            .find(|(left, right)| lower_index(left).is_some() || upper_index(right).is_some())
        else {
            return Ok(());
        };
        let mut meant = Vec::new();
        match (lower_index(left), upper_index(right)) {
            (Some(lower), None) => meant.push(self.with_brackets(span, lower.to(right.span))),
            (None, Some(upper)) => meant.push(self.with_brackets(span, left.span.to(upper))),
            _ => {}
        }
        meant.push(self.with_binomials_bracketed(first, others));
        Err(mistake(
            span,
            "`choose` beside `+` or `-` needs brackets",
            meant,
        ))
    }

    /// The text of `whole`, with brackets around the part `inner`.
    pub(super) fn with_brackets(self, whole: Span, inner: Span) -> String {
        let before = self.quote(whole.before(inner));
        let after = self.quote(whole.after(inner));
        format!("{before}({}){after}", self.quote(inner))
    }

    /// The text of a sum, with brackets around each term that has `choose` in it.
    fn with_binomials_bracketed(self, first: &Expr, others: &[(Sign, Expr)]) -> String {
        let text_of = |term: &Expr| match upper_index(term) {
            Some(_) => format!("({})", self.quote(term.span)),
            None => self.quote(term.span).to_owned(),
        };
        let mut text = text_of(first);
        for (sign, term) in others {
            text += match sign {
                Sign::Plus => " + ",
                Sign::Minus => " - ",
            };
            text += &text_of(term);
        }
        text
    }

    /// The error for `2^3(n+1)`, at the start of the power. The `factor` may or may not belong to
    /// the `exponent`, and the whole ends before `rest`.
    pub(in crate::syntax::parser) fn unclear_exponent(
        self,
        exponent: Input<'a>,
        factor: Input<'a>,
        rest: Input<'a>,
    ) -> Problem {
        let outside = format!("{} * {}", self.text_until(factor), factor.text_until(rest));
        let inside = format!(
            "{}({})",
            self.text_until(exponent),
            exponent.text_until(rest)
        );
        let message = "it is not clear where this exponent ends";
        mistake(self.span_until(rest), message, [outside, inside])
    }
}

/// The n of a term with `n choose k` in it.
fn upper_index(term: &Expr) -> Option<Span> {
    let ExprKind::Product(first, others) = &term.kind else {
        return None;
    };
    let choose = others
        .iter()
        .position(|(factor, _)| *factor == Factor::Choose)?;
    let last_before = chain_operands(first, others).nth(choose)?;
    Some(first.span.to(last_before.span))
}

/// The k of a term that ends in `choose k`.
fn lower_index(term: &Expr) -> Option<Span> {
    let ExprKind::Product(_, others) = &term.kind else {
        return None;
    };
    let (Factor::Choose, lower) = others.last()? else {
        return None;
    };
    Some(lower.span)
}
