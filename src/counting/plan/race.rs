//! Runs the models that fit a question in turns, the likeliest with the largest share, until one
//! finishes. A wrong guess at the cost then loses a small factor and not the answer.

use itertools::Itertools;
use num_bigint::BigUint;

use super::blame::blame;
use super::forcing::is_forcing;
use super::route::Route;
use super::search::forecast;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result, unless_outgrown};
use crate::counting::model::{Candidate, Machine, Moments, Outcome, Task};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::walk::Walk;

/// Sets a model up, if it fits the task.
pub(super) type ModelPlan = fn(Task) -> Result<Option<Candidate>>;

/// A model that is guessed to take so many steps is a last resort.
pub(super) const DEAR: f64 = 1e12;
/// Nobody would wait for so many steps.
const HOPELESS: f64 = 1e11;
/// A model that is guessed to cost so many times the favourite is unlikely to win.
const LONG_ODDS: f64 = 1e5;

/// The steps in a turn, which double from round to round.
const FIRST_TURN: u64 = 300_000;
const LONGEST_TURN: u64 = 8_000_000;
/// With such short turns, a test's small cases are stopped and taken up again as large ones are.
const FORCED_TURN: u64 = 64;

/// About a second's work, before which a guess that the models are hopeless is kept quiet.
const STEPS_BEFORE_FORECAST: u64 = 40_000_000;

// What a step of a search costs, in steps of a model.
const STEP_WITH_AUTOMATON: f64 = 8.0;
const STEP_WITH_EVALUATOR: f64 = 60.0;

const ACTIVITY: &str = "the table of states for this condition";

pub(super) struct Race {
    question: Question,
    /// The likeliest first.
    runners: Vec<Runner>,
    /// Roughly the steps of a search, once that has been looked into.
    search_cost: Option<f64>,
    has_winner: bool,
}

struct Runner {
    route: Route,
    cost: f64,
    machine: Box<dyn Machine>,
}

/// How far one run of the race has come.
struct Progress {
    turn: u64,
    spent: u64,
    /// Whether some model has been dropped for the memory that it took.
    ran_out_of_memory: bool,
}

impl Race {
    pub fn of(task: Task, models: impl Iterator<Item = (Route, ModelPlan)>) -> Result<Race> {
        let mut runners: Vec<Runner> = Vec::new();
        for (route, plan) in models {
            // The tree of `perm` or `words` is a bag with no classes.
            if route == Route::Tree && runners.iter().any(|runner| runner.route == Route::Bag) {
                continue;
            }
            if let Some(Candidate { machine, cost }) = plan(task)? {
                runners.push(Runner {
                    route,
                    cost,
                    machine,
                });
            }
        }
        budget::poll()?;
        runners.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(Race {
            question: task.question.clone(),
            runners,
            search_cost: None,
            has_winner: false,
        })
    }

    /// The guess at the cheapest model's steps, if any fits.
    pub fn cost(&self) -> Option<f64> {
        self.runners.first().map(|runner| runner.cost)
    }

    /// The totals over the whole family. `None` if a search would do better.
    pub fn sweep(&mut self, moments: Moments) -> Result<Option<(Vec<Outcome>, Route)>> {
        self.run(|machine, steps| machine.sweep(moments, steps))
    }

    /// Gives out turns until an `attempt` finishes within its steps. `None` if every model gives
    /// up, or they have spent more than a search would.
    fn run<T>(
        &mut self,
        mut attempt: impl FnMut(&mut dyn Machine, u64) -> Result<Option<T>>,
    ) -> Result<Option<(T, Route)>> {
        let turn = if is_forcing() {
            FORCED_TURN
        } else {
            FIRST_TURN
        };
        let mut progress = Progress {
            turn,
            spent: 0,
            ran_out_of_memory: false,
        };
        while let Some(least_cost) = self.cost() {
            if let Some(won) = self.round(least_cost, &mut progress, &mut attempt)? {
                return Ok(Some(won));
            }
            budget::working_on(ACTIVITY, None);
            if !self.has_winner && self.has_lost_to_search(progress.spent)? {
                return Ok(None);
            }
            if progress.spent > STEPS_BEFORE_FORECAST && self.looks_hopeless() {
                let steps = self.search_cost()? / STEP_WITH_AUTOMATON;
                forecast(
                    &self.question,
                    steps,
                    "this count may never finish, and a search",
                );
            }
            progress.turn = LONGEST_TURN.min(2 * progress.turn);
        }
        if progress.ran_out_of_memory && self.search_cost()? > HOPELESS {
            let help = format!(
                "try a smaller size or a larger --max-memory: {}",
                blame(&self.question)
            );
            return Err(budget::out_of_memory(ACTIVITY, budget::caps()).with_help(help));
        }
        Ok(None)
    }

