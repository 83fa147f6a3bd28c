//! Parts of a query as queries of their own: a shard, and what `skip` and `limit` leave.

use num_bigint::BigUint;

use super::{Query, Window};
use crate::counting::family::Family;
use crate::counting::family::Restricted;
use crate::counting::fault::Result;
use crate::counting::plan::{self, Index};
use crate::counting::question::Question;
use crate::counting::tree::Choice;
use crate::counting::walk::Walk;

impl Query {
    /// The slice at `index`, from 0, of so many consecutive ones.
    pub fn shard(&self, index: &BigUint, shards: &BigUint) -> Result<Query> {
        const TOO_MANY_TO_LIST: u64 = 1 << 40;
        let count = match self.burnside()? {
            _ if !self.window.is_whole() => Some(self.count()?),
            Some(mut burnside) => {
                Some(burnside.count()?).filter(|count| *count > TOO_MANY_TO_LIST.into())
            }
            None if self.symmetry.is_some() => None,
            None => Index::of(&self.question)?.quick_count()?,
        };
        let ends = |count: &BigUint| (count * index / shards, count * (index + 1_u8) / shards);
        if let Some((first, beyond)) = count.as_ref().map(ends) {
            return Ok(self.within(self.window.then(&Window {
                limit: Some(beyond - &first),
                skip: first,
            })));
        }
        let wanted = usize::try_from(shards * 64_u8)
            .unwrap_or(usize::MAX)
            .min(1 << 20);
        let pieces = plan::pieces(&mut Walk::pruned(&self.question), &[], wanted)?;
        let (first, beyond) = ends(&pieces.len().into());
        let [first, beyond] = [first, beyond].map(|end| usize::try_from(end).unwrap_or(usize::MAX));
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
        last.last_mut().into_iter().for_each(|choice| *choice -= 1);
        last.push(Choice::MAX);
        Ok(self.restricted(Restricted::shard(
            self.question.family.shared(),
            pieces[first].prefix.clone(),
            last,
        )))
    }

    /// The same members with no window, so that a further condition or symmetry applies to them alone.
    pub fn unwindowed(&self) -> Result<Query> {
        let family = self.question.family.shared();
        if self.window.is_whole() {
            return Ok(self.clone());
        } else if let Some(group) = &self.symmetry {
            let mut members = Vec::new();
            self.for_each(|member| {
                group
                    .class_of(&self.question.family, member)
                    .map(|class| members.extend(class))
            })?;
            return Ok(self.restricted(Restricted::to(family, members)));
        }
        let Some(first) = self.member_at(&BigUint::ZERO)? else {
            return Ok(self.restricted(Restricted::to(family, Vec::new())));
        };
        let last = self
            .window
            .limit
            .as_ref()
            .map(|limit| self.member_at(&(limit - 1_u8)))
            .transpose()?
            .flatten();
        Ok(self.restricted(Restricted::between(
            family,
            first,
            last.unwrap_or(vec![Choice::MAX]),
        )))
    }

    fn restricted(&self, family: Restricted) -> Query {
        Query {
            question: Question {
                family: Family::from(family),
                ..self.question.clone()
            },
            ..self.within(Window::default())
        }
    }
}
