//! What a test says. Where it can, a rule finds that out by trying the test, so that any spelling of it will do.

use std::cell::RefCell;

use itertools::Itertools;
use num_integer::Integer;

use super::listing::try_filter;
use crate::counting::measure::{Function, Measure, Member, Op, Reduce, Sort, Term, Test, Variable};
use crate::counting::value::{Kind, Order, Value};

pub(super) const FALSE: Term = Term::Const(Value::Bool(false));
pub(super) const IT: Term = Term::Entries(Sort::Unknown);

/// The entry at a place from 0.
pub(super) fn entry(place: usize) -> Term {
    Term::of(Op::Index, [IT, Term::number(place + 1)])
}

pub(super) fn is_among(term: Term, values: impl IntoIterator<Item = Value>) -> Term {
    Term::of(
        Test::In,
        [
            term,
            Term::Const(
                values
                    .into_iter()
                    .collect::<crate::counting::value::Collection>()
                    .into(),
            ),
        ],
    )
}

pub(super) fn not(test: &Term) -> Term {
    denied(test)
        .cloned()
        .unwrap_or_else(|| Term::of(Op::Not, [test.clone()]))
}

/// What a `not` denies.
pub(super) fn denied(test: &Term) -> Option<&Term> {
    if let Term::Apply(Op::Not, inner) = test {
        inner.first()
    } else {
        None
    }
}

/// An operator on `it`, with its other arguments, which are constants.
pub(super) fn of_entries(term: &Term) -> Option<(Op, &[Term])> {
    let Term::Apply(op, parts) = term else {
        return None;
    };
    let (Term::Entries(_), rest) = parts.split_first()? else {
        return None;
    };
    rest.iter()
        .all(|part| part.constant().is_some())
        .then_some((*op, rest))
}

/// A measure of `it`, with its other arguments.
pub(super) fn measure_of(term: &Term) -> Option<(Measure, Vec<&Value>)> {
    let (Op::Measure(measure), rest) = of_entries(term)? else {
        return None;
    };
    Some((measure, rest.iter().filter_map(Term::constant).collect()))
}

pub(super) fn is(term: &Term, op: impl Into<Op>) -> bool {
    of_entries(term).is_some_and(|(found, _)| found == op.into())
}

pub(super) fn conjuncts(test: Term) -> Vec<Term> {
    let parts = test.conjuncts();
    parts
        .iter()
        .enumerate()
        .filter(|(at, part)| !parts[..*at].contains(part))
        .map(|(_, part)| (*part).clone())
        .collect()
}

