//! Orders of only some of the items, with tests that name a few, such as "A is next to B".
//!
//! Take a case for each set of the named items that take part. The tests cannot tell the unnamed
//! items apart, so fix any choice of those, order everyone, and multiply by the number of choices.

use itertools::Itertools;

use crate::counting::explanation::condition::{MeasureTest, is, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::binomial;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::logic::added;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::Value;

/// There is a case for each set of them.
const MOST_NAMED: usize = 4;

/// Restates a partial order as cases, each of which is an order of all of its items.
pub(crate) fn named_items(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw().filter(Draw::is_line_of_different_items)?;
    if draw.size >= draw.stock {
        return None;
    }
    let named = all_named(&problem.tests, &draw)?;
    let mut unnamed = draw.objects()?;
    unnamed.retain(|object| !named.contains(object));

    let mut cases = Vec::new();
    for present in named.into_iter().powerset() {
        let places_left = draw.size - present.len() as i128;
        let Some(others) = usize::try_from(places_left)
            .ok()
            .and_then(|left| unnamed.get(..left))
        else {
            continue;
        };
        let everyone = pool(present.iter().chain(others).cloned(), draw.size);
        let settle = |test: &Term| test.rewrite(&mut |part| settled(part, &draw, &present));
        let tests = problem.tests.iter().map(settle);
        let orders = solver.solve(&problem.drawing(&draw, everyone, tests))?;
        cases.push(case(orders, &present, others.len(), unnamed.len()));
    }
    added("Take cases on which of the named items are there", cases)
}

/// The few items that the tests name, if they see nothing else and ask more than who is present.
fn all_named(tests: &[Term], draw: &Draw) -> Option<Vec<Value>> {
    let measures = MeasureTest::of(tests, |part| named_by(part, draw).is_some())?.measures;
    if measures.iter().all(|measure| is(measure, Measure::Has)) {
        return None;
    }
    let mentions = measures
        .iter()
        .filter_map(|measure| named_by(measure, draw));
    let named = mentions.flatten().unique().collect_vec();
    (named.len() <= MOST_NAMED).then_some(named)
}

/// The items that a test of who stands where names, if it names each by itself.
fn named_by(term: &Term, draw: &Draw) -> Option<Vec<Value>> {
    let kinds: Vec<Value> = match measure_of(term)? {
        (Measure::Has | Measure::Before | Measure::Adjacent { .. }, kinds) => {
            kinds.into_iter().cloned().collect()
        }
        (Measure::Contains { .. }, run) => run.first()?.to_entries().ok()?.to_vec(),
        _ => return None,
    };
    let only_item = |kind| draw.of_kind(kind)?.into_iter().exactly_one().ok();
    kinds.iter().map(only_item).collect()
}

/// The value of a test of named items, if who is present settles it. `before` holds when one of
/// its items is absent, and the other tests then fail.
fn settled(term: &Term, draw: &Draw, present: &[Value]) -> Option<Term> {
    let all_present = named_by(term, draw)?
        .iter()
        .all(|item| present.contains(item));
    let (measure, _) = measure_of(term)?;
    match (measure, all_present) {
        (Measure::Has, true) | (Measure::Before, false) => Some(Term::TRUE),
        (_, false) => Some(Term::FALSE),
        (_, true) => None,
    }
}

/// The case in which `present` take part with `others` of the `unnamed` items, from the orders of
/// one such choice.
fn case(
    orders: Derivation,
    present: &[Value],
    others: usize,
    unnamed: usize,
) -> (String, Derivation) {
    let who = match present {
        [] => "none".to_owned(),
        _ => listed(present.iter().map(Value::brief)),
    };
    let size = present.len() + others;
    let choosing =
        format!("The other {others} can be any of the {unnamed} that the condition does not name");
    let choices = binomial(unnamed as i128, others as i128);
    let derivation = orders
        .prefaced(format!("Suppose that all {size} are already chosen"))
        .followed_by(choosing, |orders| choices * orders);
    (
        format!("Take those with {who} of the named items"),
        derivation,
    )
}
