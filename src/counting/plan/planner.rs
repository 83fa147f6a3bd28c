//! Tries a list of routes on a question: each shortcut that no model undercuts, then the race of
//! the models, and last the search. Every kind of answer goes through that one procedure.

use std::cell::OnceCell;

use num_bigint::BigUint;

use super::forcing::is_forcing;
use super::narrow::{narrowed, of_one_length};
use super::race::{ModelPlan, Race};
use super::reorder::for_totals;
use super::route::Route;
use super::safety::may_fail_on;
use super::search;
use super::totals::{PowerSums, Rows};
use crate::counting::family::{Family, Numbers};
use crate::counting::fault::{Fault, OrInternal, Result, unless_outgrown};
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::model::{Moments, Outcome, Task};
use crate::counting::number::Number;
use crate::counting::question::Question;
use crate::counting::tree::Counter;
use crate::counting::value::Value;

/// A route that cuts a question into simpler ones is handed the planner, and asks it about those.
#[derive(Clone, Copy)]
pub(super) struct Planner {
    pub routes: &'static [Listed],
}

pub(super) struct Listed {
    pub route: Route,
    pub method: Method,
}

pub(super) enum Method {
    /// It is passed over if some model is guessed to take no more steps than `cost`.
    Shortcut { cost: f64, answer: Shortcut },
    /// It guesses its own cost.
    Model(ModelPlan),
}

/// Gives `None` if the route does not fit the request.
pub(super) type Shortcut = fn(&Request) -> Result<Option<Answer>>;

/// What a shortcut gives. It chooses a form that serves the request.
pub(super) enum Answer {
    /// Each value of the key with its weight. With no key, the weights add up to the count.
    Rows(Rows),
    /// It serves a request with no key.
    Counter(Box<dyn Counter>),
}

/// A narrowed question, and what is wanted of it.
pub(super) struct Request<'a> {
    pub planner: Planner,
    pub question: &'a Question,
    /// The measure to tally the members by, if they are not just to be counted.
    pub key: Option<&'a Term>,
    /// Whether the members that extend a prefix will be counted too, as `nth` and `rank` need.
    pub needs_prefixes: bool,
    /// The count need be right only modulo this. A route may take no notice.
    pub modulus: Option<u64>,
    /// The models that fit. They are set up on first use, since a formula needs none.
    race: OnceCell<Race>,
}

impl Planner {
    pub fn count(self, question: &Question) -> Result<BigUint> {
        self.count_with_route(question).map(|(count, _)| count)
    }

    pub fn count_with_route(self, question: &Question) -> Result<(BigUint, Route)> {
        self.count_congruent(question, None)
    }

    /// The count modulo a positive number, for which the whole count need not be found.
    pub fn count_modulo(self, question: &Question, modulus: u64) -> Result<BigUint> {
        // A remainder of 0 would hide that some members meet an error.
        let is_safe = !may_fail_on(&question.family, &question.condition);
        let (count, _) = self.count_congruent(question, is_safe.then_some(modulus))?;
        Ok(count % modulus)
    }

    /// The same by a shortcut, if one fits.
    pub fn shortcut_modulo(self, question: &Question, modulus: u64) -> Result<Option<BigUint>> {
        if question.condition.may_fail() {
            return Ok(None);
        }
        let question = &narrowed(&for_totals(question, None))?;
        let request = self.request_for_count(question, Some(modulus));
        let found = request.by_shortcut(Answer::into_count)?;
        Ok(found.map(|(count, _)| count % modulus))
    }

    /// The count, or with a modulus any number that leaves the same remainder.
    fn count_congruent(
        self,
        question: &Question,
        modulus: Option<u64>,
    ) -> Result<(BigUint, Route)> {
        let question = &narrowed(&for_totals(question, None))?;
        let request = self.request_for_count(question, modulus);
        if let Some(found) = request.by_shortcut(Answer::into_count)? {
            return Ok(found);
        }
        let moments = modulus.map_or(Moments::None, Moments::Modulo);
        let Some((outcomes, route)) = request.into_race()?.sweep(moments)? else {
            return Ok((search::count(question, &[])?, Route::Search.taken()));
        };
        let passing = outcomes
            .iter()
            .find(|outcome| outcome.value == Value::Bool(true));
        let mut members = passing.map_or(Number::ZERO, |outcome| outcome.members.clone());
        if let Some(modulus) = modulus {
            // Weights with signs can leave a negative number of that remainder.
            members = members.modulo(&modulus.into())?;
        }
        let members = members.to_natural();
        Ok((
            members.or_internal("a number of members is natural")?,
            route,
        ))
    }

