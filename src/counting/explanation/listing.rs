//! Lists of cases, which give up when they would be too long to go through.

/// Rules look at each item of a collection only if it has no more than this.
pub(super) const MOST_LISTED: i128 = 2000;

/// The things that pass, unless the test fails to tell for one.
pub(super) fn try_filter<T>(
    things: impl IntoIterator<Item = T>,
    passes: impl Fn(&T) -> Option<bool>,
) -> Option<Vec<T>> {
    things.into_iter().try_fold(Vec::new(), |mut kept, thing| {
        kept.extend(passes(&thing)?.then_some(thing));
        Some(kept)
    })
}

/// Every way to write `total` as one number for each limit, with none above its limit, unless there are very many.
pub(super) fn bounded_compositions(total: i128, limits: &[i128]) -> Option<Vec<Vec<i128>>> {
    const MOST_SHARES: usize = 30_000;
    let mut shares = vec![(Vec::new(), total)];
    for (at, limit) in limits.iter().enumerate() {
        let room = limits
            .iter()
            .skip(at + 1)
            .fold(0, |room: i128, later| room.saturating_add(*later));
        let longer = shares.iter().flat_map(|(start, left): &(Vec<i128>, i128)| {
            ((left - room).max(0)..=*left.min(limit))
                .map(move |next| ([start, &[next][..]].concat(), left - next))
        });
        shares = Some(longer.take(MOST_SHARES + 1).collect::<Vec<_>>())
            .filter(|all| all.len() <= MOST_SHARES)?;
    }
    Some(
        shares
            .into_iter()
            .filter(|(_, left)| *left == 0)
            .map(|(share, _)| share)
            .collect(),
    )
}

/// Every partition of `total` into at most `parts` parts, largest first, unless there are very many.
pub(super) fn partitions(total: i128, parts: i128) -> Option<Vec<Vec<i128>>> {
    const MOST_STEPS: usize = 30_000;
    let (mut open, mut found) = (vec![(Vec::new(), total)], Vec::new());
    for _ in 0..MOST_STEPS {
        let Some((start, left)): Option<(Vec<i128>, i128)> = open.pop() else {
            return Some(found);
        };
        let room = parts - start.len() as i128;
        if left == 0 {
            found.push(start);
        } else if room > 0 && left <= MOST_LISTED {
            let sizes = (left - 1) / room + 1..=start.last().map_or(left, |last| left.min(*last));
            open.extend(sizes.map(|next| ([&start[..], &[next]].concat(), left - next)));
        } else if room > 0 {
            break;
        }
    }
    None
}
