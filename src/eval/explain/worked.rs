//! A value together with the reasons for it.

use crate::counting::explanation::Derivation;
use crate::counting::explanation::formula::{Formula, number};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::Number;
use crate::counting::value::Value;

pub(super) const ARITHMETIC: &str = "arithmetic";
pub(super) const EQUALLY_LIKELY: &str = "equally likely outcomes";
/// No table in an explanation has more rows than this.
pub(super) const MOST_ROWS: usize = 12;

pub(super) struct Worked {
    /// As the evaluator gives it.
    pub value: Value,
    /// How the question was read.
    pub reading: String,
    pub derivation: Derivation,
    /// How it prints, if it is a member or a table.
    pub printed: Option<String>,
}

impl Worked {
    pub fn new(value: Value, reading: String, derivation: Derivation) -> Worked {
        Worked {
            value,
            reading,
            derivation,
            printed: None,
        }
    }

    /// The formula as text that can be run, if it comes to the value. The `printed` answer alone is
    /// no formula, unless it comes from reasons and not from brute force.
    pub fn formula(&self, printed: &str) -> Option<String> {
        let Derivation { formula, steps, .. } = &self.derivation;
        let has_reasons = !steps.is_empty() && self.derivation.brute_force_parts() == 0;
        if !comes_to(formula, &self.value) || formula.text == printed && !has_reasons {
            return None;
        }
        Some(formula.script())
    }
}

/// Whether the formula has this value.
pub(super) fn comes_to(formula: &Formula, value: &Value) -> bool {
    matches!(value, Value::Number(number) if formula.value.as_ref() == Some(number))
}

/// The count that a derivation from `explanation::count` comes to, which is the engine's.
pub(super) fn count_of(derivation: &Derivation) -> Result<Number> {
    let count = derivation.formula.value.clone();
    count.or_internal("the derivation of a count has a value")
}

/// A value as a formula with no working in it.
pub(super) fn bare_formula(value: &Value) -> Formula {
    match value {
        Value::Number(value) => number(value.clone()),
        _ => unshown_formula(),
    }
}

/// Fills the place of the formula in the derivation of what is no number. It is never shown, since
/// it does not come to the value.
pub(super) fn unshown_formula() -> Formula {
    number(0)
}
