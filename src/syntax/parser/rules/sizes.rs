//! What many bases are made of: an argument, an arrow, and the two sides of `8x8` or `3d6`.

use nom::Parser;
use nom::branch::alt;
use nom::sequence::preceded;

use super::brackets::group_or_tuple;
use super::literals::{number, number_at, variable};
use crate::syntax::parser::combinators::{any_token, clauses_go_to, node, required, when, word};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::state::ClauseOwner;
use crate::syntax::parser::stop::{Parse, Rule, no_match};
use crate::syntax::tree::Expr;

/// A `range` that is an argument of a family. The clauses after it belong to that family.
pub(super) fn argument(input: Input<'_>) -> Parse<'_, Expr> {
    let argument_start = input.position;
    clauses_go_to(ClauseOwner::OuterFamily { argument_start }, Input::range).parse(input)
}

/// `"->" | "to"`
pub(super) fn arrow(input: Input<'_>) -> Parse<'_, ()> {
    required("`->`", alt((word("->"), word("to")))).parse(input)
}

/// `side ( "x" | "*" ) side`, as in `8x8`, `8 x 8`, `8×8` or `(n)x(n+1)`: a width and a height.
pub(super) fn size(input: Input<'_>) -> Parse<'_, (Expr, Expr)> {
    input.offer_operand();
    let width = required("a size such as `8x8` or `(n)x(n)`", when(starts_size, side));
    let height = required(
        "`x` and a height, as in `8x8` or `(n)x(n)`",
        when(is_times, second_side("x")),
    );
    (width, height).parse(input)
}

fn starts_size(input: Input) -> bool {
    let is_name_before_times = input.is_name() && is_times(input.next());
    input.is_number() || input.is("(") || input.is_bound() || is_name_before_times
}

/// Whether the token parts a width from a height, or is the `x8` of `8x8`.
pub(super) fn is_times(input: Input) -> bool {
    let is_star = input.is("*") && !input.previous().is("plane");
    input.is("x") || input.digits_after("x").is_some() || is_star
}

/// `NUMBER | group | NAME`
pub(super) fn side(input: Input<'_>) -> Parse<'_, Expr> {
    input.offer_operand();
    let kind = alt((number, group_or_tuple, when(Input::is_name, variable)));
    node(required("a number", kind)).parse(input)
}

/// The letter or sign that comes next, and the side after it. In `3d6` the two are one word.
pub(super) fn second_side<'a>(letter: &'static str) -> impl Rule<'a, Expr> {
    let in_same_word = move |input: Input<'a>| {
        let Some(span) = input.digits_after(letter) else {
            return no_match();
        };
        let kind = number_at(span, input)?;
        Ok((input.next(), Expr { kind, span }))
    };
    alt((in_same_word, preceded(any_token, side)))
}
