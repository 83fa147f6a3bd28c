//! Parts of a query as queries of their own: a shard, and what `skip` and `limit` leave.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::definition::Query;
use super::window::Window;
use crate::counting::family::Restricted;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::plan::{self, Index};
use crate::counting::question::Question;
use crate::counting::tree::Choice;
use crate::counting::walk::Walk;

impl Query {
    /// The slice at `index`, from 0, of so many consecutive ones. They are equal where the count is
    /// quick to get, and are otherwise runs of subtrees.
    pub fn shard(&self, index: &BigUint, shards: &BigUint) -> Result<Query> {
        let Some(count) = self.count_for_shards()? else {
            return self.shard_of_subtrees(index, shards);
        };
        let Range { start, end } = share_of(&count, index, shards);
        let window = Window {
            limit: Some(end - &start),
            skip: start,
        };
        Ok(self.within(self.window.then(&window)))
    }

    /// The count, if shards are to be cut by it.
    fn count_for_shards(&self) -> Result<Option<BigUint>> {
        const TOO_MANY_TO_LIST: u64 = 1 << 40;
        if !self.window.is_whole() {
            return self.count().map(Some);
        }
        match self.count_classes()? {
            // A shard that is cut by count must walk past the earlier classes, so subtrees are
            // better.
            Some(classes) => Ok(Some(classes).filter(|count| *count > TOO_MANY_TO_LIST.into())),
            None if self.symmetry.is_some() => Ok(None),
            None => Index::of(&self.question)?.quick_count(),
        }
    }

    fn shard_of_subtrees(&self, index: &BigUint, shards: &BigUint) -> Result<Query> {
        const PIECES_FOR_A_SHARD: u8 = 64;
        const MOST_PIECES: usize = 1 << 20;
        let wanted = (shards * PIECES_FOR_A_SHARD)
            .to_usize()
            .map_or(MOST_PIECES, |wanted| wanted.min(MOST_PIECES));
        let pieces = plan::pieces(&mut Walk::pruned(&self.question), &[], wanted)?;
        let share = share_of(&pieces.len().into(), index, shards);
        let first = share
            .start
            .to_usize()
            .or_internal("a shard starts among the pieces")?;
        let beyond = share
            .end
            .to_usize()
            .or_internal("a shard ends among the pieces")?;
        if first == beyond {
            return Ok(self.within(Window {
                limit: Some(BigUint::ZERO),
                ..Window::default()
            }));
        }
        // A path that comes just before the next shard's first piece.
        let mut last = pieces
            .get(beyond)
            .map_or(Vec::new(), |piece| piece.prefix.clone());
        if let Some(choice) = last.last_mut() {
            *choice -= 1;
        }
        last.push(Choice::MAX);
        let family = self.question.family.shared();
        Ok(self.restricted(Restricted::shard(
            family,
            pieces[first].prefix.clone(),
            last,
        )))
    }

    /// The same members with no window, so that a further condition or symmetry applies to them
    /// alone.
    pub fn unwindowed(&self) -> Result<Query> {
        if self.window.is_whole() {
            return Ok(self.clone());
        }
        let family = self.question.family.shared();
        if let Some(group) = &self.symmetry {
            let mut members = Vec::new();
            self.for_each(|member| {
                members.extend(group.class_of(&self.question.family, member)?);
                Ok(())
            })?;
            return Ok(self.restricted(Restricted::to(family, members)));
        }
        let Some(first) = self.member_at(&BigUint::ZERO)? else {
            return Ok(self.restricted(Restricted::to(family, Vec::new())));
        };
        let last = match &self.window.limit {
            Some(limit) => self.member_at(&(limit - 1_u8))?,
            None => None,
        };
        let beyond_every_member = vec![Choice::MAX];
        Ok(self.restricted(Restricted::between(
            family,
            first,
            last.unwrap_or(beyond_every_member),
        )))
    }

    /// The same question about a part of the family, with no window.
    fn restricted(&self, part: Restricted) -> Query {
        let question = Question {
            family: part.into(),
            ..self.question.clone()
        };
        Query {
            question,
            ..self.within(Window::default())
        }
    }
}

/// The indices below `count` that fall to one of so many shards.
fn share_of(count: &BigUint, index: &BigUint, shards: &BigUint) -> Range<BigUint> {
    count * index / shards..count * (index + 1_u8) / shards
}