/// The same test of members of this size, with constants worked out and each thing said in one way.
pub(super) fn standard(term: &Term, size: Option<usize>, order: Order) -> Term {
    let Term::Apply(op, parts) = term else {
        return if let Term::Entries(_) = term {
            IT
        } else {
            term.clone()
        };
    };
    let again = |term: Term| standard(&term, size, order);
    let parts = parts
        .iter()
        .map(|part| standard(part, size, order))
        .collect_vec();
    let constants: Option<Vec<Value>> = parts.iter().map(|part| part.constant().cloned()).collect();
    if let Some(Ok(value)) = constants.map(|values| op.apply(&values, order)) {
        return Term::Const(value);
    }
    let spelt = |run: &Value, first: i128| {
        let is_at = |(item, at): (&Value, i128)| {
            Term::of(
                Test::Equal,
                [
                    Term::of(Op::Index, [IT, Term::number(at)]),
                    Term::Const(item.clone()),
                ],
            )
        };
        Some(again(Term::all(
            run.to_entries().ok()?.iter().zip(first..).map(is_at),
        )))
    };
    let length = |run: &Value| run.to_entries().map_or(0, |run| run.len() as i128);
    let touches = |ring, kind: Term| not(&Term::of(Measure::Apart { ring }, [IT, kind]));
    let both = |a: &Term, b: &Term| Term::all([a.clone(), b.clone()]);
    let restated = match (*op, &parts[..]) {
        (Op::And | Op::Or, _) => Some(connected(*op, &parts)),
        (Op::Reduce(Reduce::All), [Term::Apply(Op::List(_), tests)]) => {
            Some(connected(Op::And, tests))
        }
        (Op::Reduce(Reduce::Any), [Term::Apply(Op::List(_), tests)]) => {
            Some(connected(Op::Or, tests))
        }
        (Op::Not, [Term::Apply(Op::Or, tests)]) => Some(Term::all(tests.iter().map(not))),
        (Op::Not, [Term::Apply(Op::Test(test @ (Test::NotIn | Test::NotEqual)), sides)])
            if sides.iter().all(|side| exists(side, size)) =>
        {
            Some(Term::of(
                if *test == Test::NotIn {
                    Test::In
                } else {
                    Test::Equal
                },
                sides.clone(),
            ))
        }
        (Op::Not, [test]) => Some(not(test)),
        (Op::Test(test @ (Test::Equal | Test::NotEqual)), [a, b])
            if [a, b].map(Term::sort) == [Sort::Bool, Sort::Bool] =>
        {
            let b = if test == Test::Equal {
                b.clone()
            } else {
                not(b)
            };
            Some(again(Term::of(
                Op::Or,
                [both(a, &b), both(&not(a), &not(&b))],
            )))
        }
        (Op::Test(Test::Equal), [Term::Entries(_), Term::Const(run)])
            if size == Some(length(run) as usize) =>
        {
            spelt(run, 1)
        }
        (Op::Test(Test::Equal), [end, bound @ Term::Const(_)])
            if is(end, Reduce::Min) || is(end, Reduce::Max) =>
        {
            let sides = if is(end, Reduce::Max) {
                [end, bound]
            } else {
                [bound, end]
            }
            .map(Term::clone);
            Some(both(
                &Term::of(Test::AtMost, sides),
                &Term::of(Measure::Has, [IT, bound.clone()]),
            ))
        }
        (Op::Reduce(Reduce::Size), [Term::Entries(_)]) => size.map(Term::number),
        (Op::Index, [Term::Entries(_), Term::Const(index)]) => {
            let from_end = index.to_i128().filter(|index| *index < 0).zip(size);
            from_end
                .and_then(|(index, size)| usize::try_from(size as i128 + index).ok())
                .map(entry)
        }
        (Op::Measure(Measure::Starts), [Term::Entries(_), Term::Const(run)]) => spelt(run, 1),
        (Op::Measure(Measure::Ends), [Term::Entries(_), Term::Const(run)]) => {
            spelt(run, -length(run))
        }
        (Op::Measure(Measure::Adjacent { ring }), [Term::Entries(_), a, b]) if a == b => {
            Some(touches(ring, a.clone()))
        }
        (Op::Measure(Measure::Contains { ring }), [Term::Entries(_), Term::Const(run)]) => {
            match run.to_entries().as_deref() {
                Ok([a, b]) if a == b && !matches!(a, Value::List(_)) => {
                    Some(touches(ring, Term::Const(a.clone())))
                }
                _ => None,
            }
        }
        _ => None,
    };
    restated.unwrap_or(Term::Apply(*op, parts))
}

/// Whether a term is sure to have a value. A test of what has none is false, and so is its opposite.
fn exists(term: &Term, size: Option<usize>) -> bool {
    match term.position(None) {
        Some(place) => Some(place) < size,
        None => {
            term.constant()
                .is_some_and(|value| *value != Value::Missing)
                || is(term, Measure::Value) && size > Some(0)
        }
    }
}

/// `and` or `or`, without the parts that are settled.
fn connected(op: Op, parts: &[Term]) -> Term {
    let (decisive, idle) = if op == Op::Or {
        (Term::TRUE, FALSE)
    } else {
        (FALSE, Term::TRUE)
    };
    let open = parts
        .iter()
        .filter(|part| **part != idle)
        .cloned()
        .collect_vec();
    match &open[..] {
        _ if open.contains(&decisive) => decisive,
        [] => idle,
        [only] => only.clone(),
        _ => Term::Apply(op, open),
    }
}

