//! The operands that no operator splits: literals, names, calls and brackets.

use nom::Parser;
use nom::branch::alt;
use nom::sequence::preceded;

use super::bindings::bindings_and_body;
use super::brackets::{braces, group_or_tuple, list};
use super::literals::{card, number, raised_name, text, variable};
use crate::builtins::{self, Category};
use crate::syntax::names::log::Event;
use crate::syntax::parser::combinators::{any_name, node, one_of, required, when, word_if};
use crate::syntax::parser::errors::not_a_binder;
use crate::syntax::parser::input::Input;
use crate::syntax::parser::nesting::{bracketed, listed, nested};
use crate::syntax::parser::stop::{Parse, no_match};
use crate::syntax::tree::{Expr, ExprKind};

const TRUTHS: &[(&str, bool)] = &[("true", true), ("false", false)];

/// `"true" | "false" | CARD | NUMBER | call | NAME | TEXT | group | tuple | list | braces`
pub(super) fn atom(input: Input<'_>) -> Parse<'_, Expr> {
    input.offer_operand();
    let kind = alt((
        one_of(TRUTHS).map(ExprKind::Bool),
        when(Input::is_number, alt((card, plain_number))),
        when(Input::is_name, alt((raised_name, call, variable))),
        when(is_reserved_item, variable),
        text,
        group_or_tuple,
        list,
        braces,
        leading_exclamation_mark,
    ));
    node(required("a value", kind)).parse(input)
}

/// A number that is not the start of a notation from elsewhere, such as `10H` or `5C2`.
fn plain_number(input: Input<'_>) -> Parse<'_, ExprKind> {
    input.refuse_ten_of_a_suit()?;
    input.refuse_foreign_notation()?;
    number(input)
}

/// Whether a reserved word is an item that the family spells out, as `on` is in
/// `words 3 of {on, off} where first = on`.
fn is_reserved_item(input: Input) -> bool {
    input.is_word() && input.context().in_condition && input.binds(input.text())
}

/// `binder_call | plain_call`
fn call(input: Input<'_>) -> Parse<'_, ExprKind> {
    when(Input::is_call, alt((binder_call, plain_call))).parse(input)
}

/// `binder ~ "(" bindings ":" expression ")"`
fn binder_call(input: Input<'_>) -> Parse<'_, ExprKind> {
    if !input.next().next().starts_binding() {
        return no_match();
    }
    let (opener, name) = any_name(input)?;
    let Some(binder) = builtins::find_in(Category::Binder, &name.text) else {
        // With no colon, `f(x in S)` is the call of a function on a test.
        if opener.encloses(":") {
            return Err(not_a_binder(&name).into());
        }
        return no_match();
    };
    input.log(Event::Keyword(name.span, binder));
    let (rest, (bindings, body)) = bracketed("(", bindings_and_body, ")").parse(opener)?;
    Ok((rest, ExprKind::Binder(name, bindings, body)))
}

/// `NAME ~ "(" [ entries ] ")"`
fn plain_call(input: Input<'_>) -> Parse<'_, ExprKind> {
    let (rest, (name, arguments)) = (any_name, listed("(", Input::expression, ")")).parse(input)?;
    input.refuse_calculator_key(rest)?;
    input.log(Event::Call {
        span: name.span,
        arguments: arguments.len(),
    });
    Ok((rest, ExprKind::Call(name, arguments)))
}

/// `"!" postfixed`, which is always an error. The operand is read in order to say what was meant.
fn leading_exclamation_mark(input: Input<'_>) -> Parse<'_, ExprKind> {
    let mark = word_if("!", |mark| mark.next().starts_operand());
    let (_, operand) = preceded(mark, nested(Input::postfixed)).parse(input)?;
    Err(input.misplaced_exclamation_mark(&operand).into())
}
