//! A sparse polynomial in several variables, whose exponents may be negative.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::scalar::{SMALL_SIZE, Scalar};
use crate::counting::algebra::coefficient::Coefficient;
use crate::counting::algebra::expression::Expression;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

/// No exponent is larger, so that sums of them fit a word.
pub(super) const LARGEST_EXPONENT: i64 = 1_000_000_000;

/// The exponent of each variable.
pub(crate) type Monomial = BTreeMap<Arc<str>, i64>;

/// The coefficient of each monomial. No coefficient or exponent is 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Multinomial(pub BTreeMap<Monomial, Number>);

impl Multinomial {
    pub fn variable(name: &Arc<str>) -> Multinomial {
        let monomial = Monomial::from([(name.clone(), 1)]);
        Multinomial(BTreeMap::from([(monomial, Number::ONE)]))
    }

    fn add_term(&mut self, monomial: Monomial, coefficient: Number) {
        let sum = match self.0.remove(&monomial) {
            Some(earlier) => &earlier + &coefficient,
            None => coefficient,
        };
        if !sum.is_zero() {
            self.0.insert(monomial, sum);
        }
    }

    /// The terms with just these powers of some variables, without those variables.
    pub fn coefficient_of(&self, wanted: &Monomial) -> Multinomial {
        let mut coefficient = Multinomial::default();
        for (monomial, number) in &self.0 {
            if wanted
                .iter()
                .all(|(name, power)| exponent(monomial, name) == *power)
            {
                let mut rest = monomial.clone();
                rest.retain(|name, _| !wanted.contains_key(name));
                coefficient.add_term(rest, number.clone());
            }
        }
        coefficient
    }

    /// Its terms, with the higher powers of the earlier variables first.
    pub fn terms(&self, variables: &[Arc<str>]) -> Vec<Expression> {
        let exponents = |monomial: &Monomial| -> Vec<i64> {
            variables
                .iter()
                .map(|name| exponent(monomial, name))
                .collect()
        };
        let terms = self
            .0
            .iter()
            .sorted_by_cached_key(|(monomial, _)| Reverse(exponents(monomial)));
        let spell = |(monomial, number): (&Monomial, &Number)| {
            let powers = variables
                .iter()
                .filter_map(|name| Some(Expression::Name(name.clone()).pow(*monomial.get(name)?)));
            Expression::from(number.clone()) * Expression::product(powers)
        };
        terms.map(spell).collect()
    }
}

pub(super) fn exponent(monomial: &Monomial, name: &str) -> i64 {
    monomial.get(name).copied().unwrap_or(0)
}

/// The exponent of a power of a power, which must be a modest integer.
pub(super) fn multiplied_exponent(inner: i64, outer: &Number) -> Result<i64> {
    let product = outer * &inner.into();
    if !product.is_integer() {
        let message = format!("this would have a variable to the power {product}");
        return Err(Fault::undefined(message).with_help("the exponents of a series are integers"));
    }
    match product.to_i64() {
        Some(small) if (-LARGEST_EXPONENT..=LARGEST_EXPONENT).contains(&small) => Ok(small),
        _ => Err(Fault::limit(format!(
            "an exponent in a series is at most {LARGEST_EXPONENT}"
        ))),
    }
}

impl From<Number> for Multinomial {
    fn from(number: Number) -> Multinomial {
        let mut constant = Multinomial::default();
        constant.add_term(Monomial::new(), number);
        constant
    }
}

impl Coefficient for Multinomial {
    fn zero() -> Multinomial {
        Multinomial::default()
    }

    fn one() -> Multinomial {
        Number::ONE.into()
    }

    fn add(&mut self, other: &Multinomial) {
        for (monomial, coefficient) in &other.0 {
            self.add_term(monomial.clone(), coefficient.clone());
        }
    }

    fn subtract(&mut self, other: &Multinomial) -> Result<()> {
        self.add(&other.scaled_by(&Number::from(-1)));
        Ok(())
    }

    fn add_product(&mut self, a: &Multinomial, b: &Multinomial) {
        for ((own, left), (other, right)) in a.0.iter().cartesian_product(&b.0) {
            let mut monomial = own.clone();
            for (name, power) in other {
                *monomial.entry(name.clone()).or_insert(0) += power;
            }
            monomial.retain(|_, power| *power != 0);
            self.add_term(monomial, left * right);
        }
    }
}

impl Scalar for Multinomial {
    /// Finding a monomial costs more than the arithmetic on a small number.
    fn size(&self) -> u64 {
        self.0
            .values()
            .map(|number| number.size() + 2 * SMALL_SIZE)
            .sum()
    }

    fn scaled_by(&self, factor: &Number) -> Multinomial {
        let mut scaled = self.clone();
        scaled.0.retain(|_, number| {
            *number = &*number * factor;
            !number.is_zero()
        });
        scaled
    }

    fn is_one_term(&self) -> bool {
        self.0.len() == 1
    }

    fn power(&self, outer: &Number) -> Result<Multinomial> {
        let Ok((monomial, number)) = self.0.iter().exactly_one() else {
            let help = "a divisor or a root must have one lowest term, as the 1 in `1 - x - y`; \
                        name each of its variables in the monomial";
            return Err(Fault::undefined("this has no power series").with_help(help));
        };
        let mut raised = Monomial::new();
        for (name, inner) in monomial {
            raised.insert(name.clone(), multiplied_exponent(*inner, outer)?);
        }
        raised.retain(|_, power| *power != 0);
        Ok(Multinomial(BTreeMap::from([(
            raised,
            number.power(outer)?,
        )])))
    }
}
