//! Inclusion-exclusion where one formula gives every term, as for derangements and onto functions.

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{Formula, alternating, number, signed_sum};
use crate::counting::explanation::method::INCLUSION_EXCLUSION;
use crate::counting::explanation::step::Step;

const MOST_ROWS: i128 = 7;
const CANCEL: &str = "Take away and add back in turn, so that each unwanted member cancels out";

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
    if (2..=MOST_ROWS).contains(&faults) {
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
