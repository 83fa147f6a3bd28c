//! Why a member has its place in the order: entry by entry, the blocks of members that come before it.

use itertools::Itertools;
use num_bigint::BigUint;

use super::derivation::Derivation;
use super::direct::meaning;
use super::formula::{Formula, multinomial, number, sum};
use super::method::DIRECT;
use super::problem::Problem;
use super::rules::ways;
use super::step::Step;
use crate::counting::number::Number;
use crate::counting::plan::Index;
use crate::counting::query::Query;
use crate::counting::tree::{Choice, state_after};

const MOST_ROWS: usize = 12;
const MOST_BLOCKS: usize = 120;

/// A derivation for how many members come before this one. `before` is the engine's answer.
pub(super) fn earlier(query: &Query, member: &[Choice], before: &BigUint) -> Derivation {
    let whole = Number::from(before + &query.window.skip);
    let Some((rows, passed)) = query
        .symmetry
        .is_none()
        .then(|| blocks(query, member, &whole))
        .flatten()
    else {
        let words = "The rules give no short argument for this. The members before it were counted, in order";
        return Derivation::one_step(DIRECT, words, number(before.clone()));
    };
    let words = "Members that begin alike form a block in the list. At each place, pass over the blocks that have an earlier choice there";
    let table =
        Step::says(words).with_table(["place", "choice", "members passed over", "so far"], rows);
    let derivation = Derivation::new("counting blocks in order", [table], passed);
    match query.window.skip == BigUint::ZERO {
        true => derivation,
        false => derivation.followed_by("Leave out those that are skipped", |all| {
            all - number(query.window.skip.clone())
        }),
    }
}

fn blocks(query: &Query, member: &[Choice], whole: &Number) -> Option<(Vec<Vec<String>>, Formula)> {
    let (mut index, mut rows, mut passed) =
        (Index::of(&query.question).ok()?, Vec::new(), number(0));
    let (family, mut place) = (&query.question.family, 0);
    for (at, taken) in member.iter().enumerate() {
        let state = state_after(&**family, &member[..at]).ok()?;
        let is_size = family.gatherer().is_none() && family.entry(&state, *taken).ok()?.is_none();
        let here = (rows.len() < MOST_ROWS)
            .then(|| passed_at(query, &mut index, &member[..at], *taken))
            .flatten();
        let Some(here) = here else {
            let rest = number(whole - passed.value.as_ref()?);
            rows.first()?;
            rows.push(vec![
                "later".to_owned(),
                "…".to_owned(),
                rest.working(),
                number(whole.clone()).working(),
            ]);
            return Some((rows, passed + rest));
        };
        place += usize::from(!is_size);
        if !is_size || !here.is_zero() {
            passed = passed + here.clone();
            let label = if is_size {
                String::new()
            } else {
                place.to_string()
            };
            let so_far = number(passed.value.clone()?).working();
            rows.push(vec![
                label,
                meaning(family, &member[..at], *taken).ok()?,
                here.working(),
                so_far,
            ]);
        }
    }
    (passed.value.as_ref() == Some(whole) && !rows.is_empty()).then_some((rows, passed))
}

/// The members that begin with `prefix`, and either end there or go on with a choice below `taken`.
fn passed_at(
    query: &Query,
    index: &mut Index,
    prefix: &[Choice],
    taken: Choice,
) -> Option<Formula> {
    let family = index.question.family.clone();
    let state = state_after(&*family, prefix).ok()?;
    let next = |from: Choice| {
        family
            .next_choice(&state, from)
            .ok()
            .flatten()
            .filter(|choice| *choice < taken)
    };
    let choices = std::iter::successors(next(Choice::MIN), |choice| next(choice + 1))
        .take(MOST_BLOCKS + 1)
        .collect_vec();
    (choices.len() <= MOST_BLOCKS).then_some(())?;
    let block = |choice: &Choice| {
        let longer = [prefix, &[*choice]].concat();
        let size = Number::from(index.count_extending(&longer).ok()?);
        Some(
            unconditional(query, &longer)
                .filter(|ways| ways.value.as_ref() == Some(&size))
                .unwrap_or(number(size)),
        )
    };
    let blocks = choices
        .iter()
        .map(block)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .filter(|block| !block.is_zero());
    let terms = blocks
        .dedup_with_count()
        .map(|(alike, block)| number(alike) * block)
        .collect_vec();
    let is_member = family.is_member(&state) && query.question.holds(prefix).ok()?;
    let total = if terms.len() > 3 {
        number(sum(terms).value?)
    } else {
        sum(terms)
    };
    Some(total + i128::from(is_member))
}

/// The ways to finish a `perm`, `words` or `choose` that has no condition.
fn unconditional(query: &Query, prefix: &[Choice]) -> Option<Formula> {
    let draw = Problem::of(query)
        .draw_of_any_size()
        .filter(|_| query.question.is_unconditional())?;
    let (size, letters) = prefix.split_first()?;
    let used = letters.len() as i128;
    if draw.is_multiset {
        let taken = |letter: i128| letters.iter().filter(|used| **used == letter).count() as i128;
        let left = draw
            .copies()?
            .into_iter()
            .zip(0..)
            .map(|((_, copies), letter)| copies - taken(letter));
        return draw
            .is_permutation()
            .then(|| multinomial(&left.collect_vec()));
    }
    let gone = match (draw.is_ordered, draw.repeats) {
        (true, true) => 0,
        (true, false) => used,
        (false, repeats) => letters.last().map_or(0, |last| last + i128::from(!repeats)),
    };
    Some(ways(&draw, draw.stock - gone, size - used))
}
