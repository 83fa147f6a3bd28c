//! Drops what other parts of a join make needless: a looser limit on the same number, or a value that cannot be the extreme.

use smallvec::SmallVec;

use super::node::{Folds, Form, Join, Node, Nodes};
use crate::counting::measure::{Op, Test};
use crate::counting::number::Number;

/// A test that a whole number lies between two others. `i128::MIN` and `i128::MAX` stand for no limit.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub open: Node,
    pub least: i128,
    pub most: i128,
}

impl Limit {
    fn is_within(&self, other: &Limit) -> bool {
        other.least <= self.least && self.most <= other.most
    }

    fn misses(&self, other: &Limit) -> bool {
        self.most < other.least || other.most < self.least
    }
}

impl Folds {
    /// Reads `open = c`, `open <= c` or `c <= open`, with this test in place of the node's own.
    pub(super) fn limit(&self, test: Test, sides: &[Node]) -> Option<Limit> {
        let number = |node| {
            if let Some(Number::Small(small)) = self.as_number(node) {
                Some(i128::from(*small))
            } else {
                None
            }
        };
        let [left, right] = *sides else { return None };
        let (open, least, most) = match test {
            Test::Equal => number(right).map(|target| (left, target, target))?,
            Test::AtMost => match number(right) {
                Some(most) => (left, i128::MIN, most),
                None => (right, number(left)?, i128::MAX),
            },
            _ => return None,
        };
        let bounds = &self.info(open).bounds;
        (bounds.is_number && bounds.is_whole).then_some(Limit { open, least, most })
    }

    /// Keeps only the limits that matter among tests that are joined. False if they cannot all hold, and must.
    pub(super) fn merge_limits(&self, join: Join, parts: &mut Nodes) -> bool {
        let limit = |part: Node| match self.form(part) {
            Form::Apply(Op::Test(test), sides) => Some((part, self.limit(*test, sides)?)),
            _ => None,
        };
        let mut limits: SmallVec<[(Node, Limit); 4]> =
            parts.iter().copied().filter_map(limit).collect();
        limits.sort_unstable_by_key(|(_, limit)| limit.open);
        for alike in limits
            .chunk_by(|a, b| a.1.open == b.1.open)
            .filter(|alike| (2..=8).contains(&alike.len()))
        {
            for ((part, limit), (other_part, other)) in itertools::iproduct!(alike, alike) {
                let is_needless = if join == Join::All {
                    other.is_within(limit)
                } else {
                    limit.is_within(other)
                };
                if join == Join::All && limit.misses(other) {
                    return false;
                } else if is_needless && part != other_part && parts.contains(other_part) {
                    parts.retain(|kept| kept != part);
                }
            }
        }
        true
    }

    /// Drops the values that are sure to lose to another, when an extreme is taken.
    pub(super) fn drop_outdone(&self, join: Join, parts: &mut Nodes) {
        if !matches!(join, Join::Max | Join::Min)
            || !parts.iter().all(|part| self.bounds(*part).is_sure_number())
        {
            return;
        }
        // The worst and the best that a part can turn out, with more being better.
        let span = |part: Node| match self.bounds(part) {
            bounds if join == Join::Max => (bounds.least, bounds.most),
            bounds => (!bounds.most, !bounds.least),
        };
        let Some(leader) = parts.iter().copied().max_by_key(|part| span(*part)) else {
            return;
        };
        let floor = span(leader).0;
        parts.retain(|part| *part == leader || floor == i128::MIN || span(*part).1 > floor);
    }
}
