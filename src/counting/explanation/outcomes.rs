//! A handful of outcomes, listed outright, as a person would before trying any formula.

use indexmap::IndexMap;
use itertools::Itertools;

use super::derivation::Derivation;
use super::english::{listed, plural};
use super::formula::{Formula, number};
use super::method::{DIRECT, LISTING};
use super::solver::weight;
use super::wording::Wording;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::query::Query;
use crate::counting::tree::Choice;
use crate::counting::value::Value;

const A_HANDFUL: usize = 12;

/// So many are listed only if there is no argument, or the user asks.
const MOST_LISTED: usize = 30;
const MOST_ROWS: usize = 10;
const LONGEST_LIST: usize = 800;

/// The weight of any list, since it gives no reason. Each character adds to that.
const FOR_NO_REASON: usize = 90;

/// The weight of a list of rolls of one die or two, which a reader can check at a glance.
const AT_A_GLANCE: usize = 26;

struct Outcome {
    /// Empty if they are only the sizes of boxes, which do not tell the outcomes apart.
    entries: Vec<Value>,
    text: String,
}

/// The list of a query's `count` members, if a reader would take it in sooner than `rival`.
pub(super) fn if_lighter(
    query: &Query,
    wording: &Wording,
    count: usize,
    rival: Option<&Derivation>,
) -> Option<Derivation> {
    let is_asked_for = wording.method == Some(LISTING);
    // A few partitions are sooner written out than a table of them is filled in.
    let is_of_partitions = matches!(query.question.family, Family::Partitions(_));
    let is_a_rival = |rival: &&Derivation| {
        !is_asked_for && !is_of_partitions && !rival.methods.contains(&DIRECT)
    };
    let rival = rival.filter(is_a_rival);
    let most = if rival.is_some() {
        A_HANDFUL
    } else {
        MOST_LISTED
    };
    let is_plain = query.symmetry.is_none() && !query.question.as_drawn;
    if !(1..=most).contains(&count) || !is_plain {
        return None;
    }
    let to_beat = rival.map_or(usize::MAX, weight);
    let is_small_roll = wording.noun == "die" && matches!(wording.last, Some(0 | 1));
    if is_small_roll && !query.question.is_unconditional() {
        let is_lighter = wording.last == Some(0) || AT_A_GLANCE < to_beat;
        if !is_lighter {
            return None;
        }
        return Some(derivation(wording, &outcomes(query, count)?));
    }
    if FOR_NO_REASON >= to_beat {
        return None;
    }
    let outcomes = outcomes(query, count)?;
    let length: usize = outcomes.iter().map(|outcome| outcome.text.len() + 2).sum();
    if length > LONGEST_LIST || FOR_NO_REASON + length >= to_beat {
        return None;
    }
    Some(derivation(wording, &outcomes))
}

/// All the members, unless the search for them runs out of steps.
fn outcomes(query: &Query, count: usize) -> Option<Vec<Outcome>> {
    let mut found = Vec::new();
    let mut take = |member: &[Choice]| {
        found.push(Outcome::of(&query.question.family, member)?);
        Ok(found.len() < count)
    };
    query.visit(&mut take).ok()?;
    (found.len() == count).then_some(found)
}

impl Outcome {
    fn of(family: &Family, member: &[Choice]) -> Result<Outcome> {
        let entries = family.member(member)?.entries.to_entries()?;
        let printed = family.print(member)?;
        let joined = |separator: &str| entries.iter().map(Value::brief).join(separator);
        let text = match family {
            Family::Partitions(_) | Family::Compositions(_) => joined("+"),
            Family::Selections(_) => format!("{{{}}}", joined(", ")),
            _ if !printed.contains(' ') => printed,
            Family::Paths(_) | Family::Tours(_) => joined("-"),
            _ if family.gatherer().is_some() => format!("({printed})"),
            _ => format!("({})", joined(", ")),
        };
        Ok(Outcome {
            entries: if family.gatherer().is_none() {
                entries.to_vec()
            } else {
                Vec::new()
            },
            text,
        })
    }
}

/// A table, which shows that none is missed, if the outcomes fall into rows. Otherwise a line.
fn derivation(wording: &Wording, outcomes: &[Outcome]) -> Derivation {
    if let Some(table) = in_rows(wording, outcomes) {
        return table;
    }
    let words = match outcomes {
        [only] => format!("The only one is {}", only.text),
        _ => format!(
            "They are few enough to list, namely {}",
            listed(texts(outcomes))
        ),
    };
    Derivation::one_step(LISTING, words, number(outcomes.len()))
}

fn texts(outcomes: &[Outcome]) -> Vec<String> {
    outcomes
        .iter()
        .map(|outcome| outcome.text.clone())
        .collect()
}

/// A row for each size, or else for each value of the first or the last entry that varies.
fn in_rows(wording: &Wording, outcomes: &[Outcome]) -> Option<Derivation> {
    let size = |outcome: &Outcome| Some(outcome.entries.len().to_string());
    let name = format!("the number of {}", plural(wording.noun));
    if let Some(table) = grouped(outcomes, &name, size) {
        return Some(table);
    }
    let varies = |place: &usize| {
        !outcomes
            .iter()
            .map(|outcome| outcome.entries.get(*place))
            .all_equal()
    };
    let mut places = (0..outcomes.first()?.entries.len()).filter(varies);
    [places.next(), places.next_back()]
        .into_iter()
        .flatten()
        .find_map(|place| {
            let entry = |outcome: &Outcome| outcome.entries.get(place).map(Value::brief);
            grouped(outcomes, &wording.entry(place), entry)
        })
}

/// A row for each value of the key that has this name, if that makes a few rows worth having.
fn grouped(
    outcomes: &[Outcome],
    name: &str,
    key: impl Fn(&Outcome) -> Option<String>,
) -> Option<Derivation> {
    let mut groups: IndexMap<String, Vec<String>> = IndexMap::new();
    for outcome in outcomes {
        groups
            .entry(key(outcome)?)
            .or_default()
            .push(outcome.text.clone());
    }
    if !(2..=MOST_ROWS).contains(&groups.len()) || groups.len() == outcomes.len() {
        return None;
    }
    let row = |(value, texts): (String, Vec<String>)| {
        (vec![value, texts.join(", ")], number(texts.len()))
    };
    let rows: Vec<(Vec<String>, Formula)> = groups.into_iter().map(row).collect();
    let words = format!("They are few enough to list. Go by {name}, so as to miss none");
    let headings = [name.trim_start_matches("the "), "outcomes"];
    Some(Derivation::tabulating(words, &headings, rows).with_method(LISTING))
}
