//! Between members and their places in the order: one descent, asking at each step how many members extend the prefix.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Route, search};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter, State, state_after};
use crate::counting::walk::Walk;

pub(crate) struct Index {
    pub question: Question,
    /// Unset until it is first needed, and `None` if only the search applies.
    counter: Option<Option<Box<dyn Counter>>>,
    count: Option<BigUint>,
}

/// So few members are walked past sooner than a table is built.
const FEW: u64 = 1000;

impl Index {
    pub fn of(question: &Question) -> Result<Index> {
        question.check_letters()?;
        Ok(Index {
            question: super::narrowed(question)?,
            counter: None,
            count: None,
        })
    }

    /// Runs `work` with the counter, unless there is none or it gives up.
    fn with_counter<T>(
        &mut self,
        work: impl FnOnce(&Question, &mut dyn Counter) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.counter.is_none() {
            self.counter = Some(super::counter(&self.question)?);
        }
        let Some(Some(counter)) = &mut self.counter else {
            return Ok(None);
        };
        let outcome = super::unless_outgrown(work(&self.question, &mut **counter))?;
        if outcome.is_none() {
            self.counter = Some(None);
        }
        Ok(outcome)
    }

    /// How many members extend a prefix, which need not be a path of the tree. It gives up rather than search.
    pub(super) fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        if !self.question.family.has_path(prefix)? {
            return Ok(BigUint::ZERO);
        }
        self.with_counter(|_, counter| counter.extending(prefix))?
            .ok_or_else(Fault::outgrown)
    }

    /// The same for those whose next choice is below `bound`, if that is quicker than asking choice by choice.
    pub(super) fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let family = &self.question.family;
        let first = family
            .has_path(prefix)?
            .then(|| family.next_choice(&state_after(&**family, prefix)?, Choice::MIN));
        if first
            .transpose()?
            .flatten()
            .is_none_or(|first| bound <= first)
        {
            return Ok(Some(BigUint::ZERO));
        }
        Ok(self
            .with_counter(|_, counter| counter.below(prefix, bound))?
            .flatten())
    }

    /// The count, without the tables that prefixes need unless they are there already.
    pub(super) fn total(&mut self) -> Result<BigUint> {
        if self.counter.is_none() {
            super::count(&self.question)
        } else {
            self.count()
        }
    }

    /// How many members extend a prefix that is a path of the tree, by search if need be.
    pub fn count_extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let counted = self.with_counter(|_, counter| counter.extending(prefix))?;
        counted.map_or_else(|| search::count(&self.question, prefix), Ok)
    }

    /// Whether its counter, if it has one, is itself a search.
    pub(super) fn searches(&mut self) -> Result<Option<bool>> {
        self.with_counter(|_, counter| Ok(counter.searches()))
    }

    /// The count, unless it takes a search.
    pub fn quick_count(&mut self) -> Result<Option<BigUint>> {
        if self.count.is_none() {
            self.count = self
                .with_counter(|_, counter| {
                    (!counter.searches())
                        .then(|| counter.extending(&[]))
                        .transpose()
                })?
                .flatten();
        }
        Ok(self.count.clone())
    }

    pub fn count(&mut self) -> Result<BigUint> {
        let count = self
            .quick_count()?
            .map_or_else(|| super::count(&self.question), Ok)?;
        Ok(self.count.insert(count).clone())
    }

    /// The member at `index`, from 0, if there are so many.
    pub fn member_at(&mut self, index: &BigUint) -> Result<Option<Vec<Choice>>> {
        let (mut walk, mut to_pass) = (Walk::pruned(&self.question), index.clone());
        let is_near = *index < FEW.into();
        let mut walk_within = |patience| -> Result<Option<Option<Vec<Choice>>>> {
            while let Some(is_found) = walk.advance_within(patience)? {
                if !is_found || to_pass.is_zero() {
                    return Ok(Some(is_found.then(|| walk.choices().to_vec())));
                }
                to_pass -= 1_u8;
            }
            Ok(None)
        };
        if is_near
            && self.counter.is_none()
            && !super::route::is_forcing()
            && let Some(found) = walk_within(5 * FEW)?
        {
            return Ok(found);
        }
        let count = self.quick_count()?;
        let descended = self.with_counter(|question, counter| match count {
            Some(count) if *index >= count => Ok(Some(None)),
            Some(_) => counter
                .member_at(index)?
                .map_or_else(
                    || descend(question, counter, index.clone()),
                    |member| Ok(Some(member)),
                )
                .map(Some),
            None if is_near => Ok(None),
            None => descend(question, counter, index.clone()).map(Some),
        })?;
        match descended.flatten() {
            Some(found) => Ok(found),
            None => Route::Search
                .then(walk_within(u64::MAX))
                .map(Option::flatten),
        }
    }

    /// The members at these indices, which are below the count. A search finds them all in one pass.
    pub fn members_at(&mut self, indices: &[BigUint]) -> Result<Vec<Vec<Choice>>> {
        if self
            .with_counter(|_, counter| counter.extending(&[]))?
            .is_some()
        {
            return indices
                .iter()
                .map(|index| Ok(self.member_at(index)?.unwrap_or_default()))
                .collect();
        }
        let mut wanted: Vec<(&BigUint, usize)> = indices.iter().zip(0..).collect();
        wanted.sort_unstable();
        let (mut walk, mut passed, mut members) = (
            Walk::pruned(&self.question),
            BigUint::ZERO,
            vec![Vec::new(); indices.len()],
        );
        for (index, place) in wanted {
            while passed <= *index && walk.advance()? {
                passed += 1_u8;
            }
            members[place] = walk.choices().to_vec();
        }
        Ok(members)
    }

    /// How many members come before this one.
    pub fn index_of(&mut self, member: &[Choice]) -> Result<BigUint> {
        let counted = self.with_counter(|question, counter| {
            counter
                .index_of(member)?
                .map_or_else(|| ascend(question, counter, member), Ok)
        })?;
        counted.map_or_else(
            || {
                Route::Search.then(ascend(
                    &self.question,
                    &mut Searcher(&self.question),
                    member,
                ))
            },
            Ok,
        )
    }
}

