//! Selections with a least gap between each item and the next, such as "no two consecutive".
//!
//! If s items must be skipped after each of k chosen items but the last, take those s(k - 1) out.
//! That matches the selections one to one with free choices of k from what is left.

use itertools::Itertools;

use crate::counting::explanation::condition::{allowed, is, is_of_neighbours};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{binomial, number, series};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Reduce, Term};
use crate::counting::value::Value;

/// Every pair of items is tried, so the cost is quadratic in this.
const MOST_ITEMS: i128 = 300;

/// A selection whose tests of neighbours ask just for a least gap, and whose others see its size.
pub(crate) fn spaced(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw_of_any_size()
        .filter(Draw::is_set_of_different_items)?;
    let (of_neighbours, rest) = problem.partition_tests(is_of_neighbours);
    if of_neighbours.is_empty() || draw.stock > MOST_ITEMS {
        return None;
    }
    let mut sizes = allowed(&rest, |part| is(part, Reduce::Size), problem.sizes()?)?;
    let gap = least_gap(problem, &of_neighbours, &draw.objects()?)?;
    let skipped = gap as i128 - 1;
    sizes.retain(|size| size + skipped * (size - 1) <= draw.stock);
    if sizes == [0] {
        return None;
    }
    let derivation = closing_the_gaps(&solver.wording, draw.stock, skipped, &sizes);
    if draw
        .objects()?
        .into_iter()
        .eq((1..=draw.stock).map(Value::number))
    {
        return Some(derivation);
    }
    Some(derivation.prefaced(format!("Number the items from 1 to {}", draw.stock)))
}

/// The gap such that two objects may be neighbours just if they are at least that far apart in
/// the list, if there is one.
fn least_gap(problem: &Problem, tests: &[Term], objects: &[Value]) -> Option<usize> {
    let mut passing = Vec::new();
    let mut widest_failing = 0;
    for [low, high] in (0..objects.len()).array_combinations() {
        if problem.passes(tests, [objects[low].clone(), objects[high].clone()])? {
            passing.push(high - low);
        } else {
            widest_failing = widest_failing.max(high - low);
        }
    }
    passing
        .into_iter()
        .min()
        .filter(|gap| *gap > widest_failing)
}

/// The derivation for the numbers 1 to `stock`, with `skipped` after each chosen one, at each of
/// these sizes.
fn closing_the_gaps(wording: &Wording, stock: i128, skipped: i128, sizes: &[i128]) -> Derivation {
    let k = wording.unused_name("k");
    let closing = format!(
        "Write the chosen numbers in rising order, and subtract 0 from the first, {skipped} from \
         the second, {} from the third, and so on. That closes the gaps that must be left, and it \
         can be undone",
        2 * skipped
    );
    let choosing = match *sizes {
        [] => return Derivation::impossible("There are too few to leave the gaps that are needed"),
        [size] => format!(
            "What is left is any {size} different numbers from 1 to {}",
            stock - skipped * (size - 1)
        ),
        _ => format!(
            "What is left of {k} numbers is any {k} different ones from 1 to \
             {stock} - {skipped} * ({k} - 1). The size {k} can be {}, so add",
            choice_of(sizes)
        ),
    };
    let count = series(&k, sizes, |size| {
        let left = number(stock) - number(skipped) * (size.clone() - 1);
        binomial(left.evaluated(), size)
    });
    Derivation::one_step("closing the gaps", choosing, count).prefaced(closing)
}
