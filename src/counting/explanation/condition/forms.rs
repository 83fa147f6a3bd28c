//! Kinds of test that are known by their form. A test in an unknown form is never claimed.

use super::terms::is;
use crate::counting::measure::{GraphMeasure, Measure, Op, Reduce, Term, Test};
use crate::counting::symmetry::Group;

/// A test with any outer `not` taken off, and whether what is left must hold.
pub(crate) fn without_not(test: &Term) -> (&Term, bool) {
    match test.denied() {
        Some(inner) => (inner, false),
        None => (test, true),
    }
}

/// The list that a test runs over, if it asks the same of each thing in that list and sees no more
/// of the member: `all(x in list: …)` or `not any(x in list: …)`.
pub(crate) fn for_all(test: &Term) -> Option<&Term> {
    let arguments = match without_not(test) {
        (Term::Apply(Op::Reduce(Reduce::All), arguments), true) => arguments,
        (Term::Apply(Op::Reduce(Reduce::Any), arguments), false) => arguments,
        _ => return None,
    };
    let [Term::Map(sources, body)] = &arguments[..] else {
        return None;
    };
    let [(_, list)] = &sources[..] else {
        return None;
    };
    (!body.reads_member()).then_some(list)
}

/// Whether a test asks the same of each pair of neighbours in a row.
pub(crate) fn is_of_neighbours(test: &Term) -> bool {
    for_all(test).is_some_and(|list| is(list, Measure::Pairs { ring: false }))
}

/// Whether a member that has entries passes just if each of them would pass alone, as with
/// `max <= 5`, `count(vowel) = 0` or `not has(7)`.
pub(crate) fn is_of_each(test: &Term) -> bool {
    match without_not(test) {
        (Term::Apply(Op::Test(Test::Less | Test::AtMost), sides), holds) => {
            bounds_every_entry(sides, holds)
        }
        (Term::Apply(Op::Test(Test::Equal), sides), true) => match &sides[..] {
            [count, none] => is(count, Measure::CountOf) && *none == Term::number(0),
            _ => false,
        },
        (plain, true) if is(plain, Measure::AllOf) => true,
        (plain, false) if is(plain, Measure::Has) => true,
        _ => matches!(for_all(test), Some(Term::Entries(_))),
    }
}

/// Whether a `<` or `<=` between these sides, holding or failing, puts the greatest entry below a
/// constant or the least above one.
fn bounds_every_entry(sides: &[Term], holds: bool) -> bool {
    match (sides, holds) {
        ([end, Term::Const(_)], true) | ([Term::Const(_), end], false) => is(end, Reduce::Max),
        ([Term::Const(_), end], true) | ([end, Term::Const(_)], false) => is(end, Reduce::Min),
        _ => false,
    }
}

/// Whether a test gives the same answer for every order of the entries.
pub(crate) fn ignores_order(test: &Term) -> bool {
    // A listed group is taken to keep only what every permutation keeps, whatever its list. The
    // exception is a proper colouring, which is tried on the list.
    let is_colouring =
        |part: &Term| matches!(part, Term::Apply(Op::Graph(GraphMeasure::Proper), _));
    Group::Listed(Vec::new()).keeps(test) && !test.has(&is_colouring)
}