/// Tests that see a member only through a few of its measures.
pub(super) struct MeasureTest {
    pub measures: Vec<Term>,
    variables: Vec<Variable>,
    test: Term,
}

impl MeasureTest {
    pub fn of(tests: &[Term], is_measure: impl Fn(&Term) -> bool) -> Option<MeasureTest> {
        let found = RefCell::new(Vec::<(Term, Variable)>::new());
        let test = Term::all(tests.iter().cloned()).rewrite(&mut |part| {
            is_measure(part).then(|| {
                let known = found
                    .borrow()
                    .iter()
                    .find(|(known, _)| known == part)
                    .map(|known| known.1.clone());
                Term::Var(known.unwrap_or_else(|| {
                    let variable = Variable::fresh(Sort::Unknown);
                    found.borrow_mut().push((part.clone(), variable.clone()));
                    variable
                }))
            })
        });
        let (measures, variables) = found.into_inner().into_iter().unzip();
        (!test.reads_member()).then_some(MeasureTest {
            measures,
            variables,
            test,
        })
    }

    /// Whether the tests hold when the measures have these values.
    pub fn holds(&self, values: impl IntoIterator<Item = Value>, order: Order) -> Option<bool> {
        crate::counting::budget::poll().ok()?;
        let variables = self
            .variables
            .iter()
            .map(|variable| variable.id)
            .zip(values)
            .collect();
        self.test
            .evaluate_with(&Member::of([]), order, variables)
            .ok()?
            .as_bool()
            .ok()
    }
}

/// The values in a range that pass, for tests that see one whole number and nothing else.
pub(super) fn allowed(
    tests: &[Term],
    is_measure: impl Fn(&Term) -> bool,
    range: std::ops::RangeInclusive<i128>,
) -> Option<Vec<i128>> {
    const MOST_TRIED: i128 = 20_000;
    let measure_test = MeasureTest::of(tests, is_measure)
        .filter(|measure_test| measure_test.measures.len() <= 1)?;
    (range.end().checked_sub(*range.start())? <= MOST_TRIED).then_some(())?;
    try_filter(range, |value| {
        measure_test.holds([Value::number(*value)], None)
    })
}

/// The places, from 0, of the entries that a test sees, if it sees nothing else.
pub(super) fn places(test: &Term) -> Option<Vec<usize>> {
    let measure_test = MeasureTest::of(std::slice::from_ref(test), |part| {
        part.position(None).is_some()
    })?;
    Some(
        measure_test
            .measures
            .iter()
            .filter_map(|measure| measure.position(None))
            .unique()
            .collect(),
    )
}

pub(super) fn only_place(test: &Term) -> Option<usize> {
    places(test)?.into_iter().exactly_one().ok()
}

/// The list that a test runs over, if it asks the same of each thing in that list and sees no more of the member.
pub(super) fn for_all(test: &Term) -> Option<&Term> {
    let (wanted, test) = denied(test).map_or((Reduce::All, test), |inner| (Reduce::Any, inner));
    let Term::Apply(Op::Reduce(reduce), list) = test else {
        return None;
    };
    let [Term::Map(sources, body)] = &list[..] else {
        return None;
    };
    let [(_, source)] = &sources[..] else {
        return None;
    };
    (*reduce == wanted && !body.reads_member()).then_some(source)
}

