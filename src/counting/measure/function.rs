//! The built-in functions of numbers and cards.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::sort::Sort;
use crate::counting::algebra::{Named, Surd};
use crate::counting::budget;
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::number::{self, Number};
use crate::counting::value::{Collection, Value, card};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Binomial,
    GeneralBinomial,
    Factorial,
    DoubleFactorial,
    Multinomial,
    /// Any other sequence or triangle that a formula may call, such as `catalan`.
    Classic(Named),
    Gcd,
    Lcm,
    Abs,
    Floor,
    Ceil,
    Sqrt,
    Isqrt,
    Digits,
    Divisors,
    Decimal,
    Face,
    Suit,
}

impl Function {
    /// The function of this lower-case name, and how many arguments it takes.
    pub fn named(name: &str) -> Option<(Function, RangeInclusive<usize>)> {
        Some(match name {
            "c" | "choose" => (Function::Binomial, 2..=2),
            "binomial" => (Function::GeneralBinomial, 2..=2),
            "factorial" => (Function::Factorial, 1..=1),
            "multinomial" => (Function::Multinomial, 1..=usize::MAX),
            "gcd" => (Function::Gcd, 1..=usize::MAX),
            "lcm" => (Function::Lcm, 1..=usize::MAX),
            "abs" => (Function::Abs, 1..=1),
            "floor" => (Function::Floor, 1..=1),
            "ceil" => (Function::Ceil, 1..=1),
            "sqrt" => (Function::Sqrt, 1..=1),
            "isqrt" => (Function::Isqrt, 1..=1),
            "digits" => (Function::Digits, 1..=2),
            "divisors" => (Function::Divisors, 1..=1),
            "decimal" => (Function::Decimal, 2..=2),
            "face" => (Function::Face, 1..=1),
            "suit" => (Function::Suit, 1..=1),
            _ => {
                let named = Named::spelt(name)?;
                let indices = named.indices()?;
                (Function::Classic(named), indices..=indices)
            }
        })
    }

    /// The sort of its result.
    pub fn sort(self) -> Sort {
        match self {
            Function::Digits => Sort::Number.list(),
            Function::Divisors => Sort::Number.collection(),
            Function::Decimal | Function::Suit => Sort::Text,
            _ => Sort::Number,
        }
    }

    pub fn apply(self, arguments: &[Value]) -> Result<Value> {
        match (self, arguments) {
            (Function::Binomial, _) => look_up(Named::Binomial, arguments),
            (Function::GeneralBinomial, [a, k]) => {
                let numbers = [a.as_number()?.clone(), k.as_integer()?.clone()];
                Named::GeneralBinomial.apply(&numbers).map(Value::Number)
            }
            (Function::Factorial, _) => look_up(Named::Factorial, arguments),
            (Function::DoubleFactorial, [n]) if n.to_i128() == Some(-1) => Ok(Value::number(1)),
            (Function::DoubleFactorial, _) => look_up(Named::DoubleFactorial, arguments),
            (Function::Classic(named), _) => look_up(named, arguments),
            (Function::Isqrt, [n]) => Ok(Value::number(number::isqrt(&natural(n)?))),
            (Function::Multinomial, _) => of_many(multinomial, arguments),
            (
                Function::Gcd,
                [
                    Value::Number(Number::Small(a)),
                    Value::Number(Number::Small(b)),
                ],
            ) => {
                let gcd = num_integer::gcd(a.unsigned_abs(), b.unsigned_abs());
                Ok(Value::number(gcd))
            }
            (Function::Gcd, _) => of_many(gcd, arguments),
            (Function::Lcm, _) => of_many(lcm, arguments),
            (Function::Sqrt, [x]) => Ok(Surd::sqrt(x.as_number()?)?.into()),
            (Function::Abs, [Value::Surd(x)]) => Ok(x.abs().into()),
            (Function::Floor, [Value::Surd(x)]) => Ok(Value::Number(x.floor())),
            (Function::Ceil, [Value::Surd(x)]) => Ok(Value::Number(x.ceil())),
            (Function::Abs, [x]) => Ok(Value::Number(x.as_number()?.abs())),
            (Function::Floor, [x]) => Ok(Value::Number(x.as_number()?.floor())),
            (Function::Ceil, [x]) => Ok(Value::Number(x.as_number()?.ceil())),
            (Function::Digits, [n]) => digits(n, &Value::number(10)),
            (Function::Digits, [n, base]) => digits(n, base),
            (Function::Divisors, [n]) => divisors(n),
            (Function::Decimal, [Value::List(table), places]) => {
                rounded_table(&table.entries, places)
            }
            (Function::Decimal, [x, places]) => decimal(x, places),
            (Function::Face, [value]) => as_card(value).map(|(face, _)| Value::number(face)),
            (Function::Suit, [value]) => as_card(value).map(|(_, suit)| Value::character(suit)),
            _ => Err(Fault::mistake("wrong number of arguments")),
        }
    }
}

