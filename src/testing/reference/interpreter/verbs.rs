//! The verbs whose result is a value. A table is the list of its rows.

use itertools::Itertools;

use super::arithmetic::{self, ONE, Rational, ZERO, add, divide, multiply, power, subtract};
use super::collections::entries_of;
use super::order::{all_equal, equal, sorted_by};
use super::scope::Scope;
use super::stop::{Result, Stop, mistake, unsettled};
use super::value::{Family, Form, Member, Value};
use crate::syntax::tree::{Expr, Verb};

/// One value of an expression, and the members that have it.
struct Row {
    value: Value,
    members: usize,
    weight: Result<Rational>,
}

/// Each value with its probability, ascending.
type Distribution = Vec<(Value, Rational)>;

impl Scope {
    pub fn verb(&self, verb: &Verb) -> Result<Value> {
        Ok(match verb {
            Verb::Count(counted) => Value::count(entries_of(&self.evaluate(counted)?)?.len()),
            Verb::Nth { position, family } => {
                Value::List(self.nth(position, family)?.entries, Form::Plain)
            }
            Verb::Rank { member, family } => Value::count(self.rank(member, family)?),
            Verb::By { family, key } => {
                let rows = sorted_by(self.rows(&self.family_of(family)?, key)?, |row| &row.value)?;
                Value::list(
                    rows.into_iter()
                        .map(|row| Value::list([row.value, Value::count(row.members)])),
                )
            }
            Verb::Prob {
                family,
                event,
                given,
            } => Value::Number(self.prob(&self.given(family, given)?, event)?),
            Verb::ProbBy { family, key, given } => {
                let rows = self
                    .distribution(&self.given(family, given)?, key)?
                    .into_iter();
                Value::list(rows.map(|(value, chance)| Value::list([value, Value::Number(chance)])))
            }
            Verb::Mean { measure, family } => Value::Number(moment(
                &self.distribution(&self.family_of(family)?, measure)?,
                1,
            )?),
            Verb::Variance { measure, family } => Value::Number(variance(
                &self.distribution(&self.family_of(family)?, measure)?,
            )?),
            Verb::Median { measure, family } => {
                median(&self.distribution(&self.family_of(family)?, measure)?)?
            }
            Verb::Stddev { measure, family } => Value::Root(variance(
                &self.distribution(&self.family_of(family)?, measure)?,
            )?),
            Verb::Values { measure, family } => {
                let rows = sorted_by(self.rows(&self.family_of(family)?, measure)?, |row| {
                    &row.value
                })?;
                Value::list(rows.into_iter().map(|row| row.value))
            }
            Verb::Distinct { measure, family } => {
                Value::count(self.rows(&self.family_of(family)?, measure)?.len())
            }
            _ => return unsettled("a verb that the reference lacks in an expression"),
        })
    }

    pub fn nth(&self, position: &Expr, family: &Expr) -> Result<Member> {
        let family = self.family_of(family)?;
        let place = self.size(position)?.checked_sub(1);
        match place.and_then(|place| family.counted().get(place).copied()) {
            Some(member) => Ok(Member::clone(member)),
            None => mistake("a position beyond the members"),
        }
    }

    fn rank(&self, member: &Expr, family: &Expr) -> Result<usize> {
        let wanted = entries_of(&self.evaluate(member)?)?;
        let family = self.family_of(family)?;
        match family
            .counted()
            .iter()
            .position(|member| all_equal(&member.entries, &wanted))
        {
            Some(place) => Ok(place + 1),
            None => mistake("the rank of what is no member"),
        }
    }

    fn given(&self, family: &Expr, given: &Option<Expr>) -> Result<Family> {
        let family = self.family_of(family)?;
        match given {
            Some(condition) => self.narrowed(&family, condition),
            None => Ok(family),
        }
    }

    fn prob(&self, family: &Family, event: &Expr) -> Result<Rational> {
        let whole_weight = weight_of(family)?;
        if whole_weight == ZERO {
            return mistake("a probability among no members");
        }
        divide(weight_of(&self.narrowed(family, event)?)?, whole_weight)
    }

    /// The values that an expression takes, in the order first met.
    fn rows(&self, family: &Family, key: &Expr) -> Result<Vec<Row>> {
        let mut rows: Vec<Row> = Vec::new();
        let mut of_classes = std::collections::HashMap::new();
        for member in &family.members {
            let value = match self.with_member(&family.traits, member).single(key) {
                Err(Stop::Missing) => return mistake("a statistic that some member lacks"),
                other => other?.or_size(),
            };
            if let Some(class) = &member.class
                && let Some(earlier) = of_classes.insert(class, value.clone())
            {
                if !equal(&earlier, &value) {
                    return mistake("a statistic that differs within one class");
                }
                continue;
            }
            self.spend(rows.len() / 8)?;
            match rows.iter_mut().find(|row| equal(&row.value, &value)) {
                Some(row) => {
                    row.members += 1;
                    row.weight = row.weight.and_then(|weight| add(weight, member.weight?));
                }
                None => rows.push(Row {
                    value,
                    members: 1,
                    weight: member.weight,
                }),
            }
        }
        Ok(rows)
    }

    fn distribution(&self, family: &Family, key: &Expr) -> Result<Distribution> {
        let whole_weight = weight_of(family)?;
        if whole_weight == ZERO {
            return mistake("a distribution over no members");
        }
        let rows = sorted_by(self.rows(family, key)?, |row| &row.value)?;
        rows.into_iter()
            .map(|row| Ok((row.value, divide(row.weight?, whole_weight)?)))
            .collect()
    }
}

fn weight_of(family: &Family) -> Result<Rational> {
    let weights: Vec<Rational> = family
        .counted()
        .iter()
        .map(|member| member.weight)
        .try_collect()?;
    arithmetic::total(weights)
}

/// The mean of a power of the values.
fn moment(distribution: &Distribution, exponent: i64) -> Result<Rational> {
    let mut moment = ZERO;
    for (value, chance) in distribution {
        moment = add(
            moment,
            multiply(power(value.to_number()?, exponent)?, *chance)?,
        )?;
    }
    Ok(moment)
}

fn variance(distribution: &Distribution) -> Result<Rational> {
    subtract(
        moment(distribution, 2)?,
        power(moment(distribution, 1)?, 2)?,
    )
}

/// The middle value by chance. If exactly half lies at or below a value, it is the mean of that
/// and the next.
fn median(distribution: &Distribution) -> Result<Value> {
    let half = ONE / 2;
    let mut at_or_below = ZERO;
    for (place, (value, chance)) in distribution.iter().enumerate() {
        at_or_below = add(at_or_below, *chance)?;
        if at_or_below > half {
            return Ok(value.clone());
        }
        if at_or_below == half {
            let (next, _) = &distribution[place + 1];
            return multiply(add(value.to_number()?, next.to_number()?)?, half).map(Value::Number);
        }
    }
    unsettled("chances that do not reach a half")
}
