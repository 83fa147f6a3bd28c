//! What stands in round brackets, square brackets and braces.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, success};
use nom::multi::separated_list1;
use nom::sequence::preceded;

use super::bindings::{bindings_and_body, filter};
use crate::syntax::names::log::Event;
use crate::syntax::parser::combinators::{any_name, node, one_of, when, word};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::nesting::{bracketed, listed};
use crate::syntax::parser::stop::Parse;
use crate::syntax::tree::{Element, Expr, ExprKind, Likeness};

const LIKENESSES: &[(&str, Likeness)] = &[
    ("identical", Likeness::Identical),
    ("distinct", Likeness::Distinct),
];

/// `"(" expression { "," expression } ")"`
pub(super) fn group_or_tuple(input: Input<'_>) -> Parse<'_, ExprKind> {
    bracketed("(", separated_list1(word(","), Input::expression), ")")
        .map(|parts| match <[Expr; 1]>::try_from(parts) {
            Ok([only]) => ExprKind::Group(Box::new(only)),
            Err(parts) => ExprKind::Tuple(parts),
        })
        .parse(input)
}

/// `"[" bindings ":" expression "]" | "[" [ entries ] "]"`
pub(super) fn list(input: Input<'_>) -> Parse<'_, ExprKind> {
    let is_comprehension = |opener: Input| opener.is("[") && opener.next().starts_binding();
    let comprehension = bracketed("[", bindings_and_body, "]")
        .map(|(bindings, body)| ExprKind::Comprehension(bindings, body));
    let entries = listed("[", Input::expression, "]").map(ExprKind::List);
    let parsed = alt((when(is_comprehension, comprehension), entries)).parse(input)?;
    input.warn_of_grouped_digits();
    Ok(parsed)
}

/// `"{" filter "}" | "{" [ element { "," element } ] "}"`
pub(super) fn braces(input: Input<'_>) -> Parse<'_, ExprKind> {
    let filtered = when(opens_filter, bracketed("{", filter, "}"));
    let parsed = alt((filtered, listed("{", element, "}").map(ExprKind::Braces))).parse(input)?;
    input.warn_of_grouped_digits();
    Ok(parsed)
}

/// Whether a brace, one pattern and `in` come next.
fn opens_filter(opener: Input) -> bool {
    let pattern = opener.next();
    opener.is("{") && pattern.past().is("in") && pattern.starts_binding()
}

/// `( lone_word | expression ) [ ":" expression [ "identical" | "distinct" ] ]`
fn element(input: Input<'_>) -> Parse<'_, Element> {
    let item = alt((node(lone_word), Input::expression));
    let likeness = alt((one_of(LIKENESSES), success(Likeness::Unsaid)));
    let copies = preceded(word(":"), (Input::expression, likeness));
    (item, opt(copies))
        .map(|(item, copies)| Element { item, copies })
        .parse(input)
}

/// A word that is a whole item. It is a name even if it is reserved, as in `{on, off}`.
fn lone_word(input: Input<'_>) -> Parse<'_, ExprKind> {
    let stands_alone = |input: Input| {
        let is_power = input
            .name_before_exponent()
            .is_some_and(|name| input.binds(&name.text));
        input.is_word() && input.next().is_any(&[",", ":", "}"]) && !is_power
    };
    let (rest, name) = when(stands_alone, any_name).parse(input)?;
    input.log(Event::Element(name.span));
    Ok((rest, ExprKind::Name(name.text)))
}
