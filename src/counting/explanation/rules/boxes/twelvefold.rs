//! The cases of the twelvefold way: any distribution, one with no box empty, or one with at most
//! one item in each box.

use itertools::Itertools;

use super::family::{allowed_sizes, of_different_items};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{choice_of, counted};
use crate::counting::explanation::formula::{
    Formula, binomial, falling, number, power, product, series,
};
use crate::counting::explanation::listing::MOST_LISTED;
use crate::counting::explanation::method::PRODUCT_RULE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::equation::stars_and_bars;
use crate::counting::explanation::rules::logic::sieve;
use crate::counting::explanation::rules::recurrence::{row_of_values, triangle_of_values};
use crate::counting::explanation::rules::shapes::surjections;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::{Boxes, Distributions, Family};

/// Items with copies give a factor for each different item, so there may be only this many.
const MOST_FACTORS: i128 = 12;

/// What the tests ask of every box.
#[derive(Clone, Copy, PartialEq)]
enum Occupancy {
    Any,
    AtLeastOne,
    AtMostOne,
}

impl Occupancy {
    /// For a distribution of `size` items. It declines if the tests ask anything else.
    fn of(problem: &Problem, size: i128) -> Option<Occupancy> {
        if problem.tests.is_empty() {
            return Some(Occupancy::Any);
        }
        let sizes = allowed_sizes(problem, &problem.tests, size)?;
        if sizes.iter().copied().eq(1..=size) {
            return Some(Occupancy::AtLeastOne);
        }
        (sizes == [0, 1]).then_some(Occupancy::AtMostOne)
    }
}

/// A distribution that has a formula of its own.
pub fn unconditional(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = of_any_sizes(problem)?;
    if of_different_items(problem).is_none() {
        return item_by_item(problem, family);
    }
    let size = family.size;
    if size <= 0 {
        return None;
    }
    let wording = &solver.wording;
    Some(match (family.boxes, Occupancy::of(problem, size)?) {
        (Boxes::Named(boxes), Occupancy::Any) => functions(size, boxes),
        (Boxes::Named(boxes @ 1..), Occupancy::AtLeastOne) => {
            surjections(solver, size, boxes, ("item", "box"))
        }
        (Boxes::Named(boxes @ 1..), Occupancy::AtMostOne) => injections(size, boxes),
        (Boxes::Identical(boxes @ 1..=MOST_LISTED), Occupancy::Any) => {
            into_at_most(wording, size, boxes)
        }
        (Boxes::Identical(groups), Occupancy::AtLeastOne)
        | (Boxes::Groups(Some(groups)), Occupancy::Any) => into_groups(wording, size, &[groups]),
        (Boxes::Groups(None), Occupancy::Any) => into_any_groups(size),
        _ => return None,
    })
}

/// The family, if it is a distribution that does not set the sizes of its boxes.
fn of_any_sizes(problem: &Problem) -> Option<&Distributions> {
    let Family::Distributions(family) = &problem.family else {
        return None;
    };
    family.sizes.is_none().then_some(family)
}

fn functions(size: i128, boxes: i128) -> Derivation {
    let choices = counted(boxes, "box");
    let words = match size {
        1 => format!("The item goes into one of {choices}"),
        _ => format!("Each of the {size} items goes into one of {choices}, wherever the others go"),
    };
    Derivation::one_step(PRODUCT_RULE, words, power(boxes, size))
}

fn injections(size: i128, boxes: i128) -> Derivation {
    let words = format!(
        "Each of the {size} items in turn takes one of the {boxes} boxes that is still empty"
    );
    Derivation::one_step(PRODUCT_RULE, words, falling(boxes, size))
}

fn into_at_most(wording: &Wording, size: i128, boxes: i128) -> Derivation {
    let words = "The boxes are alike, so all that matters is which items are together. \
                 Some boxes may stay empty";
    let numbers = (1..=boxes.min(size)).collect_vec();
    into_groups(wording, size, &numbers).prefaced(words)
}

