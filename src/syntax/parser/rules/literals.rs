//! The operands that are one word of the text: numbers, cards, strings and bare names.

use nom::Parser;
use num_bigint::{BigInt, BigUint};

use crate::counting::number::{self, Number};
use crate::diagnostic::{Problem, Span};
use crate::syntax::lexer::{RAISED, TokenKind, lowered};
use crate::syntax::names::log::Event;
use crate::syntax::names::normalized;
use crate::syntax::parser::combinators::{any_name, any_token, when};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::stop::{Parse, no_match};
use crate::syntax::tree::{Expr, ExprKind};

/// `NUMBER`
pub(super) fn number(input: Input<'_>) -> Parse<'_, ExprKind> {
    let (rest, digits) = when(Input::is_number, any_token).parse(input)?;
    input.refuse_grouped_digits()?;
    Ok((rest, number_at(digits, input)?))
}

/// The number that a stretch of the source spells, which may be the tail of a word such as `x8`.
pub(super) fn number_at(span: Span, input: Input) -> Result<ExprKind, Problem> {
    let written = input.quote(span);
    // Nearly every number is a short integer, which needs no allocation.
    if let Ok(small) = written.parse() {
        return Ok(ExprKind::Number(Number::Small(small)));
    }
    let mut digits = written.to_owned();
    digits.retain(|character| character != '_');
    let point = digits.find('.');
    if let Some(point) = point {
        digits.remove(point);
    }
    let Some(numerator) = number::from_decimal(&digits).map(Number::from) else {
        return Err(Problem::error(span, "expected a number"));
    };
    let Some(point) = point else {
        return Ok(ExprKind::Number(numerator));
    };
    let places = Number::from(BigUint::from(digits.len() - point));
    let denominator = Number::from(BigUint::from(10_u8)).pow(&places);
    denominator
        .and_then(|denominator| numerator.over(&denominator))
        .map(ExprKind::Number)
        .map_err(|fault| Problem::at(span, &fault))
}

/// `CARD`, which is two tokens: a digit from 2 to 9, and a suit.
pub(super) fn card(input: Input<'_>) -> Parse<'_, ExprKind> {
    let suit = input.next();
    let is_rank = input.is_number() && matches!(input.text().as_bytes(), [b'2'..=b'9']);
    if !(is_rank && suit.is_word() && suit.is_suit()) {
        return no_match();
    }
    let rest = suit.next();
    Ok((rest, ExprKind::Card(input.text_until(rest).into())))
}

/// `TEXT`
pub(super) fn text(input: Input<'_>) -> Parse<'_, ExprKind> {
    when(|input| input.kind() == TokenKind::Text, any_token)
        .map(|span| ExprKind::Text(normalized(&unquoted(input.quote(span))).into()))
        .parse(input)
}

/// What is between the quotes.
fn unquoted(text: &str) -> String {
    let mut letters = text.chars();
    letters.next();
    letters.next_back();
    // Slides put in no-break spaces, and nobody can see that they make a different item.
    letters.as_str().replace(['\u{a0}', '\u{202f}'], " ")
}

/// `n²`, unless the user has bound the whole word.
pub(super) fn raised_name(input: Input<'_>) -> Parse<'_, ExprKind> {
    let Some(name) = input.name_before_exponent() else {
        return no_match();
    };
    let exponent = exponent_at(input.span().after(name.span), input)?;
    input.log(Event::Use(name.span));
    let base = Expr {
        kind: ExprKind::Name(name.text),
        span: name.span,
    };
    Ok((
        input.next(),
        ExprKind::Power(Box::new(base), Box::new(exponent)),
    ))
}

/// `RAISED`
pub(super) fn raised_exponent(input: Input<'_>) -> Parse<'_, Expr> {
    if input.kind() != RAISED {
        return no_match();
    }
    Ok((input.next(), exponent_at(input.span(), input)?))
}

/// The integer that raised digits spell.
fn exponent_at(span: Span, input: Input) -> Result<Expr, Problem> {
    let Ok(exponent) = lowered(input.quote(span)).parse::<BigInt>() else {
        let help = "an exponent that is not a number follows `^`, as in `2^-n`";
        return Err(Problem::error(span, "expected raised digits").with_help(help));
    };
    let kind = ExprKind::Number(exponent.into());
    Ok(Expr { kind, span })
}

/// The next token, whatever it is, as the use of a name.
pub(super) fn variable(input: Input<'_>) -> Parse<'_, ExprKind> {
    let (rest, name) = any_name(input)?;
    input.log(Event::Use(name.span));
    Ok((rest, ExprKind::Name(name.text)))
}
