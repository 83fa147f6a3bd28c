//! Orders that avoid a pattern of three, which the Catalan numbers count. Four of the patterns have
//! their recurrence, and the two monotone ones a bijection with staircase paths.

use itertools::Itertools;

use super::recurrence::{equation_step, row_of_values};
use crate::counting::explanation::condition::measure_of;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{Formula, binomial, number};
use crate::counting::explanation::method::{BIJECTION, RECURRENCE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::Measure;
use crate::counting::value::Value;

pub(super) fn avoiding(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    if !draw.is_permutation() || draw.items.has_copies() || draw.size == 0 {
        return None;
    }
    let (Measure::Avoids, arguments) = measure_of(problem.tests.iter().exactly_one().ok()?)? else {
        return None;
    };
    let pattern = arguments.first()?.to_entries().ok()?;
    let pattern: Vec<i128> = pattern.iter().map(Value::to_i128).collect::<Option<_>>()?;
    let rank = |entry: &i128| pattern.iter().filter(|other| *other <= entry).count();
    match pattern.iter().map(rank).collect_vec()[..] {
        [1, 3, 2] => by_extreme(draw.size, "largest", "above"),
        [2, 3, 1] => by_extreme(draw.size, "largest", "below"),
        [2, 1, 3] => by_extreme(draw.size, "smallest", "above"),
        [3, 1, 2] => by_extreme(draw.size, "smallest", "below"),
        [3, 2, 1] => Some(by_records(draw.size)),
        [1, 2, 3] => {
            let words = "Read each order backwards, so that it avoids 321 instead";
            Some(by_records(draw.size).prefaced(words))
        }
        _ => None,
    }
}

/// Cases on the place of the item that plays the middle of the pattern.
fn by_extreme(size: i128, extreme: &str, side: &str) -> Option<Derivation> {
    let words = format!(
        "To avoid the pattern, all that stands before the {extreme} item must be {side} all that \
         stands after it, and each side must avoid the pattern too. With k items before it, that \
         gives the recurrence of the Catalan numbers"
    );
    let equation = "catalan(n) = sum(k in 0..n - 1: catalan(k) * catalan(n - 1 - k))";
    let count = Formula::call("catalan", [number(size)]);
    let steps = [
        equation_step(words, equation.to_owned()),
        row_of_values("catalan", size)?,
        Step::gives(format!("The term for {size} is"), &count),
    ];
    Some(Derivation::new(RECURRENCE, steps, count))
}

/// The running maximum of an order that avoids 321 is a path that never falls below the diagonal.
fn by_records(size: i128) -> Derivation {
    let steps = 2 * size;
    let records = "Call an item a record if it is larger than all before it. An order avoids 321 \
                   exactly when its other items rise, so its records and their places settle it";
    let path = format!(
        "Plot the largest item so far against the place. That matches the orders one to one with \
         the paths of {size} steps up and {size} across that never fall below the diagonal"
    );
    let count = binomial(steps, size) - binomial(steps, size + 1);
    let words = "By the reflection principle, those number";
    Derivation::one_step(BIJECTION, words, count)
        .prefaced(path)
        .prefaced(records)
}
