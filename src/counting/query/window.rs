//! `skip` and `limit`.

use num_bigint::BigUint;
use num_traits::CheckedSub;

/// The stretch of a family's order that a query keeps.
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
            .map(|limit| left_after(limit, &next.skip));
        let limit = left.into_iter().chain(next.limit.clone()).min();
        Window {
            skip: &self.skip + &next.skip,
            limit,
        }
    }

    /// How many of `count` members it shows.
    pub fn cut(&self, count: BigUint) -> BigUint {
        let left = left_after(&count, &self.skip);
        match &self.limit {
            Some(limit) => left.min(limit.clone()),
            None => left,
        }
    }

    /// Where in the window the member stands that has this index in the family, if it is in it.
    pub fn place_of(&self, index: BigUint) -> Option<BigUint> {
        let place = index.checked_sub(&self.skip)?;
        self.limit
            .as_ref()
            .is_none_or(|limit| place < *limit)
            .then_some(place)
    }
}

/// How many are left when some are skipped, which may be more than there are.
fn left_after(count: &BigUint, skipped: &BigUint) -> BigUint {
    count.checked_sub(skipped).unwrap_or(BigUint::ZERO)
}
