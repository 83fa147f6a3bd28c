//! Text that looks like one question and would answer another. Each is shown with what was probably meant.

use std::borrow::Cow;

use itertools::Itertools;

use super::scope::operands;
use super::{Parse, Parser, Stance};
use crate::builtins::Builtin;
use crate::diagnostic::{Problem, Span};
use crate::syntax::lexer::TokenKind;
use crate::syntax::tree::{Base, Expr, ExprKind, Factor, Sign, Verb};

const FAMILY_IN_ARGUMENT: &str = "a family inside the argument of another needs brackets";

/// Offers each text in place of `span`.
pub(super) fn offer(
    problem: Problem,
    span: Span,
    texts: impl IntoIterator<Item = String>,
) -> Problem {
    let problem = texts
        .into_iter()
        .fold(problem, |problem, text| problem.with_fix(span, text));
    let choices = problem
        .fixes
        .iter()
        .map(|fix| format!("`{}`", shortened(&fix.text)))
        .join(" or ");
    problem.with_help(format!("did you mean {choices}?"))
}

fn mistake(span: Span, message: &str, meant: impl IntoIterator<Item = String>) -> Problem {
    offer(Problem::error(span, message), span, meant)
}

/// The user's text, cut to fit in a message.
pub(super) fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(160) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

