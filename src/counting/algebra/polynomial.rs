//! The one polynomial type, which also serves as the first terms of a power series.
//!
//! Costs are in operations on coefficients. A product polls the budget. What takes a single pass
//! does not, so poll in the loop that calls it.

use std::ops::Deref;

use num_bigint::{BigInt, BigUint};

use super::coefficient::Coefficient;
use crate::counting::budget;
use crate::counting::fault::{Fault, OrInternal, Result};

/// The coefficients of x^0, x^1, … in order. It can be read as a slice of them.
///
/// Zeros at the end are kept, since the length says how far a power series is known. So `==`
/// compares lengths too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Polynomial<C> {
    coefficients: Vec<C>,
}

impl<C: Coefficient> Polynomial<C> {
    /// The polynomial with no terms.
    pub fn zero() -> Self {
        Polynomial::from(Vec::new())
    }

    pub fn one() -> Self {
        Polynomial::from(vec![C::one()])
    }

    /// 1 as a power series that is known up to x^degree.
    pub fn one_up_to(degree: usize) -> Self {
        let mut one = Polynomial::one();
        one.resize(degree + 1);
        one
    }

    /// The coefficient of x^power, which is 0 past the last term.
    pub fn coefficient(&self, power: usize) -> C {
        self.get(power).map_or_else(C::zero, C::clone)
    }

    pub fn into_coefficients(self) -> Vec<C> {
        self.coefficients
    }

    /// Keeps exactly `length` terms, by dropping the higher powers or adding zeros.
    pub fn resize(&mut self, length: usize) {
        self.coefficients.resize(length, C::zero());
    }

    /// Adds `coefficient` times x^power.
    pub fn add_term(&mut self, coefficient: &C, power: usize) {
        self.add_shifted(std::slice::from_ref(coefficient), power);
    }

    pub fn add(&mut self, other: &[C]) {
        self.add_shifted(other, 0);
    }

    /// Adds `other` times x^shift.
    pub fn add_shifted(&mut self, other: &[C], shift: usize) {
        if other.is_empty() {
            return;
        }
        self.lengthen(other.len() + shift);
        for (sum, term) in self.coefficients[shift..].iter_mut().zip(other) {
            sum.add(term);
        }
    }

    /// Adds `other` times a constant.
    pub fn add_multiple(&mut self, other: &[C], factor: &C) {
        self.add_shifted_multiple(other, factor, 0);
    }

    /// Adds `other` times a constant, times x^shift.
    pub fn add_shifted_multiple(&mut self, other: &[C], factor: &C, shift: usize) {
        self.lengthen(other.len() + shift);
        for (sum, term) in self.coefficients[shift..].iter_mut().zip(other) {
            sum.add_product(term, factor);
        }
    }

    /// With natural coefficients, none may become negative.
    pub fn subtract(&mut self, other: &[C]) -> Result<()> {
        self.lengthen(other.len());
        for (difference, term) in self.coefficients.iter_mut().zip(other) {
            difference.subtract(term)?;
        }
        Ok(())
    }

    /// The whole product.
    pub fn times(&self, other: &[C]) -> Result<Self> {
        self.times_up_to(other, usize::MAX)
    }

    /// The product without the powers above x^degree, by long multiplication: one product for each
    /// pair of terms that is kept.
    pub fn times_up_to(&self, other: &[C], degree: usize) -> Result<Self> {
        let mut product = vec![C::zero(); length_of_product(self, other, degree)];
        for (shift, factor) in other.iter().enumerate() {
            budget::poll()?;
            for (sum, term) in product.iter_mut().skip(shift).zip(self.iter()) {
                sum.add_product(factor, term);
            }
        }
        Ok(product.into())
    }

