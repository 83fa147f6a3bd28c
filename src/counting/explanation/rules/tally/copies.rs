//! Tests of counts on a draw from a collection with identical copies.
//!
//! Take a case for each mix (so many of each class) that passes. No binomial coefficient counts
//! the draws from a class with copies, so each class is a smaller problem of its own.

use super::classes::Tally;
use super::table::shares_in_words;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::pool;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{multinomial, product};
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::logic::added;
use crate::counting::explanation::solver::Solver;

const MOST_MIXES: usize = 4;

/// A draw of some of the objects, of at least two classes.
pub(crate) fn kind_by_kind(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    if !draw.is_multiset || draw.is_permutation() {
        return None;
    }
    let tally = Tally::of(&solver.wording, draw, &problem.tests)?;
    let mixes = tally.passing_mixes(tally.draw.size)?;
    if tally.classes.len() < 2 || mixes.len() > MOST_MIXES {
        return None;
    }
    if let [only] = &mixes[..] {
        return of_mix(solver, problem, &tally, only);
    }
    let mut cases = Vec::new();
    for mix in &mixes {
        let words = format!("Take {}", listed(shares_in_words(&tally, mix)));
        cases.push((words, of_mix(solver, problem, &tally, mix)?));
    }
    added("Take each mix of kinds that meets the condition", cases)
}

/// The product rule: draw from each class, and if order matters, interleave the lines.
fn of_mix(solver: &Solver, problem: &Problem, tally: &Tally, mix: &[i128]) -> Option<Derivation> {
    let draw = &tally.draw;
    let objects = draw.objects()?;
    let verb = if draw.is_ordered { "Line up" } else { "Choose" };
    let mut parts = Vec::new();
    for (class, taken) in tally.shares(mix) {
        let from_class = problem.drawing(draw, pool(class.values(&objects), taken), []);
        let words = format!("{verb} {taken} of {}", class.with_stock());
        parts.push((words, solver.solve(&from_class)?));
    }
    if draw.is_ordered && parts.len() > 1 {
        let words = "Share out the places among the kinds";
        let places = Derivation::one_step(COMBINATIONS, words, multinomial(mix));
        parts.push(("Merge the lines".to_owned(), places));
    }
    let total = product(parts.iter().map(|(_, part)| part.formula.clone()));
    Some(Derivation::of_parts(PRODUCT_RULE, parts, total).concluding("Multiply"))
}
