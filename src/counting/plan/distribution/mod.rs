//! A question that speaks of one statistic alone is answered from that statistic's distribution: the condition is tested
//! once for each value, and a formula says how many members have it.

mod known;
mod rows;

use num_bigint::BigUint;

use super::{Route, merged};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::{Member, Sort, Term, Test, Variable};
use crate::counting::question::Question;
use crate::counting::value::Value;
use known::statistics;

type Restate<'a> = Box<dyn Fn(&Term, &Term) -> Option<Term> + 'a>;
type Formula<'a, T> = Box<dyn Fn(usize) -> Result<T> + 'a>;

pub(super) struct Statistic<'a> {
    /// A term that is the statistic or a test of it, restated with the given term in its place.
    restate: Restate<'a>,
    largest: usize,
    /// How many members have this value.
    one: Option<Formula<'a, BigUint>>,
    /// The same for every value, where that is quicker than one by one.
    row: Option<Box<dyn Fn() -> Result<Vec<BigUint>> + 'a>>,
}

pub(super) fn tally(question: &Question, key: &Term) -> Result<Option<Vec<(Value, BigUint)>>> {
    const MOST_VALUES: usize = 20_000_000;
    const FEW: usize = 3;
    if question.as_drawn || !Route::Distribution.is_allowed() {
        return Ok(None);
    }
    let variable = Variable::fresh(Sort::Number);
    let restated = |statistic: &Statistic| {
        let terms = [&question.condition, key].map(|term| {
            term.rewrite(&mut |part| (statistic.restate)(part, &Term::Var(variable.clone())))
        });
        (statistic.largest <= MOST_VALUES && !terms.iter().any(Term::reads_member)).then_some(terms)
    };
    if !question.condition.reads_member() && !key.reads_member() {
        return Ok(None);
    }
    let Some(([condition, key], statistic)) = statistics(question, key)
        .into_iter()
        .find_map(|statistic| Some((restated(&statistic)?, statistic)))
    else {
        return Ok(None);
    };
    let (nothing, mut wanted) = (Member::of([]), Vec::new());
    for value in 0..=statistic.largest {
        budget::poll()?;
        let evaluate = |term: &Term| {
            term.evaluate_with(
                &nothing,
                question.order.as_deref(),
                vec![(variable.id, Value::number(value))],
            )
        };
        // An error counts only if some member has the value.
        wanted.extend(
            evaluate(&condition)
                .and_then(|holds| holds.as_bool()?.then(|| evaluate(&key)).transpose())
                .transpose()
                .map(|outcome| (value, outcome)),
        );
    }
    let row = statistic
        .row
        .filter(|_| wanted.len() > FEW || statistic.one.is_none())
        .map(|row| row())
        .transpose()?;
    let mut rows = Vec::new();
    for (value, outcome) in wanted {
        budget::poll()?;
        let count = match (&row, &statistic.one) {
            (None, Some(one)) => one(value)?,
            _ => row
                .as_ref()
                .and_then(|row| row.get(value).cloned())
                .unwrap_or_default(),
        };
        if count != BigUint::ZERO {
            rows.push((outcome?, count));
        }
    }
    Ok(Some(merged(rows)))
}

impl<'a> Statistic<'a> {
    fn of(is_it: impl Fn(&Term) -> bool + 'a, largest: usize) -> Statistic<'a> {
        Statistic {
            restate: Box::new(move |term, value| is_it(term).then(|| value.clone())),
            largest,
            one: None,
            row: None,
        }
    }

    fn one(self, formula: impl Fn(BigUint) -> Result<BigUint> + 'a) -> Statistic<'a> {
        Statistic {
            one: Some(Box::new(move |value| formula(value.into()))),
            ..self
        }
    }

    fn row(self, row: impl Fn() -> Result<Vec<BigUint>> + 'a) -> Statistic<'a> {
        Statistic {
            row: Some(Box::new(row)),
            ..self
        }
    }

    /// Adds a test that holds just when the statistic compares so with a number.
    fn tested_by(
        self,
        is_it: impl Fn(&Term) -> bool + 'a,
        test: Test,
        number: usize,
    ) -> Statistic<'a> {
        let Statistic {
            restate,
            largest,
            one,
            row,
        } = self;
        let restate = move |term: &Term, value: &Term| {
            restate(term, value).or_else(|| {
                is_it(term).then(|| Term::of(test, [value.clone(), Term::number(number)]))
            })
        };
        Statistic {
            restate: Box::new(restate),
            largest,
            one,
            row,
        }
    }
}
