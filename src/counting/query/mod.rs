//! The verbs. A query is a question with its symmetry, `skip` and `limit`, and each verb is written once, over that.

mod block;
pub(crate) mod cursor;
mod listing;
mod printer;
mod sample;
mod slice;
mod statistics;
mod window;

use std::sync::Arc;

use num_bigint::BigUint;

use super::family::Family;
use super::fault::Result;
use super::number;
use super::plan::{self, Index};
use super::question::Question;
use super::symmetry::{Burnside, Group};
use super::value::{Collection, Value};
use crate::counting::tree::Choice;
pub(crate) use window::Window;

#[derive(Clone)]
pub(crate) struct Query {
    pub question: Question,
    pub symmetry: Option<Arc<Group>>,
    pub window: Window,
    /// Answer by plain listing, as `check` does.
    pub is_plain: bool,
}

pub(crate) enum Place {
    At(BigUint),
    Absent,
    /// It belongs to a class that another member stands for.
    StoodForBy(Vec<Choice>),
}

impl Query {
    pub fn of(family: Family, order: Option<Arc<Collection>>) -> Query {
        Query {
            question: Question::of(family, order),
            symmetry: None,
            window: Window::default(),
            is_plain: false,
        }
    }

    fn within(&self, window: Window) -> Query {
        Query {
            window,
            ..self.clone()
        }
    }

    /// Whether the members must be walked past to find their places.
    fn is_unindexed(&self) -> bool {
        self.is_plain || self.symmetry.is_some()
    }

    fn burnside(&self) -> Result<Option<Burnside>> {
        match &self.symmetry {
            Some(group) if !self.is_plain && !Burnside::is_needless(&self.question, group)? => {
                Burnside::of(&self.question, group)
            }
            _ => Ok(None),
        }
    }

    pub fn count(&self) -> Result<BigUint> {
        let count = self.count_of_any_size()?;
        number::check_digits(number::log10(&count)).map(|()| count)
    }

    fn count_of_any_size(&self) -> Result<BigUint> {
        if let Some(mut burnside) = self.burnside()? {
            return Ok(self.window.cut(burnside.count()?));
        } else if self.is_unindexed() {
            let mut count = BigUint::ZERO;
            return self
                .for_each(|_| {
                    count += 1_u8;
                    Ok(())
                })
                .map(|()| count);
        } else if let Some(limit) = &self.window.limit {
            // The last member in the window may be far easier to find than the count.
            if *limit == BigUint::ZERO
                || Index::of(&self.question)?
                    .member_at(&(&self.window.skip + limit - 1_u8))?
                    .is_some()
            {
                return Ok(limit.clone());
            }
        }
        Ok(self.window.cut(plan::count(&self.question)?))
    }

    /// The member at `index`, from 0.
    pub fn member_at(&self, index: &BigUint) -> Result<Option<Vec<Choice>>> {
        let window = self.window.then(&Window {
            skip: index.clone(),
            limit: Some(1_u8.into()),
        });
        if !self.is_unindexed() && window.limit != Some(BigUint::ZERO) {
            return Index::of(&self.question)?.member_at(&window.skip);
        }
        let mut found = None;
        self.within(window)
            .visit(&mut |member| Ok(found.replace(member.to_vec()).is_some()))?;
        Ok(found)
    }

    pub fn place_of(&self, member: &[Choice]) -> Result<Place> {
        if !self.question.family.has_member(member)? {
            return Ok(Place::Absent);
        }
        match self.symmetry.as_ref().map_or_else(
            || Ok(self.question.holds(member)?.then(|| member.to_vec())),
            |group| group.first_of(&self.question, member),
        )? {
            None => return Ok(Place::Absent),
            Some(first) if first != member => return Ok(Place::StoodForBy(first)),
            Some(_) => {}
        }
        let mut index = BigUint::ZERO;
        match self.is_unindexed() {
            true => self.within(Window::default()).visit(&mut |earlier| {
                index += u8::from(earlier != member);
                Ok(earlier != member)
            })?,
            false => index = Index::of(&self.question)?.index_of(member)?,
        }
        Ok(self.window.place_of(index).map_or(Place::Absent, Place::At))
    }

    /// Hands over each member's list of entries, until `take` says false.
    pub fn each_member(&self, take: &mut dyn FnMut(Value) -> Result<bool>) -> Result<()> {
        self.visit(&mut |member| take(self.question.family.member(member)?.entries))
    }

    /// The list of every member's entries.
    pub fn members(&self) -> Result<Value> {
        let count = u128::try_from(self.count()?).map_or(f64::INFINITY, |count| count as f64);
        let entries = self.question.family.facts().size.unwrap_or(1) as f64 + 2.0;
        super::budget::reserve(
            count * entries * size_of::<Value>() as f64,
            "holding every member of this family",
        )?;
        let mut members = Vec::new();
        self.for_each(|member| {
            self.question
                .family
                .member(member)
                .map(|member| members.push(member.entries))
        })?;
        Ok(Value::list(members))
    }
}
