//! One seeded suite of laws, run on every family under random conditions, once for each route of the planner.
//!
//! The expected answers share no code with the product. `naive` lists each family from its definition, and `condition`
//! makes each random condition twice over: as text for the query, and as a closure for the naive list. A new family
//! joins with a generator in [`naive::FAMILIES`].
//!
//! A failure prints the query and the route that was forced, shortest first. For a long run, set any of these:
//!
//! ```text
//! WAYS_SEED=7 WAYS_CASES=2000 WAYS_FAMILIES=perm,words WAYS_ROUTES=Formula cargo test --lib properties -- --nocapture
//! ```
//!
//! `WAYS_CASES` is the number of cases for each family. `WAYS_PATIENCE` is the seconds that a query may take.
//! `WAYS_VERBOSE=1` prints each query before it runs.

pub(crate) mod chance;
mod condition;
mod laws;
mod naive;
mod run;

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::counting::plan::Route;
use chance::Chance;
use laws::Case;

const CASES_FOR_EACH_FAMILY: u64 = 12;
const MOST_FAILURES_SHOWN: usize = 100;

pub(crate) fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok()
}

pub(crate) fn number_set(name: &str) -> Option<u64> {
    setting(name).map(|text| text.parse().expect("a whole number"))
}

fn is_picked(list: &str, name: &str) -> bool {
    setting(list).is_none_or(|names| names.split(',').any(|picked| picked.eq_ignore_ascii_case(name)))
}

#[test]
fn every_route_obeys_the_laws_on_every_family() {
    let seed = number_set("WAYS_SEED").unwrap_or(1);
    let cases = number_set("WAYS_CASES").unwrap_or(CASES_FOR_EACH_FAMILY);
    let routes = Route::ALL.iter().filter(|route| is_picked("WAYS_ROUTES", &format!("{route:?}")));
    let mut cases_taken: BTreeMap<Route, usize> = routes.map(|route| (*route, 0)).collect();
    let families = naive::FAMILIES.iter().filter(|(name, _)| is_picked("WAYS_FAMILIES", name));
    let mut failures = Vec::new();
    for (number, (name, generate)) in (0..cases).cartesian_product(families) {
        let chance = Chance::seeded(&format!("{seed} {name} {number}"));
        let family = std::iter::repeat_with(|| generate(&chance)).flatten().next().expect("an endless supply");
        let case = Case::new(&family, &chance);
        let outcome = case.check_unforced().and_then(|()| {
            cases_taken.iter_mut().try_for_each(|(route, taken)| {
                case.check_forced(*route).map(|was_taken| *taken += usize::from(was_taken))
            })
        });
        failures.extend(outcome.err());
    }
    failures.sort_by_key(String::len);
    println!("cases in which each route was taken: {cases_taken:?}");
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures.iter().take(MOST_FAILURES_SHOWN).join("\n")
    );
    let untaken = cases_taken.iter().filter(|(_, taken)| **taken == 0).map(|(route, _)| route).collect_vec();
    assert!(untaken.is_empty() || setting("WAYS_FAMILIES").is_some(), "never taken: {untaken:?}");
}
