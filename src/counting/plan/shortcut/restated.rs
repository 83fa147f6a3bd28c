//! A question that speaks of one statistic alone, with a variable in its place.

use crate::counting::fault::Result;
use crate::counting::measure::{Term, Variable};
use crate::counting::value::Value;

pub(super) struct Restated {
    pub statistic: Variable,
    pub condition: Term,
    pub key: Term,
}

impl Restated {
    /// Whether it still speaks of more than the statistic.
    pub fn reads_member(&self) -> bool {
        self.condition.reads_member() || self.key.reads_member()
    }

    /// The key of the members that have this value of the statistic, if they meet the condition.
    pub fn key_at(&self, value: usize) -> Result<Option<Value>> {
        let evaluate = |term: &Term| term.evaluate_at(&self.statistic, Value::number(value));
        if !evaluate(&self.condition)?.as_bool()? {
            return Ok(None);
        }
        evaluate(&self.key).map(Some)
    }
}
