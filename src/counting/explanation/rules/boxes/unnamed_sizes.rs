//! Different items in groups or identical boxes, by cases on their sizes.
//!
//! For given sizes, deal the items into named piles. That counts each split once for each way to
//! swap the piles of one size, so divide by those.

use itertools::Itertools;

use super::family::{ignores_numbering, sees_items};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{
    Formula, factorial, factorials, multinomial, number, power,
};
use crate::counting::explanation::listing::{partitions, try_filter};
use crate::counting::explanation::method::INSPECTION;
use crate::counting::explanation::problem::Problem;
use crate::counting::family::{Boxes, Distributions};
use crate::counting::value::Value;

pub(super) const MULTINOMIAL: &str = "a multinomial coefficient";
pub(super) const MOST_ROWS: usize = 12;
/// The sizes of identical boxes are listed, so there must be fewer than this.
const MOST_BOXES: usize = 5000;
/// More piles of one size than this are written as a power.
const MOST_WRITTEN_OUT: usize = 3;

/// It applies where the tests see only the sizes, in any order.
pub(super) fn in_unnamed_boxes(problem: &Problem, family: &Distributions) -> Option<Derivation> {
    let is_of_sizes = |test| ignores_numbering(test) && !sees_items(test);
    if family.boxes.are_named() || !problem.tests.iter().all(is_of_sizes) {
        return None;
    }
    let cases = try_filter(candidate_piles(family)?, |piles| {
        passes(problem, family, piles)
    })?;
    Some(match &cases[..] {
        [] => Derivation::impossible("No sizes of the groups meet the condition"),
        [piles] => one_case(family.size, piles),
        _ if cases.len() <= MOST_ROWS => table_of_cases(family.size, &cases),
        _ => return None,
    })
}

/// The lists of sizes to try, each largest first and without the empty boxes.
fn candidate_piles(family: &Distributions) -> Option<Vec<Vec<i128>>> {
    if let Some(sizes) = &family.sizes {
        let piles = sizes.iter().copied().filter(|size| *size > 0);
        return Some(vec![piles.collect()]);
    }
    let most_piles = family.boxes.number().unwrap_or(family.size);
    partitions(family.size, most_piles)
}

/// Whether piles of these sizes suit the family and its tests.
fn passes(problem: &Problem, family: &Distributions, piles: &[i128]) -> Option<bool> {
    let mut sizes = piles.to_vec();
    match family.boxes {
        Boxes::Identical(boxes) => {
            let boxes = usize::try_from(boxes)
                .ok()
                .filter(|boxes| *boxes < MOST_BOXES)?;
            sizes.resize(boxes, 0);
        }
        Boxes::Groups(Some(groups)) if groups != piles.len() as i128 => return Some(false),
        Boxes::Groups(_) => {}
        Boxes::Named(_) => return None,
    }
    if sizes.iter().sum::<i128>() != family.size {
        return Some(false);
    }
    problem.passes(&problem.tests, sizes.into_iter().map(Value::number))
}

/// The ways to deal `size` items into named piles.
fn deals(size: i128, piles: &[i128]) -> Formula {
    match piles.iter().all_equal_value() {
        Ok(each) if piles.len() > MOST_WRITTEN_OUT => {
            factorial(size) / power(factorial(*each), piles.len() as i128)
        }
        _ => multinomial(piles),
    }
}

/// The ways to swap piles of one size.
fn swaps(piles: &[i128]) -> Formula {
    let runs = piles.iter().dedup_with_count();
    factorials(runs.map(|(alike, _)| alike as i128))
}

fn one_case(size: i128, piles: &[i128]) -> Derivation {
    if piles.is_empty() {
        return Derivation::one_step(INSPECTION, "With no items there is no choice", number(1));
    }
    let dealing = format!(
        "Deal the {size} items into piles of {}, as if the piles had names",
        listed(piles.iter().map(i128::to_string))
    );
    let swaps = swaps(piles);
    let dividing = match swaps.text.as_str() {
        "1" => "The piles differ in size, so no split is counted twice".to_owned(),
        times => {
            format!("Piles of one size can swap names, so each split was counted {times} times")
        }
    };
    Derivation::one_step(MULTINOMIAL, dealing, deals(size, piles))
        .followed_by(dividing, |named| named / swaps)
}

fn table_of_cases(size: i128, cases: &[Vec<i128>]) -> Derivation {
    let words = "List the possible sizes. For each, deal the items into piles of those sizes, and \
                 divide by the ways to swap piles of one size, since the piles have no names";
    let rows = cases.iter().map(|piles| {
        let ways = deals(size, piles) / swaps(piles);
        (vec![piles.iter().join(" + ")], ways)
    });
    Derivation::tabulating(words, &["sizes"], rows.collect())
}
