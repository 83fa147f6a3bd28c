//! `explain` on random queries: it gives the query's own value, by a formula that stands alone, on
//! one screen.
//!
//! In a test build, a rule whose value differs from the engine's is a panic and not just a
//! derivation passed over.

use itertools::Itertools;

use super::chance::Chance;
use super::condition::Maker;
use super::naive::{FAMILIES, Family};
use super::run::{self, Refusal};
use super::{is_picked, number_set};

const CASES_FOR_EACH_FAMILY: u64 = 8;
const MOST_LINES: usize = 32;

#[test]
fn explanations_agree_with_their_queries() {
    let seed = number_set("WAYS_SEED").unwrap_or(1);
    let cases = number_set("WAYS_CASES").unwrap_or(CASES_FOR_EACH_FAMILY);
    let families = FAMILIES
        .iter()
        .filter(|(name, _)| is_picked("WAYS_FAMILIES", name));
    let mut failures = Vec::new();
    let mut checked = 0;
    let mut formulas = 0;
    for (number, (name, generate)) in (0..cases).cartesian_product(families) {
        let chance = Chance::seeded(&format!("explain {seed} {name} {number}"));
        let family = std::iter::repeat_with(|| generate(&chance))
            .flatten()
            .next()
            .expect("an endless supply");
        for (query, wanted) in queries(&family, &chance) {
            checked += 1;
            match check(&query, wanted) {
                Ok(has_formula) => formulas += usize::from(has_formula),
                Err(fault) => failures.push(format!("explain {query}\n    {fault}")),
            }
        }
    }
    println!("{formulas} of {checked} queries have a formula");
    failures.sort_by_key(String::len);
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures.iter().take(60).join("\n")
    );
    assert!(
        formulas * 4 > checked,
        "only {formulas} of {checked} queries have a formula"
    );
}

/// Queries on one family, with their values where the naive list gives them.
fn queries(family: &Family, chance: &Chance) -> Vec<(String, Option<usize>)> {
    let maker = Maker::new(family, chance);
    let text = &family.text;
    // Rules apply to plain conditions far more often than to tangled ones.
    let plain = || {
        (0..4)
            .map(|_| maker.condition())
            .min_by_key(|condition| condition.to_string().len())
            .expect("four")
    };
    let filtered = |conditions: usize| {
        let conditions = (0..conditions).map(|_| plain()).collect_vec();
        let passing = family
            .members
            .iter()
            .filter(|member| conditions.iter().all(|condition| condition.of(member)));
        let members = passing.unique_by(|member| member.class).collect_vec();
        (
            format!(
                "({text}{})",
                conditions
                    .iter()
                    .map(|condition| format!(" where {condition}"))
                    .join("")
            ),
            members,
        )
    };
    let mut queries = [0, 1, 1, 1, 2]
        .map(filtered)
        .map(|(query, members)| (query, Some(members.len())))
        .to_vec();
    let (some, members) = filtered(chance.below(2));
    let count = members.len();
    let place = chance.below(members.len().max(1));
    queries.push((format!("prob {text} where {}", plain()), None));
    queries.push(match (chance.below(8), members.get(place)) {
        (0, _) => (format!("mean {} of {some}", maker.quantity()), None),
        (1, _) => (format!("variance {} of {some}", maker.quantity()), None),
        (2, _) => (format!("distinct {} of {some}", maker.key()), None),
        (3, _) => (
            format!("count {some} skip {place} limit 7"),
            Some((count - place).min(7)),
        ),
        (4, _) => (format!("nth {} of {some}", place + 1), None),
        (5 | 6, Some(member)) => (
            format!("rank \"{}\" in {some}", member.printed),
            Some(place + 1),
        ),
        _ => (
            format!("{some}^2 * 3 - {some} mod 4"),
            Some(count * count * 3 - count % 4),
        ),
    });
    queries
}

fn printed(query: &str) -> Result<Result<Vec<String>, String>, String> {
    match run::lines(query, None) {
        Err(Refusal::Panic) => Err("panicked".to_owned()),
        Err(Refusal::Error(message)) => Ok(Err(message)),
        Ok(lines) => Ok(Ok(lines)),
    }
}

/// Says whether there is a formula.
fn check(query: &str, wanted: Option<usize>) -> Result<bool, String> {
    let wanted = wanted.map_or_else(|| printed(query), |value| Ok(Ok(vec![value.to_string()])))?;
    let (wanted, lines) = match (wanted, printed(&format!("explain {query}"))?) {
        (Ok(wanted), Ok(lines)) => (wanted, lines),
        (Err(_), Err(_)) => return Ok(false),
        (wanted, got) => return Err(format!("wanted {wanted:?}, got {got:?}")),
    };
    let [value, formula, text @ .., _conclusion] = &lines[..] else {
        return Err(format!("printed only {lines:?}"));
    };
    if [value.clone()] != wanted[..] || text.len() > MOST_LINES {
        return Err(format!(
            "wanted {wanted:?} on a screen, got {value} after {} lines",
            text.len()
        ));
    } else if formula.is_empty() {
        return Ok(false);
    }
    let evaluated = printed(formula)?;
    let shown = numbers(&format!("0 1 {query} {}", text.join(" ")));
    let unsourced = numbers(formula.rsplit("; ").next().unwrap_or(formula))
        .into_iter()
        .find(|number| !shown.contains(number));
    match (evaluated == Ok(wanted), unsourced) {
        (true, None) => Ok(true),
        (true, Some(number)) => Err(format!("the {number} of {formula} is in no step")),
        _ => Err(format!("{formula} is not {value}")),
    }
}

fn numbers(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .map(str::to_owned)
        .collect()
}
