//! Runs the models that fit a question in turns, the likeliest with the largest share, until one finishes. A wrong guess
//! at the cost then loses a small factor and not the answer.

use std::time::Duration;

use num_bigint::BigUint;

use super::{Route, is_forcing, search, unless_outgrown};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::model::{self, Candidate, Machine, Moments, Outcome, Task};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::walk::Walk;
use crate::host::Instant;

/// A model that is guessed to take so many steps is a last resort.
pub(super) const DEAR: f64 = 1e12;

type Planner = fn(Task) -> Result<Option<Candidate>>;

const MODELS: [(Route, Planner); 12] = [
    (Route::Ranks, model::Ranks::plan),
    (Route::Cycles, model::Cycles::plan),
    (Route::Cycles, model::NamedCycles::plan),
    (Route::Homes, model::Homes::plan),
    (Route::Slots, model::Slots::plan),
    (Route::Bag, model::Bag::plan),
    (Route::Merging, model::Bag::plan_merging),
    (Route::Parts, model::Parts::plan),
    (Route::Product, model::Product::plan),
    (Route::Sums, model::Sums::plan),
    (Route::Boxes, model::BoxByBox::plan),
    (Route::Tree, model::OwnTree::plan),
];

const ACTIVITY: &str = "the table of states for this condition";

const BEYOND_SEARCH: f64 = 1e11;

pub(super) struct Race {
    question: Question,
    /// The likeliest first.
    runners: Vec<(Route, Candidate)>,
    /// Roughly the work of a search, once that has been looked into.
    search: Option<f64>,
    has_winner: bool,
}

impl Race {
    pub fn of(task: Task) -> Result<Race> {
        let mut runners = Vec::new();
        for (route, plan) in MODELS.into_iter().filter(|(route, _)| route.is_allowed()) {
            // The tree of `perm` or `words` is a bag with no classes.
            if route != Route::Tree || runners.iter().all(|(known, _)| *known != Route::Bag) {
                runners.extend(plan(task)?.map(|candidate| (route, candidate)));
            }
        }
        budget::poll()?;
        runners.sort_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
        Ok(Race {
            question: task.question.clone(),
            runners,
            search: None,
            has_winner: false,
        })
    }

    /// The guess at the cheapest model's work, if any fits.
    pub fn cost(&self) -> Option<f64> {
        self.runners.first().map(|(_, candidate)| candidate.cost)
    }

    /// `None` if a search would do better.
    pub fn sweep(&mut self, moments: Moments) -> Result<Option<(Vec<Outcome>, Route)>> {
        self.run(|machine, work| machine.sweep(moments, work))
    }

    fn run<T>(
        &mut self,
        mut attempt: impl FnMut(&mut dyn Machine, u64) -> Result<Option<T>>,
    ) -> Result<Option<(T, Route)>> {
        const FIRST_TURN: u64 = 300_000;
        const LONGEST_TURN: u64 = 8_000_000;
        const LONG_ODDS: f64 = 1e5;
        // With short turns, a test's small cases are stopped and taken up again as large ones are.
        let (mut turn, mut spent, mut is_too_large) =
            (if is_forcing() { 64 } else { FIRST_TURN }, 0, false);
        let started = Instant::now();
        while !self.runners.is_empty() {
            let (mut place, least) = (0, self.cost().unwrap_or_default());
            while let Some((route, candidate)) = self.runners.get_mut(place) {
                let is_unlikely = self.has_winner || candidate.cost > LONG_ODDS * least;
                let work = turn
                    >> if is_unlikely {
                        5 * place.min(1)
                    } else {
                        2 * place.min(2)
                    };
                spent += work;
                match unless_outgrown(attempt(&mut *candidate.machine, work))? {
                    Some(Some(answer)) => {
                        let route = *route;
                        self.runners[..=place].rotate_right(1);
                        self.has_winner = true;
                        return Ok(Some((answer, route)));
                    }
                    Some(None) => place += 1,
                    None => drop(self.runners.remove(place)),
                }
                is_too_large |= self.drop_largest_if_full();
            }
            budget::working_on(ACTIVITY, None);
            if !self.has_winner
                && !is_forcing()
                && spent > 3 * FIRST_TURN
                && self.search()? < spent as f64
            {
                return Ok(None);
            }
            if !self.has_winner
                && started.elapsed() > Duration::from_secs(1)
                && self.looks_hopeless()
            {
                let steps = self.search()? / 20.0;
                search::forecast(
                    &self.question,
                    steps,
                    "this count may never finish, and a search",
                );
            }
            turn = LONGEST_TURN.min(2 * turn);
        }
        if is_too_large && self.search()? > BEYOND_SEARCH {
            Err(budget::out_of_memory(ACTIVITY, budget::caps()))
        } else {
            Ok(None)
        }
    }

    /// The guess at the cost can be far too low, so large tables count as a sign too.
    fn looks_hopeless(&self) -> bool {
        let is_large = |(_, candidate): &(Route, Candidate)| candidate.machine.bytes() > 128 << 20;
        self.cost().is_some_and(|cost| cost > BEYOND_SEARCH) || self.runners.iter().any(is_large)
    }

    fn drop_largest_if_full(&mut self) -> bool {
        let sizes = || {
            self.runners
                .iter()
                .map(|(_, candidate)| candidate.machine.bytes() as u64)
        };
        // Tables double as they grow, and the sizes are rough, so half the limit is left spare.
        let is_full = sizes().sum::<u64>() > budget::caps().memory_bytes / 2;
        let largest = itertools::Itertools::position_max(sizes()).filter(|_| is_full);
        largest
            .map(|largest| self.runners.remove(largest))
            .is_some()
    }

    fn search(&mut self) -> Result<f64> {
        if let Some(known) = self.search {
            return Ok(known);
        }
        let mut walk = Walk::pruned(&self.question);
        let step = if walk.era().is_some() { 8.0 } else { 60.0 };
        Ok(*self.search.insert(step * walk.estimate(&[])?))
    }

    fn count(&mut self, prefix: &[Choice], bound: Option<Choice>) -> Result<Option<BigUint>> {
        let (count, route) = self
            .run(|machine, work| machine.count(prefix, bound, work))?
            .ok_or_else(Fault::outgrown)?;
        Ok(route.then(count))
    }
}

impl Counter for Race {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        self.count(prefix, None)?.ok_or_else(Fault::outgrown)
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        // Only the leader is asked, since another's declining would look like a win.
        let others = self.runners.split_off(self.runners.len().min(1));
        let count = unless_outgrown(self.count(prefix, Some(bound)));
        self.runners.extend(others);
        Ok(count?.flatten())
    }
}
