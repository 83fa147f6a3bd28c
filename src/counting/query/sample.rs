//! Exactly uniform members. What a seed gives is promised for good: each draw is the member at a uniform index, or, under
//! a symmetry where Burnside's lemma applies, what `Burnside::draw` gives. Neither depends on the route that counts.

use num_bigint::BigUint;

use super::Query;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Random;
use crate::counting::plan::Index;
use crate::counting::symmetry::Burnside;
use crate::counting::tree::Choice;

fn refuse_none(count: &BigUint) -> Result<()> {
    if *count == BigUint::ZERO {
        Err(Fault::undefined(
            "this family has no members, so there is nothing to draw",
        ))
    } else {
        Ok(())
    }
}

impl Query {
    pub fn sample(
        &self,
        draws: u128,
        random: &mut Random,
        take: &mut dyn FnMut(&[Choice]) -> Result<()>,
    ) -> Result<()> {
        let mut draws = (0..draws).map(|_| budget::poll());
        if let Some(group) = self
            .symmetry
            .as_ref()
            .filter(|_| self.window.is_whole() && !self.is_plain)
            && let Some(mut burnside) = Burnside::of(&self.question, group)?
        {
            refuse_none(&burnside.count()?)?;
            return draws.try_for_each(|polled| {
                let member = polled.and_then(|()| burnside.draw(random))?;
                take(&group.first_of(&self.question, &member)?.unwrap_or(member))
            });
        } else if self.is_unindexed() {
            let mut members = Vec::new();
            self.for_each(|member| budget::poll().map(|()| members.push(member.to_vec())))?;
            let count = BigUint::from(members.len());
            refuse_none(&count)?;
            return draws.try_for_each(|polled| {
                polled.and_then(|()| {
                    take(&members[usize::try_from(random.below(&count)).unwrap_or(0)])
                })
            });
        }
        let mut index = Index::of(&self.question)?;
        let count = if self.window.is_whole() {
            index.count()?
        } else {
            self.count()?
        };
        refuse_none(&count)?;
        // A search finds a whole batch in one pass.
        let batch = if index.quick_count()?.is_some() {
            1
        } else {
            1 << 16
        };
        loop {
            let indices = draws
                .by_ref()
                .take(batch)
                .map(|polled| polled.map(|()| &self.window.skip + random.below(&count)))
                .collect::<Result<Vec<_>>>()?;
            if indices.is_empty() {
                return Ok(());
            }
            index
                .members_at(&indices)?
                .iter()
                .try_for_each(|member| take(member))?;
        }
    }
}
