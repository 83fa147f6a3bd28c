//! Text that is legal, but that looks like one question and would answer another. Each warning
//! shows what was probably meant.

use itertools::Itertools;

use super::suggestions::{offer, shortened};
use crate::builtins::FamilyWord;
use crate::diagnostic::{Problem, Span};
use crate::syntax::parser::input::Input;
use crate::syntax::tree::{Expr, ExprKind, Factor, Operand, Sign, Verb};

/// After one of these, it is plain that all before it belongs to the family.
const AFTER_A_WHOLE_BASE: &[&str] = &[
    "up", "where", "skip", "limit", "by", "seed", "without", "using",
];

impl Input<'_> {
    /// Warns of `assert 4!=24`, at the operator. The left operand starts at the offset
    /// `left_start`.
    pub(in crate::syntax::parser) fn warn_of_lost_factorial(self, left_start: usize, right: &Expr) {
        if self.text() != "!=" || !self.touches_previous() || self.context().in_condition {
            return;
        }
        let span = Span::new(left_start, right.span.end);
        let left = self.quote(span.before(self.span()));
        let right = self.quote(right.span);
        let meant = [format!("{left}! = {right}"), format!("{left} != {right}")];
        let message = "`!=` is read as \"is not equal to\", with no factorial";
        self.warn(span, message, meant);
    }

    /// Warns of `count (boys) = 2` in a condition, where the space changes the meaning.
    pub(in crate::syntax::parser) fn warn_of_spaced_count(self, verb: &Verb, span: Span) {
        let Verb::Count(counted) = verb else {
            return;
        };
        let ExprKind::Group(inner) = &counted.kind else {
            return;
        };
        if !self.context().in_condition || matches!(inner.kind, ExprKind::Family(_)) {
            return;
        }
        let message =
            "with a space, `count` gives the size of what follows, whatever the member holds";
        self.warn(
            span,
            message,
            [format!("count{}", self.quote(counted.span))],
        );
    }

    /// Warns of `choose 2 of 6 * 3`, `subsets 5 - 1` and `perm(5, 2)`, at the keyword of the base
    /// that has this span. `rest` is what follows the base.
    pub(in crate::syntax::parser) fn warn_of_misread_argument(
        self,
        word: FamilyWord,
        operands: &[Operand],
        span: Span,
        rest: Input,
    ) {
        // The end of a range or of an equation is plainly arithmetic.
        if matches!(word, FamilyWord::Numbers | FamilyWord::Solutions) {
            return;
        }
        let mut arguments = operands.iter().filter_map(Operand::argument);
        let Some(last) = arguments.find(|argument| argument.span.end == span.end) else {
            return;
        };
        let is_lone_perm = word == FamilyWord::Perm && operands.first() == Some(&Operand::Absent);
        match &last.kind {
            ExprKind::Product(first, others) if self.may_multiply_count(first, others) => {
                self.warn_of_swallowed(span, last, first);
            }
            ExprKind::Sum(..) | ExprKind::Range(..) if !rest.is_any(AFTER_A_WHOLE_BASE) => {
                if let Some(kept) = self.before_change_of_count(last) {
                    self.warn_of_swallowed(span, last, kept);
                }
            }
            ExprKind::Tuple(parts) if is_lone_perm && parts.len() == 2 && self.is_call() => {
                let message = "this counts the orders of the two items in the brackets";
                self.warn(span, message, [format!("P{}", self.quote(last.span))]);
            }
            _ => {}
        }
    }

    /// Warns that the base at `span` has all of `argument`, and does not end with `part` of it.
    fn warn_of_swallowed(self, span: Span, argument: &Expr, part: &Expr) {
        let whole = shortened(self.quote(argument.span));
        let message = format!("the family takes all of `{whole}` as its argument");
        let outside = self.with_brackets(span, span.to(part.span));
        let inside = self.with_brackets(span, argument.span);
        self.warn(span, &message, [outside, inside]);
    }

    /// The operand before a final `- 1`, if that could be meant for the count. So could any number
    /// that is added to a number. `n-1` and `1..n - 1` are plainly one argument.
    fn before_change_of_count(self, argument: &Expr) -> Option<&Expr> {
        let is_literal = |expr: &Expr| matches!(expr.kind, ExprKind::Number(_));
        let is_name = |expr: &Expr| matches!(expr.kind, ExprKind::Name(_));
        let (sum, is_range) = match &argument.kind {
            ExprKind::Range(_, end) => (&**end, true),
            _ => (argument, false),
        };
        let ExprKind::Sum(first, others) = &sum.kind else {
            return None;
        };
        let ((sign, change), earlier) = others.split_last()?;
        let before = earlier.last().map_or(&**first, |(_, operand)| operand);
        let is_spaced = self.quote(before.span.gap_to(change.span)).contains(' ');
        let is_one_fewer = *sign == Sign::Minus && self.quote(change.span) == "1";
        let is_suspect = match earlier {
            [] if is_literal(first) => is_literal(change),
            _ if is_range => false,
            _ => is_one_fewer && (is_spaced || !is_name(before)),
        };
        Some(before).filter(|_| is_suspect)
    }

    /// Warns of `up to (1,2,3,4)`, which a reader of cycle notation would take for a turn.
    pub(in crate::syntax::parser) fn warn_of_commas_in_cycle(self, generator: &Expr) {
        let ExprKind::Tuple(parts) = &generator.kind else {
            return;
        };
        let entries = || parts.iter().map(|part| self.quote(part.span));
        let cycle = format!("({})", entries().join(" "));
        let list = format!("[{}]", entries().join(", "));
        let message = "with commas, this lists where each position goes, and is not a cycle";
        self.warn(generator.span, message, [cycle, list]);
    }

    /// Whether a product could be meant to multiply the count. `2n` and `2*n` are plainly one
    /// argument.
    fn may_multiply_count(self, first: &Expr, others: &[(Factor, Expr)]) -> bool {
        let Some((Factor::Times | Factor::Over, second)) = others.first() else {
            return false;
        };
        let operator = self.quote(first.span.gap_to(second.span));
        let is_written = !operator.trim().is_empty();
        let is_spaced = operator.contains(char::is_whitespace);
        let is_name = |factor: &Expr| matches!(factor.kind, ExprKind::Name(_));
        is_written && (is_spaced || !(is_name(first) || is_name(second)))
    }

    fn warn(self, span: Span, message: &str, meant: impl IntoIterator<Item = String>) {
        self.report(offer(Problem::warning(span, message), span, meant));
    }
}
