//! What `perm`, `words` and `choose` share: a collection to draw from, and how many to draw.
//!
//! In these families the first choice is the size. Each later one is a letter: the place of an item
//! among the collection's different items, from 0.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;

use super::counter::natural;
use super::facts::Facts;
use super::layout::Layout;
use super::wording::describe;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number;
use crate::counting::value::{Collection, Letter, Value};

/// About what one entry of a member takes while it is built and printed.
const BYTES_OF_AN_ENTRY: f64 = 64.0;

#[derive(Clone, Debug)]
pub(crate) struct Pool {
    pub items: Arc<Collection>,
    /// How many entries a member may have.
    pub sizes: RangeInclusive<i128>,
}

impl Pool {
    /// Leaves out the sizes that there are too few items for.
    pub fn without_repeats(self) -> Pool {
        let most = self.items.size().to_i128().unwrap_or(i128::MAX);
        Pool {
            sizes: *self.sizes.start()..=most.min(*self.sizes.end()),
            ..self
        }
    }

    /// The same items, for members of this one size.
    pub fn of_size(&self, size: i128) -> Pool {
        Pool {
            items: self.items.clone(),
            sizes: size..=size,
        }
    }

    /// The size of every member, if there is only one and it fits a `usize`.
    pub fn size(&self) -> Option<usize> {
        if self.sizes.start() != self.sizes.end() {
            return None;
        }
        self.longest()
    }

    /// The largest size, if it fits a `usize`.
    pub fn longest(&self) -> Option<usize> {
        usize::try_from(*self.sizes.end()).ok()
    }

    pub fn facts(&self) -> Facts {
        Facts {
            size: self.size(),
            longest: self.longest(),
            ..Facts::default()
        }
    }

    /// How to print a sequence of the items: those of a string run together, and others are spaced.
    pub fn sequence_layout(&self) -> Layout {
        let separator = if self.items.notes.is_string { "" } else { " " };
        Layout {
            row_length: self.items.notes.row_length,
            ..Layout::joined_by(separator)
        }
    }

    /// The least size that is not below `from`. It is refused if a member of that size would not
    /// fit in memory.
    pub fn next_size(&self, from: i128) -> Result<Option<i128>> {
        let size = from.max(*self.sizes.start());
        if !self.sizes.contains(&size) {
            return Ok(None);
        }
        let bytes = size as f64 * BYTES_OF_AN_ENTRY;
        budget::reserve(bytes, "a member with so many entries")?;
        Ok(Some(size))
    }

    /// The size and then the letters of these entries, if all of them are items.
    pub fn spell(&self, entries: &[Value]) -> Option<Vec<Letter>> {
        let mut choices = Vec::with_capacity(entries.len() + 1);
        choices.push(entries.len() as i128);
        for entry in entries {
            choices.push(self.items.letter_of(entry)?);
        }
        Some(choices)
    }

    /// Adds up `count` over the sizes below `bound`.
    pub fn sum_sizes(
        &self,
        bound: i128,
        mut count: impl FnMut(i128) -> Result<BigUint>,
    ) -> Result<BigUint> {
        let largest = bound.saturating_sub(1).min(*self.sizes.end());
        let mut sum = BigUint::ZERO;
        // Largest first, so that a total with too many digits is refused at once.
        for size in (*self.sizes.start()..=largest).rev() {
            budget::poll()?;
            // The new count is taken over, so that a lone huge one is never copied.
            sum = count(size)? + sum;
        }
        Ok(sum)
    }

    /// The product, over the different letters of a member, of `ways(copies, times drawn)`.
    pub fn draws(
        &self,
        member: &[Letter],
        ways: fn(&BigUint, &BigUint) -> Result<BigUint>,
    ) -> Result<BigUint> {
        let mut draws = BigUint::from(1_u8);
        for (letter, times) in member.iter().skip(1).counts() {
            let copies = natural(self.items.copies(*letter));
            let mut of_letter = ways(&copies, &times.into())?;
            if self.items.has_weights() {
                // Each copy that is drawn brings its share of the item's weight.
                let share = number::power(&self.items.weight(*letter)?, &times.into())?;
                let (scaled, rest) =
                    (of_letter * share).div_rem(&number::power(&copies, &times.into())?);
                if rest != BigUint::ZERO {
                    return Err(Fault::undefined(
                        "the copies of an item differ in weight, so they cannot be drawn",
                    ));
                }
                of_letter = scaled;
            }
            draws *= of_letter;
        }
        Ok(draws)
    }

    /// Such as `3`, or `2 to 5`.
    pub fn describe_sizes(&self) -> String {
        let least = self.sizes.start();
        let most = self.sizes.end();
        if least >= most {
            return least.to_string();
        }
        format!("{least} to {most}")
    }

    /// The items in words, which say whether they are identical.
    pub fn describe_items(&self) -> String {
        describe(&self.items)
    }
}
