//! The exact value of a formula, once its names have values.

use super::named::{self, Named};
use super::tree::{Condition, Expression, Fold, FoldKind, Relation};
use crate::counting::algebra::surd::Surd;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

/// A name and its value. A later one hides an earlier one.
type Bound<'a> = (&'a str, Number);

impl Expression {
    /// It is `Cause::Undefined` wherever the same text would be an error in the language.
    pub fn evaluate(&self, names: &[Bound]) -> Result<Number> {
        budget::poll()?;
        if self.has_root() {
            let irrational = || Fault::undefined("this is not a rational number");
            return self.with_roots(names)?.to_number().ok_or_else(irrational);
        }
        budget::deeper(|| match self {
            Expression::Number(number) => Ok(number.clone()),
            Expression::Name(name) => match names.iter().rfind(|(own, _)| *own == &**name) {
                Some((_, value)) => Ok(value.clone()),
                None => Err(Fault::undefined(format!("`{name}` has no value"))),
            },
            Expression::Sum(terms) => terms
                .iter()
                .try_fold(Number::ZERO, |sum, term| Ok(&sum + &term.evaluate(names)?)),
            Expression::Product(factors) => {
                factors.iter().try_fold(Number::ONE, |product, next| {
                    product.times(&next.evaluate(names)?)
                })
            }
            Expression::Power(base, exponent) => {
                base.evaluate(names)?.pow(&exponent.evaluate(names)?)
            }
            Expression::Call(function, arguments) => call(*function, arguments, names),
            Expression::Fold(fold) => fold.evaluate(names),
            Expression::If(test, then, _) if test.holds(names)? => then.evaluate(names),
            Expression::If(_, _, otherwise) => otherwise.evaluate(names),
        })
    }

    /// Whether it is a square root, or is made of one by sums, products and powers.
    fn has_root(&self) -> bool {
        budget::deeper(|| match self {
            Expression::Call(function, _) => *function == Named::Sqrt,
            Expression::Sum(parts) | Expression::Product(parts) => {
                parts.iter().any(Expression::has_root)
            }
            Expression::Power(base, _) => base.has_root(),
            _ => false,
        })
    }

    /// Its value, which may have square roots in it.
    pub fn with_roots(&self, names: &[Bound]) -> Result<Surd> {
        budget::deeper(|| match self {
            Expression::Sum(terms) => terms.iter().try_fold(Surd::default(), |sum, term| {
                Ok(&sum + &term.with_roots(names)?)
            }),
            Expression::Product(factors) => factors
                .iter()
                .try_fold(Surd::from(Number::ONE), |product, next| {
                    product.times(&next.with_roots(names)?)
                }),
            Expression::Power(base, exponent) => {
                base.with_roots(names)?.pow(&exponent.evaluate(names)?)
            }
            Expression::Call(Named::Sqrt, arguments) => match &arguments[..] {
                [square] => Surd::sqrt(&square.evaluate(names)?),
                _ => Err(Fault::mistake("wrong number of arguments")),
            },
            _ => self.evaluate(names).map(Surd::from),
        })
    }

    /// The value of a formula in one name.
    pub fn at(&self, name: &str, value: i64) -> Result<Number> {
        self.evaluate(&[(name, value.into())])
    }

    /// Its values at `count` integers in a row.
    pub fn values(&self, name: &str, start: i64, count: usize) -> Result<Vec<Number>> {
        (start..).take(count).map(|n| self.at(name, n)).collect()
    }
}

impl From<Surd> for Expression {
    fn from(surd: Surd) -> Expression {
        Expression::sum(surd.terms().map(|(radicand, coefficient)| {
            let root = match Number::from(radicand.clone()) {
                Number::Small(1) => 1.into(),
                radicand => Expression::call(Named::Sqrt, vec![radicand.into()]),
            };
            root * coefficient.clone().into()
        }))
    }
}

fn call(function: Named, arguments: &[Expression], names: &[Bound]) -> Result<Number> {
    let values = arguments.iter().map(|argument| argument.evaluate(names));
    function.apply(&values.collect::<Result<Vec<Number>>>()?)
}

impl Fold {
    fn evaluate(&self, outer: &[Bound]) -> Result<Number> {
        let mut index = named::integer(&self.from.evaluate(outer)?)?.clone();
        let last = named::integer(&self.to.evaluate(outer)?)?.clone();
        let mut names = outer.to_vec();
        let mut total = match self.kind {
            FoldKind::Sum => Number::ZERO,
            FoldKind::Product => Number::ONE,
        };
        while index <= last {
            names.push((&self.name, index.clone()));
            let value = self.body.evaluate(&names)?;
            names.pop();
            total = match self.kind {
                FoldKind::Sum => &total + &value,
                FoldKind::Product => total.times(&value)?,
            };
            index = &index + &Number::ONE;
        }
        Ok(total)
    }
}

impl Condition {
    pub fn holds(&self, names: &[Bound]) -> Result<bool> {
        self.decide(&mut |left, relation, right| {
            let order = left.evaluate(names)?.cmp(&right.evaluate(names)?);
            Ok(match relation {
                Relation::Equal => order.is_eq(),
                Relation::NotEqual => order.is_ne(),
                Relation::Less => order.is_lt(),
                Relation::AtMost => order.is_le(),
            })
        })
    }

    /// Its truth, from that of its comparisons. Only those that matter are asked, from the left.
    pub fn decide<E>(
        &self,
        compare: &mut impl FnMut(&Expression, Relation, &Expression) -> std::result::Result<bool, E>,
    ) -> std::result::Result<bool, E> {
        let (parts, decisive) = match self {
            Condition::Compare(left, relation, right) => return compare(left, *relation, right),
            Condition::Not(inner) => return Ok(!inner.decide(compare)?),
            Condition::All(parts) => (parts, false),
            Condition::Any(parts) => (parts, true),
        };
        for part in parts {
            if part.decide(compare)? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }
}
