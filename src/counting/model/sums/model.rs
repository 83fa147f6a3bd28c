//! The graph of sums: from each state, two edges of opposite signs for each progression of values.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::counting::algebra::Series;
use crate::counting::automaton::{Classes, Lookahead, Program};
use crate::counting::family::Solutions;
use crate::counting::fault::Result;
use crate::counting::model::graph::{Edge, Model, Start, letters_of, one_if, starts_along};
use crate::counting::number::Number;
use crate::counting::tree::Choice;
use crate::counting::value::Letter;

pub(crate) struct Sums {
    /// Gives each entry its coefficient. Without it, all are 1.
    pub(super) equation: Option<Arc<Solutions>>,
    /// The first choice is the size, and the others are letters. Otherwise each is a value.
    pub(super) has_pool: bool,
    pub(super) classes: Classes,
    /// How many entries there are, if that is set.
    pub(super) size: Option<i128>,
    /// The value of letter 0.
    pub(super) least: i128,
    /// What is taken off each value so that none is negative.
    pub(super) shift: i128,
    /// The members are the signed sum of those with each of these.
    pub(super) totals: Vec<Total>,
    pub(super) effort: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Total {
    pub sum: i128,
    may_fall_short: bool,
    sign: i64,
}

impl Total {
    pub fn exactly(sum: i128) -> Total {
        Total {
            sum,
            may_fall_short: false,
            sign: 1,
        }
    }

    pub fn at_most(sum: i128) -> Total {
        Total {
            may_fall_short: true,
            ..Total::exactly(sum)
        }
    }

    pub fn negated(self) -> Total {
        Total {
            sign: -self.sign,
            ..self
        }
    }
}

/// It stands for the coefficient of x^left in 1 over the product of the denominators.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// How many entries there are so far, if their number is set.
    placed: i128,
    left: i128,
    /// In order of their periods.
    denominators: SmallVec<[Denominator; 2]>,
}

/// (1 - x^period)^power.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Denominator {
    period: i128,
    power: i128,
}

impl Key {
    /// Divides by 1 - x^period.
    fn divide(&mut self, period: i128) {
        match self
            .denominators
            .binary_search_by_key(&period, |known| known.period)
        {
            Ok(at) => self.denominators[at].power += 1,
            Err(at) => self
                .denominators
                .insert(at, Denominator { period, power: 1 }),
        }
    }
}

impl Sums {
    /// The state before any entry.
    fn first_key(&self, total: Total) -> Key {
        let shifted = self.size.map_or(0, |size| size * self.shift);
        let mut key = Key {
            placed: 0,
            left: total.sum - shifted,
            denominators: smallvec![],
        };
        if total.may_fall_short {
            // A slack variable takes up the difference.
            key.divide(1);
        }
        key
    }

    /// The state after an entry that takes `letter`, and then any number of times `period` more,
    /// unless that passes the total.
    fn after(&self, key: &Key, letter: Letter, period: Option<i128>) -> Option<Key> {
        let coefficient = self
            .equation
            .as_ref()
            .map_or(1, |equation| equation.coefficient(key.placed));
        let value = letter + self.least - self.shift;
        let left = key.left - value.checked_mul(coefficient)?;
        if left < 0 {
            return None;
        }
        let mut next = Key {
            placed: key.placed + i128::from(self.size.is_some()),
            left,
            denominators: key.denominators.clone(),
        };
        if let Some(period) = period {
            next.divide(period.saturating_mul(coefficient));
        }
        Some(next)
    }

    /// The edges for an entry whose letter is below `bound`: each progression from its first letter
    /// on for ever, less the same from the first letter past its end.
    fn edges_below(
        &self,
        program: &mut Program,
        key: &Key,
        bound: Letter,
        edges: &mut Vec<Edge<Key>>,
    ) {
        if Some(key.placed) == self.size {
            return;
        }
        for stretch in &self.classes.stretches {
            let period = stretch.period();
            let end = stretch.letters.end.min(bound);
            for (class, first) in stretch.pattern.iter().zip(stretch.letters.start..end) {
                if self.classes.barred[*class] {
                    continue;
                }
                let entry = program.event(self.classes.entries[*class], []);
                let terms = (end - first + period - 1) / period;
                for (letter, sign) in [(first, 1), (first + terms * period, -1)] {
                    if let Some(next) = self.after(key, letter, Some(period)) {
                        edges.push(Edge::new(entry, next, sign));
                    }
                }
            }
        }
    }

