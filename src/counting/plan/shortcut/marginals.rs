//! Families inside `tuples`, combined through their marginal distributions.
//!
//! A condition such as `sum(a) > sum(b)` reads only a little of each inner member. The names are
//! independent, so each inner family can be replaced by the values of what is read of it, weighted by how
//! many members have them. That costs one tally of each, and no member is ever held.

use num_bigint::BigUint;

use crate::counting::family::{Family, Nested, Source, Tuples};
use crate::counting::fault::{Cause, Result};
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;
use crate::counting::value::{Collection, ListStyle, Value};

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Tuples(tuples) = &question.family else {
        return Ok(None);
    };
    let is_worth_it =
        |source: &Source| source.nested.is_some() && (is_forcing() || !source.is_laid_out());
    if request.needs_prefixes
        || !tuples.are_independent()
        || !tuples.sources.iter().any(is_worth_it)
    {
        return Ok(None);
    }
    let key = request.key.unwrap_or(&Term::TRUE);
    let mut terms = Term::of(
        Op::List(ListStyle::Pair),
        [question.condition.clone(), key.clone()],
    );
    if !reads_names_alone(&terms, tuples.sources.len()) {
        return Ok(None);
    }
    let mut sources = Vec::new();
    for (position, source) in tuples.sources.iter().enumerate() {
        let items = match &source.nested {
            Some(nested) => {
                let Some(reading) = Reading::of(&terms, position, tuples.sources.len()) else {
                    return Ok(None);
                };
                let Some(items) = reading.distribution(&**nested, question.as_drawn)? else {
                    return Ok(None);
                };
                terms = reading.restated;
                items.into()
            }
            None if question.as_drawn => Value::Collection(source.laid_out()?),
            None => source.laid_out()?.without_copies().into(),
        };
        sources.push(Source::of(source.name.clone(), Term::Const(items)));
    }
    let Term::Apply(_, terms) = terms else {
        return Ok(None);
    };
    let [condition, key] = &terms[..] else {
        return Ok(None);
    };
    let simpler = Question {
        family: Tuples::new(sources).into(),
        ..question.with_condition(condition.clone())
    };
    let simpler = simpler.drawn();
    Ok(Some(match request.key {
        Some(_) => Answer::Rows(request.planner.tally(&simpler, key)?),
        None => Answer::count(request.planner.count(&simpler)?),
    }))
}

/// Whether a term reads the member only through its names, of which there are so many.
fn reads_names_alone(term: &Term, names: usize) -> bool {
    let remainder = term.rewrite(&mut |part| part.position(Some(names)).map(Term::number));
    !remainder.reads_member()
}

/// What some terms read of one name.
struct Reading {
    /// The largest parts that read that name and nothing else, as terms about the inner member.
    measures: Vec<Term>,
    /// The terms, in which the name stands for the list of the values of those measures.
    restated: Term,
}

impl Reading {
    /// `None` if they read the inner member whole, when there is nothing to gain.
    fn of(terms: &Term, position: usize, names: usize) -> Option<Reading> {
        let Term::Apply(op, parts) = terms else {
            return None;
        };
        let name = Term::Entries(Sort::Unknown).at(position + 1);
        let mut measures = Vec::new();
        let mut restate = |part: &Term| {
            let measure = as_measure_of(part, position, names)?;
            if !measures.contains(&measure) {
                measures.push(measure.clone());
            }
            Some(name.at(measures.iter().position(|known| *known == measure)? + 1))
        };
        let parts = parts
            .iter()
            .map(|part| part.rewrite(&mut restate))
            .collect();
        if measures
            .iter()
            .any(|measure| matches!(measure, Term::Entries(_)))
        {
            return None;
        }
        Some(Reading {
            measures,
            restated: Term::Apply(*op, parts),
        })
    }

    /// The lists of the measures' values, each weighing as much as the members that have it. `None` if
    /// some member has no such list, since a test of another name may have guarded against that.
    fn distribution(&self, nested: &dyn Nested, as_drawn: bool) -> Result<Option<Collection>> {
        let key = match &self.measures[..] {
            [] => Term::Const(Value::list([])),
            measures => Term::of(Op::List(ListStyle::Brackets), measures),
        };
        let rows: Vec<(Value, BigUint)> = match nested.tally(&key, as_drawn) {
            Err(fault) if fault.cause() == Cause::Undefined => return Ok(None),
            rows => rows?,
        };
        Ok(Some(Collection::weighted(rows)))
    }
}

/// A term that reads the name at this position and nothing else, with `it` in place of that name.
fn as_measure_of(term: &Term, position: usize, names: usize) -> Option<Term> {
    let is_name = |part: &Term| part.position(Some(names)) == Some(position);
    let without_name = term.rewrite(&mut |part| is_name(part).then_some(Term::TRUE));
    if !term.has(&is_name) || without_name.reads_member() || !term.is_closed() {
        return None;
    }
    Some(term.rewrite(&mut |part| is_name(part).then(|| Term::Entries(part.sort().inner()))))
}
