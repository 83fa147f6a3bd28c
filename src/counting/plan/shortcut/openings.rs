//! Cases on how a member begins: walks the openings that one part of the condition allows, and
//! counts what follows each under the other part. It pays where that other part has a route of its
//! own.

use num_bigint::BigUint;

use super::avoiding::Avoiding;
use super::ballot::Ballot;
use super::graded;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Measure, Term};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::index::Index;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::race::DEAR;
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::walk::{Step, Walk};

/// The entries that count as the opening.
const EARLY_POSITIONS: usize = 3;
/// It gives up after so many steps through the openings.
const MOST_STEPS: u64 = 50_000;

/// Where the rest has a formula for any prefix.
pub(in crate::counting::plan) fn before_formula(request: &Request) -> Result<Option<Answer>> {
    answer_if(request, |rest| {
        Ok(Avoiding::of(rest).is_some() || !rest.is_unconditional() && Ballot::of(rest).is_some())
    })
}

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    answer_if(request, |rest| {
        Ok(is_forcing() || is_far_cheaper(rest, request)?)
    })
}

fn answer_if(
    request: &Request,
    pays: impl Fn(&Question) -> Result<bool>,
) -> Result<Option<Answer>> {
    if !request.is_plain_count() || request.question.family.gatherer().is_some() {
        return Ok(None);
    }
    let (opening, rest) = request.question.split(is_about_opening);
    if opening.is_unconditional() || !pays(&rest)? {
        return Ok(None);
    }
    let mut rest = Index::planned_by(request.planner, &rest)?;
    let Some(searches) = rest.searches()? else {
        return Ok(None);
    };
    Ok(Some(Answer::counter(Openings {
        walk: Walk::pruned(&opening),
        rest,
        searches,
    })))
}

/// Whether a test looks at the first few entries alone.
fn is_about_opening(test: &Term) -> bool {
    let is_early = |part: &Term| {
        part.position(None).is_some_and(|at| at < EARLY_POSITIONS)
            || part.is_of_entries(Measure::Starts)
    };
    let remainder = test.rewrite(&mut |part| is_early(part).then_some(Term::TRUE));
    !remainder.reads_member()
}

/// Whether the rest of a question is so much cheaper than the whole as to be asked for each
/// opening.
fn is_far_cheaper(rest: &Question, whole: &Request) -> Result<bool> {
    let Some(whole_cost) = whole.model_cost()? else {
        return Ok(true);
    };

    let request = whole.planner.request(rest, None, true);
    let cost = request.model_cost()?;
    if cost.is_none_or(|cost| cost > graded::COST) && graded::fits(&request)? {
        return Ok(true);
    }
    Ok(!rest.is_unconditional() && whole_cost > DEAR && cost.is_some_and(|cost| cost < DEAR))
}

struct Openings {
    /// It is pruned by the tests of the opening alone.
    walk: Walk,
    rest: Index,
    searches: bool,
}

impl Counter for Openings {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let mut openings = Vec::new();
        let mut count = BigUint::ZERO;
        let start = self.walk.steps;
        self.walk.confine(prefix)?;
        loop {
            match self.walk.step()? {
                _ if self.walk.steps - start > MOST_STEPS => return Err(Fault::outgrown()),
                Step::Entered if self.walk.is_sure() => {
                    openings.push(self.walk.choices().to_vec());
                    self.walk.skip_subtree();
                }
                // A member can end before its opening is settled.
                Step::Entered if self.walk.is_member()? => {
                    count += u8::from(self.rest.question.holds(self.walk.choices())?);
                }
                Step::Entered | Step::Cut | Step::Left => {}
                Step::Finished => break,
            }
        }
        for opening in &openings {
            count += self.rest.extending(opening)?;
        }
        Ok(count)
    }

    fn searches(&self) -> bool {
        self.searches
    }
}
