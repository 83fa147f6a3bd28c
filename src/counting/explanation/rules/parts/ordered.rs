//! Compositions into any number of parts: cuts in a row of dots, or cases on the first part.

use itertools::Itertools;

use super::usable::{usable_parts, usable_sizes};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{binomial, power, series};
use crate::counting::explanation::method::{PRODUCT_RULE, STARS_AND_BARS};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::equation::Unknown;
use crate::counting::explanation::rules::recurrence::LinearRecurrence;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;
use crate::counting::number::Number;

const MEANING: &str = "the ways to write # with such parts";
/// The most cases on the first part.
const MOST_CASES: usize = 10;
/// Fewer parts than this are plainer as cases than as a progression.
const SHORTEST_PROGRESSION: usize = 4;
/// How far back the recurrence for a progression may reach.
const HIGHEST_ORDER: i128 = 6;

pub fn compositions(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Compositions(family) = &problem.family else {
        return None;
    };
    let total = family.total;
    if total < 1 || family.parts.is_some() {
        return None;
    }
    let wording = &solver.wording;
    if problem.tests.is_empty() {
        return Some(with_any_cuts(total));
    }
    if let Some(sizes) = usable_sizes(&problem.tests, total)
        && !sizes.is_empty()
    {
        return Some(with_so_many_parts(wording, total, &sizes));
    }
    let parts = usable_parts(problem, &problem.tests, total)?;
    if parts.is_empty() {
        return Some(Derivation::impossible("No part is allowed"));
    }
    match Progression::of(&parts, total) {
        Some(progression) => progression.derive(wording, &parts, total),
        None => by_first_part(wording, &parts, total),
    }
}

/// A composition is a row of dots, cut at some of the gaps between them.
fn about_dots(total: i128) -> String {
    let gaps = total - 1;
    format!("Write {total} as a row of {total} dots, with {gaps} gaps between them")
}

fn with_any_cuts(total: i128) -> Derivation {
    let words = "Each gap is either cut or not";
    Derivation::one_step(PRODUCT_RULE, words, power(2, total - 1)).prefaced(about_dots(total))
}

fn with_so_many_parts(wording: &Wording, total: i128, sizes: &[i128]) -> Derivation {
    let cuts = sizes.iter().map(|size| size - 1).collect_vec();
    let k = wording.unused_name("k");
    let count = series(&k, &cuts, |cuts| binomial(total - 1, cuts));
    let words = format!("Choose {} of the gaps to cut", choice_of(&cuts));
    Derivation::one_step(STARS_AND_BARS, words, count).prefaced(about_dots(total))
}

fn by_first_part(wording: &Wording, parts: &[i128], total: i128) -> Option<Derivation> {
    if parts.len() > MOST_CASES {
        return None;
    }
    let reason = format!(
        "The first part is {}, and the rest make up what is left",
        choice_of(parts)
    );
    first_part_recurrence(parts, *parts.last()?).derive(wording, MEANING, &reason, total)
}

/// f(n) is the sum of f(n - part) over the parts up to `largest`.
fn first_part_recurrence(parts: &[i128], largest: i128) -> LinearRecurrence {
    LinearRecurrence {
        first_terms: vec![Number::ONE],
        weights: weights_for(parts, largest),
    }
}

/// The weights of a recurrence of this order, which adds the term at each of these distances.
fn weights_for(distances: &[i128], order: i128) -> Vec<Number> {
    let times = |back: i128| distances.iter().filter(|used| **used == back).count();
    (1..=order).map(times).map(Number::from).collect()
}

/// The parts `least`, `least + stride` and so on without end, such as the odd numbers.
struct Progression {
    least: i128,
    stride: i128,
}

impl Progression {
    /// The parts must be evenly spaced, and go on as far as the total lets them.
    fn of(parts: &[i128], total: i128) -> Option<Progression> {
        let Unknown { least, stride, .. } = Unknown::of(String::new(), parts, 1)?;
        let is_endless = parts.len() >= SHORTEST_PROGRESSION && parts.last()? + stride > total;
        let is_short = least.max(stride) <= HIGHEST_ORDER;
        (is_endless && is_short).then_some(Progression { least, stride })
    }

    /// f(n) = f(n - least) + f(n - stride), since a first part that is not the least is still a
    /// part when it is one stride smaller. The first terms come from cases on the first part.
    fn derive(&self, wording: &Wording, parts: &[i128], total: i128) -> Option<Derivation> {
        let Progression { least, stride } = *self;
        let order = least.max(stride);
        let by_cases = first_part_recurrence(parts, order);
        let recurrence = LinearRecurrence {
            first_terms: by_cases.terms_up_to(usize::try_from(order).ok()?)?,
            weights: weights_for(&[least, stride], order),
        };
        let reason = format!(
            "The first part is either {least}, and can be removed, \
             or larger, and can be made {stride} smaller"
        );
        recurrence.derive(wording, MEANING, &reason, total)
    }
}
