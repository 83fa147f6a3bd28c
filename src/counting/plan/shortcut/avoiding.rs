//! The permutations that avoid one order of three, counted from any prefix.
//!
//! Turning the items upside down leaves three patterns. Under 123 and 132, all that matters of a
//! prefix is how many unused items are below its least, and the count is a ballot number. Under
//! 231, the used items cut the unused ones into blocks that must come in order, and the count is a
//! product of Catalan numbers. Either takes one pass over the prefix.

use num_bigint::BigUint;

use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Op, Term};
use crate::counting::number;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::value::Value;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    if request.key.is_some() {
        return Ok(None);
    }
    Ok(Avoiding::of(request.question).map(Answer::counter))
}

pub(super) struct Avoiding {
    size: u64,
    triple: Triple,
}

/// An order of three different numbers.
#[derive(Clone, Copy)]
pub(super) struct Triple {
    pattern: Pattern,
    is_upside_down: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pattern {
    OneTwoThree,
    OneThreeTwo,
    TwoThreeOne,
}

impl Triple {
    /// The order that a test `avoids([a, b, c])` forbids.
    pub fn avoided_by(test: &Term) -> Option<Triple> {
        let Term::Apply(Op::Measure(Measure::Avoids), arguments) = test else {
            return None;
        };
        let [Term::Entries(_), Term::Const(list)] = &arguments[..] else {
            return None;
        };
        let [Value::Number(a), Value::Number(b), Value::Number(c)] = &*list.to_entries().ok()?
        else {
            return None;
        };
        if a == b || b == c || a == c {
            return None;
        }
        let is_upside_down = a > b;
        let is_below = |x, y| (x < y) != is_upside_down;
        let pattern = match (is_below(a, c), is_below(b, c)) {
            (true, true) => Pattern::OneTwoThree,
            (true, false) => Pattern::OneThreeTwo,
            (false, _) => Pattern::TwoThreeOne,
        };
        Some(Triple {
            pattern,
            is_upside_down,
        })
    }
}

impl Avoiding {
    pub fn of(question: &Question) -> Option<Avoiding> {
        match &question.family {
            Family::Arrangements(orders) if orders.is_permutations() => Some(Avoiding {
                triple: Triple::avoided_by(&question.condition)?,
                size: u64::try_from(*orders.pool.sizes.start()).ok()?,
            }),
            _ => None,
        }
    }

    /// Each entry's rank among the items that are unused when it comes.
    fn ranks(&self, prefix: &[Choice]) -> Vec<u64> {
        let mut used = Vec::new();
        let mut ranks = Vec::new();
        // The first choice is the size, and each letter is below it.
        for letter in prefix.iter().skip(1).map(|letter| *letter as u64) {
            let item = if self.triple.is_upside_down {
                self.size - 1 - letter
            } else {
                letter
            };
            let smaller = used.partition_point(|used| *used < item);
            used.insert(smaller, item);
            ranks.push(item - smaller as u64);
        }
        ranks
    }

    /// With n items left, of which k are below the least so far, the count is the ballot number
    /// C(n + k, k) (n - k + 1) / (n + 1).
    fn by_ballots(&self, ranks: &[u64]) -> Result<BigUint> {
        let mut left = self.size;
        let mut below = self.size;
        for &rank in ranks {
            // After a smaller item, 123 allows only the largest that is left, and 132 only the
            // least above that one.
            let only_larger = if self.triple.pattern == Pattern::OneTwoThree {
                left - 1
            } else {
                below
            };
            if rank >= below && rank != only_larger {
                return Ok(BigUint::ZERO);
            }
            left -= 1;
            below = below.min(rank);
        }
        let n = BigUint::from(left);
        let k = BigUint::from(below);
        Ok(number::binomial(&(&n + &k), &k)? * (&n - &k + 1_u8) / (n + 1_u8))
    }

    /// Each entry must come from the lowest block, which it cuts in two.
    fn by_blocks(&self, ranks: &[u64]) -> Result<BigUint> {
        // Their sizes, with the lowest last.
        let mut blocks = vec![self.size];
        for &rank in ranks {
            let Some(above) = blocks.pop().and_then(|lowest| lowest.checked_sub(rank + 1)) else {
                return Ok(BigUint::ZERO);
            };
            blocks.extend([above, rank].into_iter().filter(|block| *block > 0));
        }
        let orders = blocks
            .into_iter()
            .map(|block| number::catalan(&block.into()));
        number::product(orders.collect::<Result<_>>()?)
    }
}

impl Counter for Avoiding {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let ranks = self.ranks(prefix);
        match self.triple.pattern {
            Pattern::TwoThreeOne => self.by_blocks(&ranks),
            Pattern::OneTwoThree | Pattern::OneThreeTwo => self.by_ballots(&ranks),
        }
    }
}
