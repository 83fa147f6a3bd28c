//! The `up to` clause.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, success, value};
use nom::multi::{many1, separated_list1};
use nom::sequence::preceded;

use super::literals::{number_at, variable};
use super::sizes::size;
use crate::builtins::{self, Category};
use crate::syntax::parser::combinators::{
    comma_before, expect, node, one_of, required, when, word, word_if, word_or_alias,
};
use crate::syntax::parser::errors::slip_for;
use crate::syntax::parser::input::Input;
use crate::syntax::parser::nesting::bracketed;
use crate::syntax::parser::stop::{Parse, Rule};
use crate::syntax::tree::{Cycle, ExprKind, Generator, Symmetry};

const CUBE_PARTS: &[(&str, Symmetry)] = &[
    ("faces", Symmetry::CubeFaces),
    ("edges", Symmetry::CubeEdges),
    ("vertices", Symmetry::CubeVertices),
];

/// `"up" "to" ( relabeling [ "and" group ] | group [ "and" relabeling ] )`
pub(super) fn symmetry(input: Input<'_>) -> Parse<'_, Symmetry> {
    let relabeled = |group: Option<Symmetry>| Symmetry::Relabeling(group.map(Box::new));
    let before_group = word_if("and", |and| starts_group(and.next()));
    let first = preceded(relabeling, opt(preceded(before_group, group))).map(relabeled);
    let before_relabeling = word_if("and", |and| {
        let next = and.next();
        let is_free_word = !next.is_bound() && next.is_word();
        next.is_cursor() || (is_free_word && slip_for(next.text(), ["relabeling"]).is_some())
    });
    let and_relabeling = (before_relabeling, alt((relabeling, expect("relabeling"))));
    let last = (group, opt(and_relabeling)).map(move |(group, relabeling)| match relabeling {
        Some(_) => relabeled(Some(group)),
        None => group,
    });
    let symmetry = required(
        "`rotation`, `reflection`, `symmetry`, `cube`, `relabeling` or cycles such as `(1 2 3)`",
        alt((first, last)),
    );
    preceded((word("up"), expect("to")), symmetry).parse(input)
}

/// `"relabeling"`, unless that is a name of the user's.
fn relabeling(input: Input<'_>) -> Parse<'_, ()> {
    when(
        |input| !input.is_bound(),
        word_or_alias("relabeling", "relabelling"),
    )
    .parse(input)
}

/// `generators | rotation | reflection | of_board | of_cube`
fn group(input: Input<'_>) -> Parse<'_, Symmetry> {
    alt((generators, rotation, reflection, of_board, of_cube)).parse(input)
}

/// Whether what follows an `and` is a group, and so no test.
fn starts_group(input: Input) -> bool {
    let is_named = builtins::find_in(Category::Symmetry, input.text()).is_some();
    starts_cycle(input) || input.is("[") || is_named && !input.is_bound()
}

/// `"(" position { position } ")"`, where a position is a number or one of the user's names.
fn cycle<'a>(input: Input<'a>) -> Parse<'a, Cycle> {
    // Here `1 200` is two positions, and not a number with its digits grouped.
    let digits = |input: Input<'a>| -> Parse<'a, ExprKind> {
        Ok((input.next(), number_at(input.span(), input)?))
    };
    let position = alt((
        when(Input::is_number, digits),
        when(Input::is_bound, variable),
    ));
    when(starts_cycle, bracketed("(", many1(node(position)), ")")).parse(input)
}

/// Whether a bracket holds positions with only spaces between them.
fn starts_cycle(input: Input) -> bool {
    let is_position = |here: Input| here.is_number() || here.is_bound();
    let first = input.next();
    let second = first.next();
    let has_several = is_position(first) && is_position(second) && !second.touches_previous();
    input.is("(") && (has_several || first.is_number() && second.is(")"))
}

/// `generator { "," generator }`, where each is `cycle { cycle }`, a list or one of the user's names.
fn generators(input: Input<'_>) -> Parse<'_, Symmetry> {
    let starts_generator = |input: Input| starts_cycle(input) || input.is("[") || input.is_bound();
    let generator = alt((
        many1(cycle).map(Generator::Cycles),
        Input::postfixed.map(Generator::Images),
    ));
    let generators = separated_list1(comma_before(starts_generator), generator);
    when(|input| input.is("(") || starts_generator(input), generators)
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
    // It never matches, but is offered.
    let also_offered = when(Input::is_cursor, word("relabeling"));
    let other = alt((word_or_alias(other, alias), also_offered, expect(other)));
    value(Symmetry::RotationAndReflection, (and, other))
}

/// `"symmetry" [ "of" size ]`
fn of_board(input: Input<'_>) -> Parse<'_, Symmetry> {
    preceded(
        word_or_alias("symmetry", "isomorphism"),
        opt(preceded(word("of"), size)),
    )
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
