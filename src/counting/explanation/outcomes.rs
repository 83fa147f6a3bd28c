//! A handful of outcomes, listed outright, as a person would before trying any formula.

use itertools::Itertools;

use super::derivation::Derivation;
use super::english::listed;
use super::formula::number;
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
const LONGEST_LIST: usize = 600;

/// The weight of any list, since it gives no reason. Each character adds to that.
const FOR_NO_REASON: usize = 90;

/// The weight of a list of rolls of one die or two, which a reader can check at a glance.
const AT_A_GLANCE: usize = 26;

struct Outcome {
    first_entry: Option<Value>,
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
    let rival = rival.filter(|rival| !is_asked_for && !rival.methods.contains(&DIRECT));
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
        return is_lighter.then(|| derivation(wording, &outcomes(query, count)?))?;
    }
    if FOR_NO_REASON >= to_beat {
        return None;
    }
    let outcomes = outcomes(query, count)?;
    let length: usize = outcomes.iter().map(|outcome| outcome.text.len() + 2).sum();
    if length > LONGEST_LIST || FOR_NO_REASON + length >= to_beat {
        return None;
    }
    derivation(wording, &outcomes)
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
            Family::Partitions(_) | Family::Compositions(_) => joined(" + "),
            Family::Selections(_) => format!("{{{}}}", joined(", ")),
            _ if !printed.contains(' ') => printed,
            Family::Paths(_) | Family::Tours(_) => joined("-"),
            _ if family.gatherer().is_some() => format!("({printed})"),
            _ => format!("({})", joined(", ")),
        };
        let first_entry = entries.first().filter(|_| family.gatherer().is_none());
        Ok(Outcome {
            first_entry: first_entry.cloned(),
            text,
        })
    }
}

/// A table with a row for each first entry, so that it shows that none is missed, or else a line.
fn derivation(wording: &Wording, outcomes: &[Outcome]) -> Option<Derivation> {
    let texts = |some: &[Outcome]| {
        some.iter()
            .map(|outcome| outcome.text.clone())
            .collect_vec()
    };
    let groups = outcomes
        .chunk_by(|one, next| one.first_entry == next.first_entry)
        .collect_vec();
    let are_whole = groups
        .iter()
        .flat_map(|group| group.first())
        .map(|first| &first.first_entry)
        .all_unique();
    if !are_whole || !(2..=MOST_ROWS).contains(&groups.len()) || groups.len() == outcomes.len() {
        let words = match &texts(outcomes)[..] {
            [only] => format!("The only one is {only}"),
            all => format!(
                "They are few enough to list, namely {}",
                listed(all.to_vec())
            ),
        };
        return Some(Derivation::one_step(LISTING, words, number(outcomes.len())));
    }
    let mut rows = Vec::new();
    for group in groups {
        let first = group
            .first()?
            .first_entry
            .as_ref()
            .map_or("none".to_owned(), Value::brief);
        rows.push((vec![first, texts(group).join(", ")], number(group.len())));
    }
    let entry = wording.entry(0);
    let words = format!("They are few enough to list. Go by {entry}, so as to miss none");
    let headings = [entry.trim_start_matches("the "), "outcomes"];
    Some(Derivation::tabulating(words, &headings, rows).with_method(LISTING))
}
