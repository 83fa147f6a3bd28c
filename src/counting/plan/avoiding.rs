//! The permutations that avoid one order of three, counted from any prefix.
//!
//! Turning the items upside down leaves three patterns. Under 123 and 132, all that matters of a prefix is how many
//! unused items are below its least, and the count is a ballot number. Under 231, the used items cut the unused ones
//! into blocks that must come in order, and the count is a product of Catalan numbers.

use num_bigint::BigUint;

use crate::counting::family::Arrangements;
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Term};
use crate::counting::number;
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::value::Value;

pub(super) struct Avoiding {
    size: usize,
    pattern: Pattern,
    is_upside_down: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pattern {
    OneTwoThree,
    OneThreeTwo,
    TwoThreeOne,
}

/// The pattern of `avoids(L)`, if it is three different numbers: whether it is upside down, and then which it is.
fn pattern_of(test: &Term) -> Option<(bool, Pattern)> {
    let Term::Apply(_, arguments) =
        Some(test).filter(|test| test.is_of_entries(Measure::Avoids))?
    else {
        return None;
    };
    let [Value::Number(a), Value::Number(b), Value::Number(c)] =
        &arguments.get(1)?.constant()?.to_entries().ok()?[..]
    else {
        return None;
    };
    let is_upside_down = a > b;
    let pattern = match ((a < c) != is_upside_down, (b < c) != is_upside_down) {
        (true, true) => Pattern::OneTwoThree,
        (true, false) => Pattern::OneThreeTwo,
        (false, _) => Pattern::TwoThreeOne,
    };
    (a != b && b != c && a != c).then_some((is_upside_down, pattern))
}

pub(super) fn is_about_a_triple(test: &Term) -> bool {
    pattern_of(test).is_some()
}

impl Avoiding {
    pub fn of(question: &Question) -> Option<Avoiding> {
        let family = question
            .family
            .downcast::<Arrangements>()
            .filter(|family| family.is_permutations())?;
        let (is_upside_down, pattern) = pattern_of(&question.condition)?;
        Some(Avoiding {
            size: family.pool.size()?,
            pattern,
            is_upside_down,
        })
    }

    /// Each entry's rank among the items that are unused when it comes.
    fn ranks(&self, letters: &[Choice]) -> Vec<usize> {
        let mut used = Vec::new();
        let rank = |letter: &Choice| {
            let item = if self.is_upside_down {
                self.size - 1 - *letter as usize
            } else {
                *letter as usize
            };
            let smaller = used.partition_point(|used| *used < item);
            used.insert(smaller, item);
            item - smaller
        };
        letters.iter().map(rank).collect()
    }

    fn by_ballots(&self, ranks: &[usize]) -> Result<BigUint> {
        let (mut left, mut below) = (self.size, self.size);
        for rank in ranks.iter().copied() {
            // After a smaller item, 123 allows only the largest that is left, and 132 only the least above that one.
            if rank >= below
                && rank
                    != if self.pattern == Pattern::OneTwoThree {
                        left - 1
                    } else {
                        below
                    }
            {
                return Ok(BigUint::ZERO);
            }
            (left, below) = (left - 1, below.min(rank));
        }
        Ok(
            number::binomial(&(BigUint::from(left) + below), &below.into())?
                * (BigUint::from(left - below) + 1_u8)
                / (BigUint::from(left) + 1_u8),
        )
    }

    fn by_blocks(&self, ranks: &[usize]) -> Result<BigUint> {
        let mut blocks = vec![self.size];
        for rank in ranks.iter().copied() {
            let Some(above) = blocks.pop().and_then(|lowest| lowest.checked_sub(rank + 1)) else {
                return Ok(BigUint::ZERO);
            };
            blocks.extend([above, rank].into_iter().filter(|block| *block > 0));
        }
        number::product(
            blocks
                .into_iter()
                .map(|block| number::catalan(&block.into()))
                .collect::<Result<_>>()?,
        )
    }
}

impl Counter for Avoiding {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let ranks = self.ranks(prefix.get(1..).unwrap_or_default());
        if self.pattern == Pattern::TwoThreeOne {
            self.by_blocks(&ranks)
        } else {
            self.by_ballots(&ranks)
        }
    }
}
