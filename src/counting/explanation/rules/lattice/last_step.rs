//! Paths of any length whose steps never go left or down, so that they never come back.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::counting::board::{Length, Square};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, factorial, factorials, number, series};
use crate::counting::explanation::method::{CASES, RECURRENCE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::recurrence::{equation_step, table_of_values};
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;
use crate::counting::number::Number;

const DELANNOY_STEPS: [Square; 3] = [(0, 1), (1, 0), (1, 1)];
const MOST_KINDS_OF_STEP: usize = 6;
const LONGEST_SIDE: i128 = 200;

/// Paths with these steps that go so far across and so far up.
struct OnwardPaths<'a> {
    steps: &'a [Square],
    across: i128,
    up: i128,
}

/// A point is reached from those one step back. The Delannoy numbers have a plainer sum.
pub fn by_last_step(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let paths = OnwardPaths::of(problem)?;
    if paths.steps == DELANNOY_STEPS {
        return Some(paths.by_diagonal_steps(&solver.wording));
    }
    paths.by_recurrence(&solver.wording)
}

/// The recurrence, even where there is a plainer sum.
pub fn by_grid(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    OnwardPaths::of(problem)?.by_recurrence(&solver.wording)
}

impl OnwardPaths<'_> {
    fn of(problem: &Problem) -> Option<OnwardPaths<'_>> {
        let Family::Paths(paths) = &problem.family else {
            return None;
        };
        let trip = &paths.trip;
        let is_free =
            problem.tests.is_empty() && trip.via.is_empty() && trip.board.avoided().is_empty();
        if !is_free || trip.piece.slides || trip.length != Length::Any {
            return None;
        }
        let steps = &trip.piece.steps;
        let is_onward = |&(dx, dy): &Square| dx >= 0 && dy >= 0 && (dx, dy) != (0, 0);
        if !(1..=MOST_KINDS_OF_STEP).contains(&steps.len()) || !steps.iter().all(is_onward) {
            return None;
        }
        let (from, to) = trip.from.zip(trip.to)?;
        let across = to.0 - from.0;
        let up = to.1 - from.1;
        let sides = 0..=LONGEST_SIDE;
        let is_near = sides.contains(&across) && sides.contains(&up);
        is_near.then_some(OnwardPaths { steps, across, up })
    }

    /// Cases on the number of diagonal steps, which settles how many there are of the others.
    fn by_diagonal_steps(&self, wording: &Wording) -> Derivation {
        let OnwardPaths { across, up, .. } = *self;
        let k = wording.unused_name("k");
        let most = across.min(up);
        let cases = (0..=most).collect_vec();
        let count = series(&k, &cases, |diagonals| self.orders_of_steps(diagonals, &k));
        let opening = format!(
            "A path with {k} diagonal steps has {across} - {k} across and {up} - {k} up, \
             so {} - {k} steps in all",
            across + up
        );
        let words = format!("Arrange those steps in any order, and add for {k} from 0 to {most}");
        Derivation::one_step(CASES, words, count).prefaced(opening)
    }

    /// The multinomial coefficient for so many diagonal steps, which is a number or else `letter`.
    fn orders_of_steps(&self, diagonals: Formula, letter: &str) -> Formula {
        let OnwardPaths { across, up, .. } = *self;
        let orders_of_rest =
            |whole: i128| factorial((number(whole) - diagonals.clone()).evaluated());
        let repeats = match diagonals.value.as_ref().and_then(Number::to_i128) {
            Some(known) if diagonals.text != letter => {
                factorials([across - known, up - known, known])
            }
            _ => orders_of_rest(across) * orders_of_rest(up) * factorial(diagonals.clone()),
        };
        orders_of_rest(across + up) / repeats
    }

    fn by_recurrence(&self, wording: &Wording) -> Option<Derivation> {
        let [f, x, y] = ["f", "x", "y"].map(|name| wording.unused_name(name));
        let right_side = self
            .steps
            .iter()
            .map(|(dx, dy)| format!("{f}({}, {})", minus(&x, *dx), minus(&y, *dy)))
            .join(" + ");
        let definition = format!(
            "({x}, {y}) = if {x} < 0 or {y} < 0 then 0 \
             else if {x} + {y} = 0 then 1 else {right_side}"
        );
        let ways = self.ways_to_reach();
        let at = |x: i128, y: i128| ways.get(&(x, y)).cloned();
        let count = Formula::recurrence(
            &f,
            &definition,
            &[self.across, self.up],
            at(self.across, self.up)?,
        );
        let last_steps = listed(self.steps.iter().map(|(dx, dy)| format!("({dx},{dy})")));
        let words = format!(
            "Let {f}({x}, {y}) count the paths that go {x} across and {y} up, so {f}(0, 0) = 1. \
             The last step is one of {last_steps}"
        );
        let closing = "Read off the far corner";
        let steps = [
            equation_step(words, format!("{f}({x}, {y}) = {right_side}")),
            table_of_values([&x, &y], 0..=self.across, 0..=self.up, at)?,
            Step::gives(closing, &count),
        ];
        Some(Derivation::new(RECURRENCE, steps, count))
    }

    /// Fills in the grid, with one addition for each point and step.
    fn ways_to_reach(&self) -> FxHashMap<Square, Number> {
        let mut ways: FxHashMap<Square, Number> = FxHashMap::from_iter([((0, 0), Number::ONE)]);
        let later_points = (0..=self.across).cartesian_product(0..=self.up).skip(1);
        for (x, y) in later_points {
            let earlier = self
                .steps
                .iter()
                .filter_map(|(dx, dy)| ways.get(&(x - dx, y - dy)));
            let total = earlier.fold(Number::ZERO, |total, ways| &total + ways);
            ways.insert((x, y), total);
        }
        ways
    }
}

/// `x - 2`, or just `x` for 0.
fn minus(letter: &str, amount: i128) -> String {
    match amount {
        0 => letter.to_owned(),
        _ => format!("{letter} - {amount}"),
    }
}
