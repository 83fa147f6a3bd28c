//! What the planner gives for a measure: a table of its values, or the sums of its powers.

use indexmap::IndexMap;
use num_bigint::BigUint;

use crate::counting::fault::Result;
use crate::counting::model::Outcome;
use crate::counting::number::Number;
use crate::counting::value::Value;

/// Values of a measure, each with the weight of the members that have it.
pub(crate) type Rows = Vec<(Value, BigUint)>;

/// Adds up the rows that have one value.
pub(crate) fn merged(rows: impl IntoIterator<Item = (Value, BigUint)>) -> Rows {
    let mut merged: IndexMap<Value, BigUint> = IndexMap::new();
    for (value, weight) in rows {
        *merged.entry(value).or_default() += weight;
    }
    merged.into_iter().collect()
}

/// The weighted sums, over all members, of 1, of a measure and of its square.
pub(crate) struct PowerSums {
    pub weight: Number,
    pub sum: Number,
    /// It is right only if squares were asked for.
    pub squares: Number,
}

impl PowerSums {
    pub const ZERO: PowerSums = PowerSums {
        weight: Number::ZERO,
        sum: Number::ZERO,
        squares: Number::ZERO,
    };

    pub fn of_rows(rows: Rows) -> Result<PowerSums> {
        PowerSums::of_outcomes(rows.into_iter().map(|(value, weight)| Outcome {
            value,
            members: weight.into(),
            known_sum: Number::ZERO,
            known_squares: Number::ZERO,
        }))
    }

    /// In an outcome, a member's measure is a part k that was known before its end, plus the
    /// outcome's value v. So its square is k^2 + v (k + (k + v)).
    pub(super) fn of_outcomes(outcomes: impl IntoIterator<Item = Outcome>) -> Result<PowerSums> {
        let mut sums = PowerSums::ZERO;
        for Outcome {
            value,
            members,
            known_sum,
            known_squares,
        } in outcomes
        {
            let last = value.as_number()?;
            let sum = &known_sum + &(last * &members);
            let squares = &known_squares + &(last * &(&known_sum + &sum));
            sums.add(&PowerSums {
                weight: members,
                sum,
                squares,
            });
        }
        Ok(sums)
    }

    pub(super) fn add(&mut self, other: &PowerSums) {
        self.weight = &self.weight + &other.weight;
        self.sum = &self.sum + &other.sum;
        self.squares = &self.squares + &other.squares;
    }
}
