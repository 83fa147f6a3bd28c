//! Entries that must rise or fall. A selection can be sorted in just one way, so such rows are as
//! many as the selections.

use itertools::Itertools;

use crate::counting::explanation::condition::{ignores_order, measure_of, only_place};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::english::capitalised;
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Selections;
use crate::counting::measure::{Measure, Term, Trend};
use crate::counting::value::Value;

/// Restates a sorted row as a selection. Tests of the first and last entries narrow the pool, and
/// any others must ignore order.
pub(crate) fn sorted(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    if !draw.is_ordered || draw.items.has_copies() || draw.size < 2 {
        return None;
    }
    let mut tests = problem.tests.iter().enumerate();
    let (at, trend) = tests.find_map(|(at, test)| Some((at, trend_of(test)?)))?;
    let mut trends = problem.tests.iter().filter_map(trend_of);
    if is_strict(trend) && trends.any(|other| is_rising(other) != is_rising(trend)) {
        return Some(Derivation::impossible(
            "The entries cannot both rise and fall",
        ));
    }

    let mut selection = Selection::for_trend(&draw, trend)?;
    let mut rest = problem.tests_except(at);
    let mut steps = Vec::new();
    let last_place = usize::try_from(draw.size - 1).ok()?;
    for place in [0, last_place] {
        let of_end = rest.extract_if(.., |test| only_place(test) == Some(place));
        let limit = selection.limit_end(problem, &of_end.collect_vec(), place)?;
        let entry = solver.wording.entry(place);
        if let Limit::NothingFits = limit {
            return Some(Derivation::impossible(format!("No value fits {entry}")));
        }
        steps.extend(limit.step(&solver.wording, &entry, &selection.objects));
        // The other end is dealt with in the same way, from the other side.
        selection.objects.reverse();
    }
    let is_whole = selection.size == draw.size;
    if !rest.iter().all(|test| is_whole && ignores_order(test)) {
        return None;
    }

    steps.push(Step::says(
        "Once the values are chosen, they can stand in just one order. So count the choices",
    ));
    let family = Selections::new(pool(selection.objects, selection.size), selection.repeats);
    let mut derivation = solver.solve(&problem.with_family(family, rest))?;
    derivation.steps.splice(..0, steps);
    Some(derivation)
}

fn trend_of(test: &Term) -> Option<Trend> {
    match measure_of(test)? {
        (Measure::Trend(trend), _) => Some(trend),
        _ => None,
    }
}

fn is_rising(trend: Trend) -> bool {
    matches!(trend, Trend::Increasing | Trend::Nondecreasing)
}

fn is_strict(trend: Trend) -> bool {
    matches!(trend, Trend::Increasing | Trend::Decreasing)
}

/// What is still to be chosen.
struct Selection {
    /// In the order of the row, read from the end that is being dealt with.
    objects: Vec<Value>,
    size: i128,
    repeats: bool,
}

/// What the tests of the entry at one end do to the selection.
enum Limit {
    NoEffect,
    NothingFits,
    /// The entry must be this, and the others lie beyond it.
    Known(Value),
    /// The entry cannot be any of these, which lie at its end, and so nor can the others.
    Bound(Vec<Value>),
    /// The entry may not be any of these, but they lie too near the other end for it to be.
    OutOfReach(Vec<Value>),
}

impl Selection {
    fn for_trend(draw: &Draw, trend: Trend) -> Option<Selection> {
        let mut objects = draw.objects()?;
        if !is_rising(trend) {
            objects.reverse();
        }
        Some(Selection {
            objects,
            size: draw.size,
            repeats: draw.repeats && !is_strict(trend),
        })
    }

    /// Narrows the selection by the tests of the end entry at `place`. `None` if what they leave
    /// is not a plain selection.
    fn limit_end(&mut self, problem: &Problem, tests: &[Term], place: usize) -> Option<Limit> {
        if tests.is_empty() {
            return Some(Limit::NoEffect);
        }
        let fitting = try_filter(self.objects.clone(), |object| {
            problem.passes_at(tests, place, object)
        })?;
        if fitting.is_empty() {
            return Some(Limit::NothingFits);
        }
        if let [only] = &fitting[..] {
            let at = self.objects.iter().position(|object| object == only)?;
            self.objects.drain(..at + usize::from(!self.repeats));
            self.size -= 1;
            return Some(Limit::Known(only.clone()));
        }
        if self.objects.ends_with(&fitting) {
            let barred = self
                .objects
                .drain(..self.objects.len() - fitting.len())
                .collect_vec();
            return Some(if barred.is_empty() {
                Limit::NoEffect
            } else {
                Limit::Bound(barred)
            });
        }
        // The others may need so much room that this entry cannot reach the values that do not fit.
        let unfit = (self.objects.len() - fitting.len()) as i128;
        if !self.repeats && self.objects.starts_with(&fitting) && unfit < self.size {
            return Some(Limit::OutOfReach(self.objects[fitting.len()..].to_vec()));
        }
        None
    }
}

impl Limit {
    /// Says how the entry of this name leaves only the objects that are `left`.
    fn step(&self, wording: &Wording, entry: &str, left: &[Value]) -> Option<Step> {
        let left = wording.set(left);
        let words = match self {
            Limit::NoEffect | Limit::NothingFits => return None,
            Limit::Known(value) => {
                format!(
                    "Since {entry} is {}, the others come from {left}",
                    value.brief()
                )
            }
            Limit::Bound(barred) => format!(
                "{} cannot be {}, and so, because of the order, nor can any other. All come from {left}",
                capitalised(entry),
                wording.belonging(&wording.kind_of(barred))
            ),
            Limit::OutOfReach(barred) => format!(
                "{} must not be {}. The order sees to that, as too few values would be left for the others",
                capitalised(entry),
                wording.belonging(&wording.kind_of(barred))
            ),
        };
        Some(Step::says(words))
    }
}
