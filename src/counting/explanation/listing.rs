//! Lists of cases. Each gives `None` when it would be too long to go through, or when the search
//! has run out of steps.

use crate::counting::budget;

/// Rules look at each item of a collection only if it has no more than this.
pub(super) const MOST_LISTED: i128 = 2000;
const MOST_CASES: usize = 30_000;

/// The things that pass, unless the test fails to tell for one.
pub(super) fn try_filter<T>(
    things: impl IntoIterator<Item = T>,
    passes: impl Fn(&T) -> Option<bool>,
) -> Option<Vec<T>> {
    let mut kept = Vec::new();
    for thing in things {
        budget::poll().ok()?;
        if passes(&thing)? {
            kept.push(thing);
        }
    }
    Some(kept)
}

/// The first parts of a sum, and what the later parts must add up to.
struct PartialSum {
    parts: Vec<i128>,
    left: i128,
}

impl PartialSum {
    fn empty(total: i128) -> PartialSum {
        PartialSum {
            parts: Vec::new(),
            left: total,
        }
    }

    fn with_part(&self, part: i128) -> Option<PartialSum> {
        budget::poll().ok()?;
        Some(PartialSum {
            parts: [&self.parts[..], &[part]].concat(),
            left: self.left - part,
        })
    }
}

/// Every way to write `total` as a sum with one part from 0 to each limit, in lexicographic order.
///
/// A part is tried only if the later limits have room for the rest, so no work is a dead end.
pub(super) fn bounded_compositions(total: i128, limits: &[i128]) -> Option<Vec<Vec<i128>>> {
    let mut sums = vec![PartialSum::empty(total)];
    for (at, &limit) in limits.iter().enumerate() {
        let later_limits = limits[at + 1..].iter().copied();
        let room = later_limits.fold(0, i128::saturating_add);
        let mut longer = Vec::new();
        for start in &sums {
            for part in (start.left - room).max(0)..=start.left.min(limit) {
                if longer.len() == MOST_CASES {
                    return None;
                }
                longer.push(start.with_part(part)?);
            }
        }
        sums = longer;
    }
    let complete = sums.into_iter().filter(|sum| sum.left == 0);
    Some(complete.map(|sum| sum.parts).collect())
}

/// Every partition of `total` into at most `most_parts` parts, largest first.
///
/// The search is depth first. No later part is larger than the next, so the next is at least the
/// average of what is left.
pub(super) fn partitions(total: i128, most_parts: i128) -> Option<Vec<Vec<i128>>> {
    let mut open = vec![PartialSum::empty(total)];
    let mut found = Vec::new();
    for _ in 0..MOST_CASES {
        let Some(start) = open.pop() else {
            return Some(found);
        };
        if start.left == 0 {
            found.push(start.parts);
            continue;
        }
        let parts_left = most_parts - start.parts.len() as i128;
        if parts_left <= 0 {
            continue;
        }
        if start.left > MOST_LISTED {
            return None;
        }
        let least = (start.left - 1) / parts_left + 1;
        let most = start
            .parts
            .last()
            .map_or(start.left, |last| start.left.min(*last));
        for part in least..=most {
            open.push(start.with_part(part)?);
        }
    }
    None
}
