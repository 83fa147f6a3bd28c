//! Burnside's lemma: there are as many classes as a symmetry leaves members unchanged, on average.
//!
//! The lemma needs a condition that is the same across a class. One that is not is widened to "some image meets it".

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Group, Motion};
use crate::counting::board::{FixedMembers, Placements, Tilings};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Op, Term};
use crate::counting::number::{self, Random};
use crate::counting::plan::{self, Index};
use crate::counting::question::Question;
use crate::counting::tied::{Tied, reading_from};
use crate::counting::tree::Choice;
use crate::counting::value::Value;

/// A table for each size of member.
pub(crate) struct Burnside(pub Vec<Table>);

pub(crate) struct Table {
    /// How many symmetries there are.
    pub order: usize,
    pub rows: Vec<Row>,
}

/// A symmetry, and how many there are like it.
pub(crate) struct Row {
    pub alike: usize,
    pub fixed: Fixed,
    count: Option<BigUint>,
}

/// The members that one symmetry leaves unchanged.
pub(crate) enum Fixed {
    Sequences { tied: Tied, index: Index },
    OnBoard(Box<dyn FixedMembers>),
}

impl Burnside {
    /// The tables, unless the classes can only be listed.
    pub fn of(question: &Question, group: &Group) -> Result<Option<Burnside>> {
        let family = &question.family;
        if let Group::Board(elements) = group {
            if !question.is_unconditional()
                || family.downcast::<Placements>().is_none()
                    && family.downcast::<Tilings>().is_none()
            {
                return Ok(None);
            }
            let rows = elements.iter().map(|element| {
                Ok(Row {
                    alike: 1,
                    fixed: Fixed::OnBoard(element.fixed(family.packing())?),
                    count: None,
                })
            });
            return Ok(Some(Burnside(vec![Table {
                order: elements.len(),
                rows: rows.collect::<Result<_>>()?,
            }])));
        }
        let Some(pool) = family.pool() else {
            return Ok(None);
        };
        let (least, most) = (*pool.sizes.start() as f64, *pool.sizes.end() as f64);
        // If the count has too many digits as well, that is the clearer refusal.
        budget::reserve(
            (most - least + 1.0).max(0.0) * most * 256.0,
            "the table of symmetries",
        )
        .or_else(|fault| {
            question
                .is_unconditional()
                .then(|| plan::count(question))
                .transpose()
                .and(Err(fault))
        })?;
        let tables = pool
            .sizes
            .clone()
            .map(|size| Table::of(question, group, size as usize));
        Ok(tables.collect::<Result<Option<_>>>()?.map(Burnside))
    }

    /// Whether the classes are listed sooner than a condition is widened.
    pub fn is_needless(question: &Question, group: &Group) -> Result<bool> {
        const FEW: u32 = 200_000;
        let is_short = question
            .family
            .facts()
            .longest
            .is_some_and(|longest| longest <= 20);
        Ok(is_short
            && !plan::is_forcing()
            && !group.keeps(&question.condition)
            && plan::count(&question.with_condition(Term::TRUE))? <= FEW.into())
    }

    pub fn count(&mut self) -> Result<BigUint> {
        self.0
            .iter_mut()
            .rev()
            .map(|table| Ok(table.total()? / table.order))
            .sum()
    }

    /// The classes by a key that is the same across each.
    pub fn tally(&self, key: &Term) -> Result<Option<Vec<(Value, BigUint)>>> {
        let mut classes = Vec::new();
        for table in &self.0 {
            let mut fixed = Vec::new();
            for row in &table.rows {
                let Fixed::Sequences { tied, index } = &row.fixed else {
                    return Ok(None);
                };
                let counts = plan::tally(&index.question, &tied.restate(key))?;
                fixed.extend(
                    counts
                        .into_iter()
                        .map(|(value, count)| (value, count * row.alike)),
                );
            }
            classes.extend(
                plan::merged(fixed)
                    .into_iter()
                    .map(|(value, total)| (value, total / table.order)),
            );
        }
        Ok(Some(plan::merged(classes)))
    }

