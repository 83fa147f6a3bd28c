//! The operators of the language, on values.

use std::sync::Arc;

use super::{Function, Measure, Reduce, Sort, Term};
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;
use crate::counting::value::{
    Builder, Collection, Kind, ListStyle, Order, Value, belongs, compare, equal,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Negate,
    Multiply,
    Divide,
    Modulo,
    Power,
    Not,
    And,
    Or,
    If,
    Test(Test),
    List(ListStyle),
    /// `L[i]`, or a slice if the index is a range.
    Index,
    /// `L[a..b]`, with the ends apart so that they may count from the end.
    Slice,
    /// One part of a list that a pattern of so many parts takes apart.
    Part {
        part: usize,
        parts: usize,
    },
    Range,
    /// A collection of the arguments, or their union if one is a kind.
    Braces,
    /// `A + B`, of collections.
    Join,
    /// `A - B`, of a collection and a kind.
    Without,
    Function(Function),
    Reduce(Reduce),
    Measure(Measure),
}

/// A comparison of two values. `>` and `>=` are these with their sides swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    Equal,
    NotEqual,
    Less,
    AtMost,
    In,
    NotIn,
    Divides,
}

macro_rules! op_from {
    ($($variant:ident),*) => {$(
        impl From<$variant> for Op {
            fn from(inner: $variant) -> Op {
                Op::$variant(inner)
            }
        }
    )*};
}

op_from!(Test, Function, Reduce, Measure);

impl Op {
    /// Whether what does not exist makes this false, where it makes any other operator's value not exist.
    pub fn is_test(self) -> bool {
        match self {
            Op::Test(_) => true,
            Op::Reduce(reduce) => reduce.is_test(),
            Op::Measure(measure) => measure.is_test(),
            _ => false,
        }
    }

    pub fn sort(self, arguments: &[Term]) -> Sort {
        let first = || arguments.first().map_or(Sort::Unknown, Term::sort);
        match self {
            _ if self.is_test() => Sort::Bool,
            Op::Not | Op::And | Op::Or => Sort::Bool,
            Op::If => Sort::common(arguments.iter().skip(1).map(Term::sort)),
            Op::List(_) => Sort::common(arguments.iter().map(Term::sort)).list(),
            Op::Index
                if arguments
                    .get(1)
                    .is_some_and(|index| index.sort() == Sort::Number) =>
            {
                first().inner()
            }
            Op::Part { .. } | Op::Reduce(Reduce::Min | Reduce::Max) => first().inner(),
            Op::Slice | Op::Reduce(Reduce::List | Reduce::Sorted | Reduce::Reverse) => {
                first().inner().list()
            }
            Op::Reduce(Reduce::Shape) => Sort::Number.list(),
            Op::Range => Sort::Collection(Box::new(Sort::Number)),
            Op::Braces if arguments.iter().any(|part| part.sort() == Sort::Kind) => Sort::Kind,
            Op::Braces | Op::Join | Op::Without | Op::Reduce(Reduce::Filter) => {
                Sort::Collection(Box::new(Sort::Unknown))
            }
            Op::Index => Sort::Unknown,
            Op::Function(function) => function.sort(),
            Op::Measure(measure) => measure.sort(first()),
            _ => Sort::Number,
        }
    }

    pub fn apply(self, arguments: &[Value], order: Order) -> Result<Value> {
        if !matches!(self, Op::Not | Op::And | Op::Or | Op::If)
            && arguments
                .iter()
                .any(|value| matches!(value, Value::Missing))
        {
            return Ok(if self.is_test() {
                Value::Bool(false)
            } else {
                Value::Missing
            });
        }
        let mut numbers = arguments.iter().map(Value::as_number);
        let mut truths = arguments.iter().map(Value::as_bool);
        Ok(match (self, arguments) {
            (Op::Add, _) => Value::Number(
                numbers.try_fold(Number::ZERO, |sum, next| next.map(|next| &sum + next))?,
            ),
            (Op::Multiply, _) => {
                Value::Number(numbers.try_fold(Number::ONE, |product, next| product.times(next?))?)
            }
            (Op::Negate, [a]) => Value::Number(&Number::ZERO - a.as_number()?),
            (Op::Divide, [a, b]) => Value::Number(a.as_number()?.over(b.as_number()?)?),
            (Op::Modulo, [a, b]) => Value::Number(a.as_number()?.modulo(b.as_number()?)?),
            (Op::Power, [a, b]) => Value::Number(a.as_number()?.pow(b.as_number()?)?),
            (Op::Not, [a]) => Value::Bool(!a.as_bool()?),
            (Op::And, _) => Value::Bool(
                truths
                    .find(|truth| *truth != Ok(true))
                    .unwrap_or(Ok(true))?,
            ),
            (Op::Or, _) => Value::Bool(
                truths
                    .find(|truth| *truth != Ok(false))
                    .unwrap_or(Ok(false))?,
            ),
            (Op::If, [test, then, otherwise]) => {
                if test.as_bool()? { then } else { otherwise }.clone()
            }
            (Op::Test(test), [a, b]) => Value::Bool(test.holds(a, b, order)?),
            (Op::List(style), _) => {
                Value::styled(style, arguments.iter().cloned().map(Value::into_item))
            }
            (Op::Index, [list, index]) => entry_at(list, index)?,
            (Op::Slice, [list, from, to]) => slice(list, from.as_integer()?, to.as_integer()?)?,
            (Op::Part { part, parts }, [whole]) => match whole.to_entries() {
                Ok(entries) if entries.len() == parts => entries[part].clone(),
                _ => {
                    return Err(Fault::undefined(format!(
                        "the pattern has {parts} parts, but `{}` does not",
                        whole.brief()
                    )));
                }
            },
            (Op::Range, [first, last]) => range(first, last)?.into(),
            (Op::Braces, _) if arguments.iter().any(|part| matches!(part, Value::Kind(_))) => {
                Value::Kind(Kind::Union(arguments.into()))
            }
            (Op::Braces, _) => {
                gather(arguments, |part| matches!(part, Value::Collection(_)))?.into()
            }
            (Op::Join, _) => gather(arguments, |part| !matches!(part, Value::Number(_)))?.into(),
            (Op::Without, [items, kind]) => items.to_collection()?.without(kind)?.into(),
            (Op::Function(function), _) => function.apply(arguments)?,
            (Op::Reduce(reduce), [list]) => reduce.apply(list, order)?,
            (Op::Measure(measure), [list, rest @ ..]) => measure.apply(list, rest, order)?,
            _ => return Err(Fault::mistake("wrong number of arguments")),
        })
    }
}

