//! The ballot problem, by André's reflection principle.
//!
//! In an order that breaks the condition, swap the two kinds of step after the first moment when it
//! does. That pairs the bad orders with all the orders of another mix of steps, which one binomial
//! coefficient counts.

use itertools::Itertools;

use super::staircase::Staircase;
use crate::counting::explanation::condition::{for_all, is, is_of_each};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::binomial;
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::REFLECTION;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::sketch::Sketch;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::value::Value;

/// The most squares that are tried against the tests.
const MOST_SQUARES: i128 = 40_000;
const MOST_STEPS: i128 = 5000;

/// Orders of two kinds of step, in which the second never leads the first by more than `slack`.
struct Ballot {
    leader: Steps,
    trailer: Steps,
    slack: i128,
}

/// The steps of one kind.
struct Steps {
    name: &'static str,
    count: i128,
}

/// A path that keeps to one side of a diagonal, or running totals of 1 and -1 that keep above a
/// level.
pub fn ballot(_: &Solver, problem: &Problem) -> Option<Derivation> {
    if problem.tests.is_empty() {
        return None;
    }
    match Staircase::of(problem) {
        Some(staircase) => Some(Ballot::of_path(problem, &staircase)?.derive()),
        None => running_totals(problem),
    }
}

impl Ballot {
    /// It applies if the tests cut the rectangle of the path along one diagonal.
    fn of_path(problem: &Problem, staircase: &Staircase) -> Option<Ballot> {
        let (least, most) = open_diagonals(problem, staircase)?;
        let (width, height) = staircase.extent();
        let across = Steps {
            name: "across",
            count: width,
        };
        let vertical = Steps {
            name: staircase.vertical_direction(),
            count: height,
        };
        if least == -width {
            Some(Ballot {
                leader: across,
                trailer: vertical,
                slack: most,
            })
        } else if most == height {
            Some(Ballot {
                leader: vertical,
                trailer: across,
                slack: -least,
            })
        } else {
            None
        }
    }

    fn of_totals(ups: i128, downs: i128, slack: i128) -> Ballot {
        Ballot {
            leader: Steps {
                name: "up",
                count: ups,
            },
            trailer: Steps {
                name: "down",
                count: downs,
            },
            slack,
        }
    }

    fn derive(&self) -> Derivation {
        let Steps {
            name: up,
            count: ups,
        } = self.leader;
        let Steps {
            name: down,
            count: downs,
        } = self.trailer;
        if self.slack < 0 || downs - ups > self.slack {
            return Derivation::impossible("The condition fails at the very start or the very end");
        }
        let steps = ups + downs;
        let all = binomial(steps, downs);
        let opening = format!(
            "With no condition there are {steps} steps, {ups} {up} and {downs} {down}, in any order"
        );
        let derivation = Derivation::one_step(REFLECTION, opening, all.clone());
        let bad_lead = self.slack + 1;
        let mirrored_ups = downs - bad_lead;
        if mirrored_ups < 0 {
            return derivation.prefaced("No path can break the condition");
        }
        let mirrored_downs = steps - mirrored_ups;
        let mirroring = format!(
            "A bad path first breaks the condition when it has taken {bad_lead} more {down} than \
             {up}. Reflect the rest of it, by swapping the two kinds of step. That gives a path \
             with {mirrored_ups} {up} and {mirrored_downs} {down}, and each of those comes from \
             exactly one bad path"
        );
        let mut derivation = derivation.followed_by(mirroring, |_| binomial(steps, mirrored_ups));
        if let Some(mirroring) = derivation.steps.last_mut() {
            mirroring.sketch = Sketch::mirror([0, -bad_lead, ups - downs], steps, false);
        }
        derivation.followed_by("Take the bad ones away", |bad| all - bad)
    }
}

/// The least and the greatest lead of the vertical steps that the tests allow, if the squares that
/// pass are just those between two diagonals.
fn open_diagonals(problem: &Problem, staircase: &Staircase) -> Option<(i128, i128)> {
    let trip = &staircase.paths.trip;
    if !trip.via.is_empty() || !trip.board.avoided().is_empty() {
        return None;
    }
    let (width, height) = staircase.extent();
    let squares = (width + 1).checked_mul(height + 1)?;
    if squares > MOST_SQUARES || !problem.tests.iter().all(is_of_each) {
        return None;
    }
    let grid = (0..=width).cartesian_product(0..=height);
    let open = try_filter(grid.clone(), |progress| {
        let square = trip.board.square_value(staircase.square_after(*progress));
        problem.passes(&problem.tests, [square])
    })?;
    let (least, most) = open.iter().map(|(x, y)| y - x).minmax().into_option()?;
    let between = grid.filter(|(x, y)| (least..=most).contains(&(y - x)));
    (between.count() == open.len()).then_some((least, most))
}

/// The orders of some 1s and -1s whose running totals never fall below a level.
fn running_totals(problem: &Problem) -> Option<Derivation> {
    let (ups, downs) = ups_and_downs(problem)?;
    match lowest_allowed_total(problem, ups, downs)? {
        lowest @ ..=0 => Some(Ballot::of_totals(ups, downs, -lowest).derive()),
        1 => {
            let words =
                "The first step must be up, and after that the total may never fall below 1";
            Some(
                Ballot::of_totals(ups - 1, downs, 0)
                    .derive()
                    .prefaced(words),
            )
        }
        _ => None,
    }
}

/// How many 1s and how many -1s there are, if the family is all the orders of those.
fn ups_and_downs(problem: &Problem) -> Option<(i128, i128)> {
    let draw = problem.draw()?;
    if !draw.is_permutation() || problem.is_labelled || draw.size > MOST_STEPS {
        return None;
    }
    let [(down, downs), (up, ups)] = &draw.copies()?[..] else {
        return None;
    };
    (down.to_i128()? == -1 && up.to_i128()? == 1).then_some((*ups, *downs))
}

/// The lowest running total that passes, if every higher one passes too.
fn lowest_allowed_total(problem: &Problem, ups: i128, downs: i128) -> Option<i128> {
    if !problem.tests.iter().all(is_of_each_total) {
        return None;
    }
    let levels = try_filter(-downs..=ups, |total| {
        problem.passes(&problem.tests, [Value::number(*total)])
    })?;
    let lowest = *levels.first()?;
    (levels.len() as i128 == ups - lowest + 1).then_some(lowest)
}

/// Whether a test asks the same of each running total, as a lower limit on `min(sums)` does.
fn is_of_each_total(test: &Term) -> bool {
    let is_totals = |list: &Term| is(list, Measure::Sums);
    let Term::Apply(Op::Test(Test::Less | Test::AtMost), sides) = test else {
        return for_all(test).is_some_and(is_totals);
    };
    let [Term::Const(_), Term::Apply(Op::Reduce(Reduce::Min), lists)] = &sides[..] else {
        return false;
    };
    lists.iter().all(is_totals)
}
