//! The words of inclusion-exclusion, and the case in which one formula gives every term, as for
//! derangements and onto functions.

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{Formula, alternating, number, signed_sum};
use crate::counting::explanation::method::INCLUSION_EXCLUSION;
use crate::counting::explanation::step::Step;

const MOST_ROWS: i128 = 7;
const CANCEL: &str = "By inclusion-exclusion, take away and add back in turn";

/// The words of the step that puts the terms together.
pub(crate) const IN_ALL: &str = "By inclusion-exclusion, that gives";

/// What is done with the overlaps of an odd number of sets. The others get the opposite.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OddOverlaps {
    Added,
    TakenAway,
}

impl OddOverlaps {
    /// Says what is done with `those` that lie in so many sets at once, and why.
    pub fn instruction(self, at_once: usize, those: &str) -> String {
        match (self, at_once) {
            (OddOverlaps::Added, 1) => format!("Count {those}"),
            (OddOverlaps::Added, 2) => {
                format!("Take away {those}, as they were counted more than once")
            }
            (OddOverlaps::Added, 3) => format!("Add back {those}, as they have now been lost"),
            (OddOverlaps::TakenAway, 2) => {
                format!("Add back {those}, as they were taken away more than once")
            }
            (OddOverlaps::TakenAway, 3) => {
                format!("Take away {those}, as they have now come back in")
            }
            _ if (at_once % 2 == 1) == (self == OddOverlaps::Added) => format!("Add back {those}"),
            _ => format!("Take away {those}"),
        }
    }
}

/// Inclusion-exclusion over `faults` things that must not happen.
///
/// `term(j)` counts the ways to pick j of them and a member in which those happen, and `letter` is
/// what j is called. The sentence `all` says why that is right for j = 0, and `each` for any j.
pub(crate) fn sieve(
    letter: &str,
    faults: i128,
    [all, each]: [String; 2],
    term: impl Fn(Formula) -> Formula,
) -> Derivation {
    let total = alternating(letter, faults, &term);
    let mut steps = vec![Step::gives(all, &term(number(0)))];
    if (1..=MOST_ROWS).contains(&faults) {
        let rows = (1..=faults).map(|j| vec![j.to_string(), term(number(j)).working()]);
        steps.push(Step::says(each).with_table([letter, "ways"], rows));
        let written_out = signed_sum((0..=faults).map(|j| (j % 2 == 0, term(number(j)))));
        steps.push(Step::sums_up(CANCEL, &written_out));
    } else {
        steps.push(Step::says(each));
        steps.push(Step::gives(CANCEL, &total));
    }
    Derivation::new(INCLUSION_EXCLUSION, steps, total)
}
