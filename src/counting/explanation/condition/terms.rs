//! Building the small terms that rules speak of, and taking them apart.

use crate::counting::measure::{Measure, Op, Sort, Term, Test};
use crate::counting::value::{Collection, Value};

/// The entries of the member, as the normal form writes them.
pub(crate) const IT: Term = Term::Entries(Sort::Unknown);

/// The entry at a place from 0.
pub(crate) fn entry(place: usize) -> Term {
    Term::of(Op::Index, [IT, Term::number(place + 1)])
}

/// The test `term in {values}`.
pub(crate) fn is_among(term: Term, values: impl IntoIterator<Item = Value>) -> Term {
    let values: Collection = values.into_iter().collect();
    Term::of(Test::In, [term, Term::Const(values.into())])
}

/// Tests with `replacement` wherever they had `part`.
pub(crate) fn replaced(tests: &[Term], part: &Term, replacement: &Term) -> Vec<Term> {
    let mut replace = |seen: &Term| (seen == part).then(|| replacement.clone());
    tests
        .iter()
        .map(|test| test.rewrite(&mut replace))
        .collect()
}

/// The operator of a term such as `count(it, vowel)`, and its arguments after `it`, which must be
/// constants.
fn of_entries(term: &Term) -> Option<(Op, &[Term])> {
    let Term::Apply(op, parts) = term else {
        return None;
    };
    let (Term::Entries(_), rest) = parts.split_first()? else {
        return None;
    };
    let are_constants = rest.iter().all(|part| part.constant().is_some());
    are_constants.then_some((*op, rest))
}

/// The same where the operator is a measure, with the values of the constants.
pub(crate) fn measure_of(term: &Term) -> Option<(Measure, Vec<&Value>)> {
    let (Op::Measure(measure), rest) = of_entries(term)? else {
        return None;
    };
    Some((measure, rest.iter().filter_map(Term::constant).collect()))
}

/// Whether a term applies this operator to `it`, and otherwise only to constants.
pub(crate) fn is(term: &Term, op: impl Into<Op>) -> bool {
    of_entries(term).is_some_and(|(found, _)| found == op.into())
}

/// The kind of which a `count`, `has` or `all` says how often it occurs.
pub(crate) fn kind_counted(term: &Term) -> Option<&Value> {
    match of_entries(term)? {
        (Op::Measure(Measure::CountOf | Measure::Has | Measure::AllOf), [kind]) => kind.constant(),
        _ => None,
    }
}

/// The square of a test such as `has(d5)`.
pub(crate) fn square_required_by(test: &Term) -> Option<(i128, i128)> {
    let (Measure::Has, arguments) = measure_of(test)? else {
        return None;
    };
    arguments.first()?.to_pair()
}
