//! Orders of all of a collection, under one statistic and tests of a few *pins*: the entries at the
//! two ends, and the positions of some named items.
//!
//! Once the pins are in place, the statistic is a known part plus that of the rest, whose
//! distribution depends on a few numbers only. So a count is a sum over the ways to place the pins,
//! and a prefix is just more entries in place. Each way costs about n steps, for n entries.

mod named;
mod partial;
mod reading;
mod rest;
mod spelling;
mod statistic;

use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graded;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::Term;
use crate::counting::number;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::Rows;
use crate::counting::tree::{Choice, Counter};
use crate::counting::value::Value;
use named::Named;
use partial::Partial;
use reading::Reading;
use rest::{Distributions, Rest};
pub(super) use spelling::read_statistic;
pub(super) use statistic::Statistic;

/// It gives up rather than keep more than so many keys in all.
const MOST_KEYS: usize = 5_000_000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let Some(mut pinned) = Pinned::of(request)? else {
        return Ok(None);
    };
    Ok(Some(match request.key {
        Some(_) => Answer::Rows(pinned.tally()?),
        None => Answer::counter(pinned),
    }))
}

/// Whether this route would take the request.
pub(super) fn fits(request: &Request) -> Result<bool> {
    Ok(Pinned::of(request)?.is_some())
}

struct Pinned {
    reading: Reading,
    named: Option<Named>,
    /// What each member weighs.
    weight: BigUint,
    /// For each list of facts about the pins, the key at each value of the statistic, where the
    /// condition holds.
    keys: IndexMap<Vec<Value>, Vec<Option<Value>>, FxBuildHasher>,
    distributions: Distributions,
    /// How many orders of its rest meet the condition.
    counts: FxHashMap<Case, BigUint>,
}

/// All that matters of one way to place the pins.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Case {
    /// An index of `Pinned::keys`.
    facts: usize,
    /// The part of the statistic that is known.
    known: usize,
    rest: Rest,
}

/// Each case, with the number of ways to place the pins that come to it.
type Cases = IndexMap<Case, u128, FxBuildHasher>;

impl Pinned {
    fn of(request: &Request) -> Result<Option<Pinned>> {
        let question = request.question;
        let reading = Reading::of(question, request.key.unwrap_or(&Term::TRUE));
        // The reader takes a stopped query for a term that it cannot read.
        budget::poll()?;
        let Some(reading) = reading else {
            return Ok(None);
        };
        if !beats_the_models(&reading, request)? {
            return Ok(None);
        }
        let named = Named::of(&reading, request)?;
        if named.is_none() && !reading.of_named.is_empty() {
            return Ok(None);
        }
        let told_apart = reading.copies.iter().filter(|_| question.as_drawn);
        let orders_of_copies = told_apart.map(|copies| number::factorial(&(*copies).into()));
        Ok(Some(Pinned {
            weight: orders_of_copies.product::<Result<_>>()?,
            reading,
            named,
            keys: IndexMap::default(),
            distributions: Distributions::default(),
            counts: FxHashMap::default(),
        }))
    }

    /// Each value of the key, with the weight of the members that have it.
    fn tally(&mut self) -> Result<Rows> {
        let mut rows: IndexMap<Value, BigUint, FxBuildHasher> = IndexMap::default();
        for (case, ways) in self.cases_after(&[])? {
            let weight = &self.weight * ways;
            for (key, orders) in self.passing(&case)? {
                *rows.entry(key.clone()).or_default() += orders * &weight;
            }
        }
        Ok(rows.into_iter().collect())
    }

    /// The key and the orders of the rest, at each value of the statistic that meets the condition.
    fn passing(&mut self, case: &Case) -> Result<impl Iterator<Item = (&Value, &BigUint)>> {
        budget::poll()?;
        let keys = self.keys[case.facts].iter().skip(case.known);
        let orders = self.distributions.of(&case.rest)?;
        let occurring = keys.zip(orders).filter(|(_, orders)| !orders.is_zero());
        Ok(occurring.filter_map(|(key, orders)| Some((key.as_ref()?, orders))))
    }