impl Test {
    pub fn holds(self, a: &Value, b: &Value, order: Order) -> Result<bool> {
        Ok(match self {
            Test::Equal => equal(a, b),
            Test::NotEqual => !equal(a, b),
            Test::Less => compare(a, b, order)?.is_lt(),
            Test::AtMost => compare(a, b, order)?.is_le(),
            Test::In => belongs(a, b)?,
            Test::NotIn => !belongs(a, b)?,
            Test::Divides if a.as_number()?.is_zero() => b.as_number()?.is_zero(),
            Test::Divides => b.as_number()?.modulo(a.as_number()?)?.is_zero(),
        })
    }
}

/// An index from 1, or from the end if it is negative, as a place from 0.
fn place(index: &Number, size: &Number) -> Number {
    if index.is_negative() {
        size + index
    } else {
        index - &Number::ONE
    }
}

fn entry_at(list: &Value, index: &Value) -> Result<Value> {
    if let Value::Collection(range) = index {
        return match (range.runs(), range.bounds()) {
            ([], _) => Ok(Value::list([])),
            ([_], Some((from, to))) => slice(list, &from, &to),
            _ => Err(index.is_not("a position or a range")),
        };
    }
    let index = index.as_integer()?;
    let found = match list {
        Value::Collection(items) => Some(place(index, &items.size()))
            .filter(|at| !at.is_negative())
            .and_then(|at| items.at(at)),
        _ => {
            let entries = list.to_entries()?;
            let at = place(index, &entries.len().into())
                .to_i128()
                .and_then(|at| usize::try_from(at).ok());
            at.and_then(|at| entries.get(at).cloned())
        }
    };
    Ok(found.unwrap_or(Value::Missing))
}

fn slice(list: &Value, from: &Number, to: &Number) -> Result<Value> {
    let entries = list.to_entries()?;
    let size = Number::from(entries.len());
    let clamp = |at: Number| at.clamp(Number::ZERO, size.clone()).to_i128().unwrap_or(0) as usize;
    let (start, end) = (
        clamp(place(from, &size)),
        clamp(&place(to, &size) + &Number::ONE),
    );
    Ok(Value::list(
        entries.get(start..end).unwrap_or(&[]).iter().cloned(),
    ))
}

fn range(first: &Value, last: &Value) -> Result<Collection> {
    match (first.clone().into_item(), last.clone().into_item()) {
        (Value::Text(first), Value::Text(last)) => texts_between(&first, &last),
        (first, last) => Ok(Collection::range(first.as_integer()?, last.as_integer()?)),
    }
}

/// `a..e` or `b1..b5`.
fn texts_between(first: &str, last: &str) -> Result<Collection> {
    use itertools::Itertools;
    if let (Ok(first), Ok(last)) = (first.chars().exactly_one(), last.chars().exactly_one()) {
        return Ok((first..=last).map(Value::character).collect());
    }
    let split = |name| {
        let (prefix, digits) = str::split_at(
            name,
            str::trim_end_matches(name, |digit: char| digit.is_ascii_digit()).len(),
        );
        digits
            .parse::<u128>()
            .ok()
            .map(|number| (prefix, number, digits))
    };
    match (split(first), split(last)) {
        (Some((prefix, from, digits)), Some((same, to, _))) if prefix == same => {
            crate::counting::budget::reserve(to.saturating_sub(from) as f64 * 400.0, "this range of names")?;
            let width = digits.len();
            Ok((from..=to).map(|number| Value::Text(Arc::from(format!("{prefix}{number:0width$}")))).collect())
        }
        _ => Err(Fault::mistake(format!("`{first}` and `{last}` are not the ends of a range")).with_help(
            "a range of texts runs between two letters, as in `a..e`, or two names with one prefix, as in `b1..b5`",
        )),
    }
}

/// A collection of these parts, some of them spliced in and the others taken as items.
fn gather(parts: &[Value], is_spliced: impl Fn(&Value) -> bool) -> Result<Collection> {
    let mut builder = Builder::default();
    for part in parts {
        match part {
            _ if is_spliced(part) => builder.splice(&*part.to_collection()?),
            item => builder.add(item.clone(), 1),
        }
    }
    builder.finish().with_copies_checked()
}
