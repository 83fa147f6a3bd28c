//! Notation from calculators, games and other languages, which would be misread here. Each error
//! shows how this language says it.

use super::suggestions::mistake;
use crate::diagnostic::{Problem, Span};
use crate::syntax::parser::input::Input;
use crate::syntax::tree::{Expr, ExprKind};

/// The keys of a calculator, each with the function that does its work.
const CALCULATOR_KEYS: &[(&str, &str)] = &[("nCr", "C"), ("nCk", "C"), ("nPr", "P"), ("nPk", "P")];

impl<'a> Input<'a> {
    /// The error for `!5`, and for `!has(1)` as in other languages, at the mark.
    pub(in crate::syntax::parser) fn misplaced_exclamation_mark(self, operand: &Expr) -> Problem {
        let inner = match &operand.kind {
            ExprKind::Group(inner) => inner,
            _ => operand,
        };
        let derangements = format!("derangements({})", self.quote(inner.span));
        let negation = format!("not {}", self.quote(operand.span));
        let meant = match inner.kind {
            ExprKind::Number(_) | ExprKind::Sum(..) | ExprKind::Product(..) => vec![derangements],
            _ if self.context().in_condition => vec![negation, derangements],
            _ => vec![derangements, negation],
        };
        let message = "expected a value, found `!`, which only follows a number";
        mistake(self.span().to(operand.span), message, meant)
    }

    /// Refuses `1,000`, at its first number. Inside brackets that is two numbers.
    pub(in crate::syntax::parser) fn refuse_grouped_digits(self) -> Result<(), Problem> {
        if self.context().in_brackets {
            return Ok(());
        }
        let last = self.last_group_of_digits();
        if last.position == self.position {
            return Ok(());
        }
        let span = self.span().to(last.span());
        let meant = self.quote(span).replace(',', "");
        Err(mistake(span, "a number is written without commas", [meant]))
    }

    /// The `000` of `1,500,000`, from its first number.
    pub(super) fn last_group_of_digits(self) -> Input<'a> {
        let mut last = self;
        while last.next().starts_thousands() {
            last = last.next().next();
        }
        last
    }

    /// Whether a comma and three digits come next, with no space around the comma.
    pub(super) fn starts_thousands(self) -> bool {
        let digits = self.next();
        self.is(",")
            && self.touches_previous()
            && digits.touches_previous()
            && digits.is_three_digits()
    }

    /// Whether the token is a number with three digits before any point.
    pub(super) fn is_three_digits(self) -> bool {
        let whole_part = self.text().split('.').next();
        self.is_number() && whole_part.is_some_and(|whole| whole.len() == 3)
    }

    /// Refuses `5C2`, `5 P 2`, `2d6` and `1e6`, at the first number. They would otherwise be
    /// products with an unknown name.
    pub(in crate::syntax::parser) fn refuse_foreign_notation(self) -> Result<(), Problem> {
        self.refuse_kept_dice()?;
        let Some((letter, digits)) = self.next().letter_and_number() else {
            return Ok(());
        };
        let n = self.text();
        let k = self.quote(digits);
        let (message, meant) = match letter {
            "C" | "c" => (
                "selections are counted by the function `C`",
                format!("C({n}, {k})"),
            ),
            "P" | "p" => (
                "arrangements are counted by the function `P`",
                format!("P({n}, {k})"),
            ),
            "D" | "d" => ("a roll needs the word `dice`", format!("dice {n}d{k}")),
            "E" | "e" => (
                "a power of ten is written with `^`",
                format!("({n} * 10^{k})"),
            ),
            "X" | "x" if self.context().form.is_none() => {
                ("a product is written with `*`", format!("{n} * {k}"))
            }
            _ => return Ok(()),
        };
        Err(mistake(self.span().to(digits), message, [meant]))
    }

    /// The letter and the number of `C2` or `C 2`, unless the word may be a name or a box.
    fn letter_and_number(self) -> Option<(&'a str, Span)> {
        if !self.is_name() || self.is_bound() {
            return None;
        }
        if self.context().among_boxes && self.touches_previous() {
            return None;
        }
        let (letter, tail) = self.text().split_at_checked(1)?;
        if tail.is_empty() && self.next().is_number() {
            return Some((letter, self.next().span()));
        }
        Some((letter, self.digits_after(letter)?))
    }

    /// Refuses `10H`, at the number.
    pub(in crate::syntax::parser) fn refuse_ten_of_a_suit(self) -> Result<(), Problem> {
        let suit = self.next();
        if self.text() != "10" || !suit.is_suit() || self.context().among_boxes {
            return Ok(());
        }
        let meant = format!("T{}", suit.text());
        Err(mistake(
            self.span().to(suit.span()),
            "a ten is written `T`",
            [meant],
        ))
    }

    /// Refuses `nCr(5, 2)`, at the name of a call that ends before `rest`.
    pub(in crate::syntax::parser) fn refuse_calculator_key(
        self,
        rest: Input<'a>,
    ) -> Result<(), Problem> {
        let Some((key, function)) = CALCULATOR_KEYS.iter().find(|(key, _)| self.is(key)) else {
            return Ok(());
        };
        if self.is_bound() {
            return Ok(());
        }
        let message = format!("`{key}` is called `{function}`");
        let meant = format!("{function}{}", self.next().text_until(rest));
        Err(mistake(self.span_until(rest), &message, [meant]))
    }
}
