//! Reducing a list to one value: what binders do, and measures such as `sum` and `shape`.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::counting::algebra::{Coefficient, Surd};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::{self, Number};
use crate::counting::value::{Collection, Value, sorted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reduce {
    All,
    Any,
    /// How many are true.
    Count,
    Size,
    Sum,
    Product,
    Min,
    Max,
    Distinct,
    Unique,
    Shape,
    List,
    Sorted,
    Reverse,
    /// The collection of the items in those pairs `[item, test]` whose test is true.
    Filter,
}

impl Reduce {
    /// Whether its result is true or false.
    pub fn is_test(self) -> bool {
        matches!(self, Reduce::All | Reduce::Any | Reduce::Unique)
    }

    /// Whether the order of the list makes no difference.
    pub fn ignores_order(self) -> bool {
        !matches!(self, Reduce::List | Reduce::Reverse | Reduce::Filter)
    }

    /// Whether every value is held until the end.
    pub fn keeps_all(self) -> bool {
        use Reduce::{Distinct, List, Product, Reverse, Shape, Sorted, Unique};
        matches!(
            self,
            Product | Distinct | Unique | Shape | List | Sorted | Reverse
        )
    }

    pub fn apply(self, list: &Value) -> Result<Value> {
        let mut reducer = Reducer::new(self);
        match list {
            Value::List(list) if self == Reduce::Size => {
                return Ok(Value::number(list.entries.len()));
            }
            Value::Collection(items) => {
                if let Some(value) = self.of_ranges(items) {
                    return Ok(value);
                }
                if self.keeps_all() {
                    items.reserve()?;
                }
                for item in items.iter() {
                    budget::poll()?;
                    reducer.push(item)?;
                }
            }
            _ => {
                for entry in list.to_entries()?.iter() {
                    reducer.push(entry.clone())?;
                }
            }
        }
        reducer.finish()
    }

    /// The answers that a collection has without laying out its ranges.
    fn of_ranges(self, items: &Collection) -> Option<Value> {
        match self {
            Reduce::Size => Some(Value::Number(items.size())),
            Reduce::Distinct => Some(Value::number(items.different())),
            Reduce::Unique => Some(Value::Bool(!items.has_copies())),
            Reduce::Min => items.bounds().map(|(least, _)| Value::Number(least)),
            Reduce::Max => items.bounds().map(|(_, most)| Value::Number(most)),
            Reduce::Sum => sum_of_ranges(items).map(Value::Number),
            _ => None,
        }
    }
}

/// Each range adds its middle value, once for each copy of each item. `None` if some item is no
/// number.
fn sum_of_ranges(items: &Collection) -> Option<Number> {
    let mut sum = Number::ZERO;
    for run in items.runs() {
        let half_width = (&run.length - &Number::ONE).over(&2.into()).ok()?;
        let middle = run.first.as_number().ok()? + &half_width;
        let size = &run.length * &run.copies.into();
        sum = &sum + &(&middle * &size);
    }
    Some(sum)
}

/// A reduction in progress, which keeps no more of the list than it needs.
pub(crate) struct Reducer {
    reduce: Reduce,
    total: Number,
    /// The irrational terms of a sum.
    roots: Surd,
    kept: Vec<Value>,
    /// The answer, once no later value can change it.
    settled: Option<Value>,
}

impl Reducer {
    pub fn new(reduce: Reduce) -> Reducer {
        Reducer {
            reduce,
            total: Number::ZERO,
            roots: Surd::default(),
            kept: Vec::new(),
            settled: None,
        }
    }

    pub fn is_settled(&self) -> bool {
        self.settled.is_some()
    }

    /// Notes that part of the list does not exist.
    pub fn spoil(&mut self) -> Result<()> {
        let answer = if self.reduce.is_test() {
            Value::Bool(false)
        } else {
            Value::Missing
        };
        self.settled.get_or_insert(answer);
        Ok(())
    }

    /// Takes the next entry of the list.
    pub fn push(&mut self, value: Value) -> Result<()> {
        match self.reduce {
            _ if self.is_settled() => {}
            Reduce::All if !value.as_bool()? => self.settled = Some(value),
            Reduce::Any if value.as_bool()? => self.settled = Some(value),
            Reduce::All | Reduce::Any => {}
            Reduce::Count => self.total = &self.total + &i64::from(value.as_bool()?).into(),
            _ if matches!(value, Value::Missing) => return self.spoil(),
            Reduce::Size => self.total = &self.total + &Number::ONE,
            Reduce::Sum if let Value::Surd(surd) = &value => self.roots.add(surd),
            Reduce::Sum => self.total = &self.total + value.as_number()?,
            Reduce::Min | Reduce::Max => self.keep_extreme(value)?,
            Reduce::Filter => {
                if let [item, test] = &*value.to_entries()?
                    && test.as_bool()?
                {
                    self.kept.push(item.clone());
                }
            }
            _ => self.kept.push(value),
        }
        Ok(())
    }

    /// Keeps the lesser or the greater of this value and the one kept so far.
    fn keep_extreme(&mut self, value: Value) -> Result<()> {
        self.kept.push(value);
        self.kept = sorted(std::mem::take(&mut self.kept))?;
        if self.reduce == Reduce::Max {
            self.kept.reverse();
        }
        self.kept.truncate(1);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Value> {
        if let Some(value) = self.settled {
            return Ok(value);
        }
        Ok(match self.reduce {
            Reduce::All | Reduce::Any => Value::Bool(self.reduce == Reduce::All),
            Reduce::Sum if !self.roots.is_zero() => (&self.roots + &self.total.into()).into(),
            Reduce::Count | Reduce::Size | Reduce::Sum => Value::Number(self.total),
            Reduce::Product if self.kept.iter().any(Value::is_irrational) => {
                product_of_roots(&self.kept)?.into()
            }
            Reduce::Product => Value::Number(product(&self.kept)?),
            Reduce::Min | Reduce::Max => self.kept.pop().unwrap_or(Value::Missing),
            Reduce::Distinct => Value::number(occurrences(&self.kept).len()),
            Reduce::Unique => Value::Bool(occurrences(&self.kept).len() == self.kept.len()),
            Reduce::Shape => {
                let most_first = occurrences(&self.kept).into_iter().sorted().rev();
                Value::list(most_first.map(Value::number))
            }
            Reduce::List => Value::list(self.kept),
            Reduce::Reverse => Value::list(self.kept.into_iter().rev()),
            Reduce::Sorted => Value::list(sorted(self.kept)?),
            Reduce::Filter => self.kept.into_iter().collect::<Collection>().into(),
        })
    }
}

/// How often each different value occurs.
fn occurrences(values: &[Value]) -> Vec<usize> {
    let mut counts: FxHashMap<&Value, usize> = FxHashMap::default();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts.into_values().collect()
}

/// Many natural factors are multiplied in a balanced tree, which is far quicker for huge products.
fn product(factors: &[Value]) -> Result<Number> {
    const FEW: usize = 32;
    let natural = |factor: &Value| factor.as_number().ok()?.to_natural();
    if factors.len() > FEW
        && let Some(naturals) = factors.iter().map(natural).collect()
    {
        return number::product(naturals).map(Number::from);
    }
    let mut product = Number::ONE;
    for factor in factors {
        budget::poll()?;
        product = product.times(factor.as_number()?)?;
    }
    Ok(product)
}

fn product_of_roots(factors: &[Value]) -> Result<Surd> {
    let times = |product: Surd, factor: &Value| product.times(&factor.to_surd()?);
    factors.iter().try_fold(Surd::one(), times)
}