    fn letter_of(&self, choice: Choice) -> Letter {
        if self.has_pool {
            choice
        } else {
            choice - self.least
        }
    }

    /// The coefficient that a state stands for.
    fn coefficient(&mut self, key: &Key, size: i128) -> Result<Number> {
        const WORK_OF_A_BINOMIAL: u64 = 4;
        const WORK_OF_A_TERM: u64 = 3;
        const MOST_TERMS: i128 = 1 << 16;
        let mut periods = Vec::new();
        for denominator in &key.denominators {
            periods.extend((0..denominator.power).map(|_| denominator.period));
        }
        let work_for_each = if periods.iter().all(|period| *period == 1) {
            WORK_OF_A_BINOMIAL
        } else {
            WORK_OF_A_TERM * key.left.min(MOST_TERMS) as u64
        };
        self.effort += size as u64 * work_for_each;
        Ok(Series::up_to(key.left).over(periods)?.into())
    }
}

/// With no set number of parts, a denominator is multiplied out at once: the last part is done, or
/// it grows by the period.
fn multiply_out(key: &Key, period: i128, edges: &mut Vec<Edge<Key>>) {
    let done = Key {
        denominators: SmallVec::new(),
        ..*key
    };
    edges.push(Edge::new(None, done, 1));
    if key.left >= period {
        let grown = Key {
            left: key.left - period,
            ..key.clone()
        };
        edges.push(Edge::new(None, grown, 1));
    }
}

impl Model for Sums {
    type Key = Key;

    const IS_SIGNED: bool = true;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let choices = if self.has_pool {
            letters_of(prefix)
        } else {
            prefix
        };
        let letters = || choices.iter().map(|choice| self.letter_of(*choice));
        let mut node = program.root;
        for letter in letters() {
            let entry = program.event(self.classes.entry_of(letter), []);
            node = program.step(node, entry);
        }
        let mut starts = Vec::new();
        for total in &self.totals {
            let first = self.first_key(*total);
            let reached = letters().try_fold(first, |key, letter| self.after(&key, letter, None));
            if let Some(key) = reached {
                starts.push(Start {
                    key,
                    node,
                    weight: total.sign.into(),
                });
            }
        }
        Ok(starts)
    }

    /// Takes each start of the prefix along the edges for the values below the bound. It declines a
    /// bound on the size, which is the first choice from a pool.
    fn starts_below(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        bound: Choice,
    ) -> Result<Option<Vec<Start<Key>>>> {
        if prefix.is_empty() && self.has_pool {
            return Ok(None);
        }
        let mut starts = Vec::new();
        for start in self.starts(program, prefix)? {
            let mut edges = Vec::new();
            self.edges_below(program, &start.key, self.letter_of(bound), &mut edges);
            for edge in &mut edges {
                edge.weight = &edge.weight * &start.weight;
            }
            starts.extend(starts_along(program, start.node, edges));
        }
        Ok(Some(starts))
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        match (self.size, &key.denominators[..]) {
            (None, [only]) => multiply_out(key, only.period, edges),
            _ => self.edges_below(program, key, Letter::MAX, edges),
        }
        Ok(())
    }

    /// With a set number of entries, exactly so many are still to come.
    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        let left = self.size? - key.placed;
        program.lookahead(left, left)
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        match self.size {
            None => Ok(one_if(key.left == 0 && key.denominators.is_empty())),
            Some(size) if key.placed == size => self.coefficient(key, size),
            Some(_) => Ok(Number::ZERO),
        }
    }

    fn effort(&self) -> u64 {
        self.effort
    }

    /// With no set number of parts, each edge takes from the total or finishes a part.
    fn level(&self, key: &Key) -> Option<i128> {
        match self.size {
            Some(_) => Some(key.placed),
            None => Some(i128::from(key.denominators.is_empty()) - 2 * key.left),
        }
    }
}
