//! Polynomials and series against well-known values, and against plain counting.

use itertools::{Itertools, iproduct};
use num_bigint::{BigInt, BigUint};

use crate::counting::algebra::{Polynomial, Series};
use crate::counting::fault::Cause;
use crate::counting::number::Number;

fn naturals(coefficients: &[u64]) -> Polynomial<BigUint> {
    coefficients.iter().copied().map(BigUint::from).collect()
}

fn integers(coefficients: &[i64]) -> Polynomial<BigInt> {
    coefficients.iter().copied().map(BigInt::from).collect()
}

#[test]
fn sums_grow_to_fit() {
    let mut sum = integers(&[1, 2]);
    sum.add(&integers(&[10]));
    sum.add_shifted(&integers(&[3, 4]), 1);
    sum.add_shifted(&Polynomial::zero(), 9);
    sum.add_term(&7.into(), 4);
    assert_eq!(sum, integers(&[11, 5, 4, 0, 7]));
    sum.add_multiple(&integers(&[1, 0, 0, 0, 0, 2]), &(-3).into());
    sum.subtract(&integers(&[0, 5, 0, 0, 0, 0, 1])).unwrap();
    assert_eq!(sum, integers(&[8, 0, 4, 0, 7, -6, -1]));
    assert_eq!(sum.coefficient(100), BigInt::ZERO);
}

#[test]
fn sicherman_dice_have_the_sums_of_ordinary_dice() {
    let sums = naturals(&[0, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
    let low = naturals(&[0, 1, 2, 2, 1]);
    let high = naturals(&[0, 1, 0, 1, 1, 1, 1, 0, 1]);
    assert_eq!(low.times(&high).unwrap(), sums);
    assert_eq!(*low.times_up_to(&high, 3).unwrap(), sums[..4]);
    assert_eq!(low.times(&[]).unwrap(), Polynomial::zero());
}

#[test]
fn powers_give_trinomial_coefficients() {
    let base = naturals(&[1, 1, 1]);
    let central = (0..9).map(|n| power_up_to(&base, n as u128, n).unwrap().coefficient(n));
    let known = naturals(&[1, 1, 3, 7, 19, 51, 141, 393, 1107]);
    assert_eq!(central.collect::<Polynomial<_>>(), known);
}

#[test]
fn coefficients_can_be_fractions() {
    let over = |top: i64, bottom: i64| Number::from(top).over(&bottom.into()).unwrap();
    let coin = Polynomial::from(vec![over(1, 3), over(2, 3)]);
    let mut tosses = power_up_to(&coin, 2, 5).unwrap();
    assert_eq!(*tosses, [over(1, 9), over(4, 9), over(4, 9)]);
    tosses.divide_by_one_minus_x_to(1).unwrap();
    assert_eq!(*tosses, [over(1, 9), over(5, 9), Number::ONE]);
    tosses.multiply_by_one_minus_x_to(2).unwrap();
    assert_eq!(tosses.coefficient(2), over(8, 9));
}

#[test]
fn eulers_product_gives_pentagonal_numbers_and_partitions() {
    let mut product = Polynomial::one_up_to(12);
    let mut inverse = Polynomial::one_up_to(12);
    for power in 1..=14 {
        product.multiply_by_one_minus_x_to(power).unwrap();
        inverse.divide_by_one_minus_x_to(power).unwrap();
    }
    let signs = [1, -1, -1, 0, 0, 1, 0, 1, 0, 0, 0, 0, -1];
    let partitions = [1, 1, 2, 3, 5, 7, 11, 15, 22, 30, 42, 56, 77];
    assert_eq!(product, integers(&signs));
    assert_eq!(inverse, naturals(&partitions));
    product.multiply_by_one_minus_x_to(0).unwrap();
    assert_eq!(product, integers(&[0; 13]));
}

#[test]
fn binomial_convolution_counts_the_words_from_mississippi() {
    let mut words = Polynomial::one();
    for copies in [1, 4, 4, 2] {
        let letter = naturals(&vec![1; copies + 1]);
        words = words.binomial_convolution(&letter, 11).unwrap();
    }
    assert_eq!(words[..5], *naturals(&[1, 4, 15, 53, 176]));
    assert_eq!(words.coefficient(11), 34650_u32.into());
}

#[test]
fn what_has_no_answer_is_an_internal_error() {
    let faults = [
        naturals(&[1]).subtract(&naturals(&[2])).unwrap_err(),
        naturals(&[1]).divide_by_one_minus_x_to(0).unwrap_err(),
        integers(&[1, -1]).into_counts().unwrap_err(),
    ];
    assert!(faults.iter().all(|fault| fault.cause() == Cause::Internal));
}

#[test]
fn a_series_counts_change() {
    let change = |total, coins: &[i128]| Series::up_to(total).over(coins.to_vec()).unwrap();
    assert_eq!(change(100, &[1, 5, 10, 25, 50]), 292_u32.into());
    assert_eq!(change(-1, &[1, 5]), BigUint::ZERO);
    // With parts of 1, 2 and 3, the count is the integer nearest to (n + 3)^2 / 12.
    for total in [16_384, 16_385, 1_000_003, 10_i128.pow(18)] {
        let nearest = ((total + 3).pow(2) + 6) / 12;
        assert_eq!(change(total, &[1, 2, 3]), nearest.unsigned_abs().into());
    }
}

#[test]
fn a_series_counts_the_sums_of_three_dice() {
    let throws = iproduct!(0..6, 0..6, 0..6).counts_by(|(a, b, c)| a + b + c);
    for (total, count) in throws {
        let mut series = Series::up_to(total);
        series.exclude(6, 3).unwrap();
        assert_eq!(series.over_ones(3).unwrap(), count.into());
    }
}

fn power_up_to<C: crate::counting::algebra::Coefficient>(
    base: &Polynomial<C>,
    exponent: u128,
    degree: usize,
) -> crate::counting::fault::Result<Polynomial<C>> {
    Polynomial::one().times_power(base.clone(), exponent, |a, b| a.times_up_to(b, degree))
}
