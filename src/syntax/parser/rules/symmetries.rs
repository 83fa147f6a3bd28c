//! The `up to` clause.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, success, value};
use nom::multi::separated_list1;
use nom::sequence::preceded;

use super::sizes::size;
use crate::syntax::parser::combinators::{
    comma_before, expect, one_of, required, when, word, word_if, word_or_alias,
};
use crate::syntax::parser::errors::slip_for;
use crate::syntax::parser::input::Input;
use crate::syntax::parser::stop::{Parse, Rule};
use crate::syntax::tree::Symmetry;

const CUBE_PARTS: &[(&str, Symmetry)] = &[
    ("faces", Symmetry::CubeFaces),
    ("edges", Symmetry::CubeEdges),
    ("vertices", Symmetry::CubeVertices),
];

/// `"up" "to" ( generators | rotation | reflection | of_board | of_cube )`
pub(super) fn symmetry(input: Input<'_>) -> Parse<'_, Symmetry> {
    let group = required(
        "`rotation`, `reflection`, `symmetry`, `cube` or a list of positions",
        alt((generators, rotation, reflection, of_board, of_cube)),
    );
    preceded((word("up"), expect("to")), group).parse(input)
}

/// `list { "," list }`, where a list may also be one of the user's names.
fn generators(input: Input<'_>) -> Parse<'_, Symmetry> {
    let starts_list = |input: Input| input.is("[") || input.is_bound();
    let lists = separated_list1(comma_before(starts_list), Input::postfixed);
    when(|input| input.is("(") || starts_list(input), lists)
        .map(Symmetry::Generated)
        .parse(input)
}

/// `"rotation" [ "and" "reflection" ]`
fn rotation(input: Input<'_>) -> Parse<'_, Symmetry> {
    let both = and_also("reflection", "reflections");
    let group = alt((both, success(Symmetry::Rotation)));
    preceded(word_or_alias("rotation", "rotations"), group).parse(input)
}

/// `"reflection" [ "and" "rotation" ]`
fn reflection(input: Input<'_>) -> Parse<'_, Symmetry> {
    let both = and_also("rotation", "rotations");
    let group = alt((both, success(Symmetry::Reflection)));
    preceded(word_or_alias("reflection", "reflections"), group).parse(input)
}

/// `"and" other`. An `and` before anything but that word, or a slip for it, is the operator.
fn and_also<'a>(other: &'static str, alias: &'static str) -> impl Rule<'a, Symmetry> {
    let is_meant = move |next: Input| {
        next.is_cursor() || (next.is_word() && slip_for(next.text(), [other]).is_some())
    };
    let and = word_if("and", move |and| is_meant(and.next()));
    let other = alt((word_or_alias(other, alias), expect(other)));
    value(Symmetry::RotationAndReflection, (and, other))
}

/// `"symmetry" [ "of" size ]`
fn of_board(input: Input<'_>) -> Parse<'_, Symmetry> {
    preceded(word("symmetry"), opt(preceded(word("of"), size)))
        .map(|size| match size {
            Some((width, height)) => Symmetry::Grid { width, height },
            None => Symmetry::Board,
        })
        .parse(input)
}

/// `"cube" [ "faces" | "edges" | "vertices" ]`
fn of_cube(input: Input<'_>) -> Parse<'_, Symmetry> {
    let part = alt((one_of(CUBE_PARTS), success(Symmetry::CubeFaces)));
    preceded(word("cube"), part).parse(input)
}