    /// Gives each model one turn. A winner moves to the front, and one that gives up is dropped.
    fn round<T>(
        &mut self,
        least_cost: f64,
        progress: &mut Progress,
        attempt: &mut impl FnMut(&mut dyn Machine, u64) -> Result<Option<T>>,
    ) -> Result<Option<(T, Route)>> {
        let mut place = 0;
        while let Some(runner) = self.runners.get_mut(place) {
            let is_unlikely = self.has_winner || runner.cost > LONG_ODDS * least_cost;
            let steps = share_of(progress.turn, place, is_unlikely);
            progress.spent += steps;
            match unless_outgrown(attempt(&mut *runner.machine, steps))? {
                Some(Some(answer)) => {
                    let route = runner.route.taken();
                    self.runners[..=place].rotate_right(1);
                    self.has_winner = true;
                    return Ok(Some((answer, route)));
                }
                Some(None) => place += 1,
                None => drop(self.runners.remove(place)),
            }
            progress.ran_out_of_memory |= self.drop_largest_if_full();
        }
        Ok(None)
    }

    /// Whether a search would have ended by now. That is not looked into for the first few turns.
    fn has_lost_to_search(&mut self, spent: u64) -> Result<bool> {
        Ok(!is_forcing() && spent > 3 * FIRST_TURN && self.search_cost()? < spent as f64)
    }

    /// Whether no model seems likely to finish. The guess at the cost can be far too low, so a large
    /// table is a sign too.
    fn looks_hopeless(&self) -> bool {
        const LARGE_TABLE_BYTES: usize = 128 << 20;
        let is_large = |runner: &Runner| runner.machine.bytes() > LARGE_TABLE_BYTES;
        let is_dear = self.cost().is_some_and(|cost| cost > HOPELESS);
        !self.has_winner && (is_dear || self.runners.iter().any(is_large))
    }

    /// Says whether it dropped one. Tables double as they grow, and their sizes are rough, so half
    /// the memory limit is left spare.
    fn drop_largest_if_full(&mut self) -> bool {
        let sizes = || {
            self.runners
                .iter()
                .map(|runner| runner.machine.bytes() as u64)
        };
        if sizes().sum::<u64>() <= budget::caps().memory_bytes / 2 {
            return false;
        }
        let Some(largest) = sizes().position_max() else {
            return false;
        };
        self.runners.remove(largest);
        true
    }

    /// Roughly what a search costs, in steps of a model.
    fn search_cost(&mut self) -> Result<f64> {
        if let Some(known) = self.search_cost {
            return Ok(known);
        }
        let mut walk = Walk::pruned(&self.question);
        let step = if walk.era().is_some() {
            STEP_WITH_AUTOMATON
        } else {
            STEP_WITH_EVALUATOR
        };
        let cost = step * walk.estimate(&[])?;
        self.search_cost = Some(cost);
        Ok(cost)
    }

    /// The members that extend `prefix`, with a next choice below `bound` if there is one. `None`
    /// if the winner declines the bound.
    fn count(&mut self, prefix: &[Choice], bound: Option<Choice>) -> Result<Option<BigUint>> {
        let won = self.run(|machine, steps| machine.count(prefix, bound, steps))?;
        won.map(|(count, _)| count).ok_or_else(Fault::outgrown)
    }
}

/// The favourite gets a whole turn and the others a fraction, so a wrong guess costs only a small
/// factor.
fn share_of(turn: u64, place: usize, is_unlikely: bool) -> u64 {
    match (place, is_unlikely) {
        (0, _) => turn,
        (_, true) => turn / 32,
        (1, false) => turn / 4,
        (_, false) => turn / 16,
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
