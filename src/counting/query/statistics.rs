//! `by`, `prob`, `mean` and `variance`.

use indexmap::IndexMap;
use num_bigint::BigUint;

use super::Query;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::Term;
use crate::counting::number::Number;
use crate::counting::plan;
use crate::counting::tree::Choice;
use crate::counting::value::Value;

impl Query {
    /// The weight of the members that meet `event`, and of them all.
    pub fn chances(&self, event: &Term) -> Result<(BigUint, BigUint)> {
        if !self.is_unindexed() {
            let question = self.unwindowed()?.question.drawn();
            return Ok((plan::count(&question.and(event))?, plan::count(&question)?));
        } else if self
            .symmetry
            .as_ref()
            .is_some_and(|group| group.keeps(event))
            && self.window.is_whole()
        {
            return Ok((
                Query {
                    question: self.question.and(event),
                    ..self.clone()
                }
                .count()?,
                self.count()?,
            ));
        }
        let rows = self.tally(event, true)?;
        Ok((
            rows.iter()
                .filter(|row| row.0 == Value::Bool(true))
                .map(|row| &row.1)
                .sum(),
            rows.iter().map(|row| &row.1).sum(),
        ))
    }

    /// The weight of the members, and the sums of `key` and, if it is asked for, of its square.
    pub fn moments(&self, key: &Term, with_squares: bool) -> Result<[Number; 3]> {
        match self.is_unindexed() {
            true => plan::moments_of(self.tally(key, true)?),
            false => plan::moments(&self.unwindowed()?.question.drawn(), key, with_squares),
        }
    }

    /// Each value of `key`, in no order, with how many members have it, or how often a real draw gives one that does.
    pub fn tally(&self, key: &Term, as_drawn: bool) -> Result<Vec<(Value, BigUint)>> {
        let mut query = if self.is_unindexed() {
            self.clone()
        } else {
            self.unwindowed()?
        };
        if as_drawn && self.symmetry.is_none() {
            query.question = query.question.drawn();
        }
        let is_kept =
            self.window.is_whole() && self.symmetry.as_ref().is_some_and(|group| group.keeps(key));
        let counted = match is_kept.then(|| self.burnside()).transpose()?.flatten() {
            Some(burnside) => burnside.tally(key)?,
            None => (!self.is_unindexed())
                .then(|| plan::tally(&query.question, key))
                .transpose()?,
        };
        let rows = counted.map_or_else(|| query.tally_one_by_one(key), Ok)?;
        match rows.iter().any(|row| row.0 == Value::Missing) {
            true => Err(Fault::undefined("this does not exist for some members")
                .with_help("leave those members out with `where`")),
            false => Ok(rows),
        }
    }

    fn tally_one_by_one(&self, key: &Term) -> Result<Vec<(Value, BigUint)>> {
        let mut rows: IndexMap<Value, BigUint> = IndexMap::new();
        self.for_each(|member| {
            *rows.entry(self.across_class(key, member)?).or_default() +=
                self.question.weight(member)?;
            Ok(())
        })?;
        Ok(rows.into_iter().collect())
    }

    /// The value of `key`, which must be the same for every member of this one's class.
    fn across_class(&self, key: &Term, member: &[Choice]) -> Result<Value> {
        let value = self.question.measure(key, member)?;
        let Some(group) = &self.symmetry else {
            return Ok(value);
        };
        for image in group.class_of(&self.question.family, member)? {
            if self.question.measure(key, &image)? != value {
                let [one, other] = [member, &image].map(|member| {
                    self.question
                        .family
                        .print(member)
                        .map(|text| Value::Text(text.into()).brief())
                });
                let message = format!(
                    "under `up to`, {} and {} are one member, but this differs between them",
                    one?, other?
                );
                return Err(Fault::undefined(message).with_help("ask the same without `up to`"));
            }
        }
        Ok(value)
    }
}
