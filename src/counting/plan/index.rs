//! A question that is ready for `nth`, `rank` and `sample`. It keeps the planner's counter, with
//! its tables, from one request to the next, and falls back on a search if that gives up.

use num_bigint::BigUint;
use num_traits::Zero;

use super::descent::Descent;
use super::forcing::is_forcing;
use super::narrow::narrowed;
use super::planner::Planner;
use super::route::Route;
use super::search::{self, Searcher};
use crate::counting::fault::{Fault, OrInternal, Result, unless_outgrown};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter, state_after};
use crate::counting::walk::Walk;

/// So few members are walked past sooner than a table is built.
const FEW: u64 = 1000;

pub(crate) struct Index {
    /// It has been narrowed.
    pub question: Question,
    planner: Planner,
    plan: Plan,
    count: Option<BigUint>,
}

enum Plan {
    NotYetMade,
    Counter(Box<dyn Counter>),
    OnlySearch,
}

/// A member, or `None` where there are not so many.
type Found = Option<Vec<Choice>>;

impl Index {
    pub(super) fn planned_by(planner: Planner, question: &Question) -> Result<Index> {
        question.check_letters()?;
        Ok(Index {
            question: narrowed(question)?,
            planner,
            plan: Plan::NotYetMade,
            count: None,
        })
    }

    /// The count, by search if need be.
    pub fn count(&mut self) -> Result<BigUint> {
        let count = match self.quick_count()? {
            Some(count) => count,
            None => self.planner.count(&self.question)?,
        };
        self.count = Some(count.clone());
        Ok(count)
    }

    /// The count, unless it takes a search.
    pub fn quick_count(&mut self) -> Result<Option<BigUint>> {
        if self.count.is_none() && self.searches()? == Some(false) {
            self.count = self.with_counter(|_, counter| counter.extending(&[]))?;
        }
        Ok(self.count.clone())
    }

    /// How many members extend a prefix that is a path of the tree, by search if need be.
    pub fn count_extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        match self.with_counter(|_, counter| counter.extending(prefix))? {
            Some(count) => Ok(count),
            None => search::count(&self.question, prefix),
        }
    }

    /// The member at `index`, from 0, if there are so many.
    pub fn member_at(&mut self, index: &BigUint) -> Result<Found> {
        let mut stroll = Stroll {
            walk: Walk::pruned(&self.question),
            to_pass: index.clone(),
        };
        let is_near = *index < FEW.into();
        if is_near
            && matches!(self.plan, Plan::NotYetMade)
            && !is_forcing()
            && let Some(found) = stroll.within(5 * FEW)?
        {
            return Ok(found);
        }
        if let Some(found) = self.member_by_counting(index, is_near)? {
            return Ok(found);
        }
        Route::Search.taken();
        Ok(stroll.within(u64::MAX)?.flatten())
    }

    /// `None` if there is no counter, or a walk would be quicker.
    fn member_by_counting(&mut self, index: &BigUint, is_near: bool) -> Result<Option<Found>> {
        let count = self.quick_count()?;
        if count.is_none() && is_near {
            return Ok(None);
        }
        self.with_counter(|question, counter| {
            if let Some(count) = count {
                if *index >= count {
                    return Ok(None);
                }
                if let Some(member) = counter.member_at(index)? {
                    return Ok(Some(member));
                }
            }
            Descent::new(question, counter).member_at(index.clone())
        })
    }

    /// The members at these indices, which are below the count. A search finds them all in one
    /// pass.
    pub fn members_at(&mut self, indices: &[BigUint]) -> Result<Vec<Vec<Choice>>> {
        if self
            .with_counter(|_, counter| counter.extending(&[]))?
            .is_some()
        {
            let member_at = |index| {
                self.member_at(index)?
                    .or_internal("an index below the count has a member")
            };
            return indices.iter().map(member_at).collect();
        }
        let mut ascending: Vec<(&BigUint, usize)> = indices.iter().zip(0..).collect();
        ascending.sort_unstable();
        let mut walk = Walk::pruned(&self.question);
        let mut passed = BigUint::ZERO;
        let mut members = vec![Vec::new(); indices.len()];
        for (index, place) in ascending {
            while passed <= *index && walk.advance()? {
                passed += 1_u8;
            }
            members[place] = walk.choices().to_vec();
        }
        Ok(members)
    }

    /// How many members come before this one.
    pub fn index_of(&mut self, member: &[Choice]) -> Result<BigUint> {
        let counted = self.with_counter(|question, counter| match counter.index_of(member)? {
            Some(index) => Ok(index),
            None => Descent::new(question, counter).index_of(member),
        })?;
        if let Some(index) = counted {
            return Ok(index);
        }
        Route::Search.taken();
        Descent::new(&self.question, &mut Searcher(&self.question)).index_of(member)
    }

    /// Runs `work` with the counter. `None` if there is none or it gives up, and then it is
    /// dropped.
    fn with_counter<T>(
        &mut self,
        work: impl FnOnce(&Question, &mut dyn Counter) -> Result<T>,
    ) -> Result<Option<T>> {
        if matches!(self.plan, Plan::NotYetMade) {
            let counter = self.planner.counter(&self.question)?;
            self.plan = counter.map_or(Plan::OnlySearch, Plan::Counter);
        }
        let Plan::Counter(counter) = &mut self.plan else {
            return Ok(None);
        };
        let outcome = unless_outgrown(work(&self.question, &mut **counter))?;
        if outcome.is_none() {
            self.plan = Plan::OnlySearch;
        }
        Ok(outcome)
    }
}

/// For the shortcuts that cut a question into simpler ones. They give up rather than search.
impl Index {
    /// How many members extend a prefix, which need not be a path of the tree.
    pub(super) fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        if !self.question.family.has_path(prefix)? {
            return Ok(BigUint::ZERO);
        }
        self.with_counter(|_, counter| counter.extending(prefix))?
            .ok_or_else(Fault::outgrown)
    }

    /// The same for those whose next choice is below `bound`, if that is quicker than asking choice
    /// by choice.
    pub(super) fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let family = &*self.question.family;
        if !family.has_path(prefix)? {
            return Ok(Some(BigUint::ZERO));
        }
        let first = family.next_choice(&state_after(family, prefix)?, Choice::MIN)?;
        if first.is_none_or(|first| bound <= first) {
            return Ok(Some(BigUint::ZERO));
        }
        Ok(self
            .with_counter(|_, counter| counter.below(prefix, bound))?
            .flatten())
    }

    /// The count, without the tables that prefixes need unless they are there already.
    pub(super) fn total(&mut self) -> Result<BigUint> {
        match self.plan {
            Plan::NotYetMade => self.planner.count(&self.question),
            _ => self.count(),
        }
    }

    /// Whether its counter, if it has one, is itself a search.
    pub(super) fn searches(&mut self) -> Result<Option<bool>> {
        self.with_counter(|_, counter| Ok(counter.searches()))
    }
}

/// A walk past so many members to the next, which can be stopped and taken up again.
struct Stroll {
    walk: Walk,
    to_pass: BigUint,
}

impl Stroll {
    /// `None` if the walk has made so many steps in all, and has not arrived.
    fn within(&mut self, steps: u64) -> Result<Option<Found>> {
        while let Some(is_found) = self.walk.advance_within(steps)? {
            if !is_found {
                return Ok(Some(None));
            }
            if self.to_pass.is_zero() {
                return Ok(Some(Some(self.walk.choices().to_vec())));
            }
            self.to_pass -= 1_u8;
        }
        Ok(None)
    }
}