/// Stirling numbers of the second kind, added up for each of these numbers of groups.
fn into_groups(wording: &Wording, size: i128, numbers: &[i128]) -> Derivation {
    let count = series(&wording.unused_name("k"), numbers, |groups| {
        Formula::call("stirling2", [number(size), groups])
    });
    let reason = "The last of n items is in a group by itself, or joins one of the k groups \
                  of the others. So the splits into k groups are counted by \
                  stirling2(n, k) = stirling2(n - 1, k - 1) + k * stirling2(n - 1, k)";
    let words = format!("Here {size} items go into {} groups", choice_of(numbers));
    let most = numbers.last().copied().unwrap_or(1);
    let mut derivation = Derivation::one_step("Stirling numbers", words, count);
    derivation
        .steps
        .splice(..0, triangle_of_values("stirling2", size, 1..=most));
    derivation.prefaced(reason)
}

fn into_any_groups(size: i128) -> Derivation {
    let reason = "Choose which k of the other n - 1 items stay out of the first item's group, \
                  and split those in any way. So the splits are counted by \
                  bell(n) = sum(k in 0..n - 1: C(n - 1, k) * bell(k))";
    let words = format!("Here there are {size} items");
    let count = Formula::call("bell", [number(size)]);
    let mut derivation = Derivation::one_step("Bell numbers", words, count);
    derivation.steps.splice(..0, row_of_values("bell", size));
    derivation.prefaced(reason)
}

/// Items with copies, in named boxes: the copies of each item are shared out by stars and bars,
/// whatever becomes of the other items.
fn item_by_item(problem: &Problem, family: &Distributions) -> Option<Derivation> {
    let Boxes::Named(boxes) = family.boxes else {
        return None;
    };
    let items = &family.items;
    if !problem.tests.is_empty() || items.letters() > MOST_FACTORS {
        return None;
    }
    let mut parts = Vec::new();
    for letter in 0..items.letters() {
        let copies = items.copies(letter);
        let words = format!("Share out the {copies} of {}", items.item(letter).brief());
        parts.push((words, stars_and_bars(copies, boxes)));
    }
    let count = product(parts.iter().map(|(_, part)| part.formula.clone()));
    let derivation = Derivation::of_parts(PRODUCT_RULE, parts, count);
    Some(derivation.concluding("Each item is shared out by itself, so multiply"))
}

/// Items with copies, and no box empty: inclusion-exclusion over the boxes that stay empty.
pub fn filling_with_copies(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = of_any_sizes(problem)?;
    let Boxes::Named(boxes @ 2..=MOST_LISTED) = family.boxes else {
        return None;
    };
    let items = &family.items;
    if of_different_items(problem).is_some() || items.letters() > MOST_FACTORS {
        return None;
    }
    if Occupancy::of(problem, family.size)? != Occupancy::AtLeastOne {
        return None;
    }
    let j = solver.wording.unused_name("j");
    let all = format!(
        "With no condition, share out the copies of each item among the {boxes} boxes \
         by stars and bars"
    );
    let each = format!(
        "There are C({boxes}, {j}) ways to pick {j} boxes to stay empty, \
         and then the same is done with the rest"
    );
    Some(sieve(&j, boxes - 1, [all, each], |empty| {
        binomial(boxes, empty.clone()) * sharing_among_the_rest(family, boxes, &empty)
    }))
}

/// The ways to share out the copies of every item, when so many of the boxes stay empty.
fn sharing_among_the_rest(family: &Distributions, boxes: i128, empty: &Formula) -> Formula {
    let copies = (0..family.items.letters()).map(|letter| family.items.copies(letter));
    product(copies.map(|stars| {
        let places = number(stars + boxes - 1) - empty.clone();
        binomial(places.evaluated(), stars)
    }))
}