/// Whether a member that has entries passes just if each of them would pass alone.
pub(super) fn is_of_each(test: &Term) -> bool {
    let (is_denied, inner) = denied(test).map_or((false, test), |inner| (true, inner));
    let (lower, upper) = if is_denied {
        (Reduce::Min, Reduce::Max)
    } else {
        (Reduce::Max, Reduce::Min)
    };
    match inner {
        Term::Apply(Op::Test(Test::Less | Test::AtMost), sides) => match &sides[..] {
            [end, Term::Const(_)] => is(end, lower),
            [Term::Const(_), end] => is(end, upper),
            _ => false,
        },
        Term::Apply(Op::Test(Test::Equal), sides) if !is_denied => {
            matches!(&sides[..], [count, none] if is(count, Measure::CountOf) && *none == Term::number(0))
        }
        _ => {
            is(
                inner,
                if is_denied {
                    Measure::Has
                } else {
                    Measure::AllOf
                },
            ) || matches!(for_all(test), Some(Term::Entries(_)))
        }
    }
}

/// The least and the greatest whole number that a comparison with a constant lets `subject` be.
pub(super) fn bounds(test: &Term, subject: &Term) -> Option<(i128, i128)> {
    let Term::Apply(Op::Test(relation), sides) = test else {
        return None;
    };
    let gap = i128::from(*relation == Test::Less);
    let small = |bound: &Value| {
        bound
            .to_i128()
            .filter(|bound| bound.unsigned_abs() < 1 << 120)
    };
    match (relation, &sides[..]) {
        (Test::Less | Test::AtMost, [seen, Term::Const(most)]) if seen == subject => {
            Some((i128::MIN, small(most)? - gap))
        }
        (Test::Less | Test::AtMost, [Term::Const(least), seen]) if seen == subject => {
            Some((small(least)? + gap, i128::MAX))
        }
        (Test::In, [seen, Term::Const(Value::Collection(range))])
            if seen == subject && range.runs().len() == 1 =>
        {
            range.bounds().and_then(|(least, most)| {
                small(&Value::Number(least)).zip(small(&Value::Number(most)))
            })
        }
        _ => None,
    }
}

/// Narrows a range by the tests that bound `subject`, and gives the other tests.
pub(super) fn narrowed(
    tests: &[Term],
    subject: &Term,
    range: (i128, i128),
) -> ((i128, i128), Vec<Term>) {
    let found = tests.iter().filter_map(|test| bounds(test, subject));
    let range = found.fold(range, |(least, most), (low, high)| {
        (least.max(low), most.min(high))
    });
    (
        range,
        tests
            .iter()
            .filter(|test| bounds(test, subject).is_none())
            .cloned()
            .collect(),
    )
}

/// The modulus of the remainder of `subject`, if tests see nothing but that.
pub(super) fn period(tests: &[Term], subject: &Term) -> Option<i128> {
    let modulus = |part: &Term| {
        let Term::Apply(op, sides) = part else {
            return None;
        };
        match (op, &sides[..]) {
            (Op::Modulo | Op::Function(Function::Gcd), [seen, Term::Const(modulus)])
            | (Op::Function(Function::Gcd), [Term::Const(modulus), seen])
            | (Op::Test(Test::Divides), [Term::Const(modulus), seen]) => modulus
                .to_i128()
                .filter(|modulus| seen == subject && (1..1 << 30).contains(modulus)),
            (
                Op::Test(Test::In | Test::NotIn),
                [seen, Term::Const(Value::Kind(Kind::Even | Kind::Odd))],
            ) => (seen == subject).then_some(2),
            _ => None,
        }
    };
    let measure_test = MeasureTest::of(tests, |part| modulus(part).is_some())?;
    measure_test
        .measures
        .iter()
        .filter_map(modulus)
        .try_fold(1, |period, next| {
            Some(next.lcm(&period)).filter(|lcm| *lcm < 1 << 60)
        })
}

/// Tests with `replacement` wherever they had `part`.
pub(super) fn replaced(tests: &[Term], part: &Term, replacement: &Term) -> Vec<Term> {
    tests
        .iter()
        .map(|test| test.rewrite(&mut |seen| (seen == part).then(|| replacement.clone())))
        .collect()
}
