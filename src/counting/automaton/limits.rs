//! Drops what other parts of a join make needless: a looser limit on the same number, or a value
//! that cannot be the extreme.

use itertools::iproduct;
use smallvec::SmallVec;

use super::form::{Form, Join};
use super::node::{Node, Nodes};
use super::store::Store;
use crate::counting::measure::{Op, Test};
use crate::counting::number::Number;

/// Limits on one number are compared in pairs, so more than this are left as they are.
const MOST_COMPARED: usize = 8;

/// A test that an integer lies between two others. `i128::MIN` and `i128::MAX` stand for no limit.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    /// The integer, which is not yet known.
    pub open: Node,
    pub least: i128,
    pub most: i128,
}

impl Limit {
    fn implies(&self, other: &Limit) -> bool {
        other.least <= self.least && self.most <= other.most
    }

    fn excludes(&self, other: &Limit) -> bool {
        self.most < other.least || other.most < self.least
    }
}

impl Store {
    /// Reads `open = c`, `open <= c` or `c <= open` as a limit.
    pub(super) fn limit(&self, test: Test, sides: &[Node]) -> Option<Limit> {
        let [left, right] = *sides else { return None };
        let limit = match (test, self.small_integer(right)) {
            (Test::Equal, Some(target)) => Limit {
                open: left,
                least: target,
                most: target,
            },
            (Test::AtMost, Some(most)) => Limit {
                open: left,
                least: i128::MIN,
                most,
            },
            (Test::AtMost, None) => Limit {
                open: right,
                least: self.small_integer(left)?,
                most: i128::MAX,
            },
            _ => return None,
        };
        self.info(limit.open).bounds.is_integer().then_some(limit)
    }

    fn small_integer(&self, node: Node) -> Option<i128> {
        match self.as_number(node)? {
            Number::Small(small) => Some(i128::from(*small)),
            _ => None,
        }
    }

    /// Keeps only the limits that matter among joined tests: the tightest under `and`, and the
    /// loosest under `or`. False if they must all hold and cannot.
    pub(super) fn merge_limits(&self, join: Join, parts: &mut Nodes) -> bool {
        let mut limits = SmallVec::<[(Node, Limit); 4]>::new();
        for part in parts.iter().copied() {
            if let Form::Apply(Op::Test(test), sides) = self.form(part)
                && let Some(limit) = self.limit(*test, sides)
            {
                limits.push((part, limit));
            }
        }
        limits.sort_unstable_by_key(|(_, limit)| limit.open);
        for alike in limits.chunk_by(|(_, one), (_, other)| one.open == other.open) {
            if !(2..=MOST_COMPARED).contains(&alike.len()) {
                continue;
            }
            for ((part, limit), (other_part, other)) in iproduct!(alike, alike) {
                if join == Join::All && limit.excludes(other) {
                    return false;
                }
                let is_needless = match join {
                    Join::All => other.implies(limit),
                    _ => limit.implies(other),
                };
                if is_needless && part != other_part && parts.contains(other_part) {
                    parts.retain(|kept| kept != part);
                }
            }
        }
        true
    }

    /// Drops from an extreme the values that at their best do not beat another at its worst.
    pub(super) fn drop_dominated(&self, join: Join, parts: &mut Nodes) {
        if !join.is_extreme() || !parts.iter().all(|part| self.bounds(*part).is_sure_number()) {
            return;
        }
        let prospect = |part: &Node| self.prospect(join, *part);
        let Some(leader) = parts.iter().copied().max_by_key(prospect) else {
            return;
        };
        let floor = prospect(&leader).worst;
        parts.retain(|part| *part == leader || floor == i128::MIN || prospect(part).best > floor);
    }

    fn prospect(&self, extreme: Join, part: Node) -> Prospect {
        let bounds = self.bounds(part);
        match extreme {
            Join::Max => Prospect {
                worst: bounds.least,
                best: bounds.most,
            },
            // The complement reverses the order and, unlike negation, cannot overflow.
            _ => Prospect {
                worst: !bounds.most,
                best: !bounds.least,
            },
        }
    }
}

/// How a value can turn out in the contest for an extreme, with more being better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Prospect {
    worst: i128,
    best: i128,
}
