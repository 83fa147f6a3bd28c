//! Goes through a query's members in order. Where the walk finds nothing for a while, it jumps to the next by counting.

use num_bigint::BigUint;
use num_traits::Zero;

use super::Query;
use super::printer::Printer;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::plan::{self, Index};
use crate::counting::tree::Choice;
use crate::counting::walk::{Step, Walk};

/// `check` gives up after so many steps.
const MOST_PLAIN_STEPS: u64 = 30_000_000;

pub(super) trait Visitor {
    /// Takes a member, and says whether to go on.
    fn member(&mut self, walk: &Walk) -> Result<bool>;

    /// The walk has come to a prefix. A visitor that takes all below it at once, no more than `room`, says how many.
    fn entered(&mut self, _walk: &Walk, _room: u64) -> Result<Option<u64>> {
        Ok(None)
    }

    /// The walk has left a prefix.
    fn left(&mut self) {}

    /// The walk has been moved to another part of the tree.
    fn moved(&mut self) {}

    /// Called now and then, and before any long wait.
    fn pause(&mut self, _is_long: bool) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(&[Choice]) -> Result<bool>> Visitor for F {
    fn member(&mut self, walk: &Walk) -> Result<bool> {
        self(walk.choices())
    }
}

fn too_much_to_list() -> Fault {
    Fault::limit("there is too much to list here: `check` walks past every member of the family before any condition")
        .with_help("try the same question at a smaller size, with up to about ten million members")
}

impl Query {
    /// Prints each member on a line. Lines are handed over many at a time.
    pub fn list(&self, take: &mut dyn FnMut(Vec<u8>) -> Result<()>) -> Result<()> {
        const LONG: usize = 5000;
        // A walk holds a state for each entry, which for a long order taken from the middle is far too much.
        if self.window.limit.is_some()
            && !self.window.skip.is_zero()
            && !self.is_unindexed()
            && self.question.family.facts().size > Some(LONG)
        {
            let (mut index, mut place) = (Index::of(&self.question)?, BigUint::ZERO);
            while self.window.limit.as_ref() > Some(&place)
                && let Some(member) = index.member_at(&(&self.window.skip + &place))?
            {
                take((self.question.family.print(&member)? + "\n").into_bytes())?;
                place += 1_u8;
            }
            return Ok(());
        }
        let mut printer = Printer::new(&self.question.family, !self.is_unindexed(), take);
        let outcome = self.tour(&mut printer);
        outcome.and(printer.pause(true))
    }

    /// Hands over each member, until `take` says false.
    pub fn visit(&self, mut take: &mut dyn FnMut(&[Choice]) -> Result<bool>) -> Result<()> {
        self.tour(&mut take)
    }

    pub fn for_each(&self, mut take: impl FnMut(&[Choice]) -> Result<()>) -> Result<()> {
        self.visit(&mut |member| take(member).map(|()| true))
    }

    fn tour(&self, visitor: &mut impl Visitor) -> Result<()> {
        let room = self
            .window
            .limit
            .as_ref()
            .map_or(u64::MAX, |limit| u64::try_from(limit).unwrap_or(u64::MAX));
        if room == 0 {
            Ok(())
        } else if self.is_unindexed() {
            self.tour_past_each(visitor, room)
        } else {
            self.tour_with_jumps(visitor, room)
        }
    }

    fn tour_with_jumps(&self, visitor: &mut impl Visitor, room: u64) -> Result<()> {
        let mut index = Index::of(&self.question)?;
        let (mut walk, mut taken) = (Walk::pruned(&index.question), 0);
        let longest = self
            .question
            .family
            .facts()
            .longest
            .map_or(0, |longest| longest.min(1 << 20) as u64);
        let patience = if plan::is_forcing() {
            3
        } else {
            5000 + 2 * longest
        };
        let (mut jump_at, mut may_jump) = (
            if self.window.skip.is_zero() {
                patience
            } else {
                0
            },
            true,
        );
        while taken < room {
            if walk.steps >= jump_at {
                visitor.pause(may_jump)?;
                may_jump = may_jump && index.quick_count()?.is_some();
                if may_jump || jump_at == 0 {
                    let Some(member) = index.member_at(&(&self.window.skip + taken))? else {
                        break;
                    };
                    walk.seek(&member)?;
                    visitor.moved();
                }
                jump_at = walk.steps + patience;
            }
            let found = match walk.step()? {
                Step::Entered => match visitor.entered(&walk, room - taken)? {
                    Some(members) => {
                        walk.skip_subtree();
                        members
                    }
                    None if !walk.is_member()? => 0,
                    None if visitor.member(&walk)? => 1,
                    None => break,
                },
                Step::Left => {
                    visitor.left();
                    0
                }
                Step::Cut => 0,
                Step::Finished => break,
            };
            if found > 0 {
                (taken, jump_at) = (taken + found, walk.steps + patience);
            }
        }
        Ok(())
    }

    fn tour_past_each(&self, visitor: &mut impl Visitor, mut room: u64) -> Result<()> {
        const BETWEEN_PAUSES: u64 = 5000;
        let mut walk = if self.is_plain {
            self.plain_walk()?
        } else {
            Walk::pruned(&plan::narrowed(&self.question)?)
        };
        let mut to_skip = self.window.skip.clone();
        if !to_skip.is_zero()
            && let Some(mut burnside) = self.burnside()?
            && burnside.count()? <= to_skip
        {
            return Ok(());
        }
        budget::working_on("going through the members one by one", None);
        let mut pause_at = BETWEEN_PAUSES;
        while room > 0 {
            match walk.advance_within(pause_at)? {
                None if self.is_plain && walk.steps > MOST_PLAIN_STEPS => {
                    return Err(too_much_to_list());
                }
                None => pause_at = visitor.pause(false).map(|()| pause_at + BETWEEN_PAUSES)?,
                Some(false) => break,
                Some(true)
                    if !self.symmetry.as_ref().map_or(Ok(true), |group| {
                        group.is_first(&self.question, walk.choices())
                    })? => {}
                Some(true) if !to_skip.is_zero() => to_skip -= 1_u8,
                Some(true) => room = if visitor.member(&walk)? { room - 1 } else { 0 },
            }
        }
        Ok(())
    }

    fn plain_walk(&self) -> Result<Walk> {
        let mut walk = Walk::plain(&self.question);
        let is_hopeless =
            self.window.limit.is_none() && walk.estimate(&[])? > 20.0 * MOST_PLAIN_STEPS as f64;
        if is_hopeless {
            Err(too_much_to_list())
        } else {
            Ok(walk)
        }
    }
}
