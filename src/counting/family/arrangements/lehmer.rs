//! An order of different items as a number: each entry's place among the unused items is one digit of its index.

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{Choice, Pool};

pub(super) struct Code {
    radices: Vec<u128>,
    /// A Fenwick tree, from 1, of how many letters are unused.
    unused: Vec<u32>,
}

impl Code {
    /// The code for orders of one size, unless the items have copies, far outnumber the entries or crowd the memory.
    pub fn of(pool: &Pool) -> Option<Code> {
        let (size, letters) = (pool.size()?, u32::try_from(pool.items.letters()).ok()?);
        // The tree may take half of the memory.
        budget::reserve(
            2.0 * f64::from(letters) * size_of::<u32>() as f64,
            "the unused items",
        )
        .ok()?;
        (!pool.items.has_copies() && letters as usize / 64 <= size.saturating_mul(size)).then(
            || Code {
                radices: (1..=u128::from(letters)).rev().take(size).collect(),
                unused: (0..=letters).map(|at| at & at.wrapping_neg()).collect(),
            },
        )
    }

    pub fn member_at(mut self, index: &BigUint) -> Result<Vec<Choice>> {
        let mut member = vec![self.radices.len() as Choice];
        for digit in number::to_mixed_radix(index, &self.radices)? {
            let (mut letter, mut to_pass) = (0, digit as u32);
            for step in (0..=self.unused.len().ilog2()).rev().map(|bit| 1 << bit) {
                if let Some(passed) = self
                    .unused
                    .get(letter + step)
                    .filter(|passed| **passed <= to_pass)
                {
                    to_pass -= passed;
                    letter += step;
                }
            }
            self.use_up(letter);
            member.push(letter as Choice);
        }
        Ok(member)
    }

    pub fn index_of(mut self, member: &[Choice]) -> Result<BigUint> {
        let mut digits = Vec::new();
        for letter in member.iter().skip(1).map(|letter| *letter as usize) {
            let nodes = std::iter::successors(Some(letter), |at| Some(at & at.wrapping_sub(1)))
                .take_while(|at| *at > 0);
            digits.push(nodes.map(|at| u128::from(self.unused[at])).sum());
            self.use_up(letter);
        }
        number::from_mixed_radix(&digits, &self.radices)
    }

    fn use_up(&mut self, letter: usize) {
        let mut at = letter + 1;
        while let Some(unused) = self.unused.get_mut(at) {
            *unused -= 1;
            at += at & at.wrapping_neg();
        }
    }
}
