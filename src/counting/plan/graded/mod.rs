//! A question that speaks of one statistic alone, where the members that extend any prefix can be counted for each of
//! its values at once. That serves every verb.

mod cells;
mod hits;
mod links;

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Route, merged};
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Member, Op, Reduce, Sort, Term, Variable};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::value::Value;
use hits::Hits;

/// How many of the members that extend a prefix have each value of the statistic, from 0.
type Grades = Box<dyn FnMut(&[Choice]) -> Result<Vec<BigUint>>>;

pub(super) struct Graded {
    pub route: Route,
    grades: Grades,
    statistic: Variable,
    /// Its condition, like the key, is in terms of the statistic.
    question: Question,
    key: Term,
}

impl Graded {
    /// `cost` is that of the best model.
    pub fn of(question: &Question, key: &Term, cost: Option<f64>) -> Result<Option<Graded>> {
        const WORTH_A_LOOK: f64 = 1e7;
        if question.as_drawn || cost.is_some_and(|cost| cost < WORTH_A_LOOK) && !super::is_forcing()
        {
            return Ok(None);
        }
        let statistic = Variable::fresh(Sort::Number);
        let graded = |route, grades, [condition, key]: [Term; 2]| {
            let (statistic, question) = (statistic.clone(), question.with_condition(condition));
            Some(Graded {
                route,
                grades,
                statistic,
                question,
                key,
            })
        };
        if Route::Hits.is_allowed()
            && let Some((mut hits, terms)) = Hits::of(question, key, &statistic)?
        {
            return Ok(graded(
                Route::Hits,
                Box::new(move |prefix| hits.grades(prefix)),
                terms,
            ));
        }
        let terms = [&question.condition, key].map(|term| in_terms_of_size(term, &statistic));
        if Route::Sizes.is_allowed()
            && !terms.iter().any(Term::reads_member)
            && let Some(mut counter) = question
                .family
                .counter()?
                .filter(|counter| counter.tells_sizes())
        {
            return Ok(graded(
                Route::Sizes,
                Box::new(move |prefix| counter.by_size(prefix)),
                terms,
            ));
        }
        Ok(None)
    }

    /// Each value of the key among the members that extend a prefix, with how many have it.
    pub fn tally(&mut self, prefix: &[Choice]) -> Result<Vec<(Value, BigUint)>> {
        let mut rows = Vec::new();
        for (value, count) in (self.grades)(prefix)?
            .into_iter()
            .enumerate()
            .filter(|(_, count)| !count.is_zero())
        {
            let evaluate = |term| at_value(&self.question, term, &self.statistic, value);
            if evaluate(&self.question.condition)?.as_bool()? {
                rows.push((evaluate(&self.key)?, count));
            }
        }
        Ok(merged(rows))
    }
}

impl Counter for Graded {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        Ok(self
            .tally(prefix)?
            .into_iter()
            .map(|(_, count)| count)
            .sum())
    }
}

fn at_value(question: &Question, term: &Term, statistic: &Variable, value: usize) -> Result<Value> {
    term.evaluate_with(
        &Member::of([]),
        question.order.as_deref(),
        vec![(statistic.id, Value::number(value))],
    )
}

fn in_terms_of_size(term: &Term, size: &Variable) -> Term {
    term.rewrite(&mut |part| match part {
        _ if part.is_of_entries(Reduce::Size) => Some(Term::Var(size.clone())),
        Term::Apply(Op::Reduce(Reduce::Size), list)
            if list.iter().all(|list| list.is_of_entries(Measure::Steps)) =>
        {
            Some(Term::of(
                Op::Add,
                [Term::Var(size.clone()), Term::number(-1)],
            ))
        }
        _ => None,
    })
}
