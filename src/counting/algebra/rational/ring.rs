//! Polynomials as values, with operators. Here they never end in a zero, so `==` is equality.
//!
//! The operators neither poll nor check sizes, so their callers bound the degrees.

use std::ops::{Add, Mul, Sub};

use crate::counting::algebra::coefficient::Coefficient;
use crate::counting::algebra::polynomial::Polynomial;
use crate::counting::fault::Result;
use crate::counting::number::Number;

pub(crate) type Univariate = Polynomial<Number>;

/// A polynomial in k, whose coefficients are polynomials in n.
pub(crate) type Bivariate = Polynomial<Univariate>;

impl<C: Coefficient + PartialEq> Polynomial<C> {
    /// The polynomial with these coefficients, less any zeros at the end.
    pub fn new(coefficients: impl IntoIterator<Item = C>) -> Self {
        let mut coefficients = Vec::from_iter(coefficients);
        while coefficients.last() == Some(&C::zero()) {
            coefficients.pop();
        }
        coefficients.into()
    }

    pub fn constant(constant: C) -> Self {
        Polynomial::new([constant])
    }

    /// x^power
    pub fn monomial(power: usize) -> Self {
        let mut monomial = Polynomial::zero();
        monomial.add_term(&C::one(), power);
        monomial
    }

    /// That of 0 is taken as 0.
    pub fn degree(&self) -> usize {
        self.len().saturating_sub(1)
    }

    pub fn leading(&self) -> C {
        self.coefficient(self.degree())
    }

    /// Each coefficient that is not 0, after its exponent.
    pub fn nonzero_terms(&self) -> impl DoubleEndedIterator<Item = (usize, &C)> {
        let zero = C::zero();
        let terms = self.iter().enumerate();
        terms.filter(move |(_, term)| **term != zero)
    }

    pub fn scaled(&self, factor: &C) -> Self {
        let mut scaled = Polynomial::zero();
        scaled.add_multiple(self, factor);
        Polynomial::new(scaled.into_coefficients())
    }

    /// Its value, by Horner's rule.
    pub fn at(&self, x: &C) -> C {
        self.iter().rfold(C::zero(), |higher, term| {
            let mut value = term.clone();
            value.add_product(&higher, x);
            value
        })
    }

    /// The polynomial with `inner` in place of its variable.
    pub fn composed(&self, inner: &Self) -> Self {
        self.iter().rfold(Polynomial::zero(), |higher, term| {
            &(&higher * inner) + &Polynomial::constant(term.clone())
        })
    }

    pub fn raised(&self, exponent: usize) -> Self {
        (0..exponent).fold(Polynomial::one(), |power, _| &power * self)
    }

    /// x^degree p(1/x), whose roots are the reciprocals.
    pub fn reversed(&self) -> Self {
        Polynomial::new(self.iter().rev().cloned())
    }
}

impl Univariate {
    pub fn linear(slope: i64, constant: i64) -> Univariate {
        Polynomial::new([constant.into(), slope.into()])
    }

    /// p(x + shift)
    pub fn shifted(&self, shift: i64) -> Univariate {
        self.composed(&Univariate::linear(1, shift))
    }

    pub fn derivative(&self) -> Univariate {
        let terms = self.iter().enumerate().skip(1);
        Polynomial::new(terms.map(|(power, term)| term * &power.into()))
    }

    /// The polynomial of least degree with these values at `start`, `start + step`, and so on, by
    /// Newton's forward differences.
    pub fn through(start: i64, step: i64, values: &[Number]) -> Result<Univariate> {
        let mut differences = values.to_vec();
        let mut basis = Univariate::one();
        let mut sum = Univariate::zero();
        for taken in 0..values.len() as i64 {
            sum = &sum + &basis.scaled(&differences[0]);
            differences = differences
                .windows(2)
                .map(|two| &two[1] - &two[0])
                .collect();
            let scale = Number::ONE.over(&(step * (taken + 1)).into())?;
            basis = &basis * &Univariate::linear(1, -start - step * taken).scaled(&scale);
        }
        Ok(sum)
    }
}

impl<C: Coefficient + PartialEq> Add for &Polynomial<C> {
    type Output = Polynomial<C>;

    fn add(self, other: &Polynomial<C>) -> Polynomial<C> {
        let mut sum = self.clone();
        sum.add_shifted(other, 0);
        Polynomial::new(sum.into_coefficients())
    }
}

impl<C: Coefficient + PartialEq> Mul for &Polynomial<C> {
    type Output = Polynomial<C>;

    fn mul(self, other: &Polynomial<C>) -> Polynomial<C> {
        let mut product = vec![C::zero(); self.len() + other.len()];
        let factors: Vec<(usize, &C)> = other.nonzero_terms().collect();
        for (power, term) in self.nonzero_terms() {
            for (shift, factor) in &factors {
                product[power + shift].add_product(term, factor);
            }
        }
        Polynomial::new(product)
    }
}

impl Sub for &Univariate {
    type Output = Univariate;

    fn sub(self, other: &Univariate) -> Univariate {
        self.add(&other.scaled(&Number::from(-1)))
    }
}

impl Coefficient for Univariate {
    fn zero() -> Univariate {
        Vec::new().into()
    }

    fn one() -> Univariate {
        vec![Number::ONE].into()
    }

    fn add(&mut self, other: &Univariate) {
        *self = &*self + other;
    }

    fn subtract(&mut self, other: &Univariate) -> Result<()> {
        *self = &*self - other;
        Ok(())
    }

    fn add_product(&mut self, a: &Univariate, b: &Univariate) {
        *self = &*self + &(a * b);
    }
}
