//! Permutations that must rise at some places and fall at others. The row has a count for each rank
//! of the last entry among those so far.

use super::rows::{Transfer, bits_of_factorial, prefix_sums, total};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::{Term, Test};
use crate::counting::number::Modulo;
use crate::counting::plan::forcing::is_forcing;
use crate::counting::tree::Pool;

/// With fewer entries, a model is as quick.
const FEWEST_ENTRIES: usize = 150;

/// What may happen between each entry and the next.
pub(super) struct UpsAndDowns(Vec<Gap>);

#[derive(Clone, Copy)]
struct Gap {
    may_rise: bool,
    may_fall: bool,
}

impl UpsAndDowns {
    pub fn of(condition: &Term, pool: &Pool) -> Option<UpsAndDowns> {
        let size = pool.size().filter(|size| *size > 1)?;
        let tests = condition.conjuncts();
        // A model passes quickly over long stretches that are free.
        let pays = size >= FEWEST_ENTRIES && tests.len() >= size / 10;
        if !pool.items.has_only_numbers() || !pays && !is_forcing() {
            return None;
        }
        let free = Gap {
            may_rise: true,
            may_fall: true,
        };
        let mut gaps = vec![free; size - 1];
        for test in tests {
            match less_and_greater(test, size)? {
                (less, greater) if less + 1 == greater => gaps[less].may_fall = false,
                (less, greater) if greater + 1 == less => gaps[greater].may_rise = false,
                _ => return None,
            }
        }
        Some(UpsAndDowns(gaps))
    }
}

/// The positions that a test puts in order. No two entries are equal, so `<=` is `<`.
fn less_and_greater(test: &Term, size: usize) -> Option<(usize, usize)> {
    if let Some(denied) = test.denied() {
        return less_and_greater(denied, size).map(|(less, greater)| (greater, less));
    }
    test.compared_positions(Test::Less, size)
        .or_else(|| test.compared_positions(Test::AtMost, size))
}

impl Transfer for UpsAndDowns {
    fn bits(&self) -> f64 {
        bits_of_factorial(self.0.len() + 1)
    }

    fn work(&self) -> f64 {
        (self.0.len() as f64).powi(2)
    }

    fn count(&self, modulo: Modulo) -> Result<u64> {
        let mut row = vec![1 % modulo.0];
        let mut sums = Vec::new();
        for gap in &self.0 {
            budget::poll()?;
            prefix_sums(&row, modulo, &mut sums);
            let all = sums[row.len()];
            row.clear();
            row.extend(sums.iter().map(|below| match (gap.may_rise, gap.may_fall) {
                (true, true) => all,
                (true, false) => *below,
                (false, true) => modulo.minus(all, *below),
                (false, false) => 0,
            }));
        }
        Ok(total(&row, modulo))
    }
}
