//! A question that speaks of one statistic alone, where the members that extend any prefix can be
//! counted for each of its values at once. That serves every verb.

mod blocks;
mod cells;
mod hits;
mod links;
mod reading;
mod rest;
mod sieve;

use num_bigint::BigUint;
use num_traits::Zero;

use super::restated::Restated;
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Op, Reduce, Sort, Term, Variable};
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::{Rows, merged};
use crate::counting::tree::{Choice, Counter};
use blocks::Blocks;
pub(super) use cells::{Cells, Meaning, Reader};
use hits::Hits;
pub(super) use sieve::{exactly, orders_by_hits};

/// In steps of a model.
pub(in crate::counting::plan) const COST: f64 = 1e7;

/// Permutations, by how many marked places or neighbours they have.
pub(in crate::counting::plan) fn by_hits(request: &Request) -> Result<Option<Answer>> {
    let Some(mut graded) = Graded::by_hits(request)? else {
        return in_blocks(request);
    };
    if request.needs_prefixes {
        // Whether rook numbers can be had is known only by trying, and a model may still do.
        graded.tally(&[])?;
    }
    graded.into_answer(request).map(Some)
}

/// The same, where items have copies or the marks are homes. The models are slow at those, so it
/// is tried sooner.
pub(in crate::counting::plan) fn by_blocks(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let has_copies = question
        .family
        .pool()
        .is_some_and(|pool| pool.items.has_copies());
    if !has_copies
        && !question
            .condition
            .has(&|term| term.is_of_entries(Measure::Fixed))
    {
        return Ok(None);
    }
    in_blocks(request)
}

fn in_blocks(request: &Request) -> Result<Option<Answer>> {
    if request.question.as_drawn && request.needs_prefixes {
        return Ok(None);
    }
    let Some(blocks) = Blocks::of(request.question, request.key.unwrap_or(&Term::TRUE))? else {
        return Ok(None);
    };
    Ok(Some(match request.key {
        Some(_) => Answer::Rows(blocks.tally()?),
        None => Answer::counter(blocks),
    }))
}

/// A family whose own counter tells the sizes apart, by its size.
pub(in crate::counting::plan) fn by_sizes(request: &Request) -> Result<Option<Answer>> {
    Graded::by_sizes(request)?
        .map(|graded| graded.into_answer(request))
        .transpose()
}

/// Whether either of those fits.
pub(super) fn fits(request: &Request) -> Result<bool> {
    Ok(Graded::by_hits(request)?.is_some() || Graded::by_sizes(request)?.is_some())
}

struct Graded {
    grades: Box<Grades>,
    restated: Restated,
}

/// How many of the members that extend a prefix have each value of the statistic, from 0.
type Grades = dyn FnMut(&[Choice]) -> Result<Vec<BigUint>>;

impl Graded {
    fn by_hits(request: &Request) -> Result<Option<Graded>> {
        if request.question.as_drawn {
            return Ok(None);
        }
        let key = request.key.unwrap_or(&Term::TRUE);
        let Some((mut hits, restated)) = Hits::of(request.question, key)? else {
            return Ok(None);
        };
        Ok(Some(Graded {
            grades: Box::new(move |prefix| hits.grades(prefix)),
            restated,
        }))
    }

    fn by_sizes(request: &Request) -> Result<Option<Graded>> {
        let question = request.question;
        let size = Variable::fresh(Sort::Number);
        let restated = Restated {
            condition: in_terms_of_size(&question.condition, &size),
            key: in_terms_of_size(request.key.unwrap_or(&Term::TRUE), &size),
            statistic: size,
        };
        if question.as_drawn || restated.reads_member() {
            return Ok(None);
        }
        let Some(mut counter) = question
            .family
            .counter()?
            .filter(|counter| counter.tells_sizes())
        else {
            return Ok(None);
        };
        Ok(Some(Graded {
            grades: Box::new(move |prefix| counter.by_size(prefix)),
            restated,
        }))
    }

    fn into_answer(mut self, request: &Request) -> Result<Answer> {
        match request.key {
            Some(_) => self.tally(&[]).map(Answer::Rows),
            None => Ok(Answer::counter(self)),
        }
    }

    /// Each value of the key among the members that extend a prefix, with how many have it.
    fn tally(&mut self, prefix: &[Choice]) -> Result<Rows> {
        let mut rows = Vec::new();
        for (value, count) in (self.grades)(prefix)?.into_iter().enumerate() {
            if !count.is_zero()
                && let Some(key) = self.restated.key_at(value)?
            {
                rows.push((key, count));
            }
        }
        Ok(merged(rows))
    }
}

impl Counter for Graded {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        Ok(self
            .tally(prefix)?
            .into_iter()
            .map(|(_, count)| count)
            .sum())
    }
}

/// The term with a variable in place of `size`, and one less than that in place of `moves`.
fn in_terms_of_size(term: &Term, size: &Variable) -> Term {
    let size = || Term::Var(size.clone());
    term.rewrite(&mut |part| {
        let Term::Apply(Op::Reduce(Reduce::Size), list) = part else {
            return None;
        };
        match &list[..] {
            [Term::Entries(_)] => Some(size()),
            [moves] if moves.is_of_entries(Measure::Steps) => {
                Some(Term::of(Op::Add, [size(), Term::number(-1)]))
            }
            _ => None,
        }
    })
}