    /// Counts the members that extend a prefix, for a question that has been narrowed. It may still
    /// give up. `None` if only the search applies.
    pub fn counter(self, question: &Question) -> Result<Option<Box<dyn Counter>>> {
        let request = self.request(question, None, true);
        if let Some((counter, _)) = request.by_shortcut(Answer::into_counter)? {
            return Ok(Some(counter));
        }
        let race = request.into_race()?;
        Ok(race.cost().map(|_| Box::new(race) as Box<dyn Counter>))
    }

    /// Each value that `key` takes, with the weight of the members that have it.
    pub fn tally(self, question: &Question, key: &Term) -> Result<Rows> {
        let outcomes = match self.tally_or_sweep(question, key, Moments::None)? {
            Tallied::Rows(rows) => return Ok(rows),
            Tallied::Swept(outcomes) => outcomes,
        };
        let row = |outcome: &Outcome| Ok((outcome.value.clone(), members_of(outcome)?));
        outcomes.iter().map(row).collect()
    }

    /// The sums that the mean of `key` needs, and its variance if `with_squares`. A model adds them
    /// up as it goes, which takes far fewer states than a tally.
    pub fn power_sums(
        self,
        question: &Question,
        key: &Term,
        with_squares: bool,
    ) -> Result<PowerSums> {
        if let Some(numbers) = numbers_of_several_lengths(question, key) {
            let mut sums = PowerSums::ZERO;
            for numbers in numbers.by_length() {
                let (part, key) = of_one_length(numbers.into(), question, key);
                sums.add(&self.power_sums(&part, &key, with_squares)?);
            }
            return Ok(sums);
        }
        let moments = match key {
            // No part of an extreme is known before the end.
            Term::Apply(Op::Reduce(Reduce::Max | Reduce::Min), _) => {
                return PowerSums::of_rows(self.tally(question, key)?);
            }
            _ if with_squares => Moments::Squares,
            _ => Moments::Sums,
        };
        match self.tally_or_sweep(question, key, moments)? {
            Tallied::Rows(rows) => PowerSums::of_rows(rows),
            Tallied::Swept(outcomes) => PowerSums::of_outcomes(outcomes),
        }
    }

    fn tally_or_sweep(self, question: &Question, key: &Term, moments: Moments) -> Result<Tallied> {
        let question = &narrowed(&for_totals(question, Some(key)))?;
        question.check_letters()?;
        if let Some(value) = key.constant() {
            let mut rows = vec![(value.clone(), self.count(question)?)];
            rows.retain(|(_, count)| *count != BigUint::ZERO);
            return Ok(Tallied::Rows(rows));
        }
        let request = self.request(question, Some(key), false);
        if let Some((rows, _)) = request.by_shortcut(Answer::into_rows)? {
            return Ok(Tallied::Rows(rows));
        }
        if let Some((outcomes, _)) = request.into_race()?.sweep(moments)? {
            return Ok(Tallied::Swept(outcomes));
        }
        Route::Search.taken();
        search::tally(question, key).map(Tallied::Rows)
    }

    fn request_for_count(self, question: &Question, modulus: Option<u64>) -> Request<'_> {
        Request {
            modulus,
            ..self.request(question, None, false)
        }
    }

    pub fn request<'a>(
        self,
        question: &'a Question,
        key: Option<&'a Term>,
        needs_prefixes: bool,
    ) -> Request<'a> {
        Request {
            planner: self,
            question,
            key,
            needs_prefixes,
            modulus: None,
            race: OnceCell::new(),
        }
    }
}

enum Tallied {
    Rows(Rows),
    Swept(Vec<Outcome>),
}

