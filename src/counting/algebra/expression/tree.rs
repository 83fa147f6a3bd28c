//! The tree of a formula, and the ways to build one.
//!
//! Building only flattens and works out numbers. It never changes where a formula is defined, so
//! `0 * (n - 1)!` stays as it is.

use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::Arc;

use itertools::Itertools;

use super::named::Named;
use crate::counting::budget;
use crate::counting::number::Number;

/// A power of a number with a larger exponent than this is left as it is written.
const LARGEST_WORKED_EXPONENT: i64 = 64;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Expression {
    Number(Number),
    Name(Arc<str>),
    Sum(Vec<Expression>),
    /// A divisor is a factor with a negative exponent.
    Product(Vec<Expression>),
    Power(Box<Expression>, Box<Expression>),
    Call(Named, Vec<Expression>),
    Fold(Box<Fold>),
    If(Box<Condition>, Box<Expression>, Box<Expression>),
}

/// `sum(name in from..to: body)`, or the like product.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fold {
    pub kind: FoldKind,
    pub name: Arc<str>,
    pub from: Expression,
    pub to: Expression,
    pub body: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum FoldKind {
    Sum,
    Product,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Condition {
    Compare(Expression, Relation, Expression),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    Less,
    AtMost,
}

/// Building.
impl Expression {
    pub fn name(name: &str) -> Expression {
        Expression::Name(name.into())
    }

    /// The numbers among the terms are added up, in the place of the first.
    pub fn sum(terms: impl IntoIterator<Item = Expression>) -> Expression {
        let mut kept = Vec::new();
        let mut constant = Number::ZERO;
        let mut place = None;
        for term in terms.into_iter().flat_map(Expression::into_terms) {
            match term {
                Expression::Number(number) if number.is_zero() => {}
                Expression::Number(number) => {
                    constant = &constant + &number;
                    place.get_or_insert(kept.len());
                }
                term => kept.push(term),
            }
        }
        if !constant.is_zero() || kept.is_empty() {
            kept.insert(place.unwrap_or(0), constant.into());
        }
        only_or(kept, Expression::Sum)
    }

    /// The numbers among the factors are multiplied, and come first.
    pub fn product(factors: impl IntoIterator<Item = Expression>) -> Expression {
        let mut kept = Vec::new();
        let mut constant = Number::ONE;
        for factor in factors.into_iter().flat_map(Expression::into_factors) {
            match factor {
                Expression::Number(number) => constant = &constant * &number,
                factor => kept.push(factor),
            }
        }
        if constant != Number::ONE || kept.is_empty() {
            kept.insert(0, constant.into());
        }
        only_or(kept, Expression::Product)
    }

    pub fn pow(self, exponent: impl Into<Expression>) -> Expression {
        let exponent = exponent.into();
        if exponent.as_integer() == Some(1) {
            return self;
        }
        if let (Some(base), Some(small)) = (self.as_number(), exponent.as_integer())
            && (-LARGEST_WORKED_EXPONENT..=LARGEST_WORKED_EXPONENT).contains(&small)
            && let Ok(power) = base.pow(&small.into())
        {
            return power.into();
        }
        Expression::Power(Box::new(self), Box::new(exponent))
    }

    pub fn call(function: Named, arguments: Vec<Expression>) -> Expression {
        Expression::Call(function, arguments)
    }

    pub fn factorial(self) -> Expression {
        Expression::call(Named::Factorial, vec![self])
    }

    pub fn binomial(n: Expression, k: Expression) -> Expression {
        Expression::call(Named::Binomial, vec![n, k])
    }

    pub fn sum_over(name: &str, from: Expression, to: Expression, body: Expression) -> Expression {
        Expression::fold(FoldKind::Sum, name, [from, to], body)
    }

    pub fn product_over(
        name: &str,
        from: Expression,
        to: Expression,
        body: Expression,
    ) -> Expression {
        Expression::fold(FoldKind::Product, name, [from, to], body)
    }

    pub(super) fn fold(
        kind: FoldKind,
        name: &str,
        ends: [Expression; 2],
        body: Expression,
    ) -> Expression {
        let [from, to] = ends;
        Expression::Fold(Box::new(Fold {
            kind,
            name: name.into(),
            from,
            to,
            body,
        }))
    }

    pub fn choice(test: Condition, then: Expression, otherwise: Expression) -> Expression {
        Expression::If(Box::new(test), Box::new(then), Box::new(otherwise))
    }
}

/// Taking apart.
impl Expression {
    pub fn as_number(&self) -> Option<&Number> {
        match self {
            Expression::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self {
            Expression::Number(Number::Small(small)) => Some(*small),
            _ => None,
        }
    }

    /// The terms of a sum. Anything else is its own only term.
    pub fn terms(&self) -> &[Expression] {
        match self {
            Expression::Sum(terms) => terms,
            other => std::slice::from_ref(other),
        }
    }

    /// The factors of a product. Anything else is its own only factor.
    pub fn factors(&self) -> &[Expression] {
        match self {
            Expression::Product(factors) => factors,
            other => std::slice::from_ref(other),
        }
    }

    /// The number in front, and the other factors.
    pub fn split_coefficient(&self) -> (Number, &[Expression]) {
        match self.factors() {
            [Expression::Number(number), others @ ..] => (number.clone(), others),
            others => (Number::ONE, others),
        }
    }

    fn into_terms(self) -> Vec<Expression> {
        match self {
            Expression::Sum(terms) => terms,
            other => vec![other],
        }
    }

    fn into_factors(self) -> Vec<Expression> {
        match self {
            Expression::Product(factors) => factors,
            other => vec![other],
        }
    }

    /// The formulas directly inside it.
    pub fn parts(&self) -> Vec<&Expression> {
        match self {
            Expression::Number(_) | Expression::Name(_) => Vec::new(),
            Expression::Sum(parts) | Expression::Product(parts) | Expression::Call(_, parts) => {
                parts.iter().collect()
            }
            Expression::Power(base, exponent) => vec![base, exponent],
            Expression::Fold(fold) => vec![&fold.from, &fold.to, &fold.body],
            Expression::If(test, then, otherwise) => [test.sides(), vec![then, otherwise]].concat(),
        }
    }

    /// Whether it, or a formula at any depth inside it, passes the test.
    pub fn contains(&self, test: &impl Fn(&Expression) -> bool) -> bool {
        test(self) || budget::deeper(|| self.parts().iter().any(|part| part.contains(test)))
    }

    /// Whether the name is free in it.
    pub fn mentions(&self, name: &str) -> bool {
        match self {
            Expression::Name(own) => **own == *name,
            Expression::Fold(fold) if *fold.name == *name => {
                fold.from.mentions(name) || fold.to.mentions(name)
            }
            _ => budget::deeper(|| self.parts().iter().any(|part| part.mentions(name))),
        }
    }

    /// Its free names, in the order in which they are first written.
    pub fn names(&self) -> Vec<Arc<str>> {
        if let Expression::Name(name) = self {
            return vec![name.clone()];
        }
        let inner = budget::deeper(|| {
            self.parts()
                .into_iter()
                .flat_map(Expression::names)
                .unique()
                .collect_vec()
        });
        match self {
            Expression::Fold(_) => inner
                .into_iter()
                .filter(|name| self.mentions(name))
                .collect(),
            _ => inner,
        }
    }

    /// A name for an index that is free in none of these formulas.
    pub fn fresh_name(among: &[&Expression]) -> String {
        let is_unused = |name: &str| !among.iter().any(|formula| formula.mentions(name));
        let usual = ["k", "j", "i"].into_iter().find(|name| is_unused(name));
        let mut name = usual.unwrap_or("k").to_owned();
        while !is_unused(&name) {
            name.push('k');
        }
        name
    }
}

impl Condition {
    /// Both sides of each comparison.
    fn sides(&self) -> Vec<&Expression> {
        match self {
            Condition::Compare(left, _, right) => vec![left, right],
            Condition::Not(inner) => inner.sides(),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().flat_map(Condition::sides).collect()
            }
        }
    }
}

/// The only part, or else all of them joined.
fn only_or(parts: Vec<Expression>, join: fn(Vec<Expression>) -> Expression) -> Expression {
    match <[Expression; 1]>::try_from(parts) {
        Ok([only]) => only,
        Err(parts) => join(parts),
    }
}

impl From<Number> for Expression {
    fn from(number: Number) -> Expression {
        Expression::Number(number)
    }
}

impl From<i64> for Expression {
    fn from(integer: i64) -> Expression {
        Expression::Number(integer.into())
    }
}

impl Add for Expression {
    type Output = Expression;

    fn add(self, other: Expression) -> Expression {
        Expression::sum([self, other])
    }
}

impl Sub for Expression {
    type Output = Expression;

    fn sub(self, other: Expression) -> Expression {
        Expression::sum([self, other.neg()])
    }
}

impl Mul for Expression {
    type Output = Expression;

    fn mul(self, other: Expression) -> Expression {
        Expression::product([self, other])
    }
}

impl Div for Expression {
    type Output = Expression;

    fn div(self, other: Expression) -> Expression {
        Expression::product([self, other.pow(-1)])
    }
}

impl Neg for Expression {
    type Output = Expression;

    fn neg(self) -> Expression {
        Expression::product([Expression::from(-1), self])
    }
}
