//! Seatings in which one or two items are placed first, and the rest are free.

use itertools::Itertools;

use super::arrangement::{seating, single_objects};
use crate::counting::explanation::condition::{MeasureTest, is, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, factorial, number};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::PRODUCT_RULE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::Value;

/// Every pair of seats is tried, so there may be only this many.
const MOST_SEATS: i128 = 100;
const MOST_PLACED: usize = 2;
const MOST_SHOWN: usize = 8;

/// A circle with no condition, or with items opposite. Exactly one turn of a circle puts a
/// given item in the first seat, so holding it there counts each circle once.
pub fn circle(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = seating(problem)?.draw;
    let (holding, others) = match &problem.tests[..] {
        [] => (
            format!("one {} still, and arrange", solver.wording.item()),
            draw.size - 1,
        ),
        [test] if draw.size % 2 == 0 => {
            let (one, other) = opposite_pair(test, &draw)?;
            let [one, other] = [one, other].map(|item| solver.wording.kind(&item));
            let words = format!("{one} still. That settles the place of {other}. Arrange");
            (words, draw.size - 2)
        }
        [_, _, ..] if draw.size % 2 == 0 => return opposite_pairs(&problem.tests, &draw),
        _ => return None,
    };
    let words = format!("Turning the circle changes nothing, so hold {holding} the other {others}");
    Some(Derivation::one_step(
        "fixing one place",
        words,
        factorial(others),
    ))
}

/// Several pairs with nobody in common, each of which sits opposite. Seat them pair by pair.
fn opposite_pairs(tests: &[Term], draw: &Draw) -> Option<Derivation> {
    let pairs = tests.iter().map(|test| opposite_pair(test, draw));
    let pairs: Vec<(Value, Value)> = pairs.collect::<Option<_>>()?;
    if !pairs
        .iter()
        .flat_map(|(one, other)| [one, other])
        .all_unique()
    {
        return None;
    }
    let mut factors: Vec<(String, Formula)> = Vec::new();
    let mut free = draw.size;
    for (one, other) in &pairs {
        let (one, other) = (one.brief(), other.brief());
        factors.push(if free == draw.size {
            let words = format!(
                "Turning the circle changes nothing, so hold {one} still, with {other} opposite"
            );
            (words, number(1))
        } else {
            let words = format!("{one} takes any of the {free} free seats, with {other} opposite");
            (words, number(free))
        });
        free -= 2;
    }
    if free > 0 {
        factors.push((format!("Arrange the other {free}"), factorial(free)));
    }
    Some(Derivation::multiplying(factors).with_method("fixing one place"))
}

/// The two different objects that a test wants opposite each other.
fn opposite_pair(test: &Term, draw: &Draw) -> Option<(Value, Value)> {
    let (Measure::Opposite, kinds) = measure_of(test)? else {
        return None;
    };
    let (one, other) = single_objects(draw, kinds)?.into_iter().collect_tuple()?;
    (one != other).then_some((one, other))
}

/// The items whose positions the tests see, and the positions from 1 that pass.
struct Placings {
    items: Vec<Value>,
    /// Each has a position for each item.
    passing: Vec<Vec<i128>>,
}

/// Any condition on where one or two items stand: list their positions, and arrange the rest.
pub fn places(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = seating(problem)?.draw;
    let Placings { items, passing } = Placings::of(&problem.tests, &draw)?;
    let names = listed(items.iter().map(|item| solver.wording.kind(item)));
    let mut shown = passing
        .iter()
        .take(MOST_SHOWN)
        .map(|positions| written(positions))
        .join(", ");
    if passing.len() > MOST_SHOWN {
        shown += ", …";
    }
    let placing = format!("Place {names} first. The positions that fit are {shown}");
    let placed = number(passing.len());
    let others = draw.size - items.len() as i128;
    let steps = [
        Step::gives(placing, &placed),
        Step::gives(format!("Arrange the other {others}"), &factorial(others)),
    ];
    Some(Derivation::new(PRODUCT_RULE, steps, placed * factorial(others)).concluding("Multiply"))
}

impl Placings {
    /// It declines if the tests see anything else, or if no positions pass.
    fn of(tests: &[Term], draw: &Draw) -> Option<Placings> {
        if draw.size > MOST_SEATS {
            return None;
        }
        let test = MeasureTest::of(tests, |part| is(part, Measure::Position))?;
        let mut kinds = Vec::new();
        for measure in &test.measures {
            let (_, arguments) = measure_of(measure)?;
            kinds.push(*arguments.first()?);
        }
        let items = single_objects(draw, kinds)?;
        if !(1..=MOST_PLACED).contains(&items.len()) || !items.iter().all_unique() {
            return None;
        }
        let passing = try_filter((1..=draw.size).permutations(items.len()), |positions| {
            test.holds(positions.iter().copied().map(Value::number))
        })?;
        if passing.is_empty() {
            return None;
        }
        Some(Placings { items, passing })
    }
}

/// `3`, or `(3, 5)`.
fn written(positions: &[i128]) -> String {
    match positions {
        [only] => only.to_string(),
        _ => format!("({})", positions.iter().join(", ")),
    }
}
