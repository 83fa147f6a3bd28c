//! Palindromes: the first half settles the second, so the question is put about the first half
//! alone. That keeps the order of the members, and halves the number of entries.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::Measure;
use crate::counting::plan::index::Index;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::merged;
use crate::counting::question::Question;
use crate::counting::tied::Tied;
use crate::counting::tree::{Choice, Counter};

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let Some(halves) = halves(request.question)? else {
        return Ok(None);
    };
    let planner = request.planner;
    if let Some(key) = request.key {
        let mut rows = Vec::new();
        for half in &halves {
            rows.extend(planner.tally(&half.question, &half.tied.restate(key))?);
        }
        return Ok(Some(Answer::Rows(merged(rows))));
    }
    if request.needs_prefixes {
        let indexed = |half: Half| Ok((half.tied, Index::planned_by(planner, &half.question)?));
        let sizes = halves.into_iter().map(indexed).collect::<Result<_>>()?;
        return Ok(Some(Answer::counter(Mirror { sizes })));
    }
    // The longest first, so that a count with too many digits is refused at once.
    let counts = halves
        .iter()
        .rev()
        .map(|half| planner.count(&half.question));
    Ok(Some(Answer::count(counts.sum::<Result<_>>()?)))
}

/// The palindromes of one size, as a question about their first halves.
pub(super) struct Half {
    tied: Tied,
    question: Question,
}

/// One for each size, if the condition asks for palindromes.
pub(super) fn halves(question: &Question) -> Result<Option<Vec<Half>>> {
    const BYTES_FOR_AN_ENTRY: f64 = 64.0;
    let (mirrors, rest) = question.split(|test| test.is_of_entries(Measure::Palindrome));
    if mirrors.is_unconditional() || question.as_drawn {
        return Ok(None);
    }
    let Some(sizes) = sizes_of(&question.family) else {
        return Ok(None);
    };
    let entries = (sizes.end() - sizes.start() + 1).max(0) as f64 * *sizes.end() as f64;
    budget::reserve(
        entries * BYTES_FOR_AN_ENTRY,
        "palindromes with so many entries",
    )?;
    let half = |size| {
        let tied = Tied::mirrored(&question.family, usize::try_from(size).ok()?)?;
        let condition = tied.restate(&rest.condition);
        let question = Question {
            family: tied.family.clone(),
            ..question.with_condition(condition)
        };
        Some(Half { tied, question })
    };
    Ok(sizes.map(half).collect())
}

/// The numbers of entries, for a family whose positions can be tied.
fn sizes_of(family: &Family) -> Option<RangeInclusive<i128>> {
    match family {
        Family::Words(_) | Family::Arrangements(_) => family.pool().map(|pool| pool.sizes.clone()),
        Family::Numbers(numbers) => {
            Some(numbers.lowest.len() as i128..=numbers.highest.len() as i128)
        }
        _ => None,
    }
}

struct Mirror {
    /// The first halves of each size, from the shortest.
    sizes: Vec<(Tied, Index)>,
}

impl Counter for Mirror {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let Some((size, letters)) = prefix.split_first() else {
            return self.sizes.iter_mut().map(|(_, halves)| total(halves)).sum();
        };
        for (tied, halves) in &mut self.sizes {
            if tied.cycle_at.len() as Choice == *size
                && let Some(half) = first_half(tied, letters)
            {
                return halves.extending(&half);
            }
        }
        Ok(BigUint::ZERO)
    }

    fn member_at(&mut self, index: &BigUint) -> Result<Option<Vec<Choice>>> {
        let mut index = index.clone();
        for (tied, halves) in &mut self.sizes {
            let count = total(halves)?;
            if index < count {
                return Ok(halves.member_at(&index)?.map(|half| tied.spread(&half)));
            }
            index -= count;
        }
        Ok(None)
    }

    fn index_of(&mut self, member: &[Choice]) -> Result<Option<BigUint>> {
        let Some((_, letters)) = member.split_first() else {
            return Ok(None);
        };
        let mut shorter = BigUint::ZERO;
        for (tied, halves) in &mut self.sizes {
            if tied.cycle_at.len() == letters.len() {
                let Some(half) = first_half(tied, letters) else {
                    return Ok(None);
                };
                return Ok(Some(shorter + halves.index_of(&half)?));
            }
            shorter += total(halves)?;
        }
        Ok(None)
    }
}

/// The choices of the first half of a prefix, if what it has of the second half agrees.
fn first_half(tied: &Tied, letters: &[Choice]) -> Option<Vec<Choice>> {
    let mut twins = letters.iter().zip(&tied.cycle_at);
    if twins.any(|(letter, twin)| *letter != letters[*twin]) {
        return None;
    }
    let size = tied.lengths.len();
    let mut half = vec![size as Choice];
    half.extend(letters.iter().take(size));
    Some(half)
}

fn total(halves: &mut Index) -> Result<BigUint> {
    halves.quick_count()?.ok_or_else(Fault::outgrown)
}