/// A term of a sequence or an entry of a triangle. The indices are checked here, where an error can
/// name any sort of value.
fn look_up(table: Named, indices: &[Value]) -> Result<Value> {
    let entry = match indices {
        [n] => table.apply(std::slice::from_ref(not_negative(n)?)),
        [n, k] => table.apply(&[not_negative(n)?.clone(), k.as_integer()?.clone()]),
        _ => Err(Fault::mistake("wrong number of arguments")),
    };
    entry.map(Value::Number)
}

/// A function of any number of arguments, which may also come as one list.
fn of_many(function: fn(&[Value]) -> Result<BigUint>, arguments: &[Value]) -> Result<Value> {
    let result = match arguments {
        [list @ (Value::List(_) | Value::Collection(_))] => function(&list.to_entries()?),
        _ => function(arguments),
    };
    result.map(Value::number)
}

fn multinomial(sizes: &[Value]) -> Result<BigUint> {
    let sizes: Vec<BigUint> = sizes.iter().map(natural).collect::<Result<_>>()?;
    number::multinomial(&sizes)
}

fn gcd(integers: &[Value]) -> Result<BigUint> {
    let mut gcd = BigUint::ZERO;
    for integer in integers {
        budget::poll()?;
        gcd = number::gcd(&gcd, &magnitude(integer)?);
    }
    Ok(gcd)
}

fn lcm(integers: &[Value]) -> Result<BigUint> {
    let mut lcm = BigUint::from(1_u8);
    for integer in integers {
        budget::poll()?;
        let next = magnitude(integer)?;
        let common = number::gcd(&lcm, &next);
        if common != BigUint::ZERO {
            lcm = number::product(vec![lcm, next / common])?;
        }
    }
    Ok(lcm)
}

fn digits(n: &Value, base: &Value) -> Result<Value> {
    if *base.as_integer()? < Number::from(2) {
        return Err(Fault::undefined("the base of `digits` must be 2 or more"));
    }
    let digits = number::digits(&natural(n)?, &natural(base)?)?;
    Ok(Value::list(digits.into_iter().map(Value::number)))
}

fn divisors(n: &Value) -> Result<Value> {
    if *n.as_integer()? < Number::ONE {
        return Err(Fault::undefined("`divisors` takes a number from 1 up"));
    }
    let divisors = number::divisors(&natural(n)?)?;
    let divisors: Collection = divisors.into_iter().map(Value::number).collect();
    Ok(divisors.into())
}

fn decimal(x: &Value, places: &Value) -> Result<Value> {
    // So many places are refused by the limit on digits.
    let places = usize::try_from(natural(places)?).unwrap_or(usize::MAX);
    Ok(Value::Text(x.to_surd()?.decimal(places)?.into()))
}

/// The rows, each with its last value as a decimal.
fn rounded_table(rows: &[Value], places: &Value) -> Result<Value> {
    let mut rounded = Vec::new();
    for row in rows {
        budget::poll()?;
        let Value::List(cells) = row else {
            return Err(row.is_not("a row of a table"));
        };
        let mut cells = cells.entries.to_vec();
        if let Some(last) = cells.last_mut() {
            *last = decimal(last, places)?;
        }
        rounded.push(Value::list(cells));
    }
    Ok(Value::list(rounded))
}

/// The face and the suit of a card.
fn as_card(value: &Value) -> Result<(i64, char)> {
    card(value).ok_or_else(|| value.is_not("a card"))
}

fn not_negative(value: &Value) -> Result<&Number> {
    let integer = value.as_integer()?;
    if integer.is_negative() {
        let value = value.brief();
        let message = format!("this is not defined for a negative number, such as {value}");
        return Err(Fault::undefined(message));
    }
    Ok(integer)
}

fn natural(value: &Value) -> Result<BigUint> {
    let natural = not_negative(value)?.to_natural();
    natural.or_internal("an integer that is not negative is natural")
}

fn magnitude(integer: &Value) -> Result<BigUint> {
    let magnitude = integer.as_integer()?.abs().to_natural();
    magnitude.or_internal("the absolute value of an integer is natural")
}
