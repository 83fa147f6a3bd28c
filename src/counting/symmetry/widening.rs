//! Burnside's lemma needs a condition that is the same across a class. One that is not is widened
//! to "some image meets it".

use itertools::Itertools;

use super::group::Group;
use crate::counting::measure::{Op, Term};
use crate::counting::question::Question;
use crate::counting::tied::reading_from;

/// The most entries that the widened conditions of one table may read between them.
const LARGEST_WIDENING: usize = 200_000;

/// What a table is for. Whether there is one decides what a seed gives, so a way to find one that
/// came later than a form of the language is not used for its samples.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Any,
    PromisedSample,
}

/// A condition on sequences of this size that holds for all of a class just if the question's holds
/// for some of it. `None` if it would be too long.
pub(super) fn invariant_condition(
    question: &Question,
    group: &Group,
    size: usize,
    purpose: Purpose,
) -> Option<Term> {
    let positions = group.of_positions();
    let ignores_labels = |test: &Term| match group {
        Group::Relabeled(_, relabeling) => relabeling.keeps(test),
        _ => true,
    };
    let (kept, varying) =
        question.split(|test| positions.keeps_in(question, test) && ignores_labels(test));
    let varying = match purpose {
        Purpose::Any => varying.condition.with_slices_by_entries(size),
        Purpose::PromisedSample => varying.condition,
    };
    let is_kept_in_place = positions.keeps_in(question, &varying)
        || purpose == Purpose::Any && positions.only_permutes(question, &varying);
    let mut wide = match group {
        Group::Relabeled(_, relabeling) if !ignores_labels(&varying) => {
            relabeling.in_some_image(&varying)?
        }
        _ => varying,
    };
    if !is_kept_in_place {
        wide = in_some_image(&wide, positions, size)?;
    }
    Some(kept.and(&wide).condition)
}

/// The test that some image of a member passes `test`, unless it would be too long.
fn in_some_image(test: &Term, group: &Group, size: usize) -> Option<Term> {
    const TURNS: Group = Group::Ring {
        turns: true,
        flips: false,
    };
    // If every turn keeps the test, the identity stands for all the turns and one flip for all the
    // flips.
    let has_turns = matches!(group, Group::Ring { turns: true, .. });
    let stride = if has_turns && TURNS.keeps(test) {
        size.max(1)
    } else {
        1
    };
    // A listed group has a row for each element, and each row has the whole of the wider condition.
    let rows = match group {
        Group::Listed(elements) => elements.len(),
        Group::Large(_) => return None,
        _ => 1,
    };
    let order = group.numbered(size);
    let images = order / stride;
    if images.saturating_mul(size).saturating_mul(rows) > LARGEST_WIDENING {
        return None;
    }
    let tests = (0..order)
        .step_by(stride)
        .map(|element| group.motion(element, size))
        .unique()
        .map(|motion| reading_from(test, &motion));
    Some(Term::Apply(Op::Or, tests.collect()))
}
