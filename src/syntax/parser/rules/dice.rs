//! What follows `dice`: a roll as players write it, or a number of dice and their faces.

use nom::Parser;
use nom::branch::alt;
use nom::multi::separated_list1;
use nom::sequence::preceded;

use super::sizes::{argument, second_side, side};
use crate::counting::number::Number;
use crate::diagnostic::Span;
use crate::syntax::parser::combinators::{expect, when, word_if};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::stop::Parse;
use crate::syntax::tree::{Expr, ExprKind, Operand};

/// `roll { "+" roll } | range "of" range`. The operands are a number of dice and their faces, for
/// each sort of die in turn.
pub(super) fn dice(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    input.refuse_kept_dice()?;
    let in_words = (argument, preceded(expect("of"), argument)).map(|sort| vec![sort]);
    let (rest, sorts) = alt((when(starts_roll, rolls), in_words)).parse(input)?;
    let operands = sorts.into_iter().flat_map(<[Expr; 2]>::from);
    Ok((rest, operands.map(Operand::Value).collect()))
}

/// `roll { "+" roll }`. A `+` before anything else adds to the count of the family.
fn rolls(input: Input<'_>) -> Parse<'_, Vec<(Expr, Expr)>> {
    let plus = word_if("+", |plus| starts_later_roll(plus.next()));
    let (rest, rolls) = separated_list1(plus, roll).parse(input)?;
    input.check_modifier_of_roll(rest)?;
    Ok((rest, rolls))
}

/// `[ side ] "d" side`, as the number of dice and of their sides.
fn roll(input: Input<'_>) -> Parse<'_, (Expr, Expr)> {
    if !starts_lone_die(input) {
        return (side, second_side("d")).parse(input);
    }
    let one = Expr {
        kind: ExprKind::Number(Number::ONE),
        span: Span::empty_at(input.span().start),
    };
    let (rest, sides) = second_side("d").parse(input)?;
    Ok((rest, (one, sides)))
}

/// Whether dice are written as in `3d6`, `(n)d(k)` or `d20`.
fn starts_roll(input: Input) -> bool {
    let letter = input.past();
    let after = letter.next();
    let is_lone_letter = letter.is("d") && after.starts_operand() && !after.is("choose");
    let has_number = (letter.digits_after("d").is_some() || is_lone_letter) && !after.is("of");
    has_number || starts_lone_die(input)
}

/// The same after a `+`, where a name of the user's makes `2d8` a product.
fn starts_later_roll(input: Input) -> bool {
    starts_roll(input) && !input.past().is_bound()
}

/// Whether one die is written as in `d20` or `d(k)`.
fn starts_lone_die(input: Input) -> bool {
    let is_die = input.digits_after("d").is_some() || (input.is("d") && input.is_call());
    is_die && !input.is_bound() && !input.next().is("of")
}
