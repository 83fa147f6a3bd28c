//! `nth` and `rank`.

use num_bigint::BigUint;

use super::definition::Query;
use super::window::Window;
use crate::counting::fault::Result;
use crate::counting::plan::Index;
use crate::counting::tree::Choice;

/// Where a member stands in a query.
pub(crate) enum Place {
    /// From 0.
    At(BigUint),
    Absent,
    /// It belongs to a class that another member stands for.
    StoodForBy(Vec<Choice>),
}

impl Query {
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
        self.within(window).visit(&mut |member| {
            found = Some(member.to_vec());
            Ok(false)
        })?;
        Ok(found)
    }

    /// The place of these choices, which may be any at all.
    pub fn place_of(&self, member: &[Choice]) -> Result<Place> {
        match self.representative_of(member)? {
            None => return Ok(Place::Absent),
            Some(first) if first != member => return Ok(Place::StoodForBy(first)),
            Some(_) => {}
        }
        let index = if self.is_unindexed() {
            self.count_walked_past(member)?
        } else {
            Index::of(&self.question)?.index_of(member)?
        };
        Ok(self.window.place_of(index).map_or(Place::Absent, Place::At))
    }

    /// The member that is listed for these choices, if any is: themselves, or the first of their
    /// class.
    fn representative_of(&self, member: &[Choice]) -> Result<Option<Vec<Choice>>> {
        if !self.question.family.has_member(member)? {
            return Ok(None);
        }
        match &self.symmetry {
            Some(group) => group.first_of(&self.question, member),
            None => Ok(self.question.holds(member)?.then(|| member.to_vec())),
        }
    }

    /// How many members are listed before this one, with no window.
    fn count_walked_past(&self, member: &[Choice]) -> Result<BigUint> {
        let mut count = BigUint::ZERO;
        self.within(Window::default()).visit(&mut |other| {
            let is_earlier = other != member;
            count += u8::from(is_earlier);
            Ok(is_earlier)
        })?;
        Ok(count)
    }
}
