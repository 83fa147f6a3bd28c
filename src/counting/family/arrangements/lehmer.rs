//! The Lehmer code, which turns an order of different items into its index and back.
//!
//! Each entry's place among the unused items is one digit of the index, whose radix is the number
//! of those items. With n items, each entry costs log n steps, beside the change of radix.

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{Choice, Pool};

/// The table of unused items pays while there are no more than this many for each pair of entries.
const ITEMS_FOR_A_PAIR: usize = 64;

/// It serves for one member, since it uses up the items.
pub(super) struct LehmerCode {
    /// For each entry, how many items are unused before it.
    radices: Vec<u128>,
    unused: Unused,
}

impl LehmerCode {
    /// The code for orders of one size, unless the items have copies, far outnumber the entries or
    /// crowd the memory.
    pub fn of(pool: &Pool) -> Option<LehmerCode> {
        let size = pool.size()?;
        let letters = u32::try_from(pool.items.letters()).ok()?;
        // The table may take half of the memory.
        let bytes = f64::from(letters) * size_of::<u32>() as f64;
        budget::reserve(2.0 * bytes, "the unused items").ok()?;
        let has_few_entries = letters as usize / ITEMS_FOR_A_PAIR > size.saturating_mul(size);
        if pool.items.has_copies() || has_few_entries {
            return None;
        }
        Some(LehmerCode {
            radices: (1..=u128::from(letters)).rev().take(size).collect(),
            unused: Unused::all(letters),
        })
    }

    /// The size and then the letters of the order at this index, from 0.
    pub fn member_at(mut self, index: &BigUint) -> Result<Vec<Choice>> {
        let mut member = vec![self.radices.len() as Choice];
        for digit in number::to_mixed_radix(index, &self.radices)? {
            let letter = self.unused.nth(digit as u32);
            self.unused.remove(letter);
            member.push(letter as Choice);
        }
        Ok(member)
    }

    /// The inverse of `member_at`.
    pub fn index_of(mut self, member: &[Choice]) -> Result<BigUint> {
        let mut digits = Vec::new();
        for letter in member.iter().skip(1).map(|letter| *letter as usize) {
            digits.push(self.unused.count_below(letter).into());
            self.unused.remove(letter);
        }
        number::from_mixed_radix(&digits, &self.radices)
    }
}

/// The unused letters, as a Fenwick tree. Node i, from 1, counts those among the last b letters
/// below i, where b is the lowest bit of i.
struct Unused {
    nodes: Vec<u32>,
}

impl Unused {
    fn all(letters: u32) -> Unused {
        let nodes = (0..=letters).map(|node| lowest_bit(node as usize) as u32);
        Unused {
            nodes: nodes.collect(),
        }
    }

    /// The unused letter that has so many unused ones below it. Its bits are found from the highest
    /// down.
    fn nth(&self, mut to_pass: u32) -> usize {
        let mut letter = 0;
        for bit in (0..=self.nodes.len().ilog2()).rev() {
            let further = letter + (1 << bit);
            if let Some(&passed) = self.nodes.get(further)
                && passed <= to_pass
            {
                to_pass -= passed;
                letter = further;
            }
        }
        letter
    }

    fn count_below(&self, letter: usize) -> u32 {
        let mut count = 0;
        let mut node = letter;
        while node > 0 {
            count += self.nodes[node];
            node -= lowest_bit(node);
        }
        count
    }

    fn remove(&mut self, letter: usize) {
        let mut node = letter + 1;
        while let Some(count) = self.nodes.get_mut(node) {
            *count -= 1;
            node += lowest_bit(node);
        }
    }
}

/// The greatest power of 2 that divides n, or 0 for 0.
fn lowest_bit(n: usize) -> usize {
    n & n.wrapping_neg()
}
