//! Who comes before whom: the items named stand in each of their orders equally often.

use itertools::Itertools;

use super::seating::seating;
use crate::counting::explanation::condition::{MeasureTest, denied, is, measure_of, only_place};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, factorial, factorials, number, power};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::SYMMETRY;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::{Value, belongs};

const MOST_TRIED: usize = 5;
const MOST_SHOWN: usize = 8;

pub(super) fn by_symmetry(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (draw, _) = seating(problem)?;
    let (ordering, rest) =
        problem.partition_tests(|test| named(test, &draw).is_some_and(|named| named.len() > 1));
    ordering.first()?;
    let (mut open, mut shares) = (ordering.clone(), Vec::new());
    while !open.is_empty() {
        let (linked, involved) = take_linked(&mut open, &draw)?;
        rest.iter()
            .all(|test| treats_alike(problem, test, &involved) == Some(true))
            .then_some(())?;
        let (words, wanted) =
            as_chain(solver, &draw, &linked).or_else(|| by_trying(problem, &linked, &involved))?;
        let (names, size) = (solver.wording.group_of(&involved), involved.len() as i128);
        let words = format!(
            "Look only at {names}. Those {size} come in each of their {size}! orders equally often, and {words}"
        );
        shares.push((words, wanted, factorial(size)));
    }
    let opening = "For now, ignore which come before which";
    let mut derivation = solver
        .solve(&problem.with(rest))?
        .prefaced(opening)
        .under_method(SYMMETRY);
    for (alike, (words, wanted, all)) in shares
        .into_iter()
        .dedup_by_with_count(|a, b| (&a.1, &a.2) == (&b.1, &b.2))
    {
        let more = if alike > 1 {
            format!(". The same goes for each of {alike} such sets of items")
        } else {
            String::new()
        };
        let times = alike as i128;
        derivation = derivation.followed_by(words + &more, |count| {
            count * power(wanted, times) / power(all, times)
        });
    }
    Some(derivation)
}

/// Takes out the first test and those linked to it by the objects that they name, and gives those objects too.
fn take_linked(open: &mut Vec<Term>, draw: &Draw) -> Option<(Vec<Term>, Vec<Value>)> {
    let (mut linked, mut involved) = (Vec::new(), named(open.first()?, draw)?);
    let is_linked = |test: &Term, involved: &[Value]| {
        named(test, draw)
            .into_iter()
            .flatten()
            .any(|one| involved.contains(&one))
    };
    while let Some(at) = open.iter().position(|test| is_linked(test, &involved)) {
        let named = named(open.get(at)?, draw)?;
        involved = try_filter(draw.objects()?, |one| {
            Some(involved.contains(one) || named.contains(one))
        })?;
        linked.push(open.remove(at));
    }
    Some((linked, involved))
}

/// The objects that a test names, if it asks only which come before which.
fn named(test: &Term, draw: &Draw) -> Option<Vec<Value>> {
    let measure_test =
        MeasureTest::of(std::slice::from_ref(test), |part| is(part, Measure::Before))?;
    let kinds = measure_test
        .measures
        .iter()
        .filter_map(measure_of)
        .flat_map(|(_, kinds)| kinds)
        .collect_vec();
    try_filter(draw.objects()?, |object| {
        Some(kinds.iter().any(|kind| belongs(object, kind) == Ok(true)))
    })
}

/// Whether a test is sure not to notice these objects changing places with each other.
fn treats_alike(problem: &Problem, test: &Term, objects: &[Value]) -> Option<bool> {
    if let Some(place) = only_place(test) {
        let fits = |object: &Value| {
            problem.passes(std::slice::from_ref(test), vec![object.clone(); place + 1])
        };
        return Some(objects.iter().map(fits).all_equal());
    }
    let (Measure::Adjacent { .. } | Measure::Together { .. } | Measure::Apart { .. }, kinds) =
        measure_of(denied(test).unwrap_or(test))?
    else {
        return None;
    };
    Some(kinds.iter().all(|kind| {
        objects
            .iter()
            .map(|object| belongs(object, kind).ok())
            .all_equal()
    }))
}

/// One kind before the next, and that before a third, and so on.
fn as_chain(solver: &Solver, draw: &Draw, tests: &[Term]) -> Option<(String, Formula)> {
    let link = |test: &Term| {
        measure_of(test)?
            .1
            .iter()
            .map(|kind| draw.of_kind(kind))
            .collect::<Option<Vec<_>>>()
    };
    let mut links = tests.iter().map(link).collect::<Option<Vec<_>>>()?;
    let start = links
        .iter()
        .position(|link| !links.iter().any(|earlier| earlier.last() == link.first()))?;
    let mut chain = links.remove(start);
    while let Some(next) = links.iter().position(|link| link.first() == chain.last()) {
        chain.extend(links.remove(next).pop());
    }
    let is_separate = chain
        .iter()
        .flat_map(|kind| kind.iter().unique())
        .all_unique();
    (links.is_empty() && is_separate && chain.iter().all(|kind| !kind.is_empty())).then_some(())?;
    let wanted = factorials(chain.iter().map(|kind| kind.len() as i128));
    let order = chain
        .iter()
        .map(|kind| solver.wording.set(kind))
        .join(" before ");
    Some((
        format!("only {} of those will put {order}", wanted.text),
        wanted,
    ))
}

fn by_trying(problem: &Problem, tests: &[Term], objects: &[Value]) -> Option<(String, Formula)> {
    (objects.len() <= MOST_TRIED && objects.iter().all_unique()).then_some(())?;
    let orders = try_filter(
        objects.iter().cloned().permutations(objects.len()),
        |order| problem.passes(tests, order.clone()),
    )?;
    let shown = listed(
        orders
            .iter()
            .map(|order| format!("({})", order.iter().map(Value::brief).join(" "))),
    );
    let words = format!("only {} of those will do, namely {shown}", orders.len());
    (1..=MOST_SHOWN)
        .contains(&orders.len())
        .then(|| (words, number(orders.len())))
}
