//! Forces each narrow route on questions of its own shapes.
//!
//! `check` holds the search to plain listing, and the route must agree with the search.

use itertools::Itertools;

use super::chance::Chance;
use super::run::{self, Refusal};
use super::shapes::{SUITED, Shapes};
use super::{is_picked, number_set};
use crate::counting::plan::{Route, forced};

const CASES: u64 = 25;

#[test]
fn each_narrow_route_agrees_with_the_search() {
    let seed = number_set("WAYS_SEED").unwrap_or(1);
    let cases = number_set("WAYS_CASES").unwrap_or(CASES);
    let mut failures = Vec::new();
    for (row, shapes) in SUITED.iter().enumerate() {
        let route = shapes.route;
        if !is_picked("WAYS_ROUTES", &format!("{route:?}")) {
            continue;
        }
        let mut was_ever_taken = false;
        for case in 0..cases {
            for query in shapes.queries(&Chance::seeded(&format!("{seed} {row} {case}"))) {
                let (found, was_taken) = forced(route, || outcome(&query));
                was_ever_taken |= was_taken;
                let is_check = query.starts_with("check");
                if !was_taken && !is_check {
                    continue;
                }
                let (wanted, _) = forced(Route::Search, || outcome(&query));
                let is_sound = !is_check || wanted.iter().flatten().all_equal();
                if found != wanted || !is_sound {
                    failures.push(format!("{route:?}: {query}\n    {found:?}, not {wanted:?}"));
                }
            }
        }
        assert!(was_ever_taken, "{route:?} was never taken");
    }
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The lines that a query prints, or none if it is refused.
fn outcome(query: &str) -> Option<Vec<String>> {
    match run::lines(query, None) {
        Ok(lines) => Some(lines),
        Err(Refusal::Error(message)) if !message.contains("internal error") => None,
        Err(_) => panic!("{query}"),
    }
}

impl Shapes {
    /// One question, under each kind of verb.
    fn queries(&self, chance: &Chance) -> Vec<String> {
        let pick = |texts: &[&str]| filled(chance.pick(texts), chance);
        let whole = pick(self.families);
        let key = pick(self.keys);
        let mut test = pick(self.tests);
        if chance.one_in(3) {
            test = format!("({test}) and ({})", pick(self.tests));
        }
        let family = format!("{whole} where {test}");
        let position = format!(
            "let F = {family}; let k = ceil(count(F) * {} / 7)",
            chance.between(1, 7)
        );
        vec![
            format!("check {family}"),
            format!("({family}) mod {}", chance.between(2, 9)),
            format!("{family} by {key}"),
            format!("({whole}) by {key}"),
            format!("prob ({whole}) where {test}"),
            format!("{position}; nth k of F"),
            format!("{position}; rank (nth k of F) in F"),
        ]
    }
}

fn filled(text: &str, chance: &Chance) -> String {
    let mut is_quoted = false;
    let fill = |character: char| match character {
        '"' => {
            is_quoted = !is_quoted;
            character.to_string()
        }
        '#' if !is_quoted => chance.between(1, 5).to_string(),
        '~' => chance
            .pick(&["=", "=", "!=", "<", "<=", ">", ">="])
            .to_owned(),
        other => other.to_string(),
    };
    text.chars().map(fill).collect()
}
