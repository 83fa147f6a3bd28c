//! Interval arithmetic on integers. A result holds every value that the operation can give.
//!
//! Nothing here checks for overflow. The code is first run on the largest region with every result
//! held to [`Interval::is_small`], and a smaller region gives no larger results.

use smallvec::SmallVec;

/// A range for each name.
pub(super) type Region = SmallVec<[Interval; 4]>;

pub(super) fn volume_of(region: &[Interval]) -> u128 {
    region.iter().map(|range| range.size()).product()
}

/// The integers from `low` to `high`, of which there is at least one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const fn point(number: i128) -> Interval {
        Interval {
            low: number,
            high: number,
        }
    }

    /// Whether it can be multiplied by another such.
    pub fn is_small(self) -> bool {
        self.low.unsigned_abs().max(self.high.unsigned_abs()) < 1 << 63
    }

    pub fn size(self) -> u128 {
        self.high.abs_diff(self.low) + 1
    }

    pub fn middle(self) -> i128 {
        (self.low + self.high) >> 1
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Interval) -> Interval {
        Interval {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    pub fn plus(self, other: Interval) -> Interval {
        Interval {
            low: self.low + other.low,
            high: self.high + other.high,
        }
    }

    pub fn negated(self) -> Interval {
        Interval {
            low: -self.high,
            high: -self.low,
        }
    }

    pub fn times(self, other: Interval) -> Interval {
        let scaled = |factor: i128| {
            Interval::point(self.low * factor).hull(Interval::point(self.high * factor))
        };
        scaled(other.low).hull(scaled(other.high))
    }

    pub fn abs(self) -> Interval {
        Interval {
            low: self.low.max(-self.high).max(0),
            high: self.high.max(-self.low),
        }
    }

    pub fn min(self, other: Interval) -> Interval {
        Interval {
            low: self.low.min(other.low),
            high: self.high.min(other.high),
        }
    }

    pub fn max(self, other: Interval) -> Interval {
        Interval {
            low: self.low.max(other.low),
            high: self.high.max(other.high),
        }
    }

    /// The remainders by a positive number.
    pub fn modulo(self, divisor: i128) -> Interval {
        // The ends are small, and words divide faster.
        let low = i128::from((self.low as i64).rem_euclid(divisor as i64));
        let high = low + (self.high - self.low);
        if high < divisor {
            Interval { low, high }
        } else {
            Interval {
                low: 0,
                high: divisor - 1,
            }
        }
    }
}
