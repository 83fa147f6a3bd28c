//! `sample`: exactly uniform members.
//!
//! What a seed gives is promised for good. Each draw is the member at a uniform index or, under a
//! symmetry for which `Burnside::for_sampling` has a table, what `Burnside::draw` gives.

use num_bigint::BigUint;

use super::definition::Query;
use crate::counting::budget;
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::number::Random;
use crate::counting::plan::Index;
use crate::counting::symmetry::{Burnside, Group};
use crate::counting::tree::Choice;

pub(super) type Take<'a> = &'a mut dyn FnMut(&[Choice]) -> Result<()>;

impl Query {
    /// Hands over so many independent draws.
    pub fn sample(&self, draws: u128, random: &mut Random, take: Take) -> Result<()> {
        if let Some(group) = &self.symmetry
            && self.window.is_whole()
            && !self.is_plain
            && let Some(burnside) = Burnside::for_sampling(&self.question, group)?
        {
            self.sample_classes(group, burnside, draws, random, take)
        } else if self.is_unindexed() {
            self.sample_from_listing(draws, random, take)
        } else {
            self.sample_by_index(draws, random, take)
        }
    }

    fn sample_classes(
        &self,
        group: &Group,
        mut burnside: Burnside,
        draws: u128,
        random: &mut Random,
        take: Take,
    ) -> Result<()> {
        refuse_none(&burnside.count()?)?;
        for _ in 0..draws {
            budget::poll()?;
            let member = burnside.draw(random)?;
            take(&group.first_of(&self.question, &member)?.unwrap_or(member))?;
        }
        Ok(())
    }

    fn sample_from_listing(&self, draws: u128, random: &mut Random, take: Take) -> Result<()> {
        let members = self.choices_of_all()?;
        let count = BigUint::from(members.len());
        refuse_none(&count)?;
        take_listed(&members, draws, || random.below(&count), take)
    }

    fn sample_by_index(&self, draws: u128, random: &mut Random, take: Take) -> Result<()> {
        /// A search finds so many in one pass.
        const BATCH_OF_A_SEARCH: u128 = 1 << 16;
        let mut index = Index::of(&self.question)?;
        let count = if self.window.is_whole() {
            index.count()?
        } else {
            self.count()?
        };
        refuse_none(&count)?;
        let most_at_once = if index.quick_count()?.is_some() {
            1
        } else {
            BATCH_OF_A_SEARCH
        };
        self.take_indexed(index, draws, most_at_once, || random.below(&count), take)
    }

    pub(super) fn choices_of_all(&self) -> Result<Vec<Vec<Choice>>> {
        let mut members = Vec::new();
        self.for_each(|member| {
            members.push(member.to_vec());
            budget::poll()
        })?;
        Ok(members)
    }

    /// Hands over the members at the places in the window that `pick` gives, looked up in batches.
    pub(super) fn take_indexed(
        &self,
        mut index: Index,
        mut draws: u128,
        most_at_once: u128,
        mut pick: impl FnMut() -> BigUint,
        take: Take,
    ) -> Result<()> {
        while draws > 0 {
            budget::poll()?;
            let batch = draws.min(most_at_once);
            let indices: Vec<BigUint> = (0..batch).map(|_| &self.window.skip + pick()).collect();
            for member in index.members_at(&indices)? {
                take(&member)?;
            }
            draws -= batch;
        }
        Ok(())
    }
}

/// Hands over the members at the places that `pick` gives.
pub(super) fn take_listed(
    members: &[Vec<Choice>],
    draws: u128,
    mut pick: impl FnMut() -> BigUint,
    take: Take,
) -> Result<()> {
    for _ in 0..draws {
        budget::poll()?;
        let index = usize::try_from(pick()).ok();
        let member = index.and_then(|index| members.get(index));
        take(member.or_internal("a listing is as long as its count")?)?;
    }
    Ok(())
}

pub(super) fn refuse_none(count: &BigUint) -> Result<()> {
    if *count == BigUint::ZERO {
        return Err(Fault::undefined(
            "this family has no members, so there is nothing to draw",
        ));
    }
    Ok(())
}