impl Parser<'_> {
    fn warn(&mut self, span: Span, message: &str, meant: impl IntoIterator<Item = String>) {
        self.problems
            .push(offer(Problem::warning(span, message), span, meant));
    }

    /// `perm 3 + perm 3`, met at the second keyword.
    pub(super) fn family_in_argument(
        &mut self,
        keyword: &'static Builtin,
        argument_start: usize,
    ) -> Problem {
        let (outer, inner) = (self.context.family_start, self.position);
        let inner_text = match self.with_stance(Stance::Free, |parser| parser.family(keyword)) {
            Ok(family) => format!("({})", self.quote(family.span)),
            Err(problem) => match problem.fixes.first() {
                Some(fix)
                    if problem.message == FAMILY_IN_ARGUMENT
                        && fix.span.start == self.token(inner).span.start =>
                {
                    if fix.text.starts_with('(') {
                        fix.text.clone()
                    } else {
                        format!("({})", fix.text)
                    }
                }
                _ => return problem,
            },
        };
        let between = |from: usize, to: usize| {
            self.quote(Span {
                start: from,
                end: to,
            })
        };
        let (span, inner_start) = (self.span_from(outer), self.token(inner).span.start);
        let meant = match self.operator_between_families(argument_start, inner) {
            Some(operator) => {
                let end = self.token(operator - 1).span.end;
                format!(
                    "({}){}{inner_text}",
                    between(span.start, end),
                    between(end, inner_start)
                )
            }
            None => format!("{}{inner_text}", between(span.start, inner_start)),
        };
        mistake(span, FAMILY_IN_ARGUMENT, [meant])
    }

    /// Where the first family was meant to end: `perm 3 - 2 * perm 2` parts at the minus.
    fn operator_between_families(&self, argument_start: usize, inner: usize) -> Option<usize> {
        let is_operator = |&position: &usize| {
            position > argument_start
                && ["+", "-", "*", "/", "^", "%", "mod"]
                    .iter()
                    .any(|sign| self.is(position, sign))
        };
        let last = Some(inner - 1).filter(is_operator)?;
        let is_spaced_sign = |&at: &usize| {
            (self.is(at, "+") || self.is(at, "-")) && (at == last || !self.touches(at))
        };
        let level = self
            .level_from(argument_start)
            .take_while(|&position| position < inner);
        level
            .filter(is_operator)
            .filter(is_spaced_sign)
            .last()
            .or(Some(last))
    }

    /// `6 choose 3-1` and `n+1 choose 2`
    pub(super) fn refuse_choose_in_sum(&self, first: &Expr, rest: &[(Sign, Expr)]) -> Parse<()> {
        let Some((left, right)) = operands(first, rest)
            .tuple_windows()
            .find(|(left, right)| lower_index(left).is_some() || upper_index(right).is_some())
        else {
            return Ok(());
        };
        let span = first
            .span
            .to(rest.last().map_or(first.span, |(_, last)| last.span));
        let grouped = match (lower_index(left), upper_index(right)) {
            (Some(lower), None) => Some(lower.to(right.span)),
            (None, Some(upper)) => Some(left.span.to(upper)),
            _ => None,
        };
        let grouped = grouped.map(|inner| {
            let before = self.quote(Span {
                end: inner.start,
                ..span
            });
            format!(
                "{before}({}){}",
                self.quote(inner),
                self.quote(Span {
                    start: inner.end,
                    ..span
                })
            )
        });
        let term = |term: &Expr| match upper_index(term) {
            Some(_) => format!("({})", self.quote(term.span)),
            None => self.quote(term.span).to_owned(),
        };
        let signed = |(sign, next): &(Sign, Expr)| {
            format!(
                " {} {}",
                if *sign == Sign::Plus { '+' } else { '-' },
                term(next)
            )
        };
        let apart = term(first) + &rest.iter().map(signed).join("");
        Err(mistake(
            span,
            "`choose` beside `+` or `-` needs brackets",
            grouped.into_iter().chain([apart]),
        ))
    }

    /// `2^3(n+1)`, once the whole exponent has been read.
    pub(super) fn unclear_exponent(&self, power: usize, exponent: usize, factor: usize) -> Problem {
        let up_to =
            |position: usize| self.quote(self.token(power).span.to(self.token(position - 1).span));
        let outside = format!("{} * {}", up_to(factor), self.quote(self.span_from(factor)));
        let inside = format!(
            "{}({})",
            up_to(exponent),
            self.quote(self.span_from(exponent))
        );
        mistake(
            self.span_from(power),
            "it is not clear where this exponent ends",
            [outside, inside],
        )
    }

    /// `!5`, and `!has(1)` as in other languages.
    pub(super) fn leading_exclamation_mark(&mut self) -> Problem {
        let start = self.position;
        self.advance();
        let operand = match self.nested(Self::postfixed) {
            Ok(operand) => operand,
            Err(problem) => return problem,
        };
        let inner = if let ExprKind::Group(inner) = &operand.kind {
            inner
        } else {
            &operand
        };
        let derangements = format!("derangements({})", self.quote(inner.span));
        let negation = format!("not {}", self.quote(operand.span));
        let meant = match inner.kind {
            ExprKind::Number(_) | ExprKind::Sum(..) | ExprKind::Product(..) => vec![derangements],
            _ if self.context.in_condition => vec![negation, derangements],
            _ => vec![derangements, negation],
        };
        mistake(
            self.span_from(start),
            "expected a value, found `!`, which only follows a number",
            meant,
        )
    }

    /// `1,000`. Inside brackets that is two numbers.
    pub(super) fn refuse_grouped_digits(&self) -> Parse<()> {
        let is_group = |comma: usize| {
            let digits = self.text(comma + 1).split('.').next().unwrap_or_default();
            self.is(comma, ",")
                && self.touches(comma)
                && self.touches(comma + 1)
                && self.token(comma + 1).kind == TokenKind::Number
                && digits.len() == 3
        };
        let commas = (self.position + 1..)
            .step_by(2)
            .take_while(|&comma| !self.context.in_brackets && is_group(comma));
        let Some(last) = commas.last() else {
            return Ok(());
        };
        let span = self.current().span.to(self.token(last + 1).span);
        Err(mistake(
            span,
            "a number is written without commas",
            [self.quote(span).replace(',', "")],
        ))
    }

    /// `5C2`, `5 P 2`, `2d6` and `1e6`, which would otherwise be products with an unknown name.
    pub(super) fn refuse_foreign_notation(&self) -> Parse<()> {
        let word = self.position + 1;
        if !self.is_name(word)
            || self.is_bound(word)
            || (self.context.among_boxes && self.touches(word))
        {
            return Ok(());
        }
        let Some((letter, _)) = self.text(word).split_at_checked(1) else {
            return Ok(());
        };
        let is_spaced = self.text(word) == letter && self.token(word + 1).kind == TokenKind::Number;
        let Some(digits) = self
            .digits_after(word, letter)
            .or(is_spaced.then(|| self.token(word + 1).span))
        else {
            return Ok(());
        };
        let (span, n, k) = (
            self.current().span.to(digits),
            self.text(self.position),
            self.quote(digits),
        );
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
            "X" | "x" if self.context.form.is_none() => {
                ("a product is written with `*`", format!("{n} * {k}"))
            }
            _ => return Ok(()),
        };
        Err(mistake(span, message, [meant]))
    }

    /// `10H`
    pub(super) fn refuse_ten_of_a_suit(&self) -> Parse<()> {
        let suit = self.position + 1;
        let is_suit = matches!(self.text(suit), "C" | "D" | "H" | "S")
            && !self.is_call(suit)
            && !self.is_bound(suit);
        if self.text(self.position) == "10"
            && self.touches(suit)
            && is_suit
            && !self.context.among_boxes
        {
            let span = self.current().span.to(self.token(suit).span);
            return Err(mistake(
                span,
                "a ten is written `T`",
                [format!("T{}", self.text(suit))],
            ));
        }
        Ok(())
    }

    /// `nCr(5, 2)`, once the call has been read.
    pub(super) fn refuse_calculator_key(&self, start: usize) -> Parse<()> {
        let keys = [("nCr", "C"), ("nCk", "C"), ("nPr", "P"), ("nPk", "P")];
        let Some((key, function)) = keys
            .iter()
            .find(|(key, _)| self.is(start, key) && !self.is_bound(start))
        else {
            return Ok(());
        };
        let meant = format!("{function}{}", self.quote(self.span_from(start + 1)));
        Err(mistake(
            self.span_from(start),
            &format!("`{key}` is called `{function}`"),
            [meant],
        ))
    }

    /// `assert 4!=24`
    pub(super) fn warn_of_lost_factorial(&mut self, left: &Expr, operator: usize, right: &Expr) {
        if self.text(operator) == "!=" && self.touches(operator) && !self.context.in_condition {
            let (span, left, right) = (
                left.span.to(right.span),
                self.quote(left.span),
                self.quote(right.span),
            );
            let meant = [format!("{left}! = {right}"), format!("{left} != {right}")];
            self.warn(
                span,
                "`!=` is read as \"is not equal to\", with no factorial",
                meant,
            );
        }
    }

    /// `count (boys) = 2` in a condition, where the space changes the meaning.
    pub(super) fn warn_of_spaced_count(&mut self, start: usize, verb: &Verb) {
        if let Verb::Count(Expr {
            kind: ExprKind::Group(inner),
            span,
        }) = verb
            && self.context.in_condition
            && !matches!(inner.kind, ExprKind::Family(_))
        {
            let message =
                "with a space, `count` gives the size of what follows, whatever the member holds";
            self.warn(
                self.span_from(start),
                message,
                [format!("count{}", self.quote(*span))],
            );
        }
    }

    /// `choose 2 of 6 * 3` and `perm(5, 2)`, once the base has been read.
    pub(super) fn warn_of_misread_argument(&mut self, start: usize, base: &Base) {
        let span = self.span_from(start);
        let Some(argument) = last_argument(base).filter(|argument| argument.span.end == span.end)
        else {
            return;
        };
        match (&argument.kind, base) {
            (ExprKind::Product(first, rest), _) if self.looks_apart(first, rest) => {
                let family = self.quote(span.to(first.span));
                let outside = format!(
                    "({family}){}",
                    self.quote(Span {
                        start: first.span.end,
                        ..span
                    })
                );
                let (head, argument) = (
                    self.quote(Span {
                        end: first.span.start,
                        ..span
                    }),
                    self.quote(argument.span),
                );
                let message = format!(
                    "the family takes all of `{}` as its argument",
                    shortened(argument)
                );
                self.warn(span, &message, [outside, format!("{head}({argument})")]);
            }
            (ExprKind::Tuple(pair), Base::Perm { size: None, .. })
                if pair.len() == 2 && self.is_call(start) =>
            {
                let meant = format!("P{}", self.quote(argument.span));
                self.warn(
                    span,
                    "this counts the orders of the two items in the brackets",
                    [meant],
                );
            }
            _ => {}
        }
    }

    /// Whether a product could be meant to multiply the count. `2n` and `2*n` are plainly one argument.
    fn looks_apart(&self, first: &Expr, rest: &[(Factor, Expr)]) -> bool {
        let Some((Factor::Times | Factor::Over, second)) = rest.first() else {
            return false;
        };
        let operator = self.quote(Span {
            start: first.span.end,
            end: second.span.start,
        });
        let has_name = [first, second]
            .iter()
            .any(|factor| matches!(factor.kind, ExprKind::Name(_)));
        !operator.trim().is_empty() && (operator.contains(char::is_whitespace) || !has_name)
    }
}

