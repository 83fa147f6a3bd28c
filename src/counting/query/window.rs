//! `skip` and `limit`.

use num_bigint::BigUint;
use num_traits::CheckedSub;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Window {
    pub skip: BigUint,
    pub limit: Option<BigUint>,
}

impl Window {
    pub fn is_whole(&self) -> bool {
        *self == Window::default()
    }

    /// A window on what this one leaves.
    pub fn then(&self, next: &Window) -> Window {
        let left = self
            .limit
            .as_ref()
            .map(|limit| limit.checked_sub(&next.skip).unwrap_or_default());
        Window {
            skip: &self.skip + &next.skip,
            limit: left.into_iter().chain(next.limit.clone()).min(),
        }
    }

    /// How many of `count` members it shows.
    pub fn cut(&self, count: BigUint) -> BigUint {
        let left = count.checked_sub(&self.skip).unwrap_or_default();
        self.limit.clone().into_iter().fold(left, BigUint::min)
    }

    pub fn place_of(&self, index: BigUint) -> Option<BigUint> {
        index
            .checked_sub(&self.skip)
            .filter(|place| self.limit.as_ref().is_none_or(|limit| place < limit))
    }
}
