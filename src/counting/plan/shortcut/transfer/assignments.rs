//! Permutations in which each position allows its own items: the permanent of a matrix of zeros and
//! ones. There is a count for each set of items that the first positions can hold.

use itertools::Itertools;

use super::rows::{Transfer, bits_of_factorial, passes};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Modulo;
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::Request;
use crate::counting::tree::Pool;

/// With fewer entries, a model is as quick.
const FEWEST_ENTRIES: usize = 14;
const MOST_ENTRIES: usize = 25;
/// Up to this width, the rook numbers of the allowed or the barred cells are quicker.
const NARROW: u32 = 10;

/// For each position, the set of the letters that it allows, as bits.
pub(super) struct Assignments(Vec<usize>);

impl Assignments {
    pub fn of(request: &Request, pool: &Pool) -> Result<Option<Assignments>> {
        let Some(size) = pool.size().filter(|size| *size <= MOST_ENTRIES) else {
            return Ok(None);
        };
        let mut tests = Vec::new();
        for test in request.question.condition.conjuncts() {
            let Some(&[position]) = test.positions(size).as_deref() else {
                return Ok(None);
            };
            tests.push((position, test.with_positions(size, |_| 0)));
        }
        // A model is quick where few positions are named, or many items are alike.
        let pays = size >= FEWEST_ENTRIES && tests.len() >= size / 2;
        if !is_forcing() && (!pays || request.is_undercut((size as f64).exp2())?) {
            return Ok(None);
        }
        let mut allowed = vec![(1 << size) - 1; size];
        for (position, test) in tests {
            for (letter, item) in pool.items.items().enumerate() {
                if !passes(&test, [&item])? {
                    allowed[position] &= !(1 << letter);
                }
            }
        }
        let barred = allowed.iter().map(|set| !set & ((1 << size) - 1));
        let width = width_of(&allowed).min(width_of(&barred.collect_vec()));
        Ok((width > NARROW || is_forcing()).then_some(Assignments(allowed)))
    }
}

/// The most letters that are both in a set before some place and in one after it.
fn width_of(sets: &[usize]) -> u32 {
    let union = |sets: &[usize]| sets.iter().fold(0, |union, set| union | set);
    let shared = (0..sets.len()).map(|at| union(&sets[..at]) & union(&sets[at..]));
    shared.map(usize::count_ones).fold(0, u32::max)
}

impl Transfer for Assignments {
    fn bits(&self) -> f64 {
        bits_of_factorial(self.0.len())
    }

    fn work(&self) -> f64 {
        self.0.len() as f64 * (self.0.len() as f64).exp2()
    }

    fn count(&self, modulo: Modulo) -> Result<u64> {
        let every_item = (1_usize << self.0.len()) - 1;
        let bytes = every_item as f64 * size_of::<u64>() as f64;
        budget::reserve(bytes, "the table of sets of items")?;
        let mut counts = vec![0; every_item + 1];
        counts[0] = 1 % modulo.0;
        for used in 0..every_item {
            let count = counts[used];
            if count == 0 {
                continue;
            }
            budget::poll()?;
            let mut open = self.0[used.count_ones() as usize] & !used;
            while open != 0 {
                let next = used | 1 << open.trailing_zeros();
                counts[next] = modulo.plus(counts[next], count);
                open &= open - 1;
            }
        }
        Ok(counts[every_item])
    }
}
