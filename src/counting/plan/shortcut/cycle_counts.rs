//! Permutations under a rule about how many cycles there are of each length.
//!
//! By the exponential formula, m cycles of length k bring a factor x^(km) / (k^m m!) to the
//! exponential series. The product over the lengths takes about n^2 log n steps.

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Measure, Member, Term};
use crate::counting::number;
use crate::counting::plan::narrow::ForAll;
use crate::counting::plan::planner::{Answer, Request};

const MOST_ITEMS: usize = 3000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Arrangements(orders) = &question.family else {
        return Ok(None);
    };
    let Some(size) = orders.pool.size().filter(|size| *size <= MOST_ITEMS) else {
        return Ok(None);
    };
    let is_of_cycles = |list: &Term| list.is_of_entries(Measure::CycleType);
    let tests = question.condition.conjuncts().into_iter();
    let rules = tests.map(|test| ForAll::of(test).filter(|rule| is_of_cycles(rule.list)));
    let Some(rules) = rules.collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    // A model is quick unless the cycles of one length must be counted. Any numbers will do to see
    // whether a rule reads more than that.
    let fits = orders.is_permutations()
        && request.is_plain_count()
        && !request.needs_prefixes
        && rules.iter().any(|rule| rule.claim.reads_member())
        && rules.iter().all(|rule| !claim(rule, 1, 1).reads_member());
    if !fits {
        return Ok(None);
    }
    // The coefficients are kept times n!, which makes every division exact.
    let mut series = vec![BigUint::ZERO; size + 1];
    series[0] = number::factorial(&size.into())?;
    for length in 1..=size {
        let counts = 1..=size / length;
        let allowed = counts.map(|count| is_allowed(&rules, length, count));
        let allowed: Vec<bool> = allowed.collect::<Result<_>>()?;
        for used in (0..=size - length).rev() {
            let mut term = series[used].clone();
            for (count, is_allowed) in (1..=(size - used) / length).zip(&allowed) {
                budget::poll()?;
                term /= length * count;
                if *is_allowed {
                    series[used + length * count] += &term;
                }
            }
        }
    }
    Ok(series.pop().map(Answer::count))
}

/// What a rule claims of a length that so many cycles have.
fn claim(rule: &ForAll, length: usize, count: usize) -> Term {
    let name = Term::Var(rule.item.clone());
    let alike = Term::of(Measure::CountOf, [rule.list.clone(), name.clone()]);
    rule.claim.rewrite(&mut |part| {
        if *part == alike {
            return Some(Term::number(count));
        }
        (*part == name).then(|| Term::number(length))
    })
}

/// An error makes the route give up, since it may be that no member reaches it.
fn is_allowed(rules: &[ForAll], length: usize, count: usize) -> Result<bool> {
    let claims = Term::all(rules.iter().map(|rule| claim(rule, length, count)));
    let truth = claims.evaluate(&Member::of([]));
    truth
        .and_then(|truth| truth.as_bool())
        .map_err(|_| Fault::outgrown())
}
