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
        match self.word_for_planner(modulus) {
            Some(word) => plan::count_modulo(&self.question, word),
            None => Ok(self.count()? % modulus),
        }
    }

    /// The same, if it can be had in about log n steps for members of n entries.
    pub fn far_count_modulo(&self, modulus: &BigUint) -> Result<Option<BigUint>> {
        match self.word_for_planner(modulus) {
            Some(word) => plan::far_count_modulo(&self.question, word),
            None => Ok(None),
        }
    }

    /// The modulus, if it fits a word and the question is all that there is to the query.
    fn word_for_planner(&self, modulus: &BigUint) -> Option<u64> {
        let is_whole_family = !self.is_unindexed() && self.window.is_whole();
        u64::try_from(modulus).ok().filter(|_| is_whole_family)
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
