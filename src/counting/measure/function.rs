//! The built-in functions of numbers and cards.

use num_bigint::BigUint;

use super::Sort;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{self, Number};
use crate::counting::value::{Collection, Value, card};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Binomial,
    Falling,
    Factorial,
    DoubleFactorial,
    Multinomial,
    Catalan,
    Fibonacci,
    Bell,
    Motzkin,
    Derangements,
    Stirling1,
    Stirling2,
    Eulerian,
    Gcd,
    Lcm,
    Abs,
    Floor,
    Ceil,
    Isqrt,
    Digits,
    Divisors,
    Decimal,
    Face,
    Suit,
}

impl Function {
    /// The function of this lower-case name, and how many arguments it takes.
    pub fn named(name: &str) -> Option<(Function, std::ops::RangeInclusive<usize>)> {
        Some(match name {
            "c" | "binomial" | "choose" => (Function::Binomial, 2..=2),
            "p" => (Function::Falling, 2..=2),
            "factorial" => (Function::Factorial, 1..=1),
            "multinomial" => (Function::Multinomial, 1..=usize::MAX),
            "catalan" => (Function::Catalan, 1..=1),
            "fib" => (Function::Fibonacci, 1..=1),
            "bell" => (Function::Bell, 1..=1),
            "motzkin" => (Function::Motzkin, 1..=1),
            "derangements" => (Function::Derangements, 1..=1),
            "stirling1" => (Function::Stirling1, 2..=2),
            "stirling2" => (Function::Stirling2, 2..=2),
            "eulerian" => (Function::Eulerian, 2..=2),
            "gcd" => (Function::Gcd, 1..=usize::MAX),
            "lcm" => (Function::Lcm, 1..=usize::MAX),
            "abs" => (Function::Abs, 1..=1),
            "floor" => (Function::Floor, 1..=1),
            "ceil" => (Function::Ceil, 1..=1),
            "isqrt" => (Function::Isqrt, 1..=1),
            "digits" => (Function::Digits, 1..=2),
            "divisors" => (Function::Divisors, 1..=1),
            "decimal" => (Function::Decimal, 2..=2),
            "face" => (Function::Face, 1..=1),
            "suit" => (Function::Suit, 1..=1),
            _ => return None,
        })
    }

    pub fn sort(self) -> Sort {
        match self {
            Function::Digits => Sort::Number.list(),
            Function::Divisors => Sort::Collection(Box::new(Sort::Number)),
            Function::Decimal | Function::Suit => Sort::Text,
            _ => Sort::Number,
        }
    }

    pub fn apply(self, arguments: &[Value]) -> Result<Value> {
        let of_one = |function: fn(&BigUint) -> Result<BigUint>, n| {
            function(&natural(n)?).map(Value::number)
        };
        let of_two = |function: fn(&BigUint, &BigUint) -> Result<BigUint>, n, k: &Value| {
            let n = natural(n)?;
            k.as_integer()?
                .to_natural()
                .map_or(Ok(Value::number(0)), |k| {
                    function(&n, &k).map(Value::number)
                })
        };
        match (self, arguments) {
            (Function::Binomial, [n, k]) => of_two(number::binomial, n, k),
            (Function::Falling, [n, k]) => of_two(number::falling, n, k),
            (Function::Stirling1, [n, k]) => of_two(number::stirling1, n, k),
            (Function::Stirling2, [n, k]) => of_two(number::stirling2, n, k),
            (Function::Eulerian, [n, k]) => of_two(number::eulerian, n, k),
            (Function::Factorial, [n]) => of_one(number::factorial, n),
            (Function::DoubleFactorial, [n]) if n.to_i128() == Some(-1) => Ok(Value::number(1)),
            (Function::DoubleFactorial, [n]) => of_one(number::double_factorial, n),
            (Function::Catalan, [n]) => of_one(number::catalan, n),
            (Function::Fibonacci, [n]) => of_one(number::fibonacci, n),
            (Function::Bell, [n]) => of_one(number::bell, n),
            (Function::Motzkin, [n]) => of_one(number::motzkin, n),
            (Function::Derangements, [n]) => of_one(number::derangements, n),
            (Function::Isqrt, [n]) => of_one(|n| Ok(number::isqrt(n)), n),
            (
                Function::Multinomial | Function::Gcd | Function::Lcm,
                [list @ (Value::List(_) | Value::Collection(_))],
            ) => self.of_many(&list.to_entries()?),
            (
                Function::Gcd,
                [
                    Value::Number(Number::Small(a)),
                    Value::Number(Number::Small(b)),
                ],
            ) => Ok(Value::number(i128::from(num_integer::gcd(
                a.unsigned_abs(),
                b.unsigned_abs(),
            )))),
            (Function::Multinomial | Function::Gcd | Function::Lcm, _) => self.of_many(arguments),
            (Function::Abs, [x]) => Ok(Value::Number(x.as_number()?.abs())),
            (Function::Floor, [x]) => Ok(Value::Number(x.as_number()?.floor())),
            (Function::Ceil, [x]) => Ok(Value::Number(x.as_number()?.ceil())),
            (Function::Digits, [n]) => digits(n, &Value::number(10)),
            (Function::Digits, [n, base]) => digits(n, base),
            (Function::Divisors, [n]) if *n.as_integer()? < Number::ONE => {
                Err(Fault::undefined("`divisors` takes a number from 1 up"))
            }
            (Function::Divisors, [n]) => Ok(number::divisors(&natural(n)?)?
                .into_iter()
                .map(Value::number)
                .collect::<Collection>()
                .into()),
            (Function::Decimal, [x, places]) => {
                let places = usize::try_from(natural(places)?).unwrap_or(usize::MAX);
                Ok(Value::Text(x.as_number()?.decimal(places)?.into()))
            }
            (Function::Face, [c]) => card(c)
                .map(|(face, _)| Value::number(face))
                .ok_or_else(|| c.is_not("a card")),
            (Function::Suit, [c]) => card(c)
                .map(|(_, suit)| Value::character(suit))
                .ok_or_else(|| c.is_not("a card")),
            _ => Err(Fault::mistake("wrong number of arguments")),
        }
    }

    fn of_many(self, arguments: &[Value]) -> Result<Value> {
        if self == Function::Multinomial {
            return number::multinomial(
                &arguments.iter().map(natural).collect::<Result<Vec<_>>>()?,
            )
            .map(Value::number);
        }
        let mut result = BigUint::from(u8::from(self == Function::Lcm));
        for argument in arguments {
            crate::counting::budget::poll()?;
            let next = argument
                .as_integer()?
                .abs()
                .to_natural()
                .unwrap_or_default();
            let common = number::gcd(&result, &next);
            result = match self {
                Function::Lcm if common != BigUint::ZERO => {
                    number::product(vec![result, next / common])?
                }
                _ => common,
            };
        }
        Ok(Value::number(result))
    }
}

fn natural(value: &Value) -> Result<BigUint> {
    let negative = || {
        Fault::undefined(format!(
            "this is not defined for a negative number, such as {}",
            value.brief()
        ))
    };
    value.as_integer()?.to_natural().ok_or_else(negative)
}

fn digits(n: &Value, base: &Value) -> Result<Value> {
    if *base.as_integer()? < Number::from(2) {
        return Err(Fault::undefined("the base of `digits` must be 2 or more"));
    }
    Ok(Value::list(
        number::digits(&natural(n)?, &natural(base)?)?
            .into_iter()
            .map(Value::number),
    ))
}