struct Searcher<'a>(&'a Question);

impl Counter for Searcher<'_> {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        search::count(self.0, prefix)
    }
}

fn is_counted(question: &Question, state: &State, prefix: &[Choice]) -> Result<bool> {
    Ok(question.family.is_member(state) && question.holds(prefix)?)
}

fn descend(
    question: &Question,
    counter: &mut dyn Counter,
    mut index: BigUint,
) -> Result<Option<Vec<Choice>>> {
    let (family, mut prefix) = (&question.family, Vec::new());
    let mut state = family.root();
    loop {
        if is_counted(question, &state, &prefix)? {
            if index.is_zero() {
                return Ok(Some(prefix));
            }
            index -= 1_u8;
        }
        let Some(choice) = pick(question, counter, &state, &mut prefix, &mut index)? else {
            return Ok(None);
        };
        family.advance(&mut state, choice)?;
        prefix.push(choice);
    }
}

/// The choice under which the member at `index` lies. The members under earlier choices are taken off the index.
fn pick(
    question: &Question,
    counter: &mut dyn Counter,
    state: &State,
    prefix: &mut Vec<Choice>,
    index: &mut BigUint,
) -> Result<Option<Choice>> {
    /// After so many choices one by one, the rest are bisected if the counter can.
    const ONE_BY_ONE: u32 = 4;
    let (mut from, mut tried, start) = (Choice::MIN, 0, index.clone());
    while let Some(choice) = question.family.next_choice(state, from)? {
        budget::poll()?;
        tried += 1;
        if tried == ONE_BY_ONE && counter.below(prefix, choice)?.is_some() {
            let mut below =
                |bound: Choice| counter.below(prefix, bound)?.ok_or_else(Fault::outgrown);
            // Gallop, and then bisect, keeping `below(low) <= start < below(high)`.
            let (mut low, mut reach) = (choice, 1);
            let mut high = loop {
                let probe = low.saturating_add(reach);
                if below(probe)? > start {
                    break probe;
                } else if question.family.next_choice(state, probe)?.is_none() {
                    return Ok(None);
                }
                (low, reach) = (probe, reach.saturating_mul(4));
            };
            while high - low > 1 {
                let middle = low + (high - low) / 2;
                *if below(middle)? > start {
                    &mut high
                } else {
                    &mut low
                } = middle;
            }
            *index = &start - below(low)?;
            return Ok(Some(low));
        }
        prefix.push(choice);
        let count = counter.extending(prefix)?;
        prefix.pop();
        if *index < count {
            return Ok(Some(choice));
        }
        *index -= count;
        from = choice + 1;
    }
    Ok(None)
}

fn ascend(question: &Question, counter: &mut dyn Counter, member: &[Choice]) -> Result<BigUint> {
    let (family, mut index, mut prefix) = (&question.family, BigUint::ZERO, Vec::new());
    let mut state = family.root();
    for taken in member {
        budget::poll()?;
        index += u8::from(is_counted(question, &state, &prefix)?);
        let mut next = family
            .next_choice(&state, Choice::MIN)?
            .filter(|choice| choice < taken);
        if next.is_some()
            && let Some(below) = counter.below(&prefix, *taken)?
        {
            (index, next) = (index + below, None);
        }
        while let Some(choice) = next {
            prefix.push(choice);
            index += counter.extending(&prefix)?;
            prefix.pop();
            next = family
                .next_choice(&state, choice + 1)?
                .filter(|choice| choice < taken);
        }
        family.advance(&mut state, *taken)?;
        prefix.push(*taken);
    }
    Ok(index)
}
