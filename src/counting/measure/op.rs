//! The operators of the language, on values.

use itertools::Itertools;

use super::collections;
use super::function::Function;
use super::graph::GraphMeasure;
use super::indexing;
use super::reduce::Reduce;
use super::sequence::Measure;
use super::sort::Sort;
use crate::counting::algebra::Surd;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;
use crate::counting::value::{ListStyle, Value, belongs, compare, equal};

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
    /// The first collection, with the weights that its items have in the second.
    WeighedAs,
    Function(Function),
    Reduce(Reduce),
    Measure(Measure),
    Graph(GraphMeasure),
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
    /// Whether what does not exist makes this false. It makes any other operator's value not
    /// exist.
    pub fn is_test(self) -> bool {
        match self {
            Op::Test(_) => true,
            Op::Reduce(reduce) => reduce.is_test(),
            Op::Measure(measure) => measure.is_test(),
            Op::Graph(measure) => measure.sort() == Sort::Bool,
            _ => false,
        }
    }

    /// Whether it asks which of two values is the less.
    pub fn reads_order(self) -> bool {
        match self {
            Op::Test(test) => matches!(test, Test::Less | Test::AtMost),
            Op::Reduce(reduce) => matches!(reduce, Reduce::Min | Reduce::Max | Reduce::Sorted),
            Op::Measure(measure) => measure.reads_order(),
            _ => false,
        }
    }

    /// The sort of the result, from those of the arguments. Only those that matter are looked at.
    pub fn sort(self, mut arguments: impl Iterator<Item = Sort>) -> Sort {
        let mut next = || arguments.next().unwrap_or(Sort::Unknown);
        match self {
            _ if self.is_test() => Sort::Bool,
            Op::Not | Op::And | Op::Or => Sort::Bool,
            Op::If => Sort::common(arguments.skip(1)),
            Op::List(_) => Sort::common(arguments).list(),
            Op::Index => match [next(), next()] {
                [list, Sort::Number] => list.inner(),
                _ => Sort::Unknown,
            },
            Op::Part { .. } | Op::Reduce(Reduce::Min | Reduce::Max) => next().inner(),
            Op::Slice | Op::Reduce(Reduce::List | Reduce::Sorted | Reduce::Reverse) => {
                next().inner().list()
            }
            Op::Reduce(Reduce::Shape) => Sort::Number.list(),
            Op::Range => Sort::Number.collection(),
            Op::WeighedAs => next(),
            Op::Braces => match arguments.find(|part| *part == Sort::Kind) {
                Some(kind) => kind,
                None => Sort::Unknown.collection(),
            },
            Op::Join | Op::Without | Op::Reduce(Reduce::Filter) => Sort::Unknown.collection(),
            Op::Function(Function::Decimal) if matches!(next(), Sort::List(_)) => {
                Sort::Unknown.list().list()
            }
            Op::Function(function) => function.sort(),
            Op::Graph(measure) => measure.sort(),
            // Its last argument is the names of the boxes.
            Op::Measure(Measure::BoxOf) => arguments
                .last()
                .map_or(Sort::Unknown, |names| names.inner()),
            Op::Measure(measure) => measure.sort(next()),
            _ => Sort::Number,
        }
    }

    pub fn apply(self, arguments: &[Value]) -> Result<Value> {
        let is_logic = matches!(self, Op::Not | Op::And | Op::Or | Op::If);
        if !is_logic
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
        Ok(match (self, arguments) {
            (Op::Add | Op::Multiply | Op::Negate | Op::Divide | Op::Modulo | Op::Power, _)
                if arguments.iter().any(Value::is_irrational) =>
            {
                self.apply_to_roots(arguments)?.into()
            }
            (Op::Add, _) => Value::Number(sum(arguments)?),
            (Op::Multiply, _) => Value::Number(product(arguments)?),
            (Op::Negate, [a]) => Value::Number(&Number::ZERO - a.as_number()?),
            (Op::Divide, [a, b]) => Value::Number(a.as_number()?.over(b.as_number()?)?),
            (Op::Modulo, [a, b]) => Value::Number(a.as_number()?.modulo(b.as_number()?)?),
            (Op::Power, [a, b]) => Value::Number(a.as_number()?.pow(b.as_number()?)?),
            (Op::Not, [a]) => Value::Bool(!a.as_bool()?),
            (Op::And, _) => Value::Bool(!has_truth(arguments, false)?),
            (Op::Or, _) => Value::Bool(has_truth(arguments, true)?),
            (Op::If, [test, then, _]) if test.as_bool()? => then.clone(),
            (Op::If, [_, _, otherwise]) => otherwise.clone(),
            (Op::Test(test), [a, b]) => Value::Bool(test.holds(a, b)?),
            (Op::List(style), _) => {
                Value::styled(style, arguments.iter().cloned().map(Value::into_item))
            }
            (Op::Index, [list, index]) => indexing::entry_at(list, index)?,
            (Op::Slice, [list, from, to]) => {
                list.picked_by(|list| indexing::slice(list, from.as_integer()?, to.as_integer()?))?
            }
            (Op::Part { part, parts }, [whole]) => indexing::part_of(whole, part, parts)?,
            (Op::Range, [first, last]) => collections::range(first, last)?.into(),
            (Op::Braces, _) => collections::braces(arguments)?,
            (Op::Join, _) => collections::join(arguments)?,
            (Op::Without, [items, kind]) => items.to_collection()?.without(kind)?.into(),
            (Op::WeighedAs, [part, whole]) => part
                .to_collection()?
                .weighed_as_in(&*whole.to_collection()?)
                .into(),
            (Op::Function(function), _) => function.apply(arguments)?,
            (Op::Graph(measure), [entries, graph]) => measure.apply(entries, graph)?,
            (Op::Reduce(Reduce::Reverse), [list]) => {
                list.picked_by(|list| Reduce::Reverse.apply(list))?
            }
            (Op::Reduce(Reduce::Sorted), [list]) => {
                list.sorted_by(|list| Reduce::Sorted.apply(list))?
            }
            (Op::Reduce(reduce), [list]) => reduce.apply(list)?,
            (Op::Measure(measure), [list, rest @ ..]) => measure.apply(list, rest)?,
            _ => return Err(Fault::mistake("wrong number of arguments")),
        })
    }

    /// Arithmetic in which some argument is irrational.
    #[cold]
    fn apply_to_roots(self, arguments: &[Value]) -> Result<Surd> {
        if let (Op::Power, [base, exponent]) = (self, arguments) {
            return base.to_surd()?.pow(exponent.as_number()?);
        }
        let numbers: Vec<Surd> = arguments.iter().map(Value::to_surd).try_collect()?;
        match (self, &numbers[..]) {
            (Op::Add, _) => Ok(numbers.iter().sum()),
            (Op::Multiply, _) => numbers
                .iter()
                .try_fold(Surd::from(Number::ONE), |product, factor| {
                    product.times(factor)
                }),
            (Op::Negate, [a]) => Ok(-a),
            (Op::Divide, [a, b]) => a.over(b),
            (Op::Modulo, [a, b]) => Ok(a - &b.scaled(&a.over(b)?.floor())),
            _ => Err(Fault::mistake("wrong number of arguments")),
        }
    }
}

impl Test {
    pub fn holds(self, a: &Value, b: &Value) -> Result<bool> {
        Ok(match self {
            Test::Equal => equal(a, b),
            Test::NotEqual => !equal(a, b),
            Test::Less => compare(a, b)?.is_lt(),
            Test::AtMost => compare(a, b)?.is_le(),
            Test::In => belongs(a, b)?,
            Test::NotIn => !belongs(a, b)?,
            Test::Divides if a.as_number()?.is_zero() => b.as_number()?.is_zero(),
            Test::Divides => b.as_number()?.modulo(a.as_number()?)?.is_zero(),
        })
    }
}

fn sum(terms: &[Value]) -> Result<Number> {
    let mut sum = Number::ZERO;
    for term in terms {
        sum = &sum + term.as_number()?;
    }
    Ok(sum)
}

fn product(factors: &[Value]) -> Result<Number> {
    let mut product = Number::ONE;
    for factor in factors {
        product = product.times(factor.as_number()?)?;
    }
    Ok(product)
}

/// Whether one of the values is `truth`. Those after it are not looked at.
fn has_truth(values: &[Value], truth: bool) -> Result<bool> {
    for value in values {
        if value.as_bool()? == truth {
            return Ok(true);
        }
    }
    Ok(false)
}
