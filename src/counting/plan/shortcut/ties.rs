//! Words under tests of which entries are equal, such as periods and borders.
//!
//! Take a truth as 1 or 0. Then `and` is a product and `not x` is 1 - x, and a product of equations
//! between entries is one partition of the positions. So the tests are a signed sum of partitions,
//! and the words that obey a partition are shorter words, with an entry for each block. This is
//! inclusion and exclusion, in which the terms that say the same are added up as they are made.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::counting::budget;
use crate::counting::family::{Family, Words};
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::measure::{Op, Term, Test, Ties};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;
use crate::counting::tied::reading_from;

const LONGEST: usize = 5000;
/// It gives up on a sum whose partitions have more positions than this between them,
const MOST_HELD: usize = 2_000_000;
/// or once it has gone through so many positions.
const MOST_STEPS: usize = 300_000_000;
/// Under other tests too, each term is a count of its own.
const MOST_COUNTS: usize = 300;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Words(words) = &question.family else {
        return Ok(None);
    };
    let Some(size) = words.0.size().filter(|size| *size <= LONGEST) else {
        return Ok(None);
    };
    if request.needs_prefixes || !request.is_plain_count() || question.condition.may_fail() {
        return Ok(None);
    }
    let (tied, rest) = question.split(|test| is_of_ties(test, size));
    let letters = words.0.items.letters();
    if tied.is_unconditional() || !is_forcing() && !is_hard(&tied.condition, size, letters) {
        return Ok(None);
    }
    let sum = Expansion { size, steps: 0 }.of(&tied.condition)?;
    if !rest.is_unconditional() && sum.len() > MOST_COUNTS {
        return Ok(None);
    }
    let mut count = BigInt::ZERO;
    for (ties, times) in sum {
        let blocks = ties.firsts().count();
        let mut shorter = Question {
            family: Words(words.0.of_size(blocks as i128)).into(),
            ..rest.clone()
        };
        if blocks < size {
            shorter.condition = reading_from(&rest.condition, &ties.blocks());
        }
        count += times * BigInt::from(request.planner.count(&shorter)?);
    }
    let count = count
        .to_biguint()
        .or_internal("a count is never negative")?;
    Ok(Some(Answer::count(count)))
}

/// The positions in `it[i] = it[j]` or `it[i] != it[j]`.
fn positions_in(test: &Term, size: usize) -> Option<(usize, usize)> {
    let equal = test.compared_positions(Test::Equal, size);
    equal.or_else(|| test.compared_positions(Test::NotEqual, size))
}

fn is_of_ties(test: &Term, size: usize) -> bool {
    match test {
        Term::Apply(Op::And | Op::Or | Op::Not, parts) => {
            parts.iter().all(|part| is_of_ties(part, size))
        }
        _ => positions_in(test, size).is_some(),
    }
}

/// Whether an automaton would have many states, from the entries that it must hold until they are
/// compared.
fn is_hard(test: &Term, size: usize, letters: i128) -> bool {
    const FEW_STATES: f64 = 1e4;
    let mut needed_until: Vec<usize> = (0..size).collect();
    test.rewrite(&mut |part| {
        let (one, other) = positions_in(part, size)?;
        let until = &mut needed_until[one.min(other)];
        *until = one.max(other).max(*until);
        Some(Term::TRUE)
    });
    let held_at = |position: usize| {
        let earlier = needed_until[..position].iter();
        earlier.filter(|until| **until >= position).count()
    };
    let most_held = (0..size).map(held_at).fold(0, usize::max);
    most_held > 1 && (letters as f64).powf(most_held as f64) > FEW_STATES
}

/// How many times each partition is counted.
type Sum = FxHashMap<Ties, BigInt>;

struct Expansion {
    size: usize,
    steps: usize,
}

impl Expansion {
    fn of(&mut self, test: &Term) -> Result<Sum> {
        let Term::Apply(op @ (Op::And | Op::Or | Op::Not), parts) = test else {
            let pair = positions_in(test, self.size).or_internal("a test of ties has positions")?;
            let equal = self.single(Some(pair));
            let is_denied = matches!(test, Term::Apply(Op::Test(Test::NotEqual), _));
            return Ok(if is_denied { self.not(equal) } else { equal });
        };
        // By De Morgan's law, `or` is the opposite of a product of opposites.
        let mut product = self.single(None);
        for part in parts {
            let mut factor = budget::deeper(|| self.of(part))?;
            if *op == Op::Or {
                factor = self.not(factor);
            }
            product = self.times(&product, &factor)?;
        }
        Ok(match op {
            Op::And => product,
            _ => self.not(product),
        })
    }

    /// The partition that ties one pair, or none.
    fn single(&self, pair: Option<(usize, usize)>) -> Sum {
        Sum::from_iter([(Ties::of(self.size, pair), BigInt::from(1))])
    }

    fn not(&self, sum: Sum) -> Sum {
        let mut opposite = self.single(None);
        for (ties, times) in sum {
            *opposite.entry(ties).or_default() -= times;
        }
        opposite.retain(|_, times| *times != BigInt::ZERO);
        opposite
    }

    fn times(&mut self, one: &Sum, other: &Sum) -> Result<Sum> {
        let mut product = Sum::default();
        for (ties, times) in one {
            budget::poll()?;
            self.steps += other.len() * self.size;
            if self.steps > MOST_STEPS || product.len() * self.size > MOST_HELD {
                return Err(Fault::outgrown());
            }
            for (other_ties, other_times) in other {
                *product.entry(ties.and(other_ties)).or_default() += times * other_times;
            }
        }
        product.retain(|_, times| *times != BigInt::ZERO);
        Ok(product)
    }
}
