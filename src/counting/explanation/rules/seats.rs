//! A condition that names a few people in a row or round a table: seat those one by one, and then
//! the rest.
//!
//! This is the product rule, so the number of seats that fit one person must never depend on where
//! the earlier ones sit. That is checked by trying every way to seat the named people.

use itertools::Itertools;

use super::seating::{Seating, seating};
use crate::counting::budget;
use crate::counting::explanation::condition::{MeasureTest, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{Formula, factorial, number};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::TRYING;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::Value;

const MOST_SEATS: i128 = 40;
const MOST_PLANS: usize = 6000;

/// The people that the tests name, and the ways to seat them that pass.
struct Plans {
    named: Vec<Value>,
    /// How many of the first of them are held still: one in a circle, and none in a row.
    held: usize,
    /// Each has the seat of each named person, from 0. They are in lexicographic order.
    passing: Vec<Vec<usize>>,
}

pub(super) fn one_by_one(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let seating = seating(problem)?;
    let plans = Plans::of(problem, &seating)?;
    let mut factors = Vec::new();
    for person in plans.held..plans.named.len() {
        factors.push(plans.factor_for(person)?);
    }
    let others = seating.draw.size - plans.named.len() as i128;
    if others > 0 {
        let words = format!("Arrange the other {others} in the seats that are left");
        factors.push((words, factorial(others)));
    }
    let mut derivation = Derivation::multiplying(factors);
    derivation.methods.push(TRYING);
    if !seating.is_circle {
        return Some(derivation);
    }
    let first = plans.named.first()?.brief();
    let words = format!("Turning the circle changes nothing, so hold {first} in seat 1");
    Some(derivation.prefaced(words))
}

impl Plans {
    /// Tries each plan with the other people in any one order, which the tests cannot see.
    fn of(problem: &Problem, seating: &Seating) -> Option<Plans> {
        let draw = &seating.draw;
        if draw.size > MOST_SEATS || draw.items.has_copies() {
            return None;
        }
        let named = people_named(&problem.tests, draw).filter(|named| named.len() > 1)?;
        let mut others = draw.objects()?;
        let seats = others.len();
        others.retain(|person| !named.contains(person));
        let held = usize::from(seating.is_circle);
        let passing = try_filter(every_plan(seats, named.len(), held)?, |plan| {
            budget::poll().ok()?;
            problem.passes(&problem.tests, whole_row(&named, plan, &others))
        })?;
        Some(Plans {
            named,
            held,
            passing,
        })
    }

    /// The seats that fit a person when the earlier ones sit as in the first plan, and whether the
    /// earlier ones can sit in no other way. It declines if other cases leave more seats or fewer.
    fn seats_for(&self, person: usize) -> Option<(Vec<usize>, bool)> {
        let partial_plans = self.passing.iter().map(|plan| &plan[..=person]);
        let partial_plans = partial_plans.dedup().collect_vec();
        let choices = partial_plans
            .iter()
            .map(|plan| &plan[..person])
            .dedup_with_count()
            .map(|(choices, _)| choices)
            .all_equal_value()
            .ok()?;
        let seats = partial_plans.iter().take(choices).map(|plan| plan[person]);
        Some((seats.collect(), partial_plans.len() == choices))
    }

    /// Says where a person may sit, and in how many ways.
    fn factor_for(&self, person: usize) -> Option<(String, Formula)> {
        let (seats, is_only_case) = self.seats_for(person)?;
        let numbers = seats.iter().map(|seat| *seat as i128 + 1).collect_vec();
        let name = self.named[person].brief();
        let demand = format!("{name} must take seat {}", choice_of(&numbers));
        let words = if is_only_case {
            format!("For the condition to hold, {demand}")
        } else {
            let earlier = self.example_before(person)?;
            format!("With {earlier}, {demand}. Other cases leave as many")
        };
        Some((words, number(seats.len())))
    }

    /// Where the people before this one sit in the first plan, as in `a in seat 1, b in seat 3`.
    fn example_before(&self, person: usize) -> Option<String> {
        let plan = self.passing.first()?;
        let seated = |earlier: usize| {
            format!(
                "{} in seat {}",
                self.named[earlier].brief(),
                plan[earlier] + 1
            )
        };
        Some((self.held..person).map(seated).join(", "))
    }
}

/// Every way to seat so many people, of whom the first `held` keep the first seats, unless there
/// are too many.
fn every_plan(seats: usize, people: usize, held: usize) -> Option<Vec<Vec<usize>>> {
    let plans = (held..seats)
        .permutations(people - held)
        .map(|later| (0..held).chain(later).collect())
        .take(MOST_PLANS + 1)
        .collect_vec();
    (plans.len() <= MOST_PLANS).then_some(plans)
}

/// The named people in their seats, with the others in the seats that are left.
fn whole_row(named: &[Value], plan: &[usize], others: &[Value]) -> Vec<Value> {
    let mut row = others.to_vec();
    for (seat, person) in plan.iter().zip(named).sorted_by_key(|(seat, _)| **seat) {
        row.insert(*seat, person.clone());
    }
    row
}

/// The people that the tests name, in order of mention, if the tests see only where those sit.
fn people_named(tests: &[Term], draw: &Draw) -> Option<Vec<Value>> {
    let measures = MeasureTest::of(tests, |part| kinds_placed(part).is_some())?.measures;
    let mut named = Vec::new();
    for kind in measures.iter().filter_map(kinds_placed).flatten() {
        named.extend(draw.of_kind(kind)?);
    }
    Some(named.into_iter().unique().collect())
}

/// The kinds that a measure speaks of, if it sees only where they stand.
fn kinds_placed(term: &Term) -> Option<Vec<&Value>> {
    use Measure::{Adjacent, Apart, Before, Opposite, Position, Together};
    match measure_of(term)? {
        (
            Adjacent { .. } | Apart { .. } | Together { .. } | Before | Opposite | Position,
            kinds,
        ) => Some(kinds),
        _ => None,
    }
}
