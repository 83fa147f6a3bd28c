//! Recognises the tests that a word passes just when each short stretch of it does.

use itertools::Itertools;

use crate::counting::explanation::condition::{for_all, is, measure_of, only_place};
use crate::counting::explanation::rules::strings::is_of_runs;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::value::Value;

/// A limit on the length of runs must be below this.
const LONGEST_RUN: usize = 20;

/// How many entries in a row must be seen at once to check all the tests: at least 2. Tests of the
/// first entry are allowed too, but not alone.
pub(super) fn widest_window(tests: &[Term]) -> Option<usize> {
    let local = tests.iter().filter(|test| only_place(test) != Some(0));
    let widths: Vec<usize> = local.map(window_width).collect::<Option<_>>()?;
    Some(widths.into_iter().max()?.max(2))
}

/// How many entries in a row must be seen at once to check one test.
fn window_width(test: &Term) -> Option<usize> {
    if let Some(limit) = limit_on_runs(test) {
        let limit = usize::try_from(limit.to_i128()?).ok()?;
        return (limit < LONGEST_RUN).then(|| limit + 1);
    }
    if let Some((Measure::Contains { ring: false }, run)) = test.denied().and_then(measure_of) {
        let length = run.first()?.to_entries().ok()?.len();
        return (length > 0).then_some(length);
    }
    let is_of_pairs = is(test, Measure::Apart { ring: false })
        || test
            .denied()
            .is_some_and(|inner| is(inner, Measure::Adjacent { ring: false }))
        || for_all(test).is_some_and(|list| is(list, Measure::Pairs { ring: false }));
    is_of_pairs.then_some(2)
}

/// The constant in `max(runs) <= 3`, `not 3 < max(runs)` or `not 3 < max(runs(K))`.
///
/// `max(runs(K)) <= 3` is not among them, since it fails on a stretch that has no K.
fn limit_on_runs(test: &Term) -> Option<&Value> {
    match test.denied() {
        None => {
            let (longest, limit) = sides_of_inequality(test)?;
            limit
                .constant()
                .filter(|_| is_of_runs(longest, Reduce::Max))
        }
        Some(inner) => {
            let (limit, longest) = sides_of_inequality(inner)?;
            limit.constant().filter(|_| is_longest_run(longest))
        }
    }
}

/// The smaller and the larger side of `<` or `<=`.
fn sides_of_inequality(test: &Term) -> Option<(&Term, &Term)> {
    let Term::Apply(Op::Test(Test::Less | Test::AtMost), sides) = test else {
        return None;
    };
    sides.iter().collect_tuple()
}

/// Whether a term is `max(runs)` or `max(runs(K))`.
fn is_longest_run(term: &Term) -> bool {
    let Term::Apply(Op::Reduce(Reduce::Max), lists) = term else {
        return false;
    };
    let is_runs = |list| is(list, Measure::Runs { ring: false });
    lists.iter().all(is_runs)
}