fn last_argument(base: &Base) -> Option<&Expr> {
    match base {
        Base::Perm { items: last, .. }
        | Base::Choose { items: last, .. }
        | Base::Subsets { items: last }
        | Base::Words { items: last, .. }
        | Base::Dice { sides: last, .. }
        | Base::Coins { coins: last }
        | Base::Functions { to: last, .. }
        | Base::Necklaces { items: last, .. }
        | Base::Distribute { boxes: last, .. } => Some(last),
        Base::Compositions {
            total: first,
            parts: second,
        }
        | Base::Partitions {
            total: first,
            parts: second,
        }
        | Base::Groups {
            items: first,
            into: second,
        } => second.as_ref().or(Some(first)),
        _ => None,
    }
}

/// The n of a term with `n choose k` in it.
fn upper_index(term: &Expr) -> Option<Span> {
    let ExprKind::Product(first, rest) = &term.kind else {
        return None;
    };
    let choose = rest
        .iter()
        .position(|(factor, _)| *factor == Factor::Choose)?;
    operands(first, rest)
        .nth(choose)
        .map(|last| first.span.to(last.span))
}

/// The k of a term that ends in `choose k`.
fn lower_index(term: &Expr) -> Option<Span> {
    let ExprKind::Product(_, rest) = &term.kind else {
        return None;
    };
    rest.last()
        .filter(|(factor, _)| *factor == Factor::Choose)
        .map(|(_, lower)| lower.span)
}
