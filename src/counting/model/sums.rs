//! Entries with a set total, by generating functions: `solutions`, `compositions`, and `words` with a bound on `sum`.
//!
//! The values a, a + p, … below b have the series (x^a - x^b) / (1 - x^p). An entry takes one term of the numerator, so
//! the state is what is left of the total and the denominators so far. Their coefficient is read off at the end, and a
//! total of 10^12 costs no more than a small one.

use smallvec::SmallVec;

use super::{Candidate, Edge, Model, Start, Task};
use crate::counting::automaton::{Classes, Lookahead, Program};
use crate::counting::family::{Compositions, Family, Solutions, Words};
use crate::counting::fault::Result;
use crate::counting::measure::{Reduce, bounds_on};
use crate::counting::number::Number;
use crate::counting::series::Series;
use crate::counting::tree::Choice;

pub(crate) struct Sums {
    family: Family,
    classes: Classes,
    /// How many entries there are, if that is set.
    size: Option<i128>,
    /// The value of letter 0, and what is taken off each value so that none is negative.
    least: i128,
    shift: i128,
    /// Each total, whether a sum may fall short of it, and the sign of its count.
    totals: Vec<(i128, bool, i64)>,
    effort: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    placed: i128,
    left: i128,
    /// Each p of a denominator 1 - x^p, in order, with its power.
    periods: SmallVec<[(i128, i128); 2]>,
}

impl Sums {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        const MOST_CELLS: usize = 300;
        let (question, family) = (task.question, &task.question.family);
        let items = family
            .alphabet()
            .filter(|items| items.runs().len() == 1 && !question.as_drawn)
            .unwrap_or_default();
        let Some((least, most)) = items
            .bounds()
            .and_then(|(least, most)| least.to_i128().zip(most.to_i128()))
        else {
            return Ok(None);
        };
        let size = family.facts().size.map(|size| size as i128);
        let (condition, totals) = match (
            family.downcast::<Solutions>(),
            family.downcast::<Compositions>(),
            size,
        ) {
            (Some(solutions), ..) => (
                question.condition.clone(),
                vec![(solutions.total, solutions.at_most, 1)],
            ),
            (_, Some(compositions), _) if compositions.parts == size => (
                question.condition.clone(),
                vec![(compositions.total, false, 1)],
            ),
            (.., Some(size))
                if family.downcast::<Words>().is_some()
                    && [least, most]
                        .iter()
                        .all(|end| end.checked_mul(4 * size.max(1)).is_some()) =>
            {
                let Some((sums, rest)) =
                    bounds_on(&question.condition, |term| term.is_of_entries(Reduce::Sum))
                else {
                    return Ok(None);
                };
                let (low, high) = (
                    *sums.start().max(&(size * least)),
                    *sums.end().min(&(size * most)),
                );
                let totals = if low == high {
                    vec![(low, false, 1)]
                } else {
                    vec![(high, true, 1), (low - 1, true, -1)]
                };
                (rest, if low > high { Vec::new() } else { totals })
            }
            _ => return Ok(None),
        };
        let Some(mut program) = Task {
            question: &question.with_condition(condition),
            ..task
        }
        .compile(&[], false) else {
            return Ok(None);
        };
        let cells = |classes: &Classes| {
            classes
                .stretches
                .iter()
                .map(|stretch| stretch.pattern.len())
                .sum::<usize>()
        };
        let Some(classes) =
            Classes::of(&mut program, &items)?.filter(|classes| cells(classes) <= MOST_CELLS)
        else {
            return Ok(None);
        };
        // What is left of the total depends on how many entries have come from each stretch.
        let (entries, lefts) = (
            size.unwrap_or(most) as f64,
            totals.first().map_or(1, |total| total.0.max(1)) as f64,
        );
        let spread = if size.is_some() {
            entries * lefts.min(entries.powi(classes.stretches.len() as i32))
        } else {
            1.0
        };
        let cost = entries * cells(&classes) as f64 * spread;
        Sums {
            family: family.clone(),
            classes,
            size,
            least,
            shift: if size.is_some() { least } else { 0 },
            totals,
            effort: 0,
        }
        .candidate(program, cost)
    }

    fn coefficient(&self, key: &Key) -> i128 {
        self.family
            .downcast::<Solutions>()
            .map_or(1, |solutions| solutions.coefficient(key.placed))
    }

    /// The state after an entry that takes `letter`, and then any number of times `period` more.
    fn after(&self, key: &Key, letter: i128, period: Option<i128>) -> Option<Key> {
        let coefficient = self.coefficient(key);
        let left = Some(key.left - (letter + self.least - self.shift).checked_mul(coefficient)?)
            .filter(|left| *left >= 0)?;
        let mut next = Key {
            placed: key.placed + i128::from(self.size.is_some()),
            left,
            periods: key.periods.clone(),
        };
        if let Some(period) = period.map(|period| period.saturating_mul(coefficient)) {
            match next.periods.binary_search_by_key(&period, |known| known.0) {
                Ok(at) => next.periods[at].1 += 1,
                Err(at) => next.periods.insert(at, (period, 1)),
            }
        }
        Some(next)
    }

    /// The edges for an entry whose letter is below `bound`.
    fn edges_below(
        &self,
        program: &mut Program,
        key: &Key,
        bound: i128,
        edges: &mut Vec<Edge<Key>>,
    ) {
        for stretch in self
            .classes
            .stretches
            .iter()
            .filter(|_| Some(key.placed) != self.size)
        {
            let (period, beyond) = (
                stretch.pattern.len() as i128,
                stretch.letters.end.min(bound),
            );
            for (class, first) in stretch
                .pattern
                .iter()
                .zip(stretch.letters.start..beyond)
                .filter(|(class, _)| !self.classes.barred[**class])
            {
                let (entry, past) = (
                    program.event(self.classes.entries[*class], []),
                    first + (beyond - first + period - 1) / period * period,
                );
                edges.extend(
                    [(first, 1), (past, -1)]
                        .into_iter()
                        .filter_map(|(letter, sign)| {
                            Some(Edge::new(
                                entry,
                                self.after(key, letter, Some(period))?,
                                sign,
                            ))
                        }),
                );
            }
        }
    }

    /// What a choice adds to its letter.
    fn offset(&self) -> i128 {
        if self.family.pool().is_some() {
            0
        } else {
            self.least
        }
    }
}

