//! A query's members one at a time, for a caller that pulls them and may stop at any point.
//!
//! It gives the members of a listing in the same way: it walks the pruned tree, and where the walk
//! finds nothing for a while, it jumps to the next member by counting, if counting is quick. Under
//! a symmetry it walks past every member, and keeps the first of each class.

use num_bigint::BigUint;
use num_traits::Zero;

use super::definition::Query;
use crate::counting::fault::Result;
use crate::counting::plan::{self, Index};
use crate::counting::tree::Choice;
use crate::counting::walk::{Situation, Walk};

/// The steps that a walk may take without finding a member, before a jump is tried. A jump makes
/// its tables afresh, which costs about as much.
const STEPS_BEFORE_A_JUMP: u64 = 20_000;

pub(crate) struct Cursor {
    query: Query,
    walk: Walk,
    /// How many members have been given.
    given: u64,
    /// The most that the query's `limit` lets through.
    limit: u64,
    /// How many classes are still to be walked past, for `skip` under a symmetry.
    classes_to_skip: BigUint,
    /// False once counting has proved slow.
    may_jump: bool,
    /// Whether situations come again, and bring the same entries after them when they do.
    repeats: bool,
}

impl Cursor {
    pub fn new(query: Query) -> Result<Cursor> {
        query.question.check_letters()?;
        let limit = query.window.limit.as_ref();
        let walk = Walk::pruned(&plan::narrowed(&query.question)?);
        let repeats = query.symmetry.is_none()
            && query.question.family.gatherer().is_none()
            && !walk.question.family.facts().rarely_merges;
        Ok(Cursor {
            walk,
            repeats,
            given: 0,
            limit: limit.map_or(u64::MAX, |limit| limit.try_into().unwrap_or(u64::MAX)),
            classes_to_skip: query.window.skip.clone(),
            may_jump: true,
            query,
        })
    }

    /// The choices of the next member. Do not ask again after `None` or an error.
    pub fn advance(&mut self) -> Result<Option<&[Choice]>> {
        if self.given == self.limit {
            return Ok(None);
        }
        let is_found = if self.query.symmetry.is_some() {
            self.advance_to_class()?
        } else {
            self.advance_to_member()?
        };
        if !is_found {
            return Ok(None);
        }
        self.given += 1;
        Ok(Some(self.walk.choices()))
    }

    /// The choices of the member last given.
    pub fn choices(&self) -> &[Choice] {
        self.walk.choices()
    }

    /// The walk's era, if it is worth looking for equal situations in it.
    pub fn era(&self) -> Option<u32> {
        self.walk.era().filter(|_| self.repeats)
    }

    /// The situation after so many choices of the member last given.
    pub fn situation_at(&self, depth: usize) -> Option<&Situation> {
        self.walk.situation_at(depth)
    }

    /// Counts as given the other members that share so many choices with the last one. There must
    /// be `count` of them. It does nothing, and says false, if the `limit` ends among them.
    pub fn pass_over(&mut self, depth: usize, count: u64) -> bool {
        if count > self.limit - self.given {
            return false;
        }
        self.given += count;
        self.walk.skip_subtree_at(depth);
        true
    }

    /// Walks on to the next member that stands for its class, and says whether there is one.
    fn advance_to_class(&mut self) -> Result<bool> {
        while self.walk.advance()? {
            if let Some(group) = &self.query.symmetry
                && !group.is_first(&self.query.question, self.walk.choices())?
            {
                continue;
            }
            if self.classes_to_skip.is_zero() {
                return Ok(true);
            }
            self.classes_to_skip -= 1_u8;
        }
        Ok(false)
    }

    /// Walks or jumps to the next member, and says whether there is one.
    fn advance_to_member(&mut self) -> Result<bool> {
        if self.given == 0 && !self.query.window.skip.is_zero() {
            return self.jump(Index::of(&self.query.question)?);
        }
        if self.may_jump {
            // The extra for the depth lets the walk climb from one long member to the next.
            let depth = self.walk.choices().len() as u64;
            let last_step = self.walk.steps + STEPS_BEFORE_A_JUMP + 2 * depth;
            if let Some(is_found) = self.walk.advance_within(last_step)? {
                return Ok(is_found);
            }
            let mut index = Index::of(&self.query.question)?;
            if index.quick_count()?.is_some() {
                return self.jump(index);
            }
            self.may_jump = false;
        }
        self.walk.advance()
    }

    /// Puts the walk on the next member by its position, and says whether there is one.
    fn jump(&mut self, mut index: Index) -> Result<bool> {
        let position = &self.query.window.skip + self.given;
        let Some(member) = index.member_at(&position)? else {
            return Ok(false);
        };
        self.walk.seek(&member)?;
        self.walk.advance()
    }
}
