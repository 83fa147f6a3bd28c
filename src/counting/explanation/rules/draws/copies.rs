//! Orders of a collection with copies, as in MISSISSIPPI, by the division rule.
//!
//! Label the copies. Each order of the plain items then comes from just as many labelled orders:
//! the product, over the items, of the factorial of the number of copies.

use std::cmp::Reverse;

use num_integer::Integer;

use crate::counting::explanation::condition::only_place;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::pool;
use crate::counting::explanation::english::{counted, listed};
use crate::counting::explanation::formula::{factorial, factorials};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::symmetry::Group;
use crate::counting::value::Value;
use itertools::Itertools;

const DIVIDING_OUT: &str = "dividing out copies";

/// Tells the copies apart, solves that problem, and divides.
pub(crate) fn copies(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    if !draw.is_multiset || !draw.is_permutation() {
        return None;
    }
    let mut repeated = draw.copies()?;
    if !every_labelling_differs(problem.symmetry.as_deref(), &repeated) {
        return None;
    }
    repeated.retain(|(_, copies)| *copies > 1);
    repeated.sort_by_key(|(_, copies)| Reverse(*copies));
    if solver.is_inside_another() && problem.tests.is_empty() && problem.symmetry.is_none() {
        return Some(in_one_step(&solver.wording, draw.size, &repeated));
    }
    let labelled = solver.solve(&Problem {
        is_labelled: true,
        ..problem.clone()
    })?;
    Some(dividing_out(labelled, &repeated))
}

/// The whole argument for a row of `size` with no condition, as a part of a longer one.
fn in_one_step(wording: &Wording, size: i128, repeated: &[(Value, i128)]) -> Derivation {
    let name =
        |(item, copies): &(Value, i128)| format!("the {copies} {}", wording.thing(item).many);
    let words = format!(
        "Arrange the {}, and divide by the orders of {}, which are alike",
        counted(size, wording.item()),
        listed(repeated.iter().map(name))
    );
    let orders = factorial(size) / factorials(repeated.iter().map(|(_, copies)| *copies));
    Derivation::one_step(DIVIDING_OUT, words, orders)
}

/// Tests that each want one item at one place. Those are put there, and the rest are free.
pub(crate) fn pinned_copies(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    const MOST_NAMED: usize = 12;
    let draw = problem
        .draw()
        .filter(|draw| draw.is_multiset && draw.is_permutation())?;
    let places: Vec<usize> = problem
        .tests
        .iter()
        .map(only_place)
        .collect::<Option<_>>()?;
    let mut rest = draw.objects()?;
    let is_inside = |place: &usize| *place < rest.len();
    if !(1..rest.len()).contains(&places.len())
        || !places.iter().all_unique()
        || !places.iter().all(is_inside)
    {
        return None;
    }
    let mut pins = Vec::new();
    for (test, place) in problem.tests.iter().zip(places) {
        let fits = |item: &Value| problem.passes_at(std::slice::from_ref(test), place, item);
        let item = try_filter(draw.items.items(), fits)?
            .into_iter()
            .exactly_one()
            .ok()?;
        rest.remove(rest.iter().position(|object| *object == item)?);
        pins.push(format!(
            "{} as {}",
            item.brief(),
            solver.wording.entry(place)
        ));
    }
    let mut words = format!("Put {}", listed(pins));
    if rest.len() <= MOST_NAMED {
        words += &format!(". That leaves {}", listed(rest.iter().map(Value::brief)));
    }
    let size = rest.len() as i128;
    Some(
        solver
            .solve(&problem.drawing(&draw, pool(rest, size), []))?
            .prefaced(words),
    )
}

/// Whether no symmetry maps one labelling of an order to another. A turn can map a ring to itself
/// only if the numbers of copies have a common factor.
fn every_labelling_differs(symmetry: Option<&Group>, items: &[(Value, i128)]) -> bool {
    let common_factor = items
        .iter()
        .fold(0, |common, (_, copies)| copies.gcd(&common));
    match symmetry {
        None => true,
        Some(Group::Ring { turns, flips }) => *turns && !flips && common_factor == 1,
        Some(_) => false,
    }
}

/// Goes on from the count with labels. `repeated` has each item with several copies, and how many.
fn dividing_out(labelled: Derivation, repeated: &[(Value, i128)]) -> Derivation {
    const MOST_NAMED: usize = 4;
    let name = |(item, copies): &(Value, i128)| format!("the {copies} copies of {}", item.brief());
    let names = if repeated.len() > MOST_NAMED {
        "the copies of each item".to_owned()
    } else {
        listed(repeated.iter().map(name))
    };
    let labellings = factorials(repeated.iter().map(|(_, copies)| *copies));
    let words = format!(
        "Swapping copies of one item changes nothing, so each result was counted {} times",
        labellings.text
    );
    labelled
        .prefaced(format!("Pretend at first that {names} can be told apart"))
        .followed_by(words, |all| all / labellings)
        .under_method(DIVIDING_OUT)
}
