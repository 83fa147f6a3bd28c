//! Unranking and ranking, for any tree with a counter.
//!
//! Members are in the dictionary order of their choices, so the index of a member is the number of
//! members that branch off before it, summed down its path. Each step asks the counter about the
//! choices that it passes, or bisects them where the counter can count all those below a bound at
//! once.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter, State};

/// After so many choices one by one, the rest are bisected if the counter can.
const ONE_BY_ONE: u32 = 4;

/// A path from the root of the tree.
pub(super) struct Descent<'a> {
    question: &'a Question,
    counter: &'a mut dyn Counter,
    prefix: Vec<Choice>,
    state: State,
}

/// The choice under which a member lies, and its index among the members there.
struct Branch {
    choice: Choice,
    index: BigUint,
}

impl<'a> Descent<'a> {
    pub fn new(question: &'a Question, counter: &'a mut dyn Counter) -> Descent<'a> {
        Descent {
            question,
            counter,
            prefix: Vec::new(),
            state: question.family.root(),
        }
    }

    /// The member at `index`, from 0, if there are so many.
    pub fn member_at(mut self, mut index: BigUint) -> Result<Option<Vec<Choice>>> {
        loop {
            if self.is_at_member()? {
                if index.is_zero() {
                    return Ok(Some(self.prefix));
                }
                index -= 1_u8;
            }
            let Some(branch) = self.branch_holding(&index)? else {
                return Ok(None);
            };
            self.take(branch.choice)?;
            index = branch.index;
        }
    }

    /// How many members come before this one.
    pub fn index_of(mut self, member: &[Choice]) -> Result<BigUint> {
        let mut index = BigUint::ZERO;
        for choice in member {
            budget::poll()?;
            index += u8::from(self.is_at_member()?);
            index += self.count_before(*choice)?;
            self.take(*choice)?;
        }
        Ok(index)
    }

    fn take(&mut self, choice: Choice) -> Result<()> {
        self.prefix.push(choice);
        self.question.family.advance(&mut self.state, choice)
    }

    fn is_at_member(&self) -> Result<bool> {
        Ok(self.question.family.is_member(&self.state) && self.question.holds(&self.prefix)?)
    }

    /// The least open choice that is not below `from`.
    fn next_choice(&self, from: Choice) -> Result<Option<Choice>> {
        self.question.family.next_choice(&self.state, from)
    }

    /// How many members go on with this choice.
    fn count_under(&mut self, choice: Choice) -> Result<BigUint> {
        self.prefix.push(choice);
        let count = self.counter.extending(&self.prefix);
        self.prefix.pop();
        count
    }

    /// How many members go on with a choice below `bound`.
    fn count_before(&mut self, bound: Choice) -> Result<BigUint> {
        let mut next = self
            .next_choice(Choice::MIN)?
            .filter(|choice| *choice < bound);
        if next.is_some()
            && let Some(count) = self.counter.below(&self.prefix, bound)?
        {
            return Ok(count);
        }
        let mut count = BigUint::ZERO;
        while let Some(choice) = next {
            count += self.count_under(choice)?;
            next = self
                .next_choice(choice + 1)?
                .filter(|choice| *choice < bound);
        }
        Ok(count)
    }

    /// Where the member lies that has this index among those that go on from here.
    fn branch_holding(&mut self, index: &BigUint) -> Result<Option<Branch>> {
        let mut left = index.clone();
        let mut from = Choice::MIN;
        let mut tried = 0;
        while let Some(choice) = self.next_choice(from)? {
            budget::poll()?;
            tried += 1;
            if tried == ONE_BY_ONE && self.counter.below(&self.prefix, choice)?.is_some() {
                return self.bisect(choice, index);
            }
            let count = self.count_under(choice)?;
            if left < count {
                return Ok(Some(Branch {
                    choice,
                    index: left,
                }));
            }
            left -= count;
            from = choice + 1;
        }
        Ok(None)
    }

    /// The same by exponential search from the choice `low`, in about log n counts for n choices.
    /// It keeps `below(low) <= index < below(high)`.
    fn bisect(&mut self, mut low: Choice, index: &BigUint) -> Result<Option<Branch>> {
        let mut reach: Choice = 1;
        let mut high = low.saturating_add(reach);
        while self.below(high)? <= *index {
            if self.next_choice(high)?.is_none() {
                return Ok(None);
            }
            low = high;
            reach = reach.saturating_mul(4);
            high = low.saturating_add(reach);
        }
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            if self.below(middle)? > *index {
                high = middle;
            } else {
                low = middle;
            }
        }
        Ok(Some(Branch {
            choice: low,
            index: index - self.below(low)?,
        }))
    }

    fn below(&mut self, bound: Choice) -> Result<BigUint> {
        self.counter
            .below(&self.prefix, bound)?
            .ok_or_else(Fault::outgrown)
    }
}