    /// Some member of a uniform class. Every class comes up equally often among the pairs of a symmetry and a member that
    /// it fixes. A size is drawn first, by its number of classes, and then one such pair.
    pub fn draw(&mut self, random: &mut Random) -> Result<Vec<Choice>> {
        let mut class = random.below(&self.count()?);
        for table in &mut self.0 {
            let total = table.total()?;
            if class >= &total / table.order {
                class -= total / table.order;
                continue;
            }
            let mut pair = random.below(&total);
            for row in &mut table.rows {
                let count = row.count()?;
                if pair < &count * row.alike {
                    return row.fixed.member_at(&number::divide(&pair, &count).1);
                }
                pair -= count * row.alike;
            }
        }
        Err(Fault::undefined("there are no members to draw from"))
    }
}

impl Table {
    fn of(question: &Question, group: &Group, size: usize) -> Result<Option<Table>> {
        const LARGEST_WIDENING: usize = 200_000;
        let (kept, moved): (Vec<&Term>, Vec<&Term>) = question
            .condition
            .conjuncts()
            .into_iter()
            .partition(|test| group.keeps_in(question, test));
        let (order, moved) = (group.order(size), Term::all(moved.into_iter().cloned()));
        let mut tests = kept.into_iter().cloned().collect_vec();
        if moved != Term::TRUE {
            // If every turn keeps it, one flip stands for all.
            let is_turned = matches!(group, Group::Ring { turns: true, .. })
                && Group::Ring {
                    turns: true,
                    flips: false,
                }
                .keeps(&moved);
            let stride = if is_turned { size.max(1) } else { 1 };
            // A listed group has a row for each element, and each row has the whole of the wider condition.
            let rows = if let Group::Listed(elements) = group {
                elements.len()
            } else {
                1
            };
            if (order / stride).saturating_mul(size).saturating_mul(rows) > LARGEST_WIDENING {
                return Ok(None);
            }
            let motions = (0..order)
                .step_by(stride)
                .map(|nth| {
                    (0..size)
                        .map(|at| group.source(nth, size, at))
                        .collect::<Motion>()
                })
                .unique();
            tests.push(Term::Apply(
                Op::Or,
                motions
                    .map(|motion| reading_from(&moved, &motion))
                    .collect(),
            ));
        }
        let (condition, mut rows) = (Term::all(tests), Vec::new());
        for (motion, alike) in group.kinds(size)? {
            budget::poll()?;
            let Some(tied) = Tied::of(&question.family, &motion) else {
                return Ok(None);
            };
            let index = Index::of(&Question {
                family: tied.family.clone(),
                ..question.with_condition(tied.restate(&condition))
            })?;
            rows.push(Row {
                alike,
                fixed: Fixed::Sequences { tied, index },
                count: None,
            });
        }
        Ok(Some(Table { order, rows }))
    }

    /// The members fixed, added up over the symmetries.
    pub fn total(&mut self) -> Result<BigUint> {
        // With no condition only the lengths of the cycles matter, and a large group has few lists of those.
        let mut known: FxHashMap<Vec<i128>, BigUint> = FxHashMap::default();
        let mut total = BigUint::ZERO;
        for row in &mut self.rows {
            let shape = match &row.fixed {
                Fixed::Sequences { tied, index }
                    if index.question.is_unconditional() && row.count.is_none() =>
                {
                    Some(tied.lengths.iter().copied().sorted().collect_vec())
                }
                _ => None,
            };
            row.count = row
                .count
                .take()
                .or_else(|| known.get(shape.as_ref()?).cloned());
            total += row.count()? * row.alike;
            known.extend(shape.zip(row.count.clone()));
        }
        Ok(total)
    }
}

impl Row {
    pub fn count(&mut self) -> Result<BigUint> {
        let count = match (self.count.take(), &mut self.fixed) {
            (Some(known), _) => known,
            (None, Fixed::Sequences { index, .. }) => plan::count(&index.question)?,
            (None, Fixed::OnBoard(members)) => members.count()?,
        };
        Ok(self.count.insert(count).clone())
    }
}

impl Fixed {
    fn member_at(&mut self, at: &BigUint) -> Result<Vec<Choice>> {
        match self {
            Fixed::Sequences { tied, index } => Ok(index
                .member_at(at)?
                .map(|member| tied.spread(&member))
                .unwrap_or_default()),
            Fixed::OnBoard(members) => members.member_at(at),
        }
    }
}
