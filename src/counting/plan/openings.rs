//! Walks the openings that one part of the condition allows, and counts what follows each under the other part.

use num_bigint::BigUint;

use super::avoiding::Avoiding;
use super::graded::Graded;
use super::race::{DEAR, Race};
use super::{Index, is_forcing};
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Measure, Term};
use crate::counting::model::Task;
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::walk::{Step, Walk};

pub(super) struct Openings {
    walk: Walk,
    rest: Index,
    searches: bool,
}

/// Whether a test looks at the first few entries alone.
fn is_about_opening(test: &Term) -> bool {
    let is_early = |part: &Term| {
        part.position(None).is_some_and(|at| at < 3) || part.is_of_entries(Measure::Starts)
    };
    !test
        .rewrite(&mut |part| is_early(part).then_some(Term::TRUE))
        .reads_member()
}

/// Whether the rest of a question is worth asking for each opening, where the best model for the whole has this cost.
fn is_far_cheaper(question: &Question, cost: Option<f64>) -> Result<bool> {
    let own = Race::of(Task {
        question,
        key: None,
        needs_prefixes: true,
    })?
    .cost();
    Ok(cost.is_none()
        || Avoiding::of(question).is_some()
        || Graded::of(question, &Term::TRUE, own)?.is_some()
        || !question.is_unconditional()
            && own
                .zip(cost)
                .is_some_and(|(own, whole)| own < DEAR && whole > DEAR))
}

impl Openings {
    pub fn of(question: &Question, cost: Option<f64>) -> Result<Option<Openings>> {
        let (opening, rest): (Vec<&Term>, Vec<&Term>) = question
            .condition
            .conjuncts()
            .into_iter()
            .partition(|test| is_about_opening(test));
        let [opening, rest] = [opening, rest]
            .map(|tests| question.with_condition(Term::all(tests.into_iter().cloned())));
        if opening.is_unconditional()
            || question.family.gatherer().is_some()
            || !is_forcing() && !is_far_cheaper(&rest, cost)?
        {
            return Ok(None);
        }
        let mut rest = Index::of(&rest)?;
        Ok(rest.searches()?.map(|searches| Openings {
            walk: Walk::pruned(&opening),
            rest,
            searches,
        }))
    }
}

impl Counter for Openings {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        const MOST_STEPS: u64 = 50_000;
        let (mut openings, mut count, start) = (Vec::new(), BigUint::ZERO, self.walk.steps);
        self.walk.confine(prefix)?;
        loop {
            match self.walk.step()? {
                _ if self.walk.steps - start > MOST_STEPS => return Err(Fault::outgrown()),
                Step::Entered if self.walk.is_sure() => {
                    openings.push(self.walk.choices().to_vec());
                    self.walk.skip_subtree();
                }
                Step::Entered => {
                    count += u8::from(
                        self.walk.is_member()? && self.rest.question.holds(self.walk.choices())?,
                    )
                }
                Step::Finished => {
                    return openings.iter().try_fold(count, |count, opening| {
                        Ok(count + self.rest.extending(opening)?)
                    });
                }
                Step::Cut | Step::Left => {}
            }
        }
    }

    fn searches(&self) -> bool {
        self.searches
    }
}
