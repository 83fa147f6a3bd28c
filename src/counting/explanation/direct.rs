//! What is said where there is no short derivation: how the count was made, and the first rows of its table.

use itertools::Itertools;
use num_bigint::BigUint;

use super::derivation::Derivation;
use super::formula::number;
use super::method::DIRECT;
use super::step::Step;
use crate::counting::board::{Placements, Tilings};
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::plan::{Index, Route};
use crate::counting::query::Query;
use crate::counting::tree::{Choice, state_after};
use crate::counting::value::Value;

const MOST_ROWS: usize = 8;
const MOST_TRIED: usize = 200;

/// Running out of time only makes the table shorter.
pub(super) fn account(query: &Query, count: &BigUint, route: Option<Route>) -> Derivation {
    let family = &query.question.family;
    let how = match route {
        None => "class by class, taking one member to stand for each",
        Some(Route::Formula)
            if family.downcast::<Placements>().is_some()
                || family.downcast::<Tilings>().is_some() =>
        {
            "by working across the board, and keeping only the pieces that fit with those before them"
        }
        Some(route) => route.describe(),
    };
    let mut steps = vec![Step::says(format!(
        "The rules give no short argument for this count. It was made {how}"
    ))];
    let is_few = *count <= MOST_ROWS.into();
    let table = (route.is_some() && !is_few)
        .then(|| by_opening(query, count))
        .flatten();
    steps.extend(table.or_else(|| first_members(query, count)));
    Derivation::new(DIRECT, steps, number(count.clone()))
}

fn first_members(query: &Query, count: &BigUint) -> Option<Step> {
    let (mut rows, wanted) = (
        Vec::new(),
        usize::try_from(count).map_or(MOST_ROWS, |count| count.min(MOST_ROWS)),
    );
    (wanted > 0).then_some(())?;
    let _ = query.visit(&mut |member| {
        rows.push(vec![
            (rows.len() + 1).to_string(),
            shortened(query.question.family.print(member)?),
        ]);
        Ok(rows.len() < wanted)
    });
    let words = if *count == rows.len().into() {
        "They are few enough to list"
    } else {
        "The list of them begins"
    };
    (!rows.is_empty()).then(|| Step::says(words).with_table(["number", "member"], rows))
}

/// The members under each choice, at the first place where they differ.
fn by_opening(query: &Query, count: &BigUint) -> Option<Step> {
    let (mut index, mut prefix, mut rows) =
        (Index::of(&query.question).ok()?, Vec::new(), Vec::new());
    let family = index.question.family.clone();
    let (mut from, mut so_far) = (Choice::MIN, BigUint::ZERO);
    let mut add_row = || -> Result<bool> {
        let Some(choice) = family.next_choice(&state_after(&*family, &prefix)?, from)? else {
            return Ok(false);
        };
        let longer = [&prefix[..], &[choice]].concat();
        from = choice + 1;
        match index.count_extending(&longer)? {
            members if members == *count => (prefix, from) = (longer, Choice::MIN),
            members if members == BigUint::ZERO => {}
            members => {
                so_far += &members;
                let [members, so_far] =
                    [members, so_far.clone()].map(|count| Value::number(count).brief());
                rows.push(vec![opening(&family, &longer)?, members, so_far]);
            }
        }
        Ok(rows.len() < MOST_ROWS && so_far < *count)
    };
    let _ = (0..MOST_TRIED).find(|_| add_row() != Ok(true));
    let words = format!(
        "Sort the members by how they begin{}",
        if so_far == *count {
            ""
        } else {
            ". The table begins"
        }
    );
    (!rows.is_empty())
        .then(|| Step::says(words).with_table(["beginning", "members", "so far"], rows))
}

/// What a choice settles, in a word or two.
pub(super) fn meaning(family: &Family, prefix: &[Choice], choice: Choice) -> Result<String> {
    Ok(
        match family.entry(&state_after(&**family, prefix)?, choice)? {
            Some(entry) => entry.brief(),
            None if family.gatherer().is_some() => format!("box {}", choice + 1),
            None => format!("size {choice}"),
        },
    )
}

fn opening(family: &Family, prefix: &[Choice]) -> Result<String> {
    let is_size_known = family.facts().size.is_some() && family.pool().is_some();
    let choices = prefix.iter().enumerate().skip(usize::from(is_size_known));
    let words = choices.map(|(at, choice)| meaning(family, &prefix[..at], *choice));
    words.process_results(|mut words| shortened(words.join(", ")))
}

fn shortened(text: String) -> String {
    const LONGEST: usize = 70;
    if text.chars().nth(LONGEST).is_some() {
        text.chars().take(LONGEST).chain(['…']).collect()
    } else {
        text
    }
}
