//! The division rule for orders of different items.
//!
//! No symmetry but the identity leaves such an order as it is, so every class has one member for
//! each symmetry.

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::method::DIVISION_RULE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::symmetry::Group;

/// Counts with less symmetry or none, and divides. The tests must be the same across a class.
pub(crate) fn division(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw().filter(Draw::is_line_of_different_items)?;
    // On one or two places, a flip is the same motion as a turn.
    if draw.size <= 2 {
        return None;
    }
    let derivation = match problem.symmetry.as_deref()? {
        Group::Ring {
            turns: true,
            flips: true,
        } => dividing_by_flips(solver, problem)?,
        group => {
            let symmetries = group.order(usize::try_from(draw.size).ok()?).ok()?;
            dividing_by_all(solver, problem, symmetries.try_into().ok()?)?
        }
    };
    Some(derivation.under_method(DIVISION_RULE))
}

/// Counts rings up to turns alone, and halves that.
fn dividing_by_flips(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let turns = Group::Ring {
        turns: true,
        flips: false,
    };
    let rings = solver.solve(&problem.with_symmetry(Some(turns)))?;
    let opening = "At first, count mirror images as different";
    let reason = "A ring of different items is never its own mirror image, so flips pair them off";
    Some(rings.prefaced(opening).followed_by(reason, |all| all / 2))
}

/// Counts with no symmetry, and divides by the size of the group.
fn dividing_by_all(solver: &Solver, problem: &Problem, symmetries: i128) -> Option<Derivation> {
    let orders = solver.solve(&problem.with_symmetry(None))?;
    let opening = "At first, ignore the symmetry";
    let reason = format!(
        "The items are all different, so each arrangement was counted exactly {symmetries} times, \
         once for each symmetry"
    );
    Some(
        orders
            .prefaced(opening)
            .followed_by(reason, |all| all / symmetries),
    )
}
