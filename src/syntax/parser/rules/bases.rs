//! What follows the word of each family.
//!
//! Each rule gives its operands in a fixed order, which is the order in which `eval::family` takes
//! them. An operand read by [`items`] is a collection whose bare names a condition may use; one
//! read by [`value`] is anything else.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, success};
use nom::sequence::preceded;

use super::bindings::bindings;
use super::boards::{paths, place, tilings, tours};
use super::dice::dice;
use super::sizes::{argument, arrow, size};
use crate::builtins::FamilyWord;
use crate::syntax::names::log::{Role, Scope};
use crate::syntax::parser::combinators::{expect, one_of, required, word};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::scoping::{assuming, scoped};
use crate::syntax::parser::stop::{Parse, Rule};
use crate::syntax::tree::{Operand, Relation};

const EQUATIONS: &[(&str, Relation)] = &[
    ("=", Relation::Equal),
    ("<=", Relation::AtMost),
    ("<", Relation::Less),
];

/// The rule `base`, after its first word.
pub(super) fn operands_of(word: FamilyWord, input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    match word {
        FamilyWord::Perm | FamilyWord::Necklaces | FamilyWord::Bracelets => perm(input),
        FamilyWord::Choose => choose(input),
        FamilyWord::Subsets => operands((items,)).parse(input),
        FamilyWord::Words => operands((value, then("of", items))).parse(input),
        FamilyWord::Dice => dice(input),
        FamilyWord::Coins | FamilyWord::Numbers => operands((value,)).parse(input),
        FamilyWord::Tuples => tuples(input),
        FamilyWord::Solutions => solutions(input),
        FamilyWord::Compositions | FamilyWord::Partitions => operands((value, into)).parse(input),
        FamilyWord::Distribute => distribute(input),
        FamilyWord::Groups => operands((items, into)).parse(input),
        FamilyWord::Functions => operands((value, preceded(arrow, items))).parse(input),
        FamilyWord::Colorings => operands((value, then("with", items))).parse(input),
        FamilyWord::Subgraphs
        | FamilyWord::Graphs
        | FamilyWord::Trees
        | FamilyWord::Matchings
        | FamilyWord::Orders => operands((value,)).parse(input),
        FamilyWord::Paths => paths(input),
        FamilyWord::Tours => tours(input),
        FamilyWord::Place => place(input),
        FamilyWord::Tilings => tilings(input),
        FamilyWord::Grids => grids(input),
        FamilyWord::Venn => operands((value, then("into", items))).parse(input),
    }
}

/// `[ range "of" ] range`
fn perm(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    (argument, opt(preceded(word("of"), items)))
        .map(|(first, second)| match second {
            Some(items) => vec![Operand::Value(first), items],
            None => vec![Operand::Absent, Operand::Items(first)],
        })
        .parse(input)
}

/// `range "of" range [ "with" "repeats" ]`
fn choose(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    let with_repeats = flag(preceded(word("with"), expect("repeats")));
    operands((value, then("of", items), with_repeats)).parse(input)
}

/// `bindings`, whose names are the entries of each member.
fn tuples(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    let entries = scoped(Scope::Block, bindings(argument, Role::Entry));
    operands((entries.map(Operand::Bindings),)).parse(input)
}

/// `range ( "=" | "<=" | "<" ) range`, where the unbound names on the left are the unknowns.
fn solutions(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    let left = scoped(Scope::Equation, items);
    let relation = required("`=`, `<=` or `<`", one_of(EQUATIONS)).map(Operand::Relation);
    assuming(assume_unknowns, operands((left, relation, value))).parse(input)
}

/// Looks ahead for the unknowns of an equation, so that `2C` is a product there and no card.
fn assume_unknowns(input: Input) {
    let is_in_sum = |here: &Input| !EQUATIONS.iter().any(|(sign, _)| here.is(sign));
    let Some(last) = input.rest_of_level().take_while(is_in_sum).last() else {
        return;
    };
    for here in input.until(last.past()) {
        // A keyword here may belong to a coefficient in brackets.
        if here.is_unknown_word() || (here.is("C") && !here.is_call()) {
            here.assume_bound();
        }
    }
}

/// `range [ "identical" ] "into" range [ "identical" ]`
fn distribute(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    let identical = || flag(word("identical"));
    operands((items, identical(), then("into", items), identical())).parse(input)
}

/// `size "of" range`
fn grids(input: Input<'_>) -> Parse<'_, Vec<Operand>> {
    (size, then("of", items))
        .map(|((width, height), items)| vec![Operand::Value(width), Operand::Value(height), items])
        .parse(input)
}

/// `[ "into" range ]`
fn into(input: Input<'_>) -> Parse<'_, Operand> {
    alt((preceded(word("into"), value), success(Operand::Absent))).parse(input)
}

fn value(input: Input<'_>) -> Parse<'_, Operand> {
    argument.map(Operand::Value).parse(input)
}

fn items(input: Input<'_>) -> Parse<'_, Operand> {
    argument.map(Operand::Items).parse(input)
}

/// `keyword operand`, which must come next.
fn then<'a>(keyword: &'static str, operand: impl Rule<'a, Operand>) -> impl Rule<'a, Operand> {
    preceded(expect(keyword), operand)
}

/// `[ words ]`, as whether they are there.
fn flag<'a>(words: impl Rule<'a, ()>) -> impl Rule<'a, Operand> {
    opt(words).map(|found| Operand::Flag(found.is_some()))
}

/// A sequence of operands, as a list.
fn operands<'a, const N: usize, Tuple: Into<[Operand; N]>>(
    sequence: impl Rule<'a, Tuple>,
) -> impl Rule<'a, Vec<Operand>> {
    sequence.map(|tuple| Vec::from(tuple.into()))
}
