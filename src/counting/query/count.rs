//! `count`.

use num_bigint::BigUint;
use num_traits::Zero;

use super::definition::Query;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::plan::{self, Index};

impl Query {
    /// The number of members, unless it has too many digits.
    pub fn count(&self) -> Result<BigUint> {
        let count = self.count_of_any_size()?;
        number::check_digits(number::log10(&count))?;
        Ok(count)
    }

    /// The number of members modulo a positive number. The whole count need not fit in memory.
    pub fn count_modulo(&self, modulus: &BigUint) -> Result<BigUint> {
        let is_whole_family =
            !self.is_unindexed() && self.symmetry.is_none() && self.window.is_whole();
        match u64::try_from(modulus) {
            Ok(word) if is_whole_family => plan::count_modulo(&self.question, word),
            _ => Ok(self.count()? % modulus),
        }
    }

    fn count_of_any_size(&self) -> Result<BigUint> {
        if let Some(classes) = self.count_classes()? {
            return Ok(self.window.cut(classes));
        }
        if self.is_unindexed() {
            return self.count_one_by_one();
        }
        if let Some(limit) = &self.window.limit
            && self.fills_window(limit)?
        {
            return Ok(limit.clone());
        }
        Ok(self.window.cut(plan::count(&self.question)?))
    }

    fn count_one_by_one(&self) -> Result<BigUint> {
        let mut count = BigUint::ZERO;
        self.for_each(|_| {
            count += 1_u8;
            Ok(())
        })?;
        Ok(count)
    }

    /// The last member in the window may be far easier to find than the count.
    fn fills_window(&self, limit: &BigUint) -> Result<bool> {
        if limit.is_zero() {
            return Ok(true);
        }
        let last = &self.window.skip + limit - 1_u8;
        Ok(Index::of(&self.question)?.member_at(&last)?.is_some())
    }
}
