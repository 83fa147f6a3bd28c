//! The formulas for distributions: the twelvefold way, and boxes of set sizes.

use itertools::Itertools;
use num_bigint::BigUint;

use super::definition::{Boxes, Distributions};
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{Choice, natural};

impl Distributions {
    /// How many there are, if a formula says so. With copies, only named boxes of any sizes have
    /// one.
    pub(super) fn count_by_formula(&self) -> Result<Option<BigUint>> {
        if !self.is_possible() {
            return Ok(Some(BigUint::ZERO));
        }
        let size = natural(self.size);
        let count = match (self.boxes, &self.sizes) {
            (Boxes::Named(boxes @ 1..), None) => self.count_in_named(boxes)?,
            _ if self.items.has_copies() => return Ok(None),
            (_, Some(sizes)) => self.count_with_sizes(sizes)?,
            // No named boxes at all are the same as no groups.
            (Boxes::Groups(Some(groups)) | Boxes::Named(groups), None) => {
                number::stirling2(&size, &natural(groups))?
            }
            (Boxes::Identical(boxes), None) if boxes < self.size => (0..=boxes)
                .rev()
                .map(|used| number::stirling2(&size, &natural(used)))
                .sum::<Result<_>>()?,
            (Boxes::Identical(_) | Boxes::Groups(None), None) => number::bell(&size)?,
        };
        Ok(Some(count))
    }

    /// Each item's copies are shared among the boxes by stars and bars, whatever the other items
    /// do.
    fn count_in_named(&self, boxes: i128) -> Result<BigUint> {
        let mut factors = Vec::new();
        for (letters, copies) in self.items.spans() {
            let each = number::binomial(&natural(copies + boxes - 1), &natural(copies))?;
            factors.push(number::power(&each, &natural(letters.end - letters.start))?);
        }
        number::product(factors)
    }

    /// A multinomial, for different items. Unnamed boxes of one size can trade their contents,
    /// unless they are empty.
    fn count_with_sizes(&self, sizes: &[i128]) -> Result<BigUint> {
        let trades = if self.boxes.are_named() {
            BigUint::from(1_u8)
        } else {
            orders_within_runs(sizes.iter().filter(|size| **size > 0))?
        };
        let parts = sizes.iter().map(|size| natural(*size)).collect_vec();
        Ok(number::multinomial(&parts)? / trades)
    }

    /// How many distributions of separate objects look like this member once copies are taken as
    /// identical.
    ///
    /// Every such one comes from permuting the copies of each item. Nothing changes if the copies
    /// stay in their boxes, or if unnamed boxes with the same contents trade places.
    pub(super) fn count_draws(&self, member: &[Choice]) -> Result<BigUint> {
        let contents = self.contents(member)?;
        let mut draws = orders_within_runs(self.letters())?;
        let mut within_boxes = BigUint::from(1_u8);
        for letters in &contents {
            within_boxes *= orders_within_runs(letters.iter())?;
        }
        draws /= within_boxes;
        if !self.boxes.are_named() {
            draws /= orders_within_runs(contents.iter().filter(|letters| !letters.is_empty()))?;
        }
        Ok(draws)
    }
}

/// The product of the factorials of the lengths of the runs of equal things.
fn orders_within_runs<T: PartialEq>(things: impl Iterator<Item = T>) -> Result<BigUint> {
    things
        .dedup_with_count()
        .map(|(length, _)| number::factorial(&length.into()))
        .product()
}
