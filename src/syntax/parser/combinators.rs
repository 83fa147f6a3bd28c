//! The parsers of single tokens, and the combinators that the rules need beyond nom's own.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::error::context;
use nom::multi::{many1, separated_list1};
use nom::sequence::preceded;

use super::input::Input;
use super::state::{ClauseOwner, Context};
use super::stop::{Parse, Rule, no_match};
use crate::diagnostic::Span;
use crate::syntax::names::name_at;
use crate::syntax::tree::{Expr, ExprKind, Name};

/// This word or sign. Whether it is there or not, it is noted as something that could be.
pub(super) fn word<'a>(wanted: &'static str) -> impl Rule<'a, ()> {
    word_if(wanted, |_| true)
}

/// This word or sign, but only where `is_meant` holds of its place.
pub(super) fn word_if<'a>(
    wanted: &'static str,
    is_meant: impl Fn(Input<'a>) -> bool,
) -> impl Rule<'a, ()> {
    // Dozens of words are tried after each operand, so a "no" must not cost a call.
    #[inline(always)]
    move |input: Input<'a>| {
        input.note_tried([wanted]);
        if !input.is(wanted) || !is_meant(input) {
            return no_match();
        }
        Ok((input.next(), ()))
    }
}

/// A word, or another spelling of it that is never offered.
pub(super) fn word_or_alias<'a>(wanted: &'static str, alias: &'static str) -> impl Rule<'a, ()> {
    let unoffered = when(move |input| input.is(alias), any_token);
    alt((word(wanted), unoffered.map(drop)))
}

/// Any word or sign in a table, as the meaning that the table gives it.
pub(super) fn one_of<'a, T: Clone>(choices: &'static [(&'static str, T)]) -> impl Rule<'a, T> {
    #[inline(always)]
    move |input: Input<'a>| {
        input.note_tried(choices.iter().map(|(wanted, _)| *wanted));
        match choices.iter().find(|(wanted, _)| input.is(wanted)) {
            Some((_, meaning)) => Ok((input.next(), meaning.clone())),
            None => no_match(),
        }
    }
}

/// The next token, whatever it is.
pub(super) fn any_token(input: Input<'_>) -> Parse<'_, Span> {
    Ok((input.next(), input.span()))
}

/// The next token as a name, whatever it is.
pub(super) fn any_name(input: Input<'_>) -> Parse<'_, Name> {
    Ok((input.next(), name_at(input.state.source, input.span())))
}

/// This word or sign, which must be there.
pub(super) fn expect<'a>(wanted: &'static str) -> impl Rule<'a, ()> {
    let missing = move |input: Input<'a>| Err(input.unexpected(&format!("`{wanted}`")).into());
    alt((word(wanted), missing))
}

/// A rule that must apply. If it does not, the error says that `wanted` was expected.
pub(super) fn required<'a, T>(wanted: &'static str, rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    context(wanted, cut(rule))
}

/// Takes nothing, and applies only where the test holds.
pub(super) fn guard<'a>(test: impl Fn(Input<'a>) -> bool) -> impl Rule<'a, ()> {
    move |input: Input<'a>| {
        if !test(input) {
            return no_match();
        }
        Ok((input, ()))
    }
}

/// A rule that is tried only where the test holds.
pub(super) fn when<'a, T>(
    test: impl Fn(Input<'a>) -> bool,
    rule: impl Rule<'a, T>,
) -> impl Rule<'a, T> {
    preceded(guard(test), rule)
}

/// What a rule gives, with the span of the text that it took.
pub(super) fn spanned<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, (T, Span)> {
    move |input: Input<'a>| {
        let (rest, output) = rule.parse(input)?;
        Ok((rest, (output, input.span_until(rest))))
    }
}

/// An expression of the kind that a rule gives, which spans the text that it took.
pub(super) fn node<'a>(kind: impl Rule<'a, ExprKind>) -> impl Rule<'a, Expr> {
    spanned(kind).map(|(kind, span)| Expr { kind, span })
}

pub(super) fn boxed<'a>(expr: impl Rule<'a, Expr>) -> impl Rule<'a, Box<Expr>> {
    expr.map(Box::new)
}

/// `entry { entry }`
pub(super) fn repeated<'a, T>(entry: impl Rule<'a, T>) -> impl Rule<'a, Vec<T>> {
    many1(entry).map(without_spare_room)
}

/// `entry { separator entry }`
pub(super) fn separated<'a, T>(
    separator: impl Rule<'a, ()>,
    entry: impl Rule<'a, T>,
) -> impl Rule<'a, Vec<T>> {
    separated_list1(separator, entry).map(without_spare_room)
}

/// nom makes room for four entries, and most lists have one or two.
fn without_spare_room<T>(mut entries: Vec<T>) -> Vec<T> {
    entries.shrink_to_fit();
    entries
}

/// `operand [ tail ]`. With a tail, `join` makes one node of the two.
pub(super) fn with_tail<'a, Tail>(
    mut operand: impl Rule<'a, Expr>,
    tail: impl Rule<'a, Tail>,
    join: impl Fn(Box<Expr>, Tail) -> ExprKind,
) -> impl Rule<'a, Expr> {
    let mut tail = opt(tail);
    move |input: Input<'a>| {
        let (rest, operand) = operand.parse(input)?;
        let (rest, Some(tail)) = tail.parse(rest)? else {
            return Ok((rest, operand));
        };
        let kind = join(Box::new(operand), tail);
        let span = input.span_until(rest);
        Ok((rest, Expr { kind, span }))
    }
}

/// A rule that is read in a changed context.
pub(super) fn within<'a, T>(
    change: impl Fn(&mut Context),
    mut rule: impl Rule<'a, T>,
) -> impl Rule<'a, T> {
    move |input: Input<'a>| input.in_context(&change, || rule.parse(input))
}

/// A rule in which a clause such as `where` belongs to `owner`.
pub(super) fn clauses_go_to<'a, T>(owner: ClauseOwner, rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    within(move |context| context.clause_owner = owner, rule)
}

/// A comma. In brackets it may part the entries of those, so there it is taken only if what follows
/// `is_ours`.
pub(super) fn comma_before<'a>(is_ours: impl Fn(Input<'a>) -> bool) -> impl Rule<'a, ()> {
    word_if(",", move |comma| {
        !comma.context().in_brackets || is_ours(comma.next())
    })
}