impl Model for Sums {
    type Key = Key;

    const IS_SIGNED: bool = true;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let letters = prefix
            .iter()
            .skip(usize::from(self.family.pool().is_some()))
            .map(|choice| choice - self.offset());
        let node = letters.clone().fold(program.root, |node, letter| {
            let entry = program.event(self.classes.entries[self.classes.class_of(letter)], []);
            program.folds.step(node, entry)
        });
        let start = |&(total, may_fall_short, sign): &(i128, bool, i64)| {
            let key = Key {
                placed: 0,
                left: total - self.shift * self.size.unwrap_or(0),
                periods: may_fall_short.then_some((1, 1)).into_iter().collect(),
            };
            Some(Start {
                key: letters
                    .clone()
                    .try_fold(key, |key, letter| self.after(&key, letter, None))?,
                node,
                weight: sign.into(),
            })
        };
        Ok(self.totals.iter().filter_map(start).collect())
    }

    fn starts_below(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        bound: Choice,
    ) -> Result<Option<Vec<Start<Key>>>> {
        if prefix.is_empty() && self.family.pool().is_some() {
            return Ok(None);
        }
        let mut starts = Vec::new();
        for start in self.starts(program, prefix)? {
            let mut edges = Vec::new();
            self.edges_below(program, &start.key, bound - self.offset(), &mut edges);
            starts.extend(edges.into_iter().filter_map(|edge| {
                Edge {
                    weight: &edge.weight * &start.weight,
                    ..edge
                }
                .start(program, start.node)
            }));
        }
        Ok(Some(starts))
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        match (self.size, &key.periods[..]) {
            // With no set number of parts, a denominator is multiplied out at once: the part grows, or it is done.
            (None, [(period, _)]) => {
                edges.push(Edge::new(
                    None,
                    Key {
                        periods: SmallVec::new(),
                        ..*key
                    },
                    1,
                ));
                edges.extend((key.left >= *period).then(|| {
                    Edge::new(
                        None,
                        Key {
                            left: key.left - period,
                            ..key.clone()
                        },
                        1,
                    )
                }));
            }
            _ => self.edges_below(program, key, i128::MAX, edges),
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        let left = self.size? - key.placed;
        program.lookahead(left, left)
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        let periods = || {
            key.periods
                .iter()
                .flat_map(|(period, power)| (0..*power).map(|_| *period))
                .collect()
        };
        Ok(match self.size {
            None => i64::from(key.left == 0 && key.periods.is_empty()).into(),
            Some(size) if key.placed == size => {
                let is_binomial = key.periods.iter().all(|(period, _)| *period == 1);
                self.effort += size as u64
                    * if is_binomial {
                        4
                    } else {
                        3 * key.left.min(1 << 16) as u64
                    };
                Series::up_to(key.left).over(periods())?.into()
            }
            Some(_) => Number::ZERO,
        })
    }

    fn effort(&self) -> u64 {
        self.effort
    }

    fn level(&self, key: &Key) -> Option<i128> {
        Some(if self.size.is_some() {
            key.placed
        } else {
            i128::from(key.periods.is_empty()) - 2 * key.left
        })
    }
}
