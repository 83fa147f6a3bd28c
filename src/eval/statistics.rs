//! The verbs that sum up a family: `prob`, `mean`, `variance` and `by`.

use num_bigint::BigUint;

use super::scope::Scope;
use super::stop::{At, Result, refuse};
use super::subject::Subject;
use super::written::has_window;
use crate::counting::fault::{self, Fault};
use crate::counting::number::Number;
use crate::counting::plan::PowerSums;
use crate::counting::value::{Value, arranged};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, Verb};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    Mean,
    Variance,
}

/// How much a member counts for in a tally.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weighing {
    /// Each different member counts once.
    EachMember,
    /// A member counts once for each way to draw it, with copies taken as separate objects.
    AsDrawn,
}

impl Scope {
    /// The family that `prob` draws from: those members for which `given` holds.
    pub fn drawn(&self, family: &Expr, given: Option<&Expr>) -> Result<Subject> {
        if has_window(family) {
            let message = "in `prob`, a family with `skip` or `limit` needs brackets";
            let meant = format!("({})", self.text(family.span));
            return refuse(Problem::error(family.span, message).did_you_mean(&meant));
        }
        let mut subject = self.subject(family)?;
        if let Some(given) = given {
            subject.query = self.query(&subject).unwindowed().at(family.span)?;
            self.add_condition(&mut subject, given)?;
        }
        Ok(subject)
    }

    /// The chance that the event holds for a member drawn at random.
    pub fn probability(&self, subject: &Subject, event: &Expr, span: Span) -> Result<Value> {
        let test = self.inside(&subject.vocabulary).test(event)?;
        let (favourable, possible) = self.query(subject).chances(&test).at(span)?;
        let chance = share(favourable.into(), &possible.into()).at(span)?;
        Ok(Value::Number(chance))
    }

    /// The mean or the variance of a measure. The variance is the mean of the squares, less the
    /// square of the mean.
    pub fn moment(
        &self,
        moment: Moment,
        measure: &Expr,
        family: &Expr,
        span: Span,
    ) -> Result<Value> {
        let subject = self.subject(family)?;
        let key = self.inside(&subject.vocabulary).number(measure)?;
        let needs_squares = moment == Moment::Variance;
        let totals = self.query(&subject).power_sums(&key, needs_squares);
        let PowerSums {
            weight,
            sum,
            squares,
        } = totals.at(measure.span)?;
        let mean = share(sum, &weight).at(span)?;
        Ok(Value::Number(match moment {
            Moment::Mean => mean,
            Moment::Variance => &share(squares, &weight).at(span)? - &(&mean * &mean),
        }))
    }

    /// Each value of `key` with how many members have it, in the order of the values.
    pub fn tally(
        &self,
        subject: &Subject,
        key: &Expr,
        weighing: Weighing,
    ) -> Result<Vec<(Value, BigUint)>> {
        let scope = self.inside(&subject.vocabulary);
        let term = scope.term(key)?;
        scope.check_key(key, &term)?;
        let rows = match weighing {
            Weighing::EachMember => self.counted(subject, key.span).tally(&term, false),
            Weighing::AsDrawn => self.query(subject).tally(&term, true),
        };
        Ok(arranged(rows.at(key.span)?, |(value, _)| value))
    }

    /// The rows of `F by KEY`: each value, with its count or its probability. Any other verb makes
    /// one row of its one value.
    pub fn rows(&self, verb: &Verb, span: Span) -> Result<Vec<Vec<Value>>> {
        match verb {
            Verb::By { family, key } => {
                let tally = self.tally(&self.subject(family)?, key, Weighing::EachMember)?;
                let row = |(value, count): (Value, BigUint)| vec![value, Value::number(count)];
                Ok(tally.into_iter().map(row).collect())
            }
            Verb::ProbBy { family, key, given } => {
                let subject = self.drawn(family, given.as_ref())?;
                probability_rows(self.tally(&subject, key, Weighing::AsDrawn)?).at(span)
            }
            _ => Ok(vec![vec![self.verb_value(verb, span)?]]),
        }
    }
}

/// Each value of a tally, with its share of the total.
fn probability_rows(tally: Vec<(Value, BigUint)>) -> fault::Result<Vec<Vec<Value>>> {
    let total: BigUint = tally.iter().map(|(_, count)| count).sum();
    let total = Number::from(total);
    check_has_members(&total)?;
    let mut rows = Vec::with_capacity(tally.len());
    for (value, count) in tally {
        rows.push(vec![value, Value::Number(share(count.into(), &total)?)]);
    }
    Ok(rows)
}

/// `part` divided by the number of `members`, of which there must be some.
pub(super) fn share(part: Number, members: &Number) -> fault::Result<Number> {
    check_has_members(members)?;
    part.over(members)
}

fn check_has_members(members: &Number) -> fault::Result<()> {
    if members.is_zero() {
        let message = "this family has no members, so there is nothing to draw";
        return Err(Fault::undefined(message));
    }
    Ok(())
}
