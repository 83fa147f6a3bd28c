//! One row of the table behind Burnside's lemma: a kind of symmetry, and the members that it leaves
//! unchanged.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::board::FixedMembers;
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::measure::Term;
use crate::counting::plan::{self, Index, Rows};
use crate::counting::question::Question;
use crate::counting::tied::Tied;
use crate::counting::tree::Choice;
use crate::counting::value::Collection;

pub(crate) struct Row {
    /// How many symmetries are of this kind.
    pub(super) alike: BigUint,
    pub(super) fixed: Fixed,
    /// How many members are fixed, once that is known.
    pub(super) count: Option<BigUint>,
}

/// The members that one symmetry leaves unchanged.
pub(super) enum Fixed {
    /// They are as many as the members of another question.
    Asked {
        index: Box<Index>,
        spelling: Spelling,
    },
    OnBoard(Box<dyn FixedMembers>),
}

/// How a member of that other question stands for one that is unchanged.
pub(super) enum Spelling {
    Itself,
    /// It has the same entries, in another order.
    Reordered,
    /// It has an entry for each cycle.
    Tied(Tied),
    /// The entries are these terms about it, and have their letters among these items.
    Twisted(Vec<Term>, Box<Collection>),
}

impl Row {
    pub(super) fn new(alike: BigUint, fixed: Fixed) -> Row {
        Row {
            alike,
            fixed,
            count: None,
        }
    }

    /// How many members one symmetry of this kind leaves unchanged.
    pub fn count(&mut self) -> Result<BigUint> {
        if let Some(count) = &self.count {
            return Ok(count.clone());
        }
        let count = match &mut self.fixed {
            Fixed::Asked { index, .. } => plan::count(&index.question)?,
            Fixed::OnBoard(members) => members.count()?,
        };
        self.count = Some(count.clone());
        Ok(count)
    }
}

impl Fixed {
    pub fn asked(question: &Question, spelling: Spelling) -> Result<Fixed> {
        let index = Box::new(Index::of(question)?);
        Ok(Fixed::Asked { index, spelling })
    }

    /// The lengths of the cycles, ascending, if the count depends on nothing else. That is so with
    /// no condition.
    pub fn deciding_cycle_type(&self) -> Option<Vec<i128>> {
        match self {
            Fixed::Asked {
                index,
                spelling: Spelling::Tied(tied),
            } if index.question.is_unconditional() => {
                Some(tied.lengths.iter().copied().sorted().collect())
            }
            _ => None,
        }
    }

    /// How many have each value of a key.
    pub fn tally(&self, key: &Term) -> Result<Rows> {
        let Fixed::Asked { index, spelling } = self else {
            return Err(Fault::internal(
                "the rows of a table for a key are questions",
            ));
        };
        let key = match spelling {
            Spelling::Itself | Spelling::Reordered => key.clone(),
            Spelling::Tied(tied) => tied.restate(key),
            Spelling::Twisted(entries, _) => key.with_entries(entries),
        };
        plan::tally(&index.question, &key)
    }

    /// The fixed member at a place, from 0, that is below their count.
    pub fn member_at(&mut self, at: &BigUint) -> Result<Vec<Choice>> {
        let (index, spelling) = match self {
            Fixed::Asked { index, spelling } => (index, spelling),
            Fixed::OnBoard(members) => return members.member_at(at),
        };
        let member = index.member_at(at)?;
        let member = member.or_internal("every index below a count has a member")?;
        match spelling {
            Spelling::Itself => Ok(member),
            Spelling::Reordered => Err(Fault::internal("a table to draw from keeps the order")),
            Spelling::Tied(tied) => Ok(tied.spread(&member)),
            Spelling::Twisted(entries, items) => {
                let short = index.question.family.member(&member)?;
                let mut whole = vec![entries.len() as Choice];
                for entry in entries {
                    let letter = items.letter_of(&entry.evaluate(&short)?);
                    whole.push(letter.or_internal("a relabeled item is an item")?);
                }
                Ok(whole)
            }
        }
    }
}
