//! `list`, and the other ways to take a query's members in order.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::definition::Query;
use super::printer::Printer;
use super::traversal::Visitor;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::plan::Index;
use crate::counting::tree::Choice;
use crate::counting::value::{ListStyle, Value};

impl Query {
    /// Prints each member on a line. Lines are handed over many at a time.
    pub fn list(&self, take: &mut dyn FnMut(Vec<u8>) -> Result<()>) -> Result<()> {
        if self.is_a_few_long_members() {
            return self.list_by_index(take);
        }
        let mut printer = Printer::new(&self.question.family, !self.is_unindexed(), take);
        let traversed = self.traverse(&mut printer);
        // What was found before an error is still shown.
        let flushed = printer.pause(true);
        traversed.and(flushed)
    }

    /// A walk holds a state for each entry, which for a long order taken from the middle is far too
    /// much.
    fn is_a_few_long_members(&self) -> bool {
        const LONG: usize = 5000;
        let is_from_middle = self.window.limit.is_some() && !self.window.skip.is_zero();
        is_from_middle && !self.is_unindexed() && self.question.family.facts().size > Some(LONG)
    }

    fn list_by_index(&self, take: &mut dyn FnMut(Vec<u8>) -> Result<()>) -> Result<()> {
        let mut index = Index::of(&self.question)?;
        let mut listed = BigUint::ZERO;
        while self.window.limit.as_ref() > Some(&listed)
            && let Some(member) = index.member_at(&(&self.window.skip + &listed))?
        {
            let line = self.question.family.print(&member)? + "\n";
            take(line.into_bytes())?;
            listed += 1_u8;
        }
        Ok(())
    }

    /// Hands over each member, until `take` says false.
    pub fn visit(&self, mut take: &mut dyn FnMut(&[Choice]) -> Result<bool>) -> Result<()> {
        self.traverse(&mut take)
    }

    /// Hands over every member.
    pub fn for_each(&self, mut take: impl FnMut(&[Choice]) -> Result<()>) -> Result<()> {
        self.visit(&mut |member| take(member).map(|()| true))
    }

    /// Hands over each member as a value, until `take` says false.
    pub fn each_member(&self, take: &mut dyn FnMut(Value) -> Result<bool>) -> Result<()> {
        self.visit(&mut |member| take(self.as_item(member)?))
    }

    /// The list of every member, each with its weight in a real draw.
    pub fn members(&self) -> Result<Value> {
        let family = &self.question.family;
        let count = self.count()?.to_f64().unwrap_or(f64::INFINITY);
        let values_in_each = family.facts().size.unwrap_or(1) as f64 + 2.0;
        let bytes = count * values_in_each * size_of::<Value>() as f64;
        budget::reserve(bytes, "holding every member of this family")?;
        let mut members = Vec::new();
        let mut weights = Vec::new();
        // Where chances say nothing, no member has one, so that nothing can be drawn from them.
        let has_no_chance = self.check_chances().is_err();
        let is_weighted = self.is_uneven() || has_no_chance;
        self.for_each(|member| {
            members.push(self.as_item(member)?);
            if has_no_chance {
                weights.push(BigUint::ZERO);
            } else if is_weighted {
                weights.push(family.draws(member)?);
            }
            Ok(())
        })?;
        if !is_weighted {
            return Ok(Value::list(members));
        }
        let has_chances = family.has_chances() || has_no_chance;
        Ok(Value::weighted_list(members, weights, has_chances))
    }

    /// A member as an item of a collection, where it stays itself.
    fn as_item(&self, member: &[Choice]) -> Result<Value> {
        Ok(self
            .question
            .family
            .member(member)?
            .into_value(ListStyle::Boxes))
    }
}
