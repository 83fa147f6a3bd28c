//! Irrational numbers as values. One that turns out rational is an ordinary number again, so each
//! number has one form.

use std::sync::Arc;

use super::types::Value;
use crate::counting::algebra::Surd;
use crate::counting::fault::Result;

impl Value {
    pub fn is_irrational(&self) -> bool {
        matches!(self, Value::Surd(_))
    }

    /// Any number, rational or not.
    pub fn to_surd(&self) -> Result<Surd> {
        match self {
            Value::Surd(surd) => Ok(Surd::clone(surd)),
            other => Ok(other.as_number()?.clone().into()),
        }
    }
}

impl From<Surd> for Value {
    fn from(surd: Surd) -> Value {
        match surd.to_number() {
            Some(rational) => Value::Number(rational),
            None => Value::Surd(Arc::new(surd)),
        }
    }
}
