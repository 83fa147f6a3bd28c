//! Words of -1 and 1 whose running sums stay between two barriers, by the reflection principle.
//!
//! Fold the line at the barriers, again and again. A free walk counts 1 if its end folds onto an
//! allowed end with an even number of folds, and -1 with an odd number; the walks that touch a
//! barrier then cancel in pairs. So the count is a signed sum along one row of Pascal's triangle.

use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};

use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::measure::{Measure, Op, Reduce, Term, bounds_on};
use crate::counting::number;
use crate::counting::plan::narrow::ForAll;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::value::Value;

const MOST_STEPS: usize = 50_000_000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let ballot = Ballot::of(request.question).filter(|_| request.is_plain_count());
    Ok(ballot.map(Answer::counter))
}

pub(super) struct Ballot {
    steps: i128,
    /// What each running sum may be, and the last of them.
    strip: RangeInclusive<i128>,
    ends: RangeInclusive<i128>,
}

impl Ballot {
    pub fn of(question: &Question) -> Option<Ballot> {
        let Family::Words(words) = &question.family else {
            return None;
        };
        let steps = words
            .0
            .size()
            .filter(|size| (1..=MOST_STEPS).contains(size))? as i128;
        if !words.0.items.items().eq([-1, 1].map(Value::number)) {
            return None;
        }
        let mut ballot = Ballot {
            steps,
            strip: -steps..=steps,
            ends: -steps..=steps,
        };
        for test in question.condition.conjuncts() {
            match only_bounds(test, |term| term.is_of_entries(Reduce::Sum)) {
                Some(ends) => ballot.ends = common(&ballot.ends, &ends),
                None => ballot.strip = common(&ballot.strip, &strip_of(test)?),
            }
        }
        Some(ballot)
    }

    /// The ways to go on from a running sum that is in the strip, for so many steps.
    fn walks(&self, from: i128, steps: i128) -> Result<BigUint> {
        let sign_of = |ups: i128| self.sign_of_end(from + 2 * ups - steps);
        let mut sum = BigInt::ZERO;
        let mut known: Option<(i128, BigUint)> = None;
        // The row is symmetric, so its two halves are taken together, and most signs cancel.
        for ups in 0..=steps / 2 {
            budget::poll()?;
            let downs = steps - ups;
            let sign = sign_of(ups) + if downs == ups { 0 } else { sign_of(downs) };
            if sign != 0 {
                let ways = binomial_after(known.take(), steps, ups)?;
                sum += BigInt::from(ways.clone()) * sign;
                known = Some((ups, ways));
            }
        }
        sum.to_biguint().or_internal("a count is never negative")
    }

    fn sign_of_end(&self, end: i128) -> i32 {
        let barrier = self.strip.start() - 1;
        let width = self.strip.end() + 1 - barrier;
        let height = (end - barrier).rem_euclid(2 * width);
        let (folded, sign) = if height < width {
            (height, 1)
        } else {
            (2 * width - height, -1)
        };
        let folded = barrier + folded;
        if self.strip.contains(&folded) && self.ends.contains(&folded) {
            sign
        } else {
            0
        }
    }
}

/// C(n, k), from an earlier number of its row if that is near.
fn binomial_after(earlier: Option<(i128, BigUint)>, n: i128, k: i128) -> Result<BigUint> {
    const NEAR: i128 = 100;
    let Some((from, mut ways)) = earlier.filter(|(from, _)| k - from <= NEAR) else {
        return number::binomial(&n.unsigned_abs().into(), &k.unsigned_abs().into());
    };
    for taken in from..k {
        ways = ways * (n - taken) as u64 / (taken + 1) as u64;
    }
    Ok(ways)
}

/// What a test allows each running sum to be, if that is all that it says.
fn strip_of(test: &Term) -> Option<RangeInclusive<i128>> {
    if let Some(ForAll { list, item, claim }) = ForAll::of(test) {
        let is_item = |term: &Term| matches!(term, Term::Var(variable) if *variable == item);
        return only_bounds(&claim, is_item).filter(|_| list.is_of_entries(Measure::Sums));
    }
    let of_extreme = |extreme: Reduce| {
        only_bounds(test, |term| match term {
            Term::Apply(Op::Reduce(reduce), lists) if *reduce == extreme => {
                lists.iter().all(|list| list.is_of_entries(Measure::Sums))
            }
            _ => false,
        })
    };
    let floor = of_extreme(Reduce::Min).filter(|range| *range.end() == i128::MAX);
    floor.or_else(|| of_extreme(Reduce::Max).filter(|range| *range.start() == i128::MIN))
}

fn only_bounds(test: &Term, is_measure: impl Fn(&Term) -> bool) -> Option<RangeInclusive<i128>> {
    let (range, rest) = bounds_on(test, is_measure)?;
    (rest == Term::TRUE).then_some(range)
}

fn common(one: &RangeInclusive<i128>, other: &RangeInclusive<i128>) -> RangeInclusive<i128> {
    *one.start().max(other.start())..=*one.end().min(other.end())
}

impl Counter for Ballot {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        // The first choice is the size.
        let letters = prefix.get(1..).unwrap_or(&[]);
        // The start is no running sum, so it may lie outside the strip.
        if letters.is_empty() && !self.strip.contains(&0) {
            return Ok(self.extending(&[self.steps, 0])? + self.extending(&[self.steps, 1])?);
        }
        let mut sum = 0;
        for letter in letters {
            sum += 2 * letter - 1;
            if !self.strip.contains(&sum) {
                return Ok(BigUint::ZERO);
            }
        }
        self.walks(sum, self.steps - letters.len() as i128)
    }
}
