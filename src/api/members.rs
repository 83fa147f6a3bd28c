//! The iterator over a family's members.

use std::fmt;
use std::iter::FusedIterator;

use super::entries::entries_of;
use super::outcome::Diagnostic;
use super::value::Value;
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result as Counted;
use crate::counting::query::Cursor;
use crate::counting::query::Query;
use crate::counting::tree::Choice;
use crate::session::{Session, Stints};

/// The members of a family in order, from [`Family::iter`](crate::Family::iter).
///
/// The work is done on the calling thread, and the search for each member has the limits of a run.
/// After an error there are no more members.
pub struct Members {
    stints: Stints,
    position: Position,
    has_ended: bool,
}

/// The member last given, and the means to find the next.
struct Position {
    query: Query,
    /// It is made when the first member is asked for, since that may take long or fail.
    cursor: Option<Cursor>,
    choices: Vec<Choice>,
    entries: Vec<Value>,
}

impl Members {
    pub(super) fn new(query: Query, session: &Session) -> Members {
        Members {
            stints: Stints::new(session.watch()),
            position: Position {
                query,
                cursor: None,
                choices: Vec::new(),
                entries: Vec::new(),
            },
            has_ended: false,
        }
    }

    /// As `next`, but it lends the entries, which saves copying them.
    pub fn next_entries(&mut self) -> Option<Result<&[Value], Diagnostic>> {
        if self.has_ended {
            return None;
        }
        let found = self
            .stints
            .run(|| budget::deeper(|| self.position.advance()));
        self.has_ended = !matches!(found, Ok(true));
        match found {
            Ok(true) => Some(Ok(&self.position.entries)),
            Ok(false) => None,
            Err(fault) => Some(Err(Diagnostic::of_fault(fault))),
        }
    }

    /// It is there once a member has been given.
    pub(super) fn cursor(&mut self) -> Option<&mut Cursor> {
        self.position.cursor.as_mut()
    }
}

impl Position {
    /// Moves to the next member, and says whether there is one.
    fn advance(&mut self) -> Counted<bool> {
        let cursor = match &mut self.cursor {
            Some(cursor) => cursor,
            None => self.cursor.insert(Cursor::new(self.query.clone())?),
        };
        let Some(member) = cursor.advance()? else {
            return Ok(false);
        };
        let family = &self.query.question.family;
        update_entries(&mut self.entries, family, &self.choices, member)?;
        member.clone_into(&mut self.choices);
        Ok(true)
    }
}

/// Turns the entries of the member `old` into those of `new`.
///
/// In a family that draws from a pool, the first choice is the size and each other is one entry.
/// Neighbours in member order share most of those, so only the entries that differ are made.
fn update_entries(
    entries: &mut Vec<Value>,
    family: &Family,
    old: &[Choice],
    new: &[Choice],
) -> Counted<()> {
    let Some(pool) = family.pool() else {
        *entries = entries_of(family, new)?;
        return Ok(());
    };
    let pairs = old.iter().zip(new).skip(1);
    let kept = pairs.take_while(|(old, new)| old == new).count();
    entries.truncate(kept);
    for letter in new.iter().skip(1 + kept) {
        entries.push(Value::of_engine(&pool.items.item(*letter))?);
    }
    Ok(())
}

impl Iterator for Members {
    type Item = Result<Vec<Value>, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_entries()?.map(<[Value]>::to_vec))
    }
}

impl FusedIterator for Members {}

impl fmt::Debug for Members {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Members").finish_non_exhaustive()
    }
}
