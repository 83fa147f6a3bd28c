//! `by`, `prob`, `mean` and `variance`.

use indexmap::IndexMap;
use num_bigint::BigUint;

use super::definition::Query;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::Term;
use crate::counting::number::Number;
use crate::counting::plan::{self, PowerSums, Rows};
use crate::counting::tree::Choice;
use crate::counting::value::Value;

impl Query {
    /// The weight of the members that meet `event`, and of them all.
    pub fn chances(&self, event: &Term) -> Result<(BigUint, BigUint)> {
        self.check_chances()?;
        if !self.is_unindexed() {
            let question = self.unwindowed()?.question.drawn();
            return Ok((plan::count(&question.and(event))?, plan::count(&question)?));
        }
        if self.is_alike_in_each_class(event)? {
            let favourable = Query {
                question: self.question.and(event),
                ..self.clone()
            };
            return Ok((favourable.count()?, self.count()?));
        }
        let mut favourable = BigUint::ZERO;
        let mut all = BigUint::ZERO;
        for (value, weight) in self.tally(event, true)? {
            if value == Value::Bool(true) {
                favourable += &weight;
            }
            all += weight;
        }
        Ok((favourable, all))
    }

    /// The sums that the mean of `key` needs, and its variance if `with_squares`.
    pub fn power_sums(&self, key: &Term, with_squares: bool) -> Result<PowerSums> {
        self.check_chances()?;
        if self.is_unindexed() {
            return PowerSums::of_rows(self.tally(key, true)?);
        }
        plan::power_sums(&self.unwindowed()?.question.drawn(), key, with_squares)
    }

    /// The sum of `key` over the different members of a family that has no symmetry.
    pub fn sum_of(&self, key: &Term) -> Result<Number> {
        Ok(plan::power_sums(&self.unwindowed()?.question, key, false)?.sum)
    }

    /// Each value of `key`, in no order.
    pub fn values(&self, key: &Term) -> Result<Vec<Value>> {
        if self.symmetry.is_none()
            && self.window.is_whole()
            && let Some(values) = plan::values(&self.question, key)?
        {
            return Ok(values);
        }
        let rows = self.tally(key, false)?;
        Ok(rows.into_iter().map(|(value, _)| value).collect())
    }

    /// Each value of `key`, in no order, with how many members have it or, if `as_drawn`, how often
    /// a real draw gives one that does.
    pub fn tally(&self, key: &Term, as_drawn: bool) -> Result<Rows> {
        let mut query = if self.is_unindexed() {
            self.clone()
        } else {
            self.unwindowed()?
        };
        if as_drawn {
            self.check_chances()?;
        }
        if as_drawn && self.symmetry.is_none() {
            query.question = query.question.drawn();
        }
        let mut rows = match query.tally_in_bulk(key)? {
            Some(rows) => rows,
            None => query.tally_one_by_one(key)?,
        };
        // A member with no chance at all gives no row.
        rows.retain(|(_, weight)| *weight != BigUint::ZERO);
        if rows.iter().any(|(value, _)| *value == Value::Missing) {
            return Err(missing_for_some());
        }
        Ok(rows)
    }

    /// Whether there are whole classes, and the form of the term shows that it has one value in
    /// each.
    fn is_alike_in_each_class(&self, term: &Term) -> Result<bool> {
        match &self.symmetry {
            Some(group) if self.window.is_whole() => group.keeps_on(&self.question, term),
            _ => Ok(false),
        }
    }

    /// `None` if the members must be listed.
    fn tally_in_bulk(&self, key: &Term) -> Result<Option<Rows>> {
        if !self.is_unindexed() {
            return plan::tally(&self.question, key).map(Some);
        }
        if !self.is_alike_in_each_class(key)? {
            return Ok(None);
        }
        self.tally_classes(key)
    }

    fn tally_one_by_one(&self, key: &Term) -> Result<Rows> {
        let mut rows: IndexMap<Value, BigUint> = IndexMap::new();
        self.for_each(|member| {
            let value = self.across_class(key, member)?;
            *rows.entry(value).or_default() += self.question.weight(member)?;
            Ok(())
        })?;
        Ok(rows.into_iter().collect())
    }

    /// The same for the members that stand for their classes, whatever the others of a class give.
    pub(super) fn tally_of_representatives(&self, key: &Term) -> Result<Rows> {
        let mut rows: IndexMap<Value, BigUint> = IndexMap::new();
        self.for_each(|member| {
            let value = self.question.measure(key, member)?;
            if value == Value::Missing {
                return Err(missing_for_some());
            }
            *rows.entry(value).or_default() += 1_u8;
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
        if !self.is_plain && group.keeps(key) {
            return Ok(value);
        }
        for image in group.class_of(&self.question.family, member)? {
            if self.question.measure(key, &image)? == value {
                continue;
            }
            let one = self.brief(member)?;
            let other = self.brief(&image)?;
            let fault = Fault::undefined(format!(
                "under `up to`, {one} and {other} are one member, but this differs between them"
            ));
            return Err(fault.with_help("ask the same without `up to`"));
        }
        Ok(value)
    }

    /// A member as a message shows it.
    fn brief(&self, member: &[Choice]) -> Result<String> {
        let text = self.question.family.print(member)?;
        Ok(Value::Text(text.into()).brief())
    }
}

fn missing_for_some() -> Fault {
    let fault = Fault::undefined("this does not exist for some members");
    fault.with_help("leave those members out with `where`")
}
