//! The open names, and how large the argument so far has needed each to be.

use std::cmp::Ordering;
use std::ops::{Add, Sub};
use std::sync::Arc;

use num_integer::Integer;

use crate::counting::algebra::Expression;

/// Sizes with larger numbers in them are declined, so that arithmetic on them cannot overflow.
const LARGEST_PART: u64 = 1 << 30;

/// The state of an argument. It holds wherever each name is at least its `from`.
#[derive(Clone, Debug)]
pub(crate) struct Domain {
    /// The first is the n of a sequence.
    names: Vec<Arc<str>>,
    from: Vec<i64>,
    /// A formula is of no use unless it also has a recurrence.
    pub needs_recurrence: bool,
    /// The steps so far, for `explain`.
    pub reasons: Vec<Reason>,
    /// The sizes, arguments and divisors so far that might not stay positive.
    pub operands: Vec<Expression>,
}

/// One step of an argument.
#[derive(Clone, Debug)]
pub(crate) struct Reason {
    pub method: &'static str,
    /// Prose with no full stop at its end.
    pub words: String,
}

/// `slope * n + offset`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub slope: i64,
    pub offset: i64,
}

impl Domain {
    /// Each name with its least value.
    pub fn new(names: impl IntoIterator<Item = (Arc<str>, i64)>) -> Domain {
        let (names, from) = names.into_iter().unzip();
        Domain {
            names,
            from,
            needs_recurrence: false,
            reasons: Vec::new(),
            operands: Vec::new(),
        }
    }

    pub fn names(&self) -> &[Arc<str>] {
        &self.names
    }

    /// The first open name.
    pub fn name(&self) -> &str {
        self.names.first().map_or("n", |name| name)
    }

    /// The least value of each name for which the argument holds.
    pub fn least_values(&self) -> &[i64] {
        &self.from
    }

    /// That of the first name.
    pub fn from(&self) -> i64 {
        self.from.first().copied().unwrap_or(0)
    }

    /// Gives up the values of the first name that are below `from`.
    pub fn start_from(&mut self, from: i64) {
        if let Some(first) = self.from.first_mut() {
            *first = from.max(*first);
        }
    }

    pub fn because(&mut self, method: &'static str, words: impl Into<String>) {
        let words = words.into();
        self.reasons.push(Reason { method, words });
    }

    /// The formula as a size in the first name.
    pub fn size_of(&self, formula: &Expression) -> Option<Size> {
        Size::of(formula, self.name())
    }

    /// The same, if it grows with that name.
    pub fn growing(&self, formula: &Expression) -> Option<Size> {
        self.size_of(formula).filter(|size| size.slope > 0)
    }

    /// Gives up the values at which a formula is below `least`. It must be linear in one name.
    pub fn assume_at_least(&mut self, formula: &Expression, least: i64) -> Option<()> {
        let is_positive = self
            .settle_sign(&(formula.clone() - (least - 1).into()))?
            .is_gt();
        is_positive.then_some(())
    }

    /// The sign that a formula has in the end, giving up the values before it has that for good.
    /// The formula must be linear in one name.
    pub fn settle_sign(&mut self, formula: &Expression) -> Option<Ordering> {
        let mut places = self.names.iter().zip(&mut self.from);
        let (size, from) =
            places.find_map(|(name, from)| Some((Size::of(formula, name)?, from)))?;
        if size.slope == 0 {
            return Some(size.offset.cmp(&0));
        }
        let root = Integer::div_floor(&-size.offset, &size.slope);
        *from = (root + 1).max(*from);
        Some(size.slope.cmp(&0))
    }

    /// Whether `left <= right` in the end, giving up the values before that is settled.
    pub fn settle_at_most(&mut self, left: &Expression, right: &Expression) -> Option<bool> {
        let gap = right.clone() - left.clone();
        let mut trial = self.clone();
        if trial.assume_at_least(&gap, 0).is_some() {
            *self = trial;
            return Some(true);
        }
        Some(self.settle_sign(&gap)?.is_ge())
    }

    /// Runs a route on a copy, which is kept only if the route succeeds.
    pub fn attempt<T>(&mut self, route: impl FnOnce(&mut Domain) -> Option<T>) -> Option<T> {
        let mut trial = self.clone();
        let outcome = route(&mut trial)?;
        *self = trial;
        Some(outcome)
    }
}

impl Size {
    pub fn constant(offset: i64) -> Size {
        Size { slope: 0, offset }
    }

    /// The formula, if it is linear in this name, with whole coefficients and no other name.
    pub fn of(formula: &Expression, name: &str) -> Option<Size> {
        let size = match formula {
            Expression::Number(_) => Size::constant(formula.as_integer()?),
            Expression::Name(own) if **own == *name => Size {
                slope: 1,
                offset: 0,
            },
            Expression::Sum(terms) => terms.iter().try_fold(Size::constant(0), |sum, term| {
                (sum + Size::of(term, name)?).if_small()
            })?,
            Expression::Product(factors) => factors
                .iter()
                .try_fold(Size::constant(1), |product, factor| {
                    product.times(Size::of(factor, name)?)?.if_small()
                })?,
            _ => return None,
        };
        size.if_small()
    }

    fn if_small(self) -> Option<Size> {
        let largest = self.slope.unsigned_abs().max(self.offset.unsigned_abs());
        (largest <= LARGEST_PART).then_some(self)
    }

    fn times(self, other: Size) -> Option<Size> {
        if self.slope != 0 && other.slope != 0 {
            return None;
        }
        Some(Size {
            slope: self.slope * other.offset + other.slope * self.offset,
            offset: self.offset * other.offset,
        })
    }

    /// The least n at which a size that grows is at least `value`.
    pub fn reaches(self, value: i64) -> i64 {
        Integer::div_ceil(&(value - self.offset), &self.slope.max(1))
    }

    pub fn formula(self, name: &str) -> Expression {
        Expression::from(self.slope) * Expression::name(name) + self.offset.into()
    }
}

impl Add for Size {
    type Output = Size;

    fn add(self, other: Size) -> Size {
        Size {
            slope: self.slope + other.slope,
            offset: self.offset + other.offset,
        }
    }
}

impl Sub for Size {
    type Output = Size;

    fn sub(self, other: Size) -> Size {
        Size {
            slope: self.slope - other.slope,
            offset: self.offset - other.offset,
        }
    }
}
