//! Polynomials with natural coefficients: counts by size, from 0.
//!
//! TRANSITIONAL: use `algebra::Polynomial`.

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::Result;

pub(crate) type Polynomial = Vec<BigUint>;

/// The product, up to the power `most`.
pub(crate) fn product(a: &[BigUint], b: &[BigUint], most: usize) -> Result<Polynomial> {
    let length = if a.is_empty() || b.is_empty() {
        0
    } else {
        (a.len() + b.len() - 2).min(most) + 1
    };
    let mut product = vec![BigUint::ZERO; length];
    for (shift, factor) in b.iter().enumerate() {
        budget::poll()?;
        product
            .iter_mut()
            .skip(shift)
            .zip(a)
            .for_each(|(sum, other)| *sum += factor * other);
    }
    Ok(product)
}

/// Adds `other` times x^shift.
pub(crate) fn add_shifted(sum: &mut Polynomial, other: &[BigUint], shift: usize) {
    if !other.is_empty() {
        sum.resize(sum.len().max(other.len() + shift), BigUint::ZERO);
        sum[shift..]
            .iter_mut()
            .zip(other)
            .for_each(|(sum, other)| *sum += other);
    }
}
