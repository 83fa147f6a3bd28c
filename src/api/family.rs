//! A handle on a family, which acts as a lazy sequence of members.

use std::fmt;

use super::entries::{choices_of, entries_of};
use super::members::Members;
use super::number::Integer;
use super::outcome::Diagnostic;
use super::value::Value;
use crate::counting::fault::Result as Counted;
use crate::counting::number::Random;
use crate::counting::query::{Place, Query};
use crate::diagnostic::{Problem, Span};
use crate::eval::{Names, handle};
use crate::session::{self, Canceller, Session, Source};
use crate::syntax::tree::StatementKind;

/// A family, from [`Session::family`](crate::Session::family): a sequence of members that is never
/// held in memory. A member is the list of its entries.
///
/// Positions count from 0, where the language's `nth` and `rank` count from 1. Each call has the
/// limits of a run.
#[derive(Clone)]
pub struct Family {
    query: Query,
    session: Session,
    source: Source,
    warnings: Vec<Diagnostic>,
}

impl Family {
    pub(super) fn new(session: Session, source: Source) -> Result<Family, Diagnostic> {
        let names = session.names().clone();
        let text = source.clone();
        let read = session.compute(move || read_family(text.code(), &names));
        let placed = |problem: Problem| Diagnostic::new(&problem, &source);
        let (query, warnings) = read.map_err(Diagnostic::of_fault)?.map_err(placed)?;
        Ok(Family {
            query,
            session,
            warnings: warnings.into_iter().map(placed).collect(),
            source,
        })
    }

    /// What may be wrong with the family as it is written.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// A copy that heeds this canceller in place of the session's. So one call, or one iterator,
    /// can be stopped while others go on.
    pub fn with_canceller(&self, canceller: Canceller) -> Family {
        let mut copy = self.clone();
        copy.session.canceller = canceller;
        copy
    }

    /// How many members there are.
    pub fn count(&self) -> Result<Integer, Diagnostic> {
        self.ask(|query| Ok(Integer(query.count()?.into())))
    }

    /// The members in order, each found when it is asked for.
    pub fn iter(&self) -> Members {
        Members::new(self.query.clone(), &self.session)
    }

    /// The member at a position from 0, if there is one.
    pub fn nth(&self, position: impl Into<Integer>) -> Result<Option<Vec<Value>>, Diagnostic> {
        let Some(position) = position.into().0.to_natural() else {
            return Ok(None);
        };
        self.ask(move |query| match query.member_at(&position)? {
            Some(member) => entries_of(&query.question.family, &member).map(Some),
            None => Ok(None),
        })
    }

    /// The position from 0 of the member with these entries, if it is in the sequence. Under a
    /// symmetry, only the member that stands for its class is.
    pub fn rank(&self, entries: &[Value]) -> Result<Option<Integer>, Diagnostic> {
        let entries = entries.to_vec();
        self.ask(move |query| {
            let Some(member) = choices_of(&query.question.family, &entries)? else {
                return Ok(None);
            };
            Ok(match query.place_of(&member)? {
                Place::At(position) => Some(Integer(position.into())),
                Place::Absent | Place::StoodForBy(_) => None,
            })
        })
    }

    /// Independent uniform draws, so a member may come twice. With a seed, they are those of
    /// `sample DRAWS of FAMILY seed SEED`. It is an error if the family is empty.
    pub fn sample(
        &self,
        draws: usize,
        seed: Option<Integer>,
    ) -> Result<Vec<Vec<Value>>, Diagnostic> {
        let mut random = match seed {
            Some(seed) => Random::seeded(&seed.to_big()),
            None => Random::unseeded(),
        };
        self.ask(move |query| {
            let mut members = Vec::new();
            query.sample(draws as u128, &mut random, &mut |member| {
                members.push(entries_of(&query.question.family, member)?);
                Ok(())
            })?;
            Ok(members)
        })
    }

    /// Does some work on the query, under the limits of a run.
    fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Query) -> Counted<T> + Send + 'static,
    ) -> Result<T, Diagnostic> {
        let query = self.query.clone();
        let answer = self.session.compute(move || work(&query));
        answer.flatten().map_err(Diagnostic::of_fault)
    }
}

impl IntoIterator for &Family {
    type Item = Result<Vec<Value>, Diagnostic>;
    type IntoIter = Members;

    fn into_iter(self) -> Members {
        self.iter()
    }
}

impl fmt::Debug for Family {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Family")
            .field(&self.source.text())
            .finish()
    }
}

/// The query of a text that is one family and nothing else, with its warnings.
fn read_family(text: &str, names: &Names) -> Result<(Query, Vec<Problem>), Problem> {
    let parsed = session::parse(text, names);
    let (statements, mut warnings) = parsed.map_err(|mut errors| errors.swap_remove(0))?;
    if let [statement] = &statements[..]
        && let StatementKind::Query { query, table } = &statement.kind
        && table.is_empty()
    {
        let (query, more_warnings) = handle::query_of(query, text, names)?;
        warnings.extend(more_warnings);
        return Ok((query, warnings));
    }
    let message = "expected one family, such as `perm 5 where fixed = 0`";
    Err(Problem::error(Span::default(), message))
}
