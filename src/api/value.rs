//! Typed values for programs, and the way between them and the engine's own values.

use std::fmt;
use std::sync::Arc;

use super::formula::Formula;
use super::number::{Fraction, Integer, quotient};
use crate::counting::fault::Result;
use crate::counting::number::Number;
use crate::counting::value::{self as engine, ListStyle, check_nesting};
use crate::counting::{algebra, budget};
use crate::eval::sequence::findings::Findings;

/// A result, or an entry of a member. Later releases add more sorts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// A whole number, such as a count.
    Integer(Integer),
    /// A number that is not whole, such as most probabilities.
    Fraction(Fraction),
    /// An irrational number, from `sqrt` or `stddev`.
    Surd(Surd),
    /// The result of a test.
    Bool(bool),
    /// A text or a named item. A square, a domino and a kind are the text that they print as.
    Text(Arc<str>),
    /// A list, a step such as `(0,1)`, a member's entries, a listing, or a collection's items with
    /// all their copies.
    List(Vec<Value>),
    /// From `for` or `by`.
    Table(Table),
    /// From `formula`, `recurrence` or `series`. `Q for n` gives a list: the list of the first terms,
    /// and then each of those that is found.
    Formula(Box<Formula>),
}

/// An exact sum of rational multiples of square roots, which is not rational. It prints as text of
/// the language, such as `(1 + sqrt(5)) / 2`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Surd(Arc<algebra::Surd>);

impl Surd {
    /// Each number under a root, ascending, with the [`Value::Integer`] or [`Value::Fraction`] that
    /// multiplies that root. A rational part stands under 1.
    pub fn terms(&self) -> Vec<(Integer, Value)> {
        let terms = self.0.terms().map(|(radicand, coefficient)| {
            let radicand = Integer(radicand.clone().into());
            (radicand, Value::of_number(coefficient.clone()))
        });
        terms.collect()
    }
}

impl fmt::Display for Surd {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

impl fmt::Debug for Surd {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Rows of values under headings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Table {
    /// As a terminal shows them. Their wording may change.
    pub headings: Vec<String>,
    /// In the order that they print.
    pub rows: Vec<Vec<Value>>,
}

impl Value {
    /// The quotient in lowest terms, which may be an integer. There is none for a denominator of 0.
    pub fn ratio(numerator: impl Into<Integer>, denominator: impl Into<Integer>) -> Option<Value> {
        quotient(&numerator.into(), &denominator.into()).map(Value::of_number)
    }

    #[inline]
    fn of_number(number: Number) -> Value {
        if number.is_integer() {
            Value::Integer(Integer(number))
        } else {
            Value::Fraction(Fraction(number))
        }
    }

    /// Fails only if a collection has too many copies to write out, or the budget is stopped.
    pub(super) fn of_engine(value: &engine::Value) -> Result<Value> {
        Ok(match value {
            engine::Value::Number(number) => Value::of_number(number.clone()),
            engine::Value::Surd(surd) => Value::Surd(Surd(surd.clone())),
            engine::Value::Bool(truth) => Value::Bool(*truth),
            engine::Value::Text(text) => Value::Text(text.to_arc()),
            engine::Value::List(list) => match (list.style, list.boxes()) {
                (ListStyle::Square | ListStyle::Domino, _) => value.to_string().into(),
                (ListStyle::Boxes, Some(contents)) => Value::of_engine(contents)?,
                _ => Value::List(all_of_engine(&list.entries)?),
            },
            _ if value.is_graph() => value.to_string().into(),
            engine::Value::Collection(items) => Value::List(all_of_engine(&items.to_vec()?)?),
            engine::Value::Kind(_) | engine::Value::Missing => value.to_string().into(),
        })
    }

    pub(super) fn of_findings(findings: &Findings) -> Value {
        let formula = |finding| Value::Formula(Box::new(Formula::new(finding, &findings.names)));
        let terms = findings
            .terms
            .iter()
            .map(|terms| Value::List(terms.values.iter().cloned().map(Value::of_number).collect()));
        match <[Value; 1]>::try_from(
            terms
                .chain(findings.found.iter().map(formula))
                .collect::<Vec<_>>(),
        ) {
            Ok([formula @ Value::Formula(_)]) => formula,
            Ok(only_terms) => Value::List(only_terms.into()),
            Err(parts) => Value::List(parts),
        }
    }

    /// Fails only if lists nest too deep.
    pub(super) fn to_engine(&self) -> Result<engine::Value> {
        self.to_engine_within(0)
    }

    fn to_engine_within(&self, depth: usize) -> Result<engine::Value> {
        check_nesting(depth, "lists")?;
        Ok(match self {
            Value::Integer(Integer(number)) | Value::Fraction(Fraction(number)) => {
                engine::Value::Number(number.clone())
            }
            Value::Surd(Surd(surd)) => engine::Value::Surd(surd.clone()),
            Value::Bool(truth) => engine::Value::Bool(*truth),
            Value::Text(text) => engine::Value::text(text),
            Value::List(entries) => list_to_engine(entries, depth)?,
            Value::Formula(formula) => engine::Value::Text(formula.text.as_str().into()),
            Value::Table(table) => {
                let rows = table.rows.iter().map(|row| list_to_engine(row, depth + 1));
                engine::Value::list(rows.collect::<Result<Vec<_>>>()?)
            }
        })
    }
}

pub(super) fn all_of_engine(values: &[engine::Value]) -> Result<Vec<Value>> {
    let mut converted = Vec::with_capacity(values.len());
    for value in values {
        budget::poll()?;
        converted.push(Value::of_engine(value)?);
    }
    Ok(converted)
}

/// The list of these entries, which itself lies `depth` lists deep.
fn list_to_engine(entries: &[Value], depth: usize) -> Result<engine::Value> {
    let entries = entries
        .iter()
        .map(|entry| entry.to_engine_within(depth + 1));
    Ok(engine::Value::list(entries.collect::<Result<Vec<_>>>()?))
}

impl From<Integer> for Value {
    fn from(integer: Integer) -> Value {
        Value::Integer(integer)
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Value {
        Value::Integer(integer.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Text(text.into())
    }
}
