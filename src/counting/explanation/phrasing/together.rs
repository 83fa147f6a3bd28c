//! Several like tests in one breath: "ann and bob are not both included", "the first two digits are
//! 11", "the number is not a multiple of 2, 3 or 7".

use itertools::Itertools;

use super::nouns::run;
use crate::counting::explanation::condition::{measure_of, without_not};
use crate::counting::explanation::english::{either, in_words, listed, plural};
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Op, Term, Test};
use crate::counting::value::Value;

impl Wording {
    /// One clause that says of all the tests, or of at least one, that it holds or fails.
    pub(super) fn in_one_clause(
        &self,
        tests: &[Term],
        holds: bool,
        are_all: bool,
    ) -> Option<String> {
        if tests.len() < 2 {
            return None;
        }
        self.who_is_included(tests, holds, are_all)
            .or_else(|| self.spelt_out(tests).filter(|_| holds && are_all))
    }

    /// For tests that each ask for one item, or each bar one.
    fn who_is_included(&self, tests: &[Term], holds: bool, are_all: bool) -> Option<String> {
        let mut senses = tests.iter().map(|test| without_not(test).1 == holds);
        let are_wanted = senses.all_equal_value().ok()?;
        let name = |test: &Term| match measure_of(without_not(test).0)? {
            (Measure::Has, kinds) => {
                let item = kinds.into_iter().find(|kind| self.is_single(kind))?;
                Some(item.brief())
            }
            _ => None,
        };
        let names: Vec<String> = tests.iter().map(name).collect::<Option<_>>()?;
        let all = if names.len() == 2 { "both" } else { "all" };
        Some(match (are_wanted, are_all, &names[..]) {
            (true, true, _) => format!("{} are {all} included", listed(names)),
            (true, false, _) => format!("at least one of {} is included", listed(names)),
            (false, true, [one, other]) => format!("neither {one} nor {other} is included"),
            (false, true, _) => format!("none of {} is included", listed(names)),
            (false, false, _) => format!("{} are not {all} included", listed(names)),
        })
    }

    /// For tests that give each of the first few entries in turn, or each of the last few.
    fn spelt_out(&self, tests: &[Term]) -> Option<String> {
        let mut places = Vec::new();
        let mut items = Vec::new();
        for test in tests {
            let Term::Apply(Op::Test(Test::Equal), sides) = test else {
                return None;
            };
            places.push(sides.first()?.position(None)?);
            items.push(sides.last()?.constant()?.clone());
        }
        let (&first, &last) = places.first().zip(places.last())?;
        if !self.entries.is_empty() || !places.into_iter().eq(first..=last) {
            return None;
        }
        let end = match first {
            0 => "first",
            _ if self.last == Some(last) => "last",
            _ => return None,
        };
        self.end_is(end, &Value::list(items))
    }

    /// Such as "the last two digits are 00", where `end` is "first" or "last".
    pub(super) fn end_is(&self, end: &str, items: &Value) -> Option<String> {
        let spelling = run(items)?;
        match items.to_entries().ok()?.len() {
            0 => None,
            _ if self.has_sizes() => None,
            1 => Some(format!("the {end} {} is {spelling}", self.noun)),
            length => Some(format!(
                "the {end} {} {} are {spelling}",
                in_words(length as i128),
                plural(self.noun)
            )),
        }
    }
}

/// Joins clauses by "and" or by "or", and says what they share only once.
pub(super) fn joined_up(clauses: Vec<String>, are_all: bool) -> String {
    if let Some(sentence) = with_one_subject(&clauses, are_all) {
        return sentence;
    }
    if are_all {
        return listed(with_one_opening(clauses));
    }
    clauses.join(" or ")
}

/// Such as "the sum is odd or more than 6", if plain clauses share their subject.
fn with_one_subject(clauses: &[String], are_all: bool) -> Option<String> {
    let halves = clauses
        .iter()
        .map(|clause| clause.split(" is ").collect_tuple());
    let halves: Vec<(&str, &str)> = halves.collect::<Option<_>>()?;
    let subject = halves
        .iter()
        .map(|(subject, _)| *subject)
        .all_equal_value()
        .ok()?;
    let is_definite = subject.starts_with("the ") || (are_all && subject.starts_with("every "));
    let is_compound = |rest: &str| rest.contains(" and ") || rest.contains(" or ");
    if !is_definite || halves.iter().any(|(_, rest)| is_compound(rest)) {
        return None;
    }
    let predicates = halves.iter().map(|(_, rest)| *rest);
    let denied = predicates
        .clone()
        .filter_map(|rest| rest.strip_prefix("not "))
        .collect_vec();
    let affirmed = predicates
        .filter(|rest| !rest.starts_with("not "))
        .collect_vec();
    let predicate = match (are_all, affirmed.is_empty(), denied.is_empty()) {
        (true, _, true) => listed(of_one_relation(&affirmed)),
        (false, _, true) => either(of_one_relation(&affirmed)),
        (true, true, false) => format!("not {}", either(of_one_relation(&denied))),
        (true, false, false) => format!(
            "{} but not {}",
            listed(of_one_relation(&affirmed)),
            either(of_one_relation(&denied))
        ),
        (false, _, false) => return None,
    };
    Some(format!("{subject} is {predicate}"))
}

/// Says "a multiple of" once, if every predicate opens with it.
fn of_one_relation(predicates: &[&str]) -> Vec<String> {
    let predicates = predicates.iter().map(|predicate| (*predicate).to_owned());
    without_repeating(predicates.collect(), |predicate| {
        predicate.strip_prefix("a multiple of ")
    })
}

/// Says "there are" once, if every clause opens with it: "there are two men and three women".
fn with_one_opening(clauses: Vec<String>) -> Vec<String> {
    without_repeating(clauses, |clause| {
        clause
            .strip_prefix("there is ")
            .or(clause.strip_prefix("there are "))
    })
}

/// The first phrase, and the `rest` of each later one, if they all have a rest.
fn without_repeating(phrases: Vec<String>, rest: fn(&str) -> Option<&str>) -> Vec<String> {
    let rests = phrases.iter().map(|phrase| rest(phrase).map(str::to_owned));
    match rests.collect::<Option<Vec<String>>>() {
        Some(rests) => phrases
            .into_iter()
            .take(1)
            .chain(rests.into_iter().skip(1))
            .collect(),
        None => phrases,
    }
}
