//! A test that each entry must pass only says which items can be used, so draw from those alone.

use std::sync::Arc;

use super::unconditional::from_source;
use crate::counting::explanation::condition::is_of_each;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::{counted, plural};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::sets::is_cut_short;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::tree::Pool;
use crate::counting::value::Value;

/// Replaces the tests of each entry by a smaller pool.
pub(crate) fn narrowing(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw_of_any_size()?;
    let (of_each, rest) = problem.partition_tests(is_of_each);
    if of_each.is_empty() {
        return None;
    }
    let mut sizes = problem.sizes()?;
    // The empty member has no entry to fail, but it fails a test of its greatest or least.
    if draw.size == 0 && !problem.passes(&of_each, [])? {
        sizes = 1..=*sizes.end();
    }
    let mut usable = Vec::new();
    let mut barred = Vec::new();
    for object in draw.objects()? {
        if problem.passes(&of_each, [object.clone()])? {
            usable.push(object);
        } else {
            barred.push(object);
        }
    }
    let wording = &solver.wording;
    let is_basic =
        problem.draw().is_some() && !draw.is_multiset && (draw.is_ordered || !draw.repeats);
    if is_basic && rest.is_empty() && draw.size > 0 && usable.len() > 1 && !barred.is_empty() {
        let draw = Draw {
            stock: usable.len() as i128,
            ..draw
        };
        return Some(from_source(
            wording,
            &draw,
            &source(wording, &usable, &barred),
        ));
    }
    let words = what_is_left(wording, &usable, &barred);
    let items = Arc::new(usable.into_iter().collect());
    let narrower = problem.drawing(&draw, Pool { items, sizes }, rest);
    Some(solver.solve(&narrower)?.prefaced(words))
}

/// The sentence that names the usable objects or the barred ones, whichever are fewer.
fn what_is_left(wording: &Wording, usable: &[Value], barred: &[Value]) -> String {
    let left = usable.len();
    let all = counted((left + barred.len()) as i128, wording.item());
    if usable.is_empty() {
        "No item can be used".to_owned()
    } else if barred.is_empty() {
        "Every item can be used".to_owned()
    } else if barred.len() < left {
        let names = wording.names_of(barred);
        format!("Leave out {names}. That leaves {left} of the {all}")
    } else {
        format!("Only {} can be used", wording.names_of(usable))
    }
}

/// Such as "the 21 consonants" or "the 9 digits other than 7".
fn source(wording: &Wording, usable: &[Value], barred: &[Value]) -> String {
    let among = wording.among(usable);
    let excluded = wording.names_of(barred);
    let items = counted(usable.len() as i128, wording.item());
    if among.contains('{') && barred.len() < usable.len() && !is_cut_short(&excluded) {
        return format!("the {items} other than {excluded}");
    }
    if is_cut_short(&among) {
        return format!("the {} allowed {}", usable.len(), plural(wording.item()));
    }
    format!("the {} {among}", usable.len())
}
