//! A question that speaks of one statistic alone is answered from that statistic's distribution:
//! the condition is tested once for each value, and a formula says how many members have it.

mod changes;
mod known;
mod residues;
mod rows;
mod statistic;

use num_bigint::BigUint;

use super::restated::Restated;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::{Sort, Term, Variable};
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::{Rows, merged};
use statistic::Statistic;

/// A statistic with more values than this is passed over.
const MOST_VALUES: usize = 20_000_000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let key = request.key.unwrap_or(&Term::TRUE);
    let reads_member = question.condition.reads_member() || key.reads_member();
    if request.needs_prefixes || question.as_drawn || !reads_member {
        return Ok(None);
    }
    for statistic in known::statistics(question, key) {
        let variable = Variable::fresh(Sort::Number);
        let restated = Restated {
            condition: statistic.restate(&question.condition, &variable),
            key: statistic.restate(key, &variable),
            statistic: variable,
        };
        if !restated.reads_member() && statistic.largest <= MOST_VALUES {
            return Ok(Some(Answer::Rows(tally(
                &restated,
                &statistic,
                request.modulus,
            )?)));
        }
    }
    Ok(None)
}

/// Finds the values that meet the condition, and only then counts the members that have them.
fn tally(restated: &Restated, statistic: &Statistic, modulus: Option<u64>) -> Result<Rows> {
    let mut values = Vec::new();
    let mut keys = Vec::new();
    for value in worth_testing(restated, statistic)? {
        budget::poll()?;
        if let Some(key) = restated.key_at(value).transpose() {
            values.push(value);
            keys.push(key);
        }
    }
    let mut rows = Vec::new();
    for (key, count) in keys.into_iter().zip(statistic.counts(&values, modulus)?) {
        // An error counts only if some member has the value.
        if count != BigUint::ZERO {
            rows.push((key?, count));
        }
    }
    Ok(merged(rows))
}

/// A user's function may never return from a value that no member has, such as a roll of 0.
fn worth_testing(restated: &Restated, statistic: &Statistic) -> Result<Vec<usize>> {
    const MOST_COUNTED_FIRST: usize = 5000;
    let mut values: Vec<usize> = (0..=statistic.largest).collect();
    let is_call = |part: &Term| matches!(part, Term::Call(..));
    let calls = restated.condition.has(&is_call) || restated.key.has(&is_call);
    if calls && statistic.largest <= MOST_COUNTED_FIRST {
        let counts = statistic.counts(&values, None)?;
        values.retain(|value| counts[*value] != BigUint::ZERO);
    }
    Ok(values)
}
