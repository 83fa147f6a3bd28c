//! The verbs that sum up a family: `prob`, `mean`, `variance`, `median` and `by`.

use num_bigint::BigUint;

use super::scope::Scope;
use super::stop::{At, Result, refuse};
use super::subject::Subject;
use super::written::has_window;
use crate::counting::algebra::{Coefficient, Surd};
use crate::counting::budget;
use crate::counting::fault::{self, Fault, OrInternal};
use crate::counting::measure::Op;
use crate::counting::number::Number;
use crate::counting::plan::PowerSums;
pub(super) use crate::counting::sequence::Moment;
use crate::counting::value::{Value, arranged};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, Verb};

/// How much a member counts for in a tally.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weighing {
    /// Each different member counts once.
    EachMember,
    /// A member counts once for each way to draw it, with copies taken as separate objects.
    AsDrawn,
}

/// The values of a measure in order, and where half of the chance is reached.
pub(super) struct Middle {
    /// Each value, with the weight of the members that have it or a lesser one.
    pub running: Vec<(Value, BigUint)>,
    pub total: BigUint,
    /// The first row that reaches half of the total, and the first that passes it.
    pub lower: usize,
    pub upper: usize,
}

impl Middle {
    /// The two middle values, which are the same unless one ends at exactly half.
    pub fn values(&self) -> fault::Result<(&Value, &Value)> {
        let value = |row: usize| self.running.get(row).map(|(value, _)| value);
        let both = value(self.lower).zip(value(self.upper));
        both.or_internal("the whole of a total passes half of it")
    }

    pub fn median(&self) -> fault::Result<Value> {
        let (lower, upper) = self.values()?;
        let sum = Op::Add.apply(&[lower.clone(), upper.clone()])?;
        Op::Divide.apply(&[sum, Value::number(2)])
    }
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
        self.warn_of_unreal_draw(&subject, family.span);
        if let Some(given) = given {
            subject.query = self.query(&subject).unwindowed().at(family.span)?;
            self.add_condition(&mut subject, given)?;
        }
        Ok(subject)
    }

    /// The chance that the event holds for a member drawn at random.
    pub fn probability(&self, subject: &Subject, event: &Expr, span: Span) -> Result<Value> {
        let test = self.inside(&subject.vocabulary).test(event)?;
        self.warn_of_dropped_members(subject, &test, std::slice::from_ref(event));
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
        self.warn_of_unreal_draw(&subject, family.span);
        let key = self.inside(&subject.vocabulary).number(measure)?;
        if key.may_be_irrational() {
            let rows = self.tally(&subject, measure, Weighing::AsDrawn)?;
            return irrational_moment(moment, &rows)
                .map(Value::from)
                .at(measure.span);
        }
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

    /// The middle of the values that a measure takes in a real draw.
    pub fn middle(&self, subject: &Subject, measure: &Expr, span: Span) -> Result<Middle> {
        self.inside(&subject.vocabulary).number(measure)?;
        self.warn_of_unreal_draw(subject, span);
        let mut running = self.tally(subject, measure, Weighing::AsDrawn)?;
        let mut total = BigUint::ZERO;
        for (_, weight) in &mut running {
            total += &*weight;
            weight.clone_from(&total);
        }
        check_has_members(&total.clone().into()).at(span)?;
        Ok(Middle {
            lower: running.partition_point(|(_, so_far)| so_far * 2_u8 < total),
            upper: running.partition_point(|(_, so_far)| so_far * 2_u8 <= total),
            running,
            total,
        })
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

    /// The same values, without their counts.
    pub fn values_taken(&self, subject: &Subject, key: &Expr) -> Result<Vec<Value>> {
        let scope = self.inside(&subject.vocabulary);
        let term = scope.term(key)?;
        scope.check_key(key, &term)?;
        let values = self.counted(subject, key.span).values(&term);
        Ok(arranged(values.at(key.span)?, |value| value))
    }

    /// The rows of `F by KEY`: each value, with its count or its probability. Any other verb makes
    /// one row of its one value.
    pub fn rows(&self, verb: &Verb, span: Span) -> Result<Vec<Vec<Value>>> {
        match verb {
            Verb::By { family, key } => {
                let subject = self.subject(family)?;
                self.warn_of_unweighed_table(&subject, family.span.to(key.span));
                let tally = self.tally(&subject, key, Weighing::EachMember)?;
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

/// The mean or the variance of a tally whose values may be irrational, as the core's sums cannot.
fn irrational_moment(moment: Moment, tally: &[(Value, BigUint)]) -> fault::Result<Surd> {
    let total = Number::from(tally.iter().map(|(_, weight)| weight).sum::<BigUint>());
    check_has_members(&total)?;
    let mut mean = Surd::default();
    let mut mean_square = Surd::default();
    for (value, weight) in tally {
        budget::poll()?;
        let value = value.to_surd()?;
        let part = value.scaled(&Number::from(weight.clone()).over(&total)?);
        mean.add(&part);
        mean_square.add_product(&part, &value);
    }
    match moment {
        Moment::Mean => Ok(mean),
        Moment::Variance => Ok(&mean_square - &mean.times(&mean)?),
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