impl Request<'_> {
    /// The guess at the cheapest model's steps, if any fits.
    pub fn model_cost(&self) -> Result<Option<f64>> {
        if let Some(race) = self.race.get() {
            return Ok(race.cost());
        }
        let race = self.new_race()?;
        Ok(self.race.get_or_init(|| race).cost())
    }

    /// Whether it is for plain counts, in which every member weighs 1.
    pub fn is_plain_count(&self) -> bool {
        self.key.is_none() && !self.question.as_drawn
    }

    /// The routes that may be tried. Most take letters for items, and copies for weights.
    fn allowed(&self) -> impl Iterator<Item = &'static Listed> {
        let is_unsorted = self.question.compares_unsorted_items(self.key);
        let is_weighted = self.question.has_weighted_pool();
        let is_sound = move |route| match route {
            Route::Tree | Route::Faces | Route::Theorem | Route::Frontier => true,
            Route::Slots => !is_weighted,
            _ => !is_weighted && !is_unsorted,
        };
        let routes = self.planner.routes.iter();
        routes.filter(move |listed| listed.route.is_allowed() && is_sound(listed.route))
    }

    /// What `finish` makes of the answer of the first shortcut that fits and does not give up.
    fn by_shortcut<T>(&self, finish: fn(Answer) -> Result<T>) -> Result<Option<(T, Route)>> {
        for Listed { route, method } in self.allowed() {
            let Method::Shortcut { cost, answer } = method else {
                continue;
            };
            if route.numbers_the_items() {
                self.question.check_letters()?;
            }
            if self.is_undercut(*cost)? {
                continue;
            }
            let attempt = answer(self).and_then(|answer| answer.map(finish).transpose());
            if let Some(finished) = unless_outgrown(attempt)?.flatten() {
                return Ok(Some((finished, route.taken())));
            }
        }
        Ok(None)
    }

    /// Whether a model would do as well as a shortcut of this cost.
    pub fn is_undercut(&self, cost: f64) -> Result<bool> {
        if cost == 0.0 || is_forcing() {
            return Ok(false);
        }
        Ok(self
            .model_cost()?
            .is_some_and(|model_cost| model_cost <= cost))
    }

    fn into_race(mut self) -> Result<Race> {
        self.race.take().map_or_else(|| self.new_race(), Ok)
    }

    fn new_race(&self) -> Result<Race> {
        self.question.check_letters()?;
        let models = self.allowed().filter_map(|listed| match listed.method {
            Method::Model(plan) => Some((listed.route, plan)),
            Method::Shortcut { .. } => None,
        });
        let Request {
            question,
            key,
            needs_prefixes,
            ..
        } = *self;
        Race::of(
            Task {
                question,
                key,
                needs_prefixes,
            },
            models,
        )
    }
}

impl Answer {
    pub fn counter(counter: impl Counter + 'static) -> Answer {
        Answer::Counter(Box::new(counter))
    }

    pub fn count(count: BigUint) -> Answer {
        Answer::Rows(vec![(Value::Bool(true), count)])
    }

    fn into_count(self) -> Result<BigUint> {
        match self {
            Answer::Rows(rows) => Ok(rows.into_iter().map(|(_, weight)| weight).sum()),
            Answer::Counter(mut counter) => counter.extending(&[]),
        }
    }

    fn into_counter(self) -> Result<Box<dyn Counter>> {
        match self {
            Answer::Counter(counter) => Ok(counter),
            Answer::Rows(_) => Err(Fault::internal(
                "a route that is asked for prefixes gives a counter",
            )),
        }
    }

    fn into_rows(self) -> Result<Rows> {
        match self {
            Answer::Rows(rows) => Ok(rows),
            Answer::Counter(_) => Err(Fault::internal("a route that is given a key gives rows")),
        }
    }
}

/// The family, if the key reads the `value` of numbers of several lengths. A digit's place value is
/// known as it comes only if the length is, so those are taken length by length.
fn numbers_of_several_lengths<'a>(question: &'a Question, key: &Term) -> Option<&'a Numbers> {
    let Family::Numbers(numbers) = &question.family else {
        return None;
    };
    let reads_value = key.has(&|term| term.is_of_entries(Measure::Value));
    (reads_value && question.family.facts().size.is_none()).then_some(numbers)
}

fn members_of(outcome: &Outcome) -> Result<BigUint> {
    outcome
        .members
        .to_natural()
        .or_internal("a number of members is natural")
}
