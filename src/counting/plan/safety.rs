//! Whether a term can be an error for some member of a family.

use crate::counting::family::Family;
use crate::counting::measure::{Member, Op, Reduce, Term};

/// No more items than this are tried.
const MOST_ITEMS: i128 = 1_000_000;

/// Like [`Term::may_fail`], but a sum over the entries of a selection is safe if each item gives it a
/// whole number, as in `sum(i in it: weight[i])`.
pub(super) fn may_fail_on(family: &Family, term: &Term) -> bool {
    let items = match family {
        Family::Selections(selections) if term.may_fail() => &selections.pool.items,
        _ => return term.may_fail(),
    };
    let is_whole_for_each = |sum: &Term| {
        items.items().all(|item| {
            let value = sum.evaluate(&Member::of([item]));
            value.is_ok_and(|value| value.as_integer().is_ok())
        })
    };
    let rest = term.rewrite(&mut |part| {
        let is_safe =
            is_sum_over_entries(part) && items.letters() <= MOST_ITEMS && is_whole_for_each(part);
        // Any whole number that is no constant will do in its place.
        is_safe.then(|| Term::entry(0))
    });
    rest.may_fail()
}

/// Whether a binder adds up, or counts, something that depends on each entry alone.
pub(super) fn is_sum_over_entries(term: &Term) -> bool {
    let Term::Apply(Op::Reduce(Reduce::Sum | Reduce::Count), list) = term else {
        return false;
    };
    matches!(&list[..], [Term::Map(sources, body)]
        if matches!(sources[..], [(_, Term::Entries(_))]) && !body.reads_member())
        && term.is_closed()
}
