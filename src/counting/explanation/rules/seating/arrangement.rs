//! What the rules for seating ask of a problem and its objects.

use itertools::Itertools;

use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::problem::Problem;
use crate::counting::measure::Term;
use crate::counting::symmetry::Group;
use crate::counting::value::Value;

/// Every one of some different objects, put in order.
pub struct Seating {
    pub draw: Draw,
    /// Whether they sit round a table, so that turning an order does not make another.
    pub is_circle: bool,
}

/// The problem as a seating, if it is one.
pub fn seating(problem: &Problem) -> Option<Seating> {
    let draw = problem.draw()?;
    if !draw.is_permutation() || draw.is_multiset || draw.size == 0 {
        return None;
    }
    let is_circle = match problem.symmetry.as_deref() {
        None => false,
        Some(Group::Ring {
            turns: true,
            flips: false,
        }) => true,
        Some(_) => return None,
    };
    Some(Seating { draw, is_circle })
}

/// The one object of each kind, unless some kind has none or several.
pub fn single_objects<'a>(
    draw: &Draw,
    kinds: impl IntoIterator<Item = &'a Value>,
) -> Option<Vec<Value>> {
    let only_object = |kind| draw.of_kind(kind)?.into_iter().exactly_one().ok();
    kinds.into_iter().map(only_object).collect()
}

/// Whether an object passes a test that sees only the entry at `place`.
pub fn fits_at(problem: &Problem, test: &Term, place: usize, object: &Value) -> Option<bool> {
    problem.passes(std::slice::from_ref(test), vec![object.clone(); place + 1])
}
