//! Brings the many ways to speak of all the degrees, or all the entries, to one.

use crate::counting::measure::{GraphMeasure, Measure, Op, Reduce, Sort, Term, Test, Variable};
use crate::counting::value::Value;

pub(super) fn is_degrees(term: &Term) -> bool {
    matches!(term.as_graph_measure(), Some((GraphMeasure::Degrees, _)))
}

/// `all`, `any`, `count` or `sum` of a term that speaks of one item of a list, and of nothing else.
pub(super) struct Fold<'a> {
    pub reduce: Reduce,
    pub list: &'a Term,
    pub item: Variable,
    pub body: Term,
}

impl Fold<'_> {
    pub fn of(term: &Term) -> Option<Fold<'_>> {
        let Term::Apply(op, arguments) = term else {
            return None;
        };
        let item = Variable::fresh(Sort::Unknown);
        let is_of_kind = |kind: &Term| Term::of(Test::In, [Term::Var(item.clone()), kind.clone()]);
        let (reduce, list, body) = match (*op, &arguments[..]) {
            (Op::Measure(Measure::AllOf), [list, kind]) => (Reduce::All, list, is_of_kind(kind)),
            (Op::Measure(Measure::Has), [list, kind]) => (Reduce::Any, list, is_of_kind(kind)),
            (Op::Measure(Measure::CountOf), [list, kind]) => {
                (Reduce::Count, list, is_of_kind(kind))
            }
            (Op::Reduce(reduce), [Term::Map(sources, body)]) => {
                return Fold::of_binder(reduce, sources, body);
            }
            (Op::Reduce(Reduce::Sum), [list]) => (Reduce::Sum, list, Term::Var(item.clone())),
            _ => return None,
        };
        (!body.reads_member()).then_some(Fold {
            reduce,
            list,
            item,
            body,
        })
    }

    fn of_binder<'a>(
        reduce: Reduce,
        sources: &'a [(Variable, Term)],
        body: &Term,
    ) -> Option<Fold<'a>> {
        let [(item, list)] = sources else {
            return None;
        };
        let adds_up = matches!(
            reduce,
            Reduce::All | Reduce::Any | Reduce::Count | Reduce::Sum
        );
        (adds_up && !body.reads_member()).then(|| Fold {
            reduce,
            list,
            item: item.clone(),
            body: body.clone(),
        })
    }
}

/// The same term, with what it says of the whole list of degrees said of each. There must be at
/// least one vertex.
pub(super) fn degree_by_degree(term: &Term, order: usize) -> Term {
    term.rewrite(&mut |part| match part {
        Term::Apply(Op::Test(test), sides) => match &sides[..] {
            [left, Term::Const(right)] => comparison(*test, left, right, order, true),
            [Term::Const(left), right] => comparison(*test, right, left, order, false),
            _ => None,
        },
        _ => None,
    })
}

/// `degrees`, `max(degrees)` or `min(degrees)` against a constant.
fn comparison(
    test: Test,
    side: &Term,
    constant: &Value,
    order: usize,
    is_left: bool,
) -> Option<Term> {
    if is_degrees(side) {
        let Value::List(wanted) = constant else {
            return None;
        };
        let is_at = |(degree, position): (&Value, usize)| {
            Term::of(
                Test::Equal,
                [side.at(position), Term::Const(degree.clone())],
            )
        };
        let fits = test == Test::Equal && wanted.entries.len() == order;
        return fits.then(|| Term::all(wanted.entries.iter().zip(1..).map(is_at)));
    }
    let Term::Apply(Op::Reduce(extreme @ (Reduce::Max | Reduce::Min)), lists) = side else {
        return None;
    };
    let degrees = lists.first().filter(|list| is_degrees(list))?;
    let each = |reduce: Reduce, test: Test, is_left: bool| {
        let degree = Variable::fresh(Sort::Number);
        let mut sides = [Term::Const(constant.clone()), Term::Var(degree.clone())];
        if is_left {
            sides.reverse();
        }
        let body = Box::new(Term::of(test, sides));
        Term::of(reduce, [Term::Map(vec![(degree, degrees.clone())], body)])
    };
    let is_max = *extreme == Reduce::Max;
    match test {
        Test::Less | Test::AtMost if is_max == is_left => Some(each(Reduce::All, test, is_left)),
        Test::Less | Test::AtMost => Some(each(Reduce::Any, test, is_left)),
        Test::Equal => Some(Term::all([
            each(Reduce::All, Test::AtMost, is_max),
            each(Reduce::Any, Test::Equal, true),
        ])),
        _ => None,
    }
}
