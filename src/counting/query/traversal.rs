//! Goes through a query's members in order. Where the walk finds nothing for a while, it jumps to
//! the next member by counting.

use num_traits::{ToPrimitive, Zero};

use super::definition::Query;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::plan::{self, Index};
use crate::counting::tree::Choice;
use crate::counting::walk::{Step, Walk};

/// `check` gives up after so many steps.
const MOST_PLAIN_STEPS: u64 = 30_000_000;
const STEPS_BETWEEN_PAUSES: u64 = 5000;

pub(super) trait Visitor {
    /// Takes a member, and says whether to go on.
    fn member(&mut self, walk: &Walk) -> Result<bool>;

    /// The walk has come to a prefix. A visitor that takes all the members below it at once, no
    /// more than `room`, says how many.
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

impl Query {
    /// Shows the visitor the members in the window.
    pub(super) fn traverse(&self, visitor: &mut impl Visitor) -> Result<()> {
        // No listing ever gets as far as the largest word.
        let room = self
            .window
            .limit
            .as_ref()
            .and_then(ToPrimitive::to_u64)
            .unwrap_or(u64::MAX);
        if room == 0 {
            Ok(())
        } else if self.is_unindexed() {
            self.traverse_past_each(visitor, room)
        } else {
            self.traverse_with_jumps(visitor, room)
        }
    }

    fn traverse_with_jumps(&self, visitor: &mut impl Visitor, room: u64) -> Result<()> {
        let mut index = Index::of(&self.question)?;
        let mut walk = Walk::pruned(&index.question);
        let patience = self.steps_before_a_jump();
        // What `skip` leaves out is jumped over at once, by search if need be.
        let mut jump_at = if self.window.skip.is_zero() {
            patience
        } else {
            0
        };
        let mut may_jump = true;
        let mut taken = 0;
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
            let Some(found) = take_step(&mut walk, visitor, room - taken)? else {
                break;
            };
            if found > 0 {
                taken += found;
                jump_at = walk.steps + patience;
            }
        }
        Ok(())
    }

    /// How long the walk may go without finding a member. It is enough to climb out of one and into
    /// the next.
    fn steps_before_a_jump(&self) -> u64 {
        if plan::is_forcing() {
            return 3;
        }
        let longest = self
            .question
            .family
            .facts()
            .longest
            .map_or(0, |longest| longest.min(1 << 20));
        5000 + 2 * longest as u64
    }

    /// For classes and for `check`, where no member can be jumped to.
    fn traverse_past_each(&self, visitor: &mut impl Visitor, mut room: u64) -> Result<()> {
        let mut walk = if self.is_plain {
            self.plain_walk()?
        } else {
            Walk::pruned(&plan::narrowed(&self.question)?)
        };
        if self.skips_every_class()? {
            return Ok(());
        }
        budget::working_on("going through the members one by one", None);
        let mut to_skip = self.window.skip.clone();
        let mut pause_at = STEPS_BETWEEN_PAUSES;
        let group = self.symmetry.as_ref().filter(|_| !self.is_plain);
        let may_start = group.and_then(|group| group.test_of_prefixes(&self.question));
        while room > 0 {
            let found = match &may_start {
                Some(may_start) => advance_where(&mut walk, may_start, pause_at)?,
                None => walk.advance_within(pause_at)?,
            };
            match found {
                None if self.is_plain && walk.steps > MOST_PLAIN_STEPS => {
                    return Err(too_much_to_list());
                }
                None => {
                    visitor.pause(false)?;
                    pause_at += STEPS_BETWEEN_PAUSES;
                }
                Some(false) => break,
                Some(true) if !self.stands_for_its_class(walk.choices())? => {}
                Some(true) if !to_skip.is_zero() => to_skip -= 1_u8,
                Some(true) if visitor.member(&walk)? => room -= 1,
                Some(true) => break,
            }
        }
        Ok(())
    }

    /// Whether Burnside's lemma shows that `skip` leaves nothing.
    fn skips_every_class(&self) -> Result<bool> {
        if self.window.skip.is_zero() {
            return Ok(false);
        }
        let classes = self.count_classes()?;
        Ok(classes.is_some_and(|classes| classes <= self.window.skip))
    }

    fn stands_for_its_class(&self, member: &[Choice]) -> Result<bool> {
        match &self.symmetry {
            Some(group) => group.is_first(&self.question, member),
            None => Ok(true),
        }
    }

    /// A walk with no pruning. One that is guessed to be far too long is refused at once.
    fn plain_walk(&self) -> Result<Walk> {
        const HOPELESS: f64 = 20.0 * MOST_PLAIN_STEPS as f64;
        let mut walk = Walk::plain(&self.question);
        if self.window.limit.is_none() && walk.estimate(&[])? > HOPELESS {
            return Err(too_much_to_list());
        }
        Ok(walk)
    }
}

/// As [`Walk::advance_within`], but it passes over the prefixes that fail a test.
fn advance_where(
    walk: &mut Walk,
    may_start: &dyn Fn(&[Choice]) -> bool,
    steps: u64,
) -> Result<Option<bool>> {
    while walk.steps < steps {
        match walk.step()? {
            Step::Finished => return Ok(Some(false)),
            Step::Entered if !may_start(walk.choices()) => walk.skip_subtree(),
            Step::Entered if walk.is_member()? => return Ok(Some(true)),
            _ => {}
        }
    }
    Ok(None)
}

/// Makes one step, and says how many members the visitor took. `None` if it or the walk has
/// finished.
#[inline]
fn take_step(walk: &mut Walk, visitor: &mut impl Visitor, room: u64) -> Result<Option<u64>> {
    match walk.step()? {
        Step::Entered => {
            if let Some(members) = visitor.entered(walk, room)? {
                walk.skip_subtree();
                return Ok(Some(members));
            }
            if walk.is_member()? {
                return Ok(visitor.member(walk)?.then_some(1));
            }
        }
        Step::Left => visitor.left(),
        Step::Cut => {}
        Step::Finished => return Ok(None),
    }
    Ok(Some(0))
}

fn too_much_to_list() -> Fault {
    let fault = Fault::limit(
        "there is too much to list here: \
         `check` walks past every member of the family before any condition",
    );
    fault.with_help("try the same question at a smaller size, with up to about ten million members")
}
