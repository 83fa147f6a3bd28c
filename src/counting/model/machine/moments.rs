//! Sums of a key and of its square, without a state for each value of the key.
//!
//! Whenever a state has an integer k that is already known to be part of the key, k is taken out of
//! the state and put into its sums. With n members whose earlier parts x add up to s, the new sums
//! are Σ(x + k) = s + kn and Σ(x + k)² = Σx² + 2ks + k²n. States that differed only in k then
//! merge.

use super::automaton::{Automaton, Placed, State};
use super::row::Row;
use super::totals::{Factor, Totals};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::Number;
use crate::counting::value::Value;

/// Which powers of a key are added up, beside the members themselves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moments {
    None,
    /// None, and the members need be counted only modulo this.
    Modulo(u64),
    Sums,
    Squares,
}

/// The members that end with one value. Where moments are kept, that value is only what the key
/// adds at the very end, and the sums are of the rest of it.
pub(crate) struct Outcome {
    pub value: Value,
    pub members: Number,
    /// The sum, over those members, of the part of the key that was known before the end.
    pub known_sum: Number,
    /// The sum of the squares of that part.
    pub known_squares: Number,
}

/// Where each of a state's totals stands among them, which is also the power that it is a sum of.
const MEMBERS: usize = 0;
const SUM: usize = 1;
const SQUARES: usize = 2;

impl Moments {
    /// How many totals each state has.
    pub(super) fn powers(self) -> usize {
        match self {
            Moments::None | Moments::Modulo(_) => 1,
            Moments::Sums => 2,
            Moments::Squares => 3,
        }
    }
}

/// Takes the known part of the key out of states as they arrive.
#[derive(Default)]
pub(super) struct Detacher {
    /// For each state that has arrived before.
    detached: Vec<Option<Detached>>,
}

struct Detached {
    /// The state without its known part.
    rest: State,
    /// That part, unless it is 0.
    known: Option<Box<KnownPart>>,
}

struct KnownPart {
    once: Factor,
    twice: Factor,
    squared: Factor,
}

/// Some states on their way to a row, with a multiple of the totals at their places in `source`.
#[derive(Clone, Copy)]
pub(super) struct Delivery<'a> {
    pub states: &'a [Placed],
    pub source: &'a Totals,
    pub factor: &'a Factor,
}

impl Detacher {
    /// Adds a delivery to a row in which each state has so many totals, at least two.
    pub fn deliver(
        &mut self,
        automaton: &mut Automaton,
        delivery: Delivery,
        powers: usize,
        row: &mut Row,
    ) -> Result<()> {
        let Delivery {
            states,
            source,
            factor,
        } = delivery;
        for placed in states {
            let from = placed.place() * powers;
            let Detached { rest, known } = self.detach(automaton, placed.state)?;
            let to = row.place(*rest, powers) * powers;
            for power in 0..powers {
                row.totals.add(to + power, source, from + power, factor);
            }
            let Some(known) = known else { continue };
            let mut gain = |power, lower, times: &Factor| {
                row.totals
                    .add(to + power, source, from + lower, &factor.times(times));
            };
            gain(SUM, MEMBERS, &known.once);
            if powers > SQUARES {
                gain(SQUARES, SUM, &known.twice);
                gain(SQUARES, MEMBERS, &known.squared);
            }
        }
        Ok(())
    }

    #[inline]
    fn detach(&mut self, automaton: &mut Automaton, state: State) -> Result<&Detached> {
        if self.detached.len() <= state.index() {
            self.detached.resize_with(state.index() + 1, || None);
        }
        let detached = &mut self.detached[state.index()];
        if detached.is_none() {
            *detached = Some(Detached::of(automaton, state)?);
        }
        detached.as_ref().or_internal("the state has been split")
    }
}

impl Detached {
    fn of(automaton: &mut Automaton, state: State) -> Result<Detached> {
        let (part, rest) = automaton.program.store.detach_known(automaton.node(state));
        let rest = automaton.state(rest);
        if part.is_zero() {
            return Ok(Detached { rest, known: None });
        }
        let known = KnownPart {
            once: Factor::of(&part)?,
            twice: Factor::of(&(&part + &part))?,
            squared: Factor::of(&(&part * &part))?,
        };
        Ok(Detached {
            rest,
            known: Some(Box::new(known)),
        })
    }
}
