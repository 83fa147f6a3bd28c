//! One seeded suite of laws, run on every family under random conditions, once for each route of
//! the planner.
//!
//! The expected answers share no code with the product. `naive` lists each family from its
//! definition, and `condition` makes each random condition twice over: as text for the query, and
//! as a closure for the naive list. A new family joins with a generator in [`naive::FAMILIES`].
//!
//! A failure prints the query and the route that was forced, shortest first. For a long run, set
//! any of these:
//!
//! ```text
//! WAYS_SEED=7 WAYS_ROUNDS=200 WAYS_FAMILIES=perm,words WAYS_ROUTES=Formula \
//!     cargo test --lib properties -- --nocapture
//! ```
//!
//! A round has one case of each family. `WAYS_CASES` sets the length of `nesting` and
//! `explanations`. `WAYS_PATIENCE` is the seconds that a query may take. `WAYS_VERBOSE=1` prints
//! each query before it runs.

mod case;
pub(crate) mod chance;
mod condition;
mod explanations;
mod law;
mod naive;
mod nesting;
mod run;
mod shapes;
mod spellings;
mod subject;
mod suited;

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::counting::plan::Route;
use case::Case;
use chance::Chance;

const ROUNDS: u64 = 5;
const MOST_EXTRA_ROUNDS: u64 = 60;
const MOST_FAILURES_SHOWN: usize = 100;

pub(crate) fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok()
}

pub(crate) fn number_set(name: &str) -> Option<u64> {
    setting(name).map(|text| text.parse().expect("a whole number"))
}

fn is_picked(list: &str, name: &str) -> bool {
    setting(list).is_none_or(|names| {
        names
            .split(',')
            .any(|picked| picked.eq_ignore_ascii_case(name))
    })
}

fn has_own_test(route: Route) -> bool {
    shapes::SUITED.iter().any(|shapes| shapes.route == route)
}

#[test]
fn every_route_obeys_the_laws_on_every_family() {
    let seed = number_set("WAYS_SEED").unwrap_or(1);
    let rounds = number_set("WAYS_ROUNDS").unwrap_or(ROUNDS);
    let routes = Route::all()
        .into_iter()
        .filter(|route| is_picked("WAYS_ROUTES", &format!("{route:?}")));
    let mut cases_taken: BTreeMap<Route, u64> = routes.map(|route| (route, 0)).collect();
    let families = naive::FAMILIES
        .iter()
        .filter(|(name, _)| is_picked("WAYS_FAMILIES", name));
    let has_every_family = setting("WAYS_FAMILIES").is_none();
    let most_rounds = if has_every_family {
        rounds + MOST_EXTRA_ROUNDS
    } else {
        rounds
    };
    let mut failures = Vec::new();
    for (round, (name, generate)) in (0..most_rounds).cartesian_product(families) {
        // Extra rounds are for the routes that have seldom been taken.
        let is_extra = round >= rounds;
        let mut due = cases_taken
            .iter_mut()
            .filter(|(route, taken)| {
                !is_extra || **taken < rounds / 2 + 1 && !has_own_test(**route)
            })
            .peekable();
        if is_extra && due.peek().is_none() {
            break;
        }
        let chance = Chance::seeded(&format!("{seed} {name} {round}"));
        let family = std::iter::repeat_with(|| generate(&chance))
            .flatten()
            .next()
            .expect("an endless supply");
        let case = Case::new(&family, &chance);
        let outcome = if is_extra {
            Ok(())
        } else {
            case.check_unforced()
        }
        .and_then(|()| {
            due.try_for_each(|(route, taken)| {
                case.check_forced(*route)
                    .map(|was_taken| *taken += u64::from(was_taken))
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
    let untaken = cases_taken
        .iter()
        .filter(|(route, taken)| **taken == 0 && !has_own_test(**route))
        .map(|(route, _)| route)
        .collect_vec();
    assert!(
        untaken.is_empty() || !has_every_family,
        "never taken: {untaken:?}"
    );
}
