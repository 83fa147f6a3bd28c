//! A question about a graph as a list of tallies, and a condition and a key that speak only of those.

use itertools::Itertools;

use super::ground::Ground;
use super::restate::Restater;
use super::spelling::degree_by_degree;
use crate::counting::budget;
use crate::counting::family::{Family, Pruned};
use crate::counting::fault::Result;
use crate::counting::graph::{Problem, Quantity, Readings, Tally};
use crate::counting::measure::{Member, Term, Test, Variable, bounds_on};
use crate::counting::plan::totals::{Rows, merged};
use crate::counting::question::Question;
use crate::counting::value::Value;

/// A test of one tally is tried on each of its values, if they are no more than this.
const MOST_VALUES_TRIED: u64 = 4096;

/// A walk of a pruned family holds each prefix whole, so longer members are left unpruned.
const MOST_PRUNED_LETTERS: usize = 3000;

#[derive(Clone)]
pub(crate) struct Tallied {
    pub problem: Problem,
    variables: Vec<Variable>,
    condition: Term,
    key: Term,
}

impl Tallied {
    /// `None` if some part of the condition, which is in normal form, or of the key is no tally. A
    /// selection's size is tallied `with_size`, whether or not they speak of it.
    pub fn of(ground: &Ground, condition: &Term, key: &Term, with_size: bool) -> Option<Tallied> {
        let tallied = Tallied::in_part(ground, condition, key, with_size)?;
        let is_whole = !tallied.condition.reads_member() && !tallied.key.reads_member();
        is_whole.then_some(tallied)
    }

    /// The parts that are no tallies are left to read the member.
    fn in_part(ground: &Ground, condition: &Term, key: &Term, with_size: bool) -> Option<Tallied> {
        let order = ground.graph.order();
        if order == 0 {
            return None;
        }
        let mut restater = Restater::new(ground);
        let mut tests = Vec::new();
        let sizes = &ground.pool.sizes;
        let has_every_size = *sizes == (0..=ground.pool.items.letters());
        if !ground.is_colouring() && (with_size || !has_every_size) {
            let size = restater.size();
            tests.push(Term::of(
                Test::AtMost,
                [Term::number(*sizes.start()), size.clone()],
            ));
            tests.push(Term::of(Test::AtMost, [size, Term::number(*sizes.end())]));
        }
        for test in degree_by_degree(condition, order).conjuncts() {
            tests.push(restater.restated(test));
        }
        let key = restater.restated(&degree_by_degree(key, order));
        let Restater {
            mut tallies,
            variables,
            ..
        } = restater;
        // A test that can be an error must see all the members that pass those before it.
        for test in tests.iter().take_while(|test| !test.may_fail()) {
            if let Some(only) = only_variable(test, &variables) {
                tighten(&mut tallies[only], &variables[only], test);
            }
        }
        Some(Tallied {
            problem: Problem {
                graph: ground.graph.clone(),
                decision: ground.decision,
                tallies,
            },
            variables,
            condition: Term::all(tests),
            key,
        })
    }

    /// The members that a permutation of the letters leaves unchanged.
    pub fn fixed_by(&self, images: Vec<usize>) -> Tallied {
        let mut fixed = self.clone();
        fixed.problem.tallies.push(Tally {
            quantity: Quantity::SomeMismatch(images),
            top: 0,
            is_strict: true,
        });
        fixed
    }

    /// The key of the members whose tallies have these values, if they meet the condition.
    pub fn key_at(&self, values: &[u64]) -> Result<Option<Value>> {
        budget::poll()?;
        let bind = |(variable, value): (&Variable, &u64)| (variable.id, Value::number(*value));
        let evaluate = |term: &Term| {
            let bindings = self.variables.iter().zip(values).map(bind);
            term.evaluate_with(&Member::of([]), bindings.collect())
        };
        if !evaluate(&self.condition)?.as_bool()? {
            return Ok(None);
        }
        evaluate(&self.key).map(Some)
    }

    /// Each value of the key, with how many members meet the condition and have it.
    pub fn rows(&self, readings: Readings) -> Result<Rows> {
        let mut rows = Vec::new();
        for (values, count) in readings {
            if count.bits() > 0 {
                rows.extend(self.key_at(&values)?.map(|key| (key, count)));
            }
        }
        Ok(merged(rows))
    }
}

/// The place of the one variable that a test speaks of, if it speaks of nothing else.
fn only_variable(test: &Term, variables: &[Variable]) -> Option<usize> {
    let is_used =
        |variable: &Variable| test.has(&|part| matches!(part, Term::Var(it) if it == variable));
    let only = variables.iter().positions(is_used).exactly_one().ok()?;
    (!test.reads_member()).then_some(only)
}

/// Makes a tally strict at the highest value that passes a test of it alone.
fn tighten(tally: &mut Tally, variable: &Variable, test: &Term) {
    let passes =
        |value: &u64| test.evaluate_at(variable, Value::number(*value)) != Ok(Value::Bool(false));
    let highest = match bounds_on(test, |part| *part == Term::Var(variable.clone())) {
        Some((allowed, _)) => (*allowed.end()).clamp(0, tally.top.into()) as u64,
        None if tally.top <= MOST_VALUES_TRIED => (1..=tally.top).rfind(passes).unwrap_or(0),
        None => return,
    };
    if highest < tally.top {
        tally.top = highest;
        tally.is_strict = true;
    }
}

/// The family without the beginnings that its condition rules out, if it is on a graph.
pub(in crate::counting::plan) fn pruned(question: &Question) -> Option<Family> {
    let ground = Ground::of(question, &Term::TRUE)?;
    if matches!(question.family, Family::Pruned(_)) {
        return None;
    }
    let Tallied { problem, .. } =
        Tallied::in_part(&ground, &question.condition, &Term::TRUE, false)?;
    let has_bound = problem.tallies.iter().any(|tally| tally.is_strict);
    if !has_bound || problem.letters() > MOST_PRUNED_LETTERS {
        return None;
    }
    Some(Family::from(Pruned {
        whole: question.family.shared(),
        pool: ground.pool,
        problem,
    }))
}
