//! Families that are equations already: `solutions`, identical items in boxes, and compositions
//! into a set number of parts.

use crate::counting::explanation::condition::kind_counted;
use crate::counting::explanation::condition::{
    IT, allowed, entry, is, is_of_each, narrowed, only_place, replaced,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::binomial;
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::PRODUCT_RULE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::equation::{Unknown, solve, stars_and_bars};
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;
use crate::counting::measure::{Measure, Reduce, Term};
use crate::counting::value::Value;

pub(super) const MOST_UNKNOWNS: i128 = 200;
/// How far the values of one unknown are tried against tests that are not plain bounds.
const MOST_TRIED: i128 = 5000;

/// A sum of multiples of unknowns, and its total.
struct Equation {
    weights: Vec<i128>,
    total: i128,
    /// The least that any unknown may be.
    floor: i128,
    /// Whether the sum may fall short of the total.
    at_most: bool,
}

/// What the tests leave to one unknown.
enum Domain {
    Empty,
    EvenlySpaced(Unknown),
}

/// An equation whose tests each restrict one unknown, or all of them alike. An inequality becomes
/// an equation by one more unknown, which takes up the slack in exactly one way.
pub fn solutions(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    if let Family::Solutions(boxes) = &problem.family
        && boxes.terms.is_empty()
        && problem.tests.is_empty()
        && solver.wording.method.is_none()
    {
        return Some(stars_and_bars(boxes.total, boxes.unknowns));
    }
    let equation = Equation::of(problem)?;
    let mut unknowns = Vec::new();
    for place in 0..equation.weights.len() {
        let name = solver.wording.entry(place);
        match equation.domain(problem, place, name.clone())? {
            Domain::Empty => return Some(Derivation::impossible(format!("No value fits {name}"))),
            Domain::EvenlySpaced(unknown) => unknowns.push(unknown),
        }
    }
    let total = equation.total;
    if !equation.at_most {
        return solve(solver, unknowns, total);
    }
    unknowns.push(slack());
    let words = format!("Add one more unknown for the slack, so that the sum is exactly {total}");
    Some(solve(solver, unknowns, total)?.prefaced(words))
}

/// The amount by which a sum falls short of its limit.
pub(super) fn slack() -> Unknown {
    Unknown {
        name: "the slack".to_owned(),
        least: 0,
        stride: 1,
        cap: None,
    }
}

impl Equation {
    /// It declines if some test ties two unknowns together.
    fn of(problem: &Problem) -> Option<Equation> {
        let places = |size: i128| (1..=MOST_UNKNOWNS).contains(&size).then_some(0..size);
        let equation = match &problem.family {
            Family::Solutions(family) => Equation {
                weights: places(family.unknowns)?
                    .map(|place| family.coefficient(place))
                    .collect(),
                total: family.total,
                floor: 0,
                at_most: family.at_most,
            },
            Family::Compositions(family) => Equation {
                weights: places(family.parts?)?.map(|_| 1).collect(),
                total: family.total,
                floor: 1,
                at_most: false,
            },
            _ => return None,
        };
        let size = equation.weights.len();
        let is_of_one = |test| only_place(test).is_some_and(|place| place < size);
        let are_separate = problem
            .tests
            .iter()
            .all(|test| is_of_one(test) || is_of_each(test));
        (are_separate && equation.total >= 0).then_some(equation)
    }

    /// The values of the unknown at a place. It declines if they are not evenly spaced.
    fn domain(&self, problem: &Problem, place: usize, name: String) -> Option<Domain> {
        let weight = self.weights[place];
        let widest = (self.floor, self.total / weight);
        let ((least, most), rest) = narrowed(&tests_at(problem, place), &entry(place), widest);
        if least > most {
            return Some(Domain::Empty);
        }
        if rest.is_empty() {
            return Some(Domain::EvenlySpaced(Unknown {
                name,
                least: least * weight,
                stride: weight,
                cap: Some(most - least),
            }));
        }
        if most - least > MOST_TRIED {
            return None;
        }
        let values = try_filter(least..=most, |value| {
            problem.passes(&rest, vec![Value::number(*value); place + 1])
        })?;
        if values.is_empty() {
            return Some(Domain::Empty);
        }
        Unknown::of(name, &values, weight).map(Domain::EvenlySpaced)
    }
}

/// The tests that bear on the entry at a place. A bound on `min` or `max` becomes one on it.
fn tests_at(problem: &Problem, place: usize) -> Vec<Term> {
    let (mut tests, _) =
        problem.partition_tests(|test| only_place(test).is_none_or(|own| own == place));
    for extreme in [Reduce::Min, Reduce::Max] {
        tests = replaced(&tests, &Term::of(extreme, [IT]), &entry(place));
    }
    tests
}

/// A set number of the unknowns are 0, as when so many boxes stay empty. Choose which, and then
/// share the total among the others so that each gets some.
pub fn with_zeros(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Solutions(family) = &problem.family else {
        return None;
    };
    let size = family.unknowns;
    let total = family.total;
    if family.at_most || size > MOST_UNKNOWNS {
        return None;
    }
    if (0..size).any(|place| family.coefficient(place) != 1) {
        return None;
    }
    let [zeros] = allowed(&problem.tests, is_count_of_zeros, 0..=size)?[..] else {
        return None;
    };
    let filled = size - zeros;
    if zeros == 0 || !(1..=total).contains(&filled) {
        return None;
    }
    Some(choosing_the_zeros(&solver.wording, size, zeros, total))
}

fn is_count_of_zeros(term: &Term) -> bool {
    is(term, Measure::CountOf) && kind_counted(term) == Some(&Value::number(0))
}

fn choosing_the_zeros(wording: &Wording, size: i128, zeros: i128, total: i128) -> Derivation {
    let filled = size - zeros;
    let left = total - filled;
    let choosing = format!("Choose {zeros} of them to get nothing");
    let empty = Derivation::one_step(PRODUCT_RULE, choosing, binomial(size, zeros));
    let giving = format!("First give 1 to each. That leaves {left} to share out");
    let shares = stars_and_bars(left, filled).prefaced(giving);
    let count = empty.formula.clone() * shares.formula.clone();
    let sharing = format!("Share the {total} among the other {filled}, so that each gets some");
    let parts = vec![
        (
            format!("There are {}", wording.counted_entries(size)),
            empty,
        ),
        (sharing, shares),
    ];
    Derivation::of_parts(PRODUCT_RULE, parts, count).concluding("Multiply")
}
