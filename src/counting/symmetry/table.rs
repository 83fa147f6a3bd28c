//! The table behind Burnside's lemma, for members of one size: each kind of symmetry, and the
//! members that it leaves unchanged.
//!
//! The lemma needs a condition that is the same across a class. One that is not is widened to "some
//! image meets it".

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::group::Group;
use crate::counting::board::{BoardSymmetry, FixedMembers};
use crate::counting::budget;
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::measure::{Op, Term};
use crate::counting::number;
use crate::counting::plan::{self, Index};
use crate::counting::question::Question;
use crate::counting::tied::{Tied, reading_from};
use crate::counting::tree::Choice;
use crate::counting::value::Value;

/// The most entries that the widened conditions of one table may read between them.
const LARGEST_WIDENING: usize = 200_000;

pub(crate) struct Table {
    /// How many symmetries there are.
    pub order: usize,
    pub rows: Vec<Row>,
}

/// One kind of symmetry.
pub(crate) struct Row {
    /// How many symmetries are of this kind.
    alike: usize,
    fixed: Fixed,
    /// How many members are fixed, once that is known.
    count: Option<BigUint>,
}

/// The members that one symmetry leaves unchanged.
enum Fixed {
    Sequences { tied: Tied, index: Box<Index> },
    OnBoard(Box<dyn FixedMembers>),
}

impl Table {
    /// The table for placements or tilings with no condition. Other questions on a board have none.
    pub(super) fn on_board(
        question: &Question,
        symmetries: &[BoardSymmetry],
    ) -> Result<Option<Table>> {
        let family = &question.family;
        if !question.is_unconditional() || family.packing().is_none() {
            return Ok(None);
        }
        let mut rows = Vec::new();
        for symmetry in symmetries {
            let fixed = Fixed::OnBoard(symmetry.fixed(family.packing())?);
            rows.push(Row::new(1, fixed));
        }
        let order = symmetries.len();
        Ok(Some(Table { order, rows }))
    }

    /// The table for the sequences of this size, unless the condition is too long to widen or the
    /// family is not one whose positions can be tied.
    pub(super) fn of_sequences(
        question: &Question,
        group: &Group,
        size: usize,
    ) -> Result<Option<Table>> {
        let Some(condition) = invariant_condition(question, group, size) else {
            return Ok(None);
        };
        let mut rows = Vec::new();
        for (motion, alike) in group.kinds(size)? {
            budget::poll()?;
            let Some(tied) = Tied::of(&question.family, &motion) else {
                return Ok(None);
            };
            let index = Index::of(&Question {
                family: tied.family.clone(),
                ..question.with_condition(tied.restate(&condition))
            })?;
            let index = Box::new(index);
            rows.push(Row::new(alike, Fixed::Sequences { tied, index }));
        }
        let order = group.order(size);
        Ok(Some(Table { order, rows }))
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
            total += row.count()? * row.alike;
        }
        Ok(total)
    }

    /// The same sum, for each value of a key. `None` on a board.
    pub(super) fn totals_by(&self, key: &Term) -> Result<Option<Vec<(Value, BigUint)>>> {
        let mut totals = Vec::new();
        for row in &self.rows {
            let Fixed::Sequences { tied, index } = &row.fixed else {
                return Ok(None);
            };
            for (value, count) in plan::tally(&index.question, &tied.restate(key))? {
                totals.push((value, count * row.alike));
            }
        }
        Ok(Some(plan::merged(totals)))
    }

    /// The member in one of the pairs of a symmetry and a member that it fixes. They are numbered
    /// from 0 up to `total`, row by row.
    pub(super) fn member_of_pair(&mut self, mut pair: BigUint) -> Result<Vec<Choice>> {
        for row in &mut self.rows {
            let count = row.count()?;
            let pairs = &count * row.alike;
            if pair < pairs {
                let (_symmetry, member) = number::divide(&pair, &count);
                return row.fixed.member_at(&member);
            }
            pair -= pairs;
        }
        Err(Fault::internal("a pair below the total is in some row"))
    }
}

impl Row {
    fn new(alike: usize, fixed: Fixed) -> Row {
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
            Fixed::Sequences { index, .. } => plan::count(&index.question)?,
            Fixed::OnBoard(members) => members.count()?,
        };
        self.count = Some(count.clone());
        Ok(count)
    }
}

impl Fixed {
    /// The lengths of the cycles, ascending, if the count depends on nothing else. That is so with
    /// no condition.
    fn deciding_cycle_type(&self) -> Option<Vec<i128>> {
        match self {
            Fixed::Sequences { tied, index } if index.question.is_unconditional() => {
                Some(tied.lengths.iter().copied().sorted().collect())
            }
            _ => None,
        }
    }

    /// The fixed member at a place, from 0, that is below their count.
    fn member_at(&mut self, at: &BigUint) -> Result<Vec<Choice>> {
        match self {
            Fixed::Sequences { tied, index } => {
                let member = index.member_at(at)?;
                let member = member.or_internal("every index below a count has a member")?;
                Ok(tied.spread(&member))
            }
            Fixed::OnBoard(members) => members.member_at(at),
        }
    }
}

/// A condition that holds for all of a class just if the question's holds for some of it. `None` if
/// it would be too long.
fn invariant_condition(question: &Question, group: &Group, size: usize) -> Option<Term> {
    let conjuncts = question.condition.conjuncts().into_iter().cloned();
    let (mut tests, varying): (Vec<Term>, Vec<Term>) =
        conjuncts.partition(|test| group.keeps_in(question, test));
    let varying = Term::all(varying);
    if varying != Term::TRUE {
        tests.push(in_some_image(&varying, group, size)?);
    }
    Some(Term::all(tests))
}

/// The test that some image of a member passes `test`, unless it would be too long.
fn in_some_image(test: &Term, group: &Group, size: usize) -> Option<Term> {
    const TURNS: Group = Group::Ring {
        turns: true,
        flips: false,
    };
    // If every turn keeps the test, the identity stands for all the turns and one flip for all the
    // flips.
    let has_turns = matches!(group, Group::Ring { turns: true, .. });
    let stride = if has_turns && TURNS.keeps(test) {
        size.max(1)
    } else {
        1
    };
    // A listed group has a row for each element, and each row has the whole of the wider condition.
    let rows = match group {
        Group::Listed(elements) => elements.len(),
        _ => 1,
    };
    let order = group.order(size);
    let images = order / stride;
    if images.saturating_mul(size).saturating_mul(rows) > LARGEST_WIDENING {
        return None;
    }
    let tests = (0..order)
        .step_by(stride)
        .map(|element| group.motion(element, size))
        .unique()
        .map(|motion| reading_from(test, &motion));
    Some(Term::Apply(Op::Or, tests.collect()))
}
