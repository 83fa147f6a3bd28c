//! Interval arithmetic: how small and how large a value can turn out. An interval may be wider than
//! the truth, and never narrower.

use super::node::Node;
use crate::counting::number::Number;
use crate::counting::value::Collection;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bounds {
    /// `i128::MIN` and `i128::MAX` stand for no bound.
    pub least: i128,
    pub most: i128,
    /// It is a number if it exists, and is never an error. Without this the bounds say nothing.
    pub is_number: bool,
    pub is_whole: bool,
    /// It may turn out not to exist.
    pub may_miss: bool,
}

/// Bounds beyond this are dropped, so that one that has saturated is never taken for a true one.
const FAR: i128 = 1 << 125;

impl Bounds {
    pub const ANYTHING: Bounds = Bounds {
        least: i128::MIN,
        most: i128::MAX,
        is_number: false,
        is_whole: false,
        may_miss: true,
    };
    /// Nothing is known of it, but that it exists.
    pub const ANY_VALUE: Bounds = Bounds {
        may_miss: false,
        ..Bounds::ANYTHING
    };
    pub const ANY_WHOLE: Bounds = Bounds::whole(i128::MIN, i128::MAX);
    pub const NATURAL: Bounds = Bounds::whole(0, i128::MAX);

    pub const fn whole(least: i128, most: i128) -> Bounds {
        Bounds {
            least,
            most,
            is_number: true,
            is_whole: true,
            may_miss: false,
        }
    }

    pub fn of_number(number: &Number) -> Bounds {
        let least = number.floor().to_i128().unwrap_or(i128::MIN);
        let most = number.ceil().to_i128().unwrap_or(i128::MAX);
        let unbounded = Bounds {
            is_whole: number.is_integer(),
            ..Bounds::ANY_WHOLE
        };
        unbounded.between(least, most)
    }

    /// The bounds of any one of these items.
    pub fn of_items(items: &Collection) -> Bounds {
        let Some((least, most)) = items.bounds() else {
            return Bounds::ANY_VALUE;
        };
        Bounds {
            is_whole: items
                .runs()
                .iter()
                .all(|run| run.first.as_integer().is_ok()),
            ..Bounds::of_number(&least).either(Bounds::of_number(&most))
        }
    }

    /// The same sort of value, with other ends.
    pub fn between(self, least: i128, most: i128) -> Bounds {
        let least = if least <= -FAR {
            i128::MIN
        } else {
            least.min(FAR)
        };
        let most = if most >= FAR {
            i128::MAX
        } else {
            most.max(-FAR)
        };
        Bounds {
            least,
            most,
            ..self
        }
    }

    /// The sort of a value that is made from both. The caller sets the ends.
    fn combined(self, other: Bounds) -> Bounds {
        Bounds {
            is_number: self.is_number && other.is_number,
            is_whole: self.is_whole && other.is_whole,
            may_miss: self.may_miss || other.may_miss,
            ..self
        }
    }

    /// Of a value that is one or the other.
    pub fn either(self, other: Bounds) -> Bounds {
        self.combined(other)
            .between(self.least.min(other.least), self.most.max(other.most))
    }

    /// Of the larger of two values.
    pub fn larger(self, other: Bounds) -> Bounds {
        self.combined(other)
            .between(self.least.max(other.least), self.most.max(other.most))
    }

    /// Of the smaller of two values.
    pub fn smaller(self, other: Bounds) -> Bounds {
        self.combined(other)
            .between(self.least.min(other.least), self.most.min(other.most))
    }

    pub fn plus(self, other: Bounds) -> Bounds {
        let least = add_ends(self.least, other.least, i128::MIN);
        let most = add_ends(self.most, other.most, i128::MAX);
        self.combined(other).between(least, most)
    }

    /// A product is least and greatest where each factor is at an end.
    pub fn times(self, other: Bounds) -> Bounds {
        let corners = [
            self.least.saturating_mul(other.least),
            self.least.saturating_mul(other.most),
            self.most.saturating_mul(other.least),
            self.most.saturating_mul(other.most),
        ];
        let least = corners.into_iter().fold(i128::MAX, i128::min);
        let most = corners.into_iter().fold(i128::MIN, i128::max);
        self.combined(other).between(least, most)
    }

    /// For an exponent of at least 1.
    pub fn power(self, exponent: i128) -> Bounds {
        let power = (1..exponent).fold(self, |power, _| power.times(self));
        let least = if exponent % 2 == 0 {
            power.least.max(0)
        } else {
            power.least
        };
        power.between(least, power.most)
    }

    pub fn abs(self) -> Bounds {
        let least = self.least.max(self.most.saturating_neg()).max(0);
        let most = self.most.max(self.least.saturating_neg());
        self.between(least, most)
    }

    /// The node for a test of this value that the bounds have decided. A test of a value that does
    /// not exist is false, so one that would be true stays open while that can happen.
    pub fn verdict(&self, holds: bool) -> Option<Node> {
        if holds && self.may_miss {
            return None;
        }
        Some(Node::truth(holds))
    }

    /// Whether it is a number, and exists.
    pub fn is_sure_number(&self) -> bool {
        self.is_number && !self.may_miss
    }

    /// Whether it is an integer if it exists.
    pub fn is_integer(&self) -> bool {
        self.is_number && self.is_whole
    }

    pub fn is_above(&self, number: &Number) -> bool {
        self.least != i128::MIN && Number::from(self.least) > *number
    }

    pub fn is_below(&self, number: &Number) -> bool {
        self.most != i128::MAX && Number::from(self.most) < *number
    }

    pub fn is_at_least(&self, number: &Number) -> bool {
        self.least != i128::MIN && Number::from(self.least) >= *number
    }

    pub fn is_at_most(&self, number: &Number) -> bool {
        self.most != i128::MAX && Number::from(self.most) <= *number
    }
}

/// The sum of two ends, which is `unbounded` if either is.
fn add_ends(one: i128, other: i128, unbounded: i128) -> i128 {
    if one == unbounded || other == unbounded {
        return unbounded;
    }
    one.saturating_add(other)
}