    /// Multiplies by `base` to the power `exponent`, under any associative `product`, by repeated
    /// squaring: base^(2^i) is a factor just if bit i of the exponent is set.
    pub fn times_power(
        mut self,
        mut base: Self,
        mut exponent: u128,
        product: impl Fn(&Self, &Self) -> Result<Self>,
    ) -> Result<Self> {
        while exponent > 0 {
            if exponent % 2 == 1 {
                self = product(&self, &base)?;
            }
            exponent /= 2;
            if exponent > 0 {
                base = product(&base, &base)?;
            }
        }
        Ok(self)
    }

    /// Multiplies by 1 - x^power in one pass, and keeps the length.
    ///
    /// Each coefficient loses the one `power` places before it. The pass goes down, so that the
    /// earlier one is still as it was.
    pub fn multiply_by_one_minus_x_to(&mut self, power: usize) -> Result<()> {
        if power == 0 {
            self.coefficients.fill(C::zero());
            return Ok(());
        }
        for at in (power..self.len()).rev() {
            let (earlier, later) = self.coefficients.split_at_mut(at);
            later[0].subtract(&earlier[at - power])?;
        }
        Ok(())
    }

    /// Divides by 1 - x^power as a power series, in one pass, and keeps the length.
    ///
    /// The quotient q of p has q = p + x^power q. So each coefficient gains the one `power` places
    /// before it, and the pass goes up, so that the earlier one is already the quotient's.
    pub fn divide_by_one_minus_x_to(&mut self, power: usize) -> Result<()> {
        if power == 0 {
            return Err(Fault::internal("no series is divided by 1 - x^0"));
        }
        for at in power..self.len() {
            let (earlier, later) = self.coefficients.split_at_mut(at);
            later[0].add(&earlier[at - power]);
        }
        Ok(())
    }

    /// Adds zeros until there are at least `length` terms.
    fn lengthen(&mut self, length: usize) {
        if self.len() < length {
            self.resize(length);
        }
    }
}

impl Polynomial<BigUint> {
    /// The binomial convolution up to x^degree: term n is the sum of C(n, i) a(i) b(n - i).
    ///
    /// It is the product of exponential generating functions whose term n is kept times n!. It
    /// counts the ways to interleave a sequence of each kind, and costs three operations for each
    /// pair of terms.
    pub fn binomial_convolution(&self, other: &[BigUint], degree: usize) -> Result<Self> {
        let mut product = vec![BigUint::ZERO; length_of_product(self, other, degree)];
        for (i, term) in self.iter().enumerate() {
            budget::poll()?;
            // This is a(i) C(i + j, j), for each j in turn.
            let mut weight = term.clone();
            for (j, (factor, sum)) in other.iter().zip(product.iter_mut().skip(i)).enumerate() {
                *sum += &weight * factor;
                weight = weight * (i + j + 1) / (j + 1);
            }
        }
        Ok(product.into())
    }
}

impl Polynomial<BigInt> {
    /// The coefficients, where they are counts: a negative one is an internal error.
    pub fn into_counts(self) -> Result<Vec<BigUint>> {
        self.coefficients.into_iter().map(into_count).collect()
    }
}

/// A signed sum that is known to count something.
pub(super) fn into_count(sum: BigInt) -> Result<BigUint> {
    let count = BigUint::try_from(sum).ok();
    count.or_internal("a count is never negative")
}

/// How many terms the product has, without those above x^degree.
fn length_of_product<C>(a: &[C], b: &[C], degree: usize) -> usize {
    if a.is_empty() || b.is_empty() {
        return 0;
    }
    (a.len() + b.len() - 2).min(degree) + 1
}

impl<C> Deref for Polynomial<C> {
    type Target = [C];

    fn deref(&self) -> &[C] {
        &self.coefficients
    }
}

impl<C> From<Vec<C>> for Polynomial<C> {
    fn from(coefficients: Vec<C>) -> Self {
        Polynomial { coefficients }
    }
}

impl<C> FromIterator<C> for Polynomial<C> {
    fn from_iter<I: IntoIterator<Item = C>>(coefficients: I) -> Self {
        Vec::from_iter(coefficients).into()
    }
}