    fn cases_after(&mut self, letters: &[Choice]) -> Result<Cases> {
        let mut partial = Partial::empty(&self.reading.copies);
        for (position, letter) in letters.iter().enumerate() {
            self.reading
                .statistic
                .put(&mut partial, position, *letter as usize);
        }
        let mut cases = Cases::default();
        self.pin_ends(&partial, &mut cases)?;
        Ok(cases)
    }

    /// Fills the ends in every way, from the outside in, and adds the cases that come of it.
    fn pin_ends(&mut self, partial: &Partial, cases: &mut Cases) -> Result<()> {
        budget::poll()?;
        let Some(position) = self.reading.next_pin(partial) else {
            return self.pin_named(partial, cases);
        };
        for letter in partial.letters_left() {
            let mut fuller = partial.clone();
            self.reading.statistic.put(&mut fuller, position, letter);
            self.pin_ends(&fuller, cases)?;
        }
        Ok(())
    }

    /// Adds the cases of an order whose ends are filled.
    fn pin_named(&mut self, partial: &Partial, cases: &mut Cases) -> Result<()> {
        let of_ends = self.reading.facts_of_ends(partial)?;
        let statistic = &self.reading.statistic;
        let placings = match &mut self.named {
            Some(named) => named.placings(partial, statistic)?,
            None => [statistic.placing_of_none(partial)].into(),
        };
        for placing in placings.iter() {
            let case = Case {
                facts: self.index_of_facts([&of_ends[..], &placing.facts].concat())?,
                known: partial.known + placing.gain,
                rest: placing.rest.clone(),
            };
            *cases.entry(case).or_default() += placing.ways;
        }
        Ok(())
    }

    fn index_of_facts(&mut self, facts: Vec<Value>) -> Result<usize> {
        if let Some(index) = self.keys.get_index_of(&facts) {
            return Ok(index);
        }
        if self.keys.len() * self.reading.largest() > MOST_KEYS {
            return Err(Fault::outgrown());
        }
        let restated = self.reading.given(&facts);
        let values = 0..=self.reading.largest();
        let keys: Result<_> = values.map(|value| restated.key_at(value)).try_collect();
        // No member need have all these values, so an error here proves nothing.
        let keys = keys.map_err(Fault::or_outgrown)?;
        Ok(self.keys.insert_full(facts, keys).0)
    }
}

/// Whether this route is quicker than the models, which go entry by entry. To read the ends they must
/// tell all the items apart, and with `fixed` or with copies they start again for each prefix.
fn beats_the_models(reading: &Reading, request: &Request) -> Result<bool> {
    let has_ends = !reading.of_ends.is_empty();
    let has_named = !reading.of_named.is_empty();
    Ok(match reading.statistic {
        Statistic::Nothing => has_ends && has_named && !request.is_undercut(graded::COST)?,
        _ if has_ends => true,
        Statistic::Links(_) => has_named,
        Statistic::Fixed(_) => has_named && request.needs_prefixes,
        Statistic::Inversions => request.needs_prefixes,
        Statistic::Descents | Statistic::Ascents => reading.has_copies() && request.needs_prefixes,
        Statistic::Cycles(_) => false,
    })
}

impl Counter for Pinned {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        // The first choice is the size.
        let letters = prefix.get(1..).unwrap_or(&[]);
        let mut count = BigUint::ZERO;
        for (case, ways) in self.cases_after(letters)? {
            if !self.counts.contains_key(&case) {
                let orders = self.passing(&case)?.map(|(_, orders)| orders).sum();
                self.counts.insert(case.clone(), orders);
            }
            count += &self.counts[&case] * ways;
        }
        Ok(count * &self.weight)
    }
}
