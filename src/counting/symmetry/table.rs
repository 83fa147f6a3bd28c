//! The table behind Burnside's lemma, for members of one size: a row for each kind of symmetry.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::group::Group;
use super::motion::Motion;
use super::on_board::Images;
use super::relabeling::{Relabeling, each_kind_for};
use super::row::{Fixed, Row, Spelling};
use super::widening::{Purpose, invariant_condition};
use crate::counting::board::BoardSymmetry;
use crate::counting::budget;
use crate::counting::family::{Family, Words};
use crate::counting::fault::{Fault, Result, unless_outgrown};
use crate::counting::measure::Term;
use crate::counting::number;
use crate::counting::plan::{self, Rows};
use crate::counting::question::Question;
use crate::counting::tied::Tied;
use crate::counting::tree::{Choice, Pool};

/// With relabelings, a table that would be longer than this is not made.
const MOST_RELABELED_ROWS: usize = 20_000;

pub(crate) struct Table {
    /// How many symmetries there are.
    pub order: BigUint,
    pub rows: Vec<Row>,
}

impl Table {
    /// The table for placements or tilings, unless the condition depends on the order of their
    /// entries. It serves a key only if it is made `for_key`.
    pub(super) fn on_board(
        question: &Question,
        symmetries: &[BoardSymmetry],
        for_key: bool,
    ) -> Result<Option<Table>> {
        let Some(packing) = question.family.packing() else {
            return Ok(None);
        };
        let Some(whole) = widened_on_board(question, symmetries)? else {
            return Ok(None);
        };
        let one = || BigUint::from(1_u8);
        let mut rows = vec![Row::new(one(), Fixed::asked(&whole, Spelling::Itself)?)];
        for symmetry in symmetries.iter().skip(1) {
            if whole.is_unconditional() && !for_key {
                rows.push(Row::new(one(), Fixed::OnBoard(symmetry.fixed(packing)?)));
                continue;
            }
            let Some(swept) = packing.swept(Some(symmetry))? else {
                return Ok(None);
            };
            let fixed = Question {
                family: swept.into(),
                ..whole.clone()
            };
            rows.push(Row::new(one(), Fixed::asked(&fixed, Spelling::Reordered)?));
        }
        let order = symmetries.len().into();
        Ok(Some(Table { order, rows }))
    }

    /// The table for the sequences of this size, unless the condition is too long to widen or the
    /// family is not one whose positions can be tied.
    pub(super) fn of_sequences(
        question: &Question,
        group: &Group,
        size: usize,
        purpose: Purpose,
    ) -> Result<Option<Table>> {
        let Some(condition) = invariant_condition(question, group, size, purpose) else {
            return Ok(None);
        };
        let question = question.with_condition(condition);
        let mut table = Table {
            order: group.order(size)?,
            rows: Vec::new(),
        };
        if let Group::Relabeled(_, relabeling) = group {
            table.order *= number::factorial(&relabeling.items_needed(size).into())?;
        }
        for (motion, alike) in group.kinds(size)? {
            budget::poll()?;
            let added = match group {
                Group::Relabeled(_, relabeling) => {
                    table.add_relabeled(&question, relabeling, &motion, &alike)
                }
                _ => table.add_tied(&question, &motion, alike),
            };
            if unless_outgrown(added)?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(table))
    }

    /// Adds the row of a motion. It gives up on a family whose positions cannot be tied.
    fn add_tied(&mut self, question: &Question, motion: &Motion, alike: BigUint) -> Result<()> {
        let tied = Tied::of(&question.family, motion).ok_or_else(Fault::outgrown)?;
        let shorter = Question {
            family: tied.family.clone(),
            ..question.with_condition(tied.restate(&question.condition))
        };
        let fixed = Fixed::asked(&shorter, Spelling::Tied(tied))?;
        self.rows.push(Row::new(alike, fixed));
        Ok(())
    }

    /// Adds a row for a motion with each kind of relabeling. It gives up on any family but `words`.
    fn add_relabeled(
        &mut self,
        question: &Question,
        relabeling: &Relabeling,
        motion: &Motion,
        alike: &BigUint,
    ) -> Result<()> {
        if !matches!(question.family, Family::Words(_)) {
            return Err(Fault::outgrown());
        }
        let items = relabeling.items_needed(motion.len());
        each_kind_for(motion, items, &mut |lengths, relabelings| {
            if self.rows.len() >= MOST_RELABELED_ROWS {
                return Err(Fault::outgrown());
            }
            let twist = relabeling.twist(motion, lengths);
            let size = twist.cycles as i128;
            let family = Family::from(Words(Pool {
                items: Arc::new(twist.items.clone()),
                sizes: size..=size,
            }));
            let (condition, spelling) = if twist.cycles == motion.len() {
                (question.condition.clone(), Spelling::Itself)
            } else {
                let condition = question.condition.with_entries(&twist.entries);
                let condition = Term::all([twist.closes, condition]);
                (
                    condition,
                    Spelling::Twisted(twist.entries, twist.items.into()),
                )
            };
            let shorter = Question {
                family,
                ..question.with_condition(condition)
            };
            let fixed = Fixed::asked(&shorter, spelling)?;
            self.rows.push(Row::new(relabelings * alike, fixed));
            Ok(())
        })
    }

    /// The members fixed, added up over the symmetries.
    pub fn total(&mut self) -> Result<BigUint> {
        // A large group has few cycle types, so rows share their counts where they can.
        let mut by_cycle_type: FxHashMap<Vec<i128>, BigUint> = FxHashMap::default();
        let mut total = BigUint::ZERO;
        for row in &mut self.rows {
            if row.count.is_none()
                && let Some(cycle_type) = row.fixed.deciding_cycle_type()
            {
                row.count = by_cycle_type.get(&cycle_type).cloned();
                by_cycle_type.insert(cycle_type, row.count()?);
            }
            total += row.count()? * &row.alike;
        }
        Ok(total)
    }

    /// The same sum, for each value of a key.
    pub(super) fn totals_by(&self, key: &Term) -> Result<Rows> {
        let mut totals = Vec::new();
        for row in &self.rows {
            for (value, count) in row.fixed.tally(key)? {
                totals.push((value, count * &row.alike));
            }
        }
        Ok(plan::merged(totals))
    }

    /// The member in one of the pairs of a symmetry and a member that it fixes. They are numbered
    /// from 0 up to `total`, row by row.
    pub(super) fn member_of_pair(&mut self, mut pair: BigUint) -> Result<Vec<Choice>> {
        for row in &mut self.rows {
            let count = row.count()?;
            let pairs = &count * &row.alike;
            if pair < pairs {
                let (_symmetry, member) = number::divide(&pair, &count);
                return row.fixed.member_at(&member);
            }
            pair -= pairs;
        }
        Err(Fault::internal("a pair below the total is in some row"))
    }
}

/// The question with a condition that is the same across each class, if one is found.
fn widened_on_board(question: &Question, symmetries: &[BoardSymmetry]) -> Result<Option<Question>> {
    if question.is_unconditional() {
        return Ok(Some(question.clone()));
    }
    let condition = question.normal_form_of(&question.condition);
    let widened = Images::of(question, symmetries)?.and_then(|images| images.widened(&condition));
    Ok(widened.map(|condition| question.with_condition(condition)))
}
