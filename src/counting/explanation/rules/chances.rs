//! Independent trials whose results have chances of their own, as with a bent coin.
//!
//! The outcomes are not equally likely, so they are not counted. The chance of one sequence is the
//! product of the chances of its entries, and the chances of different sequences add up.

use itertools::Itertools;

use super::slots::Row;
use crate::counting::explanation::condition::ignores_order;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::{either, in_words, listed};
use crate::counting::explanation::formula::{Formula, multinomial, number, power, product, sum};
use crate::counting::explanation::listing::{bounded_compositions, try_filter};
use crate::counting::explanation::method::COMPLEMENT;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::number::Number;
use crate::counting::query::Query;
use crate::counting::value::Value;

const INDEPENDENT_TRIALS: &str = "independent trials";
const MOST_RESULTS: i128 = 8;
const MOST_TRIALS: i128 = 200;
const MOST_ROWS: usize = 12;

/// So many trials, and each result of one with its chance.
struct Trials {
    size: i128,
    results: Vec<Value>,
    chances: Vec<Formula>,
}

/// The chance that words with weighted items meet their condition.
pub(crate) fn of_trials(query: &Query, wording: &Wording) -> Option<Derivation> {
    let mut problem = Problem::of(query);
    problem.is_labelled = false;
    let trials = Trials::of(&problem).filter(|_| problem.symmetry.is_none())?;
    trials
        .place_by_place(wording, &problem)
        .or_else(|| trials.by_counts(wording, &problem))
}

impl Trials {
    fn of(problem: &Problem) -> Option<Trials> {
        let draw = problem.draw().filter(Draw::is_word)?;
        let items = &problem.family.pool()?.items;
        if items.letters() > MOST_RESULTS || !(1..=MOST_TRIALS).contains(&draw.size) {
            return None;
        }
        let total = Number::from(items.total_weight().ok()?);
        let chance = |letter| {
            Number::from(items.weight(letter).ok()?)
                .over(&total)
                .ok()
                .map(number)
        };
        Some(Trials {
            size: draw.size,
            results: items.items().collect(),
            chances: (0..items.letters()).map(chance).collect::<Option<_>>()?,
        })
    }

    fn chance_of(&self, results: &[Value]) -> Formula {
        let own = self
            .results
            .iter()
            .positions(|result| results.contains(result));
        sum(own.map(|at| self.chances[at].clone()))
    }

    /// Tests that each see one place multiply.
    fn place_by_place(&self, wording: &Wording, problem: &Problem) -> Option<Derivation> {
        let row = Row::of(problem).filter(|row| row.repeats && row.rest.is_empty())?;
        let restricted = row.restricted_places();
        let mut factors = Vec::new();
        for places in restricted.chunk_by(|one, next| row.slots[*one] == row.slots[*next]) {
            let allowed = row.values(&row.slots[*places.first()?]);
            if allowed.is_empty() {
                return None;
            }
            let results = either(allowed.iter().map(Value::brief));
            let words = format!(
                "Find the chance of {results} for {}",
                wording.entries(places)
            );
            factors.push((words, power(self.chance_of(&allowed), places.len() as i128)));
        }
        let derivation = Derivation::multiplying(factors).with_method(INDEPENDENT_TRIALS);
        Some(derivation.prefaced("The trials are independent, so their chances multiply"))
    }

    /// The multinomial distribution, summed over the counts that pass, or over those that fail if
    /// they are far fewer.
    fn by_counts(&self, wording: &Wording, problem: &Problem) -> Option<Derivation> {
        if !problem.tests.iter().all(ignores_order) {
            return None;
        }
        let mixes = bounded_compositions(self.size, &vec![self.size; self.results.len()])?;
        let passes = |mix: &Vec<i128>| problem.passes(&problem.tests, self.entries(mix));
        let passing = try_filter(mixes.clone(), passes)?;
        if mixes.len() - passing.len() + 1 >= passing.len() {
            return self.adding(wording, "meets", &passing);
        }
        let failing = try_filter(mixes, |mix| Some(!passes(mix)?))?;
        let words = "That is the chance that the condition fails, so subtract it from 1";
        let derivation = self.adding(wording, "breaks", &failing)?;
        Some(
            derivation
                .followed_by(words, |fails| number(1) - fails)
                .under_method(COMPLEMENT),
        )
    }

    fn entries(&self, mix: &[i128]) -> Vec<Value> {
        let shares = self.results.iter().zip(mix);
        shares
            .flat_map(|(result, times)| (0..*times).map(|_| result.clone()))
            .collect()
    }

    /// The chance of one sequence with these counts.
    fn chance_of_one(&self, mix: &[i128]) -> Formula {
        let shares = self.chances.iter().zip(mix);
        product(shares.map(|(chance, times)| power(chance.clone(), *times)))
    }

    /// The chance of just these counts, in any order.
    fn one_case(&self, wording: &Wording, mix: &[i128]) -> Derivation {
        let shares = self
            .results
            .iter()
            .zip(mix)
            .filter(|(_, times)| **times > 0);
        let amounts = listed(shares.map(|(result, times)| {
            format!(
                "{} {}",
                in_words(*times),
                wording.thing(result).for_number(*times)
            )
        }));
        let one = format!(
            "The trials are independent, so multiply to find the chance of one sequence with {amounts}"
        );
        let mut factors = vec![(one, self.chance_of_one(mix))];
        let orders = multinomial(mix);
        if orders.text != "1" {
            factors.push((
                "Count such sequences, by choosing which trials give which result".to_owned(),
                orders,
            ));
        }
        let mut derivation = Derivation::multiplying(factors).with_method(INDEPENDENT_TRIALS);
        derivation.formula = multinomial(mix) * self.chance_of_one(mix);
        derivation
    }

    /// A row for each of these counts, of which `verb` says what they do to the condition.
    fn adding(&self, wording: &Wording, verb: &str, mixes: &[Vec<i128>]) -> Option<Derivation> {
        if !(1..=MOST_ROWS).contains(&mixes.len()) {
            return None;
        }
        let chance = |mix: &Vec<i128>| multinomial(mix) * self.chance_of_one(mix);
        if let [only] = mixes {
            return Some(self.one_case(wording, only));
        }
        let row = |mix: &Vec<i128>| {
            mix.iter()
                .map(i128::to_string)
                .chain([chance(mix).working()])
                .collect()
        };
        let chances = self.results.iter().zip(&self.chances);
        let chances = listed(
            chances.map(|(result, chance)| format!("{} for {}", chance.text, result.brief())),
        );
        let opening = format!(
            "The trials are independent, so the chance of one sequence is the product of the \
             chances in it, which are {chances}"
        );
        let words = format!(
            "For each case that {verb} the condition, multiply the number of sequences by the \
             chance of one"
        );
        let headings = self
            .results
            .iter()
            .map(Value::brief)
            .chain(["chance".to_owned()]);
        let steps = [
            Step::says(opening),
            Step::says(words).with_table(headings, mixes.iter().map(row)),
        ];
        let derivation = Derivation::new(INDEPENDENT_TRIALS, steps, sum(mixes.iter().map(chance)));
        Some(derivation.concluding("The cases do not overlap, so add"))
    }
}
