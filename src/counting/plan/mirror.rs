//! Palindromes: the first half settles the second, so the question is put about the first half alone.

use num_bigint::BigUint;

use super::{Index, Route};
use crate::counting::budget;
use crate::counting::family::{Numbers, Selections};
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Measure, Term};
use crate::counting::question::Question;
use crate::counting::tied::Tied;
use crate::counting::tree::{Choice, Counter};

/// The palindromes of one size.
pub(super) struct Half {
    pub tied: Tied,
    pub question: Question,
}

/// One for each size, if the condition asks for palindromes.
pub(super) fn halves(question: &Question) -> Result<Option<Vec<Half>>> {
    let (mirrors, rest): (Vec<&Term>, Vec<&Term>) = question
        .condition
        .conjuncts()
        .into_iter()
        .partition(|test| test.is_of_entries(Measure::Palindrome));
    let (family, rest) = (&question.family, Term::all(rest.into_iter().cloned()));
    let sizes = match (family.pool(), family.downcast::<Numbers>()) {
        _ if mirrors.is_empty() || question.as_drawn || !Route::Mirror.is_allowed() => {
            return Ok(None);
        }
        (Some(pool), _) if family.downcast::<Selections>().is_none() => pool.sizes.clone(),
        (_, Some(numbers)) => numbers.lowest.len() as i128..=numbers.highest.len() as i128,
        _ => return Ok(None),
    };
    budget::reserve(
        (sizes.end() - sizes.start() + 1).max(0) as f64 * *sizes.end() as f64 * 64.0,
        "palindromes with so many entries",
    )?;
    let half = |size| {
        Tied::mirrored(family, size as usize).map(|tied| Half {
            question: Question {
                family: tied.family.clone(),
                ..question.with_condition(tied.restate(&rest))
            },
            tied,
        })
    };
    Ok(sizes.map(half).collect())
}

pub(super) fn counter(halves: Vec<Half>) -> Result<Box<dyn Counter>> {
    Ok(Box::new(Mirror(
        halves
            .into_iter()
            .map(|half| Ok((half.tied, Index::of(&half.question)?)))
            .collect::<Result<_>>()?,
    )))
}

struct Mirror(Vec<(Tied, Index)>);

/// The choices of the first half of a prefix, if what it has of the second half agrees.
fn first_half(tied: &Tied, letters: &[Choice]) -> Option<Vec<Choice>> {
    let agrees = letters
        .iter()
        .zip(&tied.cycle_at)
        .all(|(letter, cycle)| *letter == letters[*cycle]);
    agrees.then(|| {
        std::iter::once(tied.lengths.len() as Choice)
            .chain(letters.iter().take(tied.lengths.len()).copied())
            .collect()
    })
}

fn total(index: &mut Index) -> Result<BigUint> {
    index.quick_count()?.ok_or_else(Fault::outgrown)
}

impl Counter for Mirror {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let Some((size, letters)) = prefix.split_first() else {
            return self.0.iter_mut().map(|(_, index)| total(index)).sum();
        };
        let mut of_size = self
            .0
            .iter_mut()
            .filter(|(tied, _)| tied.cycle_at.len() as Choice == *size);
        of_size
            .find_map(|(tied, index)| Some(index.extending(&first_half(tied, letters)?)))
            .unwrap_or(Ok(BigUint::ZERO))
    }

    fn member_at(&mut self, place: &BigUint) -> Result<Option<Vec<Choice>>> {
        let mut place = place.clone();
        for (tied, index) in &mut self.0 {
            let count = total(index)?;
            if place < count {
                return Ok(index.member_at(&place)?.map(|half| tied.spread(&half)));
            }
            place -= count;
        }
        Ok(None)
    }

    fn index_of(&mut self, member: &[Choice]) -> Result<Option<BigUint>> {
        let mut place = BigUint::ZERO;
        for (tied, index) in &mut self.0 {
            if tied.cycle_at.len() + 1 == member.len() {
                return first_half(tied, &member[1..])
                    .map(|half| Ok(place + index.index_of(&half)?))
                    .transpose();
            }
            place += total(index)?;
        }
        Ok(None)
    }
}
