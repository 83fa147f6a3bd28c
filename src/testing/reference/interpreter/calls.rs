//! Calls of the user's functions, of built-in functions and measures, and binders.

use itertools::Itertools;
use num_integer::Integer;
use num_traits::Signed;

use super::arithmetic;
use super::collections::{entries_of, is_of_kind};
use super::scope::{Function, Scope};
use super::stop::{Result, Stop, unsettled};
use super::value::Value;
use super::{kinds, lists};
use crate::syntax::tree::{Binding, Expr};

/// The built-in words whose value is a test, beside the kinds.
#[rustfmt::skip]
const TESTS: &[&str] = &[
    "all", "any", "has", "unique", "increasing", "decreasing", "nondecreasing", "nonincreasing",
    "palindrome", "before", "adjacent", "opposite", "together", "apart", "contains", "starts",
    "ends", "avoids",
];

impl Scope {
    pub fn call(&self, name: &str, arguments: &[Expr]) -> Result<Value> {
        match self.function(name) {
            Some((function, definition)) => self.apply(function, definition, arguments),
            None => false_if_test_of_missing(name, self.call_built_in(name, arguments)),
        }
    }

    /// An argument that does not exist matters only if the body needs it.
    fn apply(&self, function: &Function, definition: &Scope, arguments: &[Expr]) -> Result<Value> {
        let mut scope = definition.clone();
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            let value = match self.evaluate(argument) {
                Err(Stop::Missing) => Value::Missing,
                other => other?.or_size(),
            };
            scope = scope.with_variable(&parameter.text, value);
        }
        scope.evaluate(&function.body)
    }

    fn call_built_in(&self, name: &str, arguments: &[Expr]) -> Result<Value> {
        let arguments: Vec<Value> = arguments
            .iter()
            .map(|argument| self.evaluate(argument))
            .try_collect()?;
        if let Some(value) = function(name, &arguments)? {
            return Ok(value);
        }
        let measure = self.subject()?.measure(name, &arguments)?;
        measure.ok_or(Stop::Unsettled("a function that the reference lacks"))
    }

    pub fn binder(&self, name: &str, bindings: &[Binding], body: &Expr) -> Result<Value> {
        false_if_test_of_missing(name, self.run_binder(name, bindings, body))
    }

    fn run_binder(&self, name: &str, bindings: &[Binding], body: &Expr) -> Result<Value> {
        let scopes = self.bind(bindings)?;
        if let "all" | "any" | "count" = name {
            let outcomes: Vec<bool> = scopes.iter().map(|scope| scope.holds(body)).try_collect()?;
            let passes = outcomes.iter().filter(|outcome| **outcome).count();
            return Ok(match name {
                "all" => Value::Truth(passes == outcomes.len()),
                "any" => Value::Truth(passes > 0),
                _ => Value::count(passes),
            });
        }
        let values: Vec<Value> = scopes
            .iter()
            .map(|scope| scope.single(body))
            .try_collect()?;
        let values = values.into_iter().map(Value::or_size).collect_vec();
        lists::measure(name, &values)?.ok_or(Stop::Unsettled("a binder that the reference lacks"))
    }
}

fn false_if_test_of_missing(name: &str, outcome: Result<Value>) -> Result<Value> {
    match outcome {
        Err(Stop::Missing) if TESTS.contains(&name) || kinds::named(name).is_some() => {
            Ok(Value::Truth(false))
        }
        other => other,
    }
}

/// The value of a call that needs no member, if this is one.
fn function(name: &str, arguments: &[Value]) -> Result<Option<Value>> {
    Ok(Some(match (name, arguments) {
        ("abs", [x]) => Value::Number(x.to_number()?.abs()),
        ("floor", [x]) => Value::Number(x.to_number()?.floor()),
        ("ceil", [x]) => Value::Number(x.to_number()?.ceil()),
        ("gcd", [a, b]) => Value::integer(a.to_integer()?.gcd(&b.to_integer()?)),
        ("C", [n, k]) => Value::Number(arithmetic::binomial(n.to_integer()?, k.to_integer()?)?),
        ("face", [card]) => Value::count(kinds::face(card).ok_or(NO_CARD)?),
        ("suit", [card]) => Value::text(&kinds::suit(card).ok_or(NO_CARD)?.to_string()),
        ("min" | "max", [_, _, ..]) => {
            let values = arguments
                .iter()
                .map(|value| value.clone().or_count().or_size());
            return lists::measure(name, &values.collect_vec());
        }
        ("count" | "has" | "all" | "highest" | "lowest", [argument, list]) => {
            return lists::measure_with(name, argument, &entries_of(list)?);
        }
        (_, [argument]) => match kinds::named(name) {
            Some(kind) => Value::Truth(is_of_kind(argument, &kind)),
            None if lists::takes_a_list(name) => return measure_of_list(name, argument),
            None => return Ok(None),
        },
        _ => return Ok(None),
    }))
}

const NO_CARD: Stop = Stop::Unsettled("a card was wanted");

fn measure_of_list(name: &str, list: &Value) -> Result<Option<Value>> {
    if list.to_number().is_ok() {
        return unsettled("a measure of a number or a family");
    }
    lists::measure(name, &entries_of(list)?)
}
