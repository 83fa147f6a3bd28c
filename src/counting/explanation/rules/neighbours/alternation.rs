//! A rule on neighbours that sorts the items into two camps, which must then alternate.

use itertools::Itertools;

use crate::counting::explanation::condition::{entry, is_among, is_of_neighbours};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::logic::cases;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::Term;
use crate::counting::value::Value;

/// Every pair of objects is tried, so there may be only this many.
const MOST_OBJECTS: i128 = 60;
const MOST_PLACES: usize = 60;

/// Two objects may be neighbours just if they are in different camps.
pub(super) struct Camps([Vec<Value>; 2]);

impl Camps {
    /// The camps that these tests of neighbours make, if they make any.
    pub fn of(problem: &Problem, tests: &[Term]) -> Option<Camps> {
        let draw = problem.draw().filter(|draw| draw.stock <= MOST_OBJECTS)?;
        let objects = draw.objects()?;
        let may_follow =
            |one: &Value, next: &Value| problem.passes(tests, [one.clone(), next.clone()]);
        let first = objects
            .first()
            .filter(|_| tests.iter().all(is_of_neighbours))?;
        let others = try_filter(objects.clone(), |next| may_follow(first, next))?;
        for (one, next) in objects.iter().cartesian_product(&objects) {
            if may_follow(one, next)? != (others.contains(one) != others.contains(next)) {
                return None;
            }
        }
        let own = objects.iter().filter(|object| !others.contains(object));
        let own = own.cloned().collect();
        (!others.is_empty()).then_some(Camps([own, others]))
    }

    /// Such as "odd and even numbers must alternate".
    pub fn claim(&self, wording: &Wording) -> String {
        let parity = |camp: &Vec<Value>| {
            let mut parities = camp
                .iter()
                .map(|object| Some(object.to_i128()?.rem_euclid(2)));
            parities.all_equal_value().ok()?
        };
        let [one, other] = &self.0;
        match (parity(one), parity(other)) {
            (Some(0), Some(1)) | (Some(1), Some(0)) if one.len() + other.len() > 2 => {
                "odd and even numbers must alternate".to_owned()
            }
            _ => format!(
                "{} and {} must alternate",
                wording.group_of(one),
                wording.group_of(other)
            ),
        }
    }
}

/// There is a case for each camp that can start, and in it every place has its own camp.
pub(crate) fn alternating(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_ordered && !draw.is_multiset)?;
    let size = usize::try_from(draw.size).ok()?;
    let (of_neighbours, rest) = problem.partition_tests(is_of_neighbours);
    if of_neighbours.is_empty() || !(2..=MOST_PLACES).contains(&size) {
        return None;
    }
    let camps = Camps::of(problem, &of_neighbours)?;
    let wording = &solver.wording;
    let starting_with = |start: usize| {
        let in_camp = |place: usize| is_among(entry(place), camps.0[(start + place) % 2].clone());
        let tests = (0..size).map(in_camp).chain(rest.iter().cloned());
        (
            format!("Start from {}", wording.group_of(&camps.0[start])),
            problem.with(tests),
        )
    };
    let opening = format!("The condition means that {}", camps.claim(wording));
    let derivation = cases(
        solver,
        "Take cases on which starts",
        [0, 1].map(starting_with).into(),
    )?;
    Some(derivation.prefaced(opening))
}
