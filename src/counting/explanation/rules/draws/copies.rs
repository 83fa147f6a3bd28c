//! Orders of a collection with copies, as in MISSISSIPPI, by the division rule.
//!
//! Label the copies. Each order of the plain items then comes from just as many labelled orders:
//! the product, over the items, of the factorial of the number of copies.

use std::cmp::Reverse;

use num_integer::Integer;

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::factorials;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::symmetry::Group;
use crate::counting::value::Value;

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
    let labelled = solver.solve(&Problem {
        is_labelled: true,
        ..problem.clone()
    })?;
    Some(dividing_out(labelled, &repeated))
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
        .under_method("dividing out copies")
}
