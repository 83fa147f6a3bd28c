//! Exact sums of rational multiples of square roots, such as `(1 + sqrt(5)) / 2`.
//!
//! Two roots are *alike* if one is a rational multiple of the other. Roots of which no two are
//! alike are linearly independent over the rationals (Besicovitch's theorem). So once like terms
//! are gathered, a sum is zero only if it has no terms, and rational only if it has no root.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};
use rustc_hash::FxBuildHasher;

use super::coefficient::Coefficient;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{self, Number, Root};

/// Each independent root in a divisor doubles the terms of its inverse, and their lengths.
const MOST_ROOTS_IN_DIVISOR: usize = 8;

/// The binary places of the first approximation.
const FIRST_PRECISION: u64 = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Surd {
    /// The coefficient of each radicand, which is 1 for the rational part. No coefficient is 0, no
    /// two roots are alike, and a radicand that fits a machine word is squarefree.
    terms: BTreeMap<BigUint, Number>,
}

/// Arithmetic.
impl Surd {
    /// The root that is not negative.
    pub fn sqrt(square: &Number) -> Result<Surd> {
        if square.is_negative() {
            return Err(Fault::undefined("a negative number has no square root"));
        }
        if square.is_zero() {
            return Ok(Surd::default());
        }
        let ratio = square.to_ratio();
        let above = Root::of(ratio.numer().magnitude())?;
        let below = Root::of(ratio.denom().magnitude())?;
        let radicand = number::multiply(&above.inside, &below.inside);
        let divisor = number::multiply(&below.outside, &below.inside);
        let coefficient = Number::from(above.outside).over(&divisor.into())?;
        let terms = BTreeMap::from([(radicand, coefficient)]);
        Ok(Surd { terms })
    }

    pub fn scaled(&self, factor: &Number) -> Surd {
        if factor.is_zero() {
            return Surd::default();
        }
        let mut scaled = self.clone();
        for coefficient in scaled.terms.values_mut() {
            *coefficient = &*coefficient * factor;
        }
        scaled
    }

    /// The product, refused if it would pass the limit on digits. `*` is for modest factors.
    pub fn times(&self, other: &Surd) -> Result<Surd> {
        number::check_digits(self.log10_of_height() + other.log10_of_height())?;
        let mut product = Surd::default();
        for (radicand, coefficient) in &self.terms {
            budget::poll()?;
            product.add_multiple(other, coefficient, radicand);
        }
        Ok(product)
    }

    pub fn over(&self, divisor: &Surd) -> Result<Surd> {
        self.times(&divisor.inverse()?)
    }

    /// Rationalises the denominator: its product with a conjugate has one independent root fewer.
    pub fn inverse(&self) -> Result<Surd> {
        if let Some(rational) = self.to_number() {
            return Ok(Number::ONE.over(&rational)?.into());
        }
        let conjugate = self.conjugate()?;
        conjugate.over(&self.times(&conjugate)?)
    }

    /// The power, by repeated squaring. The exponent must be an integer.
    pub fn pow(&self, exponent: &Number) -> Result<Surd> {
        if let Some(rational) = self.to_number() {
            return Ok(rational.pow(exponent)?.into());
        }
        if exponent.is_negative() {
            return self.inverse()?.pow(&-exponent);
        }
        let exponent = exponent
            .to_natural()
            .ok_or_else(|| Fault::undefined("an exponent must be an integer"))?;
        let mut power = Surd::from(Number::ONE);
        for bit in (0..exponent.bits()).rev() {
            power = power.times(&power)?;
            if exponent.bit(bit) {
                power = power.times(self)?;
            }
            power.check_squarings(bit)?;
        }
        Ok(power)
    }

    /// Refuses to go on if this number, squared so many times more, would have too many digits.
    fn check_squarings(&self, squarings: u64) -> Result<()> {
        // Each squaring about doubles the digits, once there are enough of them to go by.
        const ENOUGH_DIGITS: f64 = 1000.0;
        let digits = self.log10_of_height();
        if digits < ENOUGH_DIGITS {
            return Ok(());
        }
        number::check_digits(digits * (squarings as f64).exp2())
    }

    /// The logarithm of the largest numerator or denominator of a coefficient.
    fn log10_of_height(&self) -> f64 {
        let of_coefficient = |coefficient: &Number| {
            let ratio = coefficient.to_ratio();
            number::log10(ratio.numer().magnitude().max(ratio.denom().magnitude()))
        };
        self.terms.values().map(of_coefficient).fold(0.0, f64::max)
    }

    /// The image under an automorphism that negates one independent root and fixes the others.
    fn conjugate(&self) -> Result<Surd> {
        // Every product of the independent roots so far. The later half involves the latest.
        let mut products = vec![BigUint::ONE];
        for radicand in self.terms.keys() {
            if products.iter().any(|known| are_alike(known, radicand)) {
                continue;
            }
            if products.len() >> MOST_ROOTS_IN_DIVISOR > 0 {
                return Err(Fault::limit(format!(
                    "a divisor may have at most {MOST_ROOTS_IN_DIVISOR} independent square roots"
                )));
            }
            let with_new = |known| product_of_roots(known, radicand).inside;
            let later: Vec<BigUint> = products.iter().map(with_new).collect();
            products.extend(later);
        }
        let negated = &products[products.len() / 2..];
        let mut conjugate = self.clone();
        for (radicand, coefficient) in &mut conjugate.terms {
            if negated.iter().any(|known| are_alike(known, radicand)) {
                *coefficient = -&*coefficient;
            }
        }
        Ok(conjugate)
    }

    /// Adds `other * coefficient * sqrt(radicand)`.
    fn add_multiple(&mut self, other: &Surd, coefficient: &Number, radicand: &BigUint) {
        for (other_radicand, other_coefficient) in &other.terms {
            let Root { outside, inside } = product_of_roots(radicand, other_radicand);
            let product = coefficient * other_coefficient;
            self.add_term(&product * &outside.into(), inside);
        }
    }

    /// Adds `coefficient * sqrt(radicand)` to the term that is like it, if there is one.
    fn add_term(&mut self, mut coefficient: Number, mut radicand: BigUint) {
        if let Some((known, ratio)) = self.disguised(&radicand) {
            coefficient = &coefficient * &ratio;
            radicand = known;
        }
        if let Some(earlier) = self.terms.remove(&radicand) {
            coefficient = &coefficient + &earlier;
        }
        if !coefficient.is_zero() {
            self.terms.insert(radicand, coefficient);
        }
    }

    /// Another radicand here whose root is like this one, and the ratio of this root to that. One
    /// of the two must then hide a square, and so be longer than a machine word.
    fn disguised(&self, radicand: &BigUint) -> Option<(BigUint, Number)> {
        if self.terms.contains_key(radicand) {
            return None;
        }
        let suspects = self.terms.keys().rev();
        let mut suspects = suspects.take_while(|known| is_long(known) || is_long(radicand));
        suspects.find_map(|known| {
            let root = number::exact_root(&number::multiply(known, radicand))?;
            let ratio = BigRational::new(root.into(), known.clone().into());
            Some((known.clone(), ratio.into()))
        })
    }
}

/// Size and sign.
impl Surd {
    pub fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    /// The same number, if it is rational.
    pub fn to_number(&self) -> Option<Number> {
        match self.terms.last_key_value() {
            None => Some(Number::ZERO),
            Some((radicand, coefficient)) if radicand.is_one() => Some(coefficient.clone()),
            Some(_) => None,
        }
    }

    /// Each radicand with its coefficient, ascending. The rational part has the radicand 1.
    pub fn terms(&self) -> impl Iterator<Item = (&BigUint, &Number)> {
        self.terms.iter()
    }

    /// How it compares with 0.
    pub fn sign(&self) -> Ordering {
        if self.is_zero() {
            Ordering::Equal
        } else if self.floor().is_negative() {
            Ordering::Less
        } else {
            Ordering::Greater
        }
    }

    pub fn abs(&self) -> Surd {
        match self.sign() {
            Ordering::Less => -self,
            _ => self.clone(),
        }
    }

    /// Encloses the number ever more tightly, until no integer lies between the bounds. That must
    /// happen, since an irrational number is at some distance from every integer.
    pub fn floor(&self) -> Number {
        if let Some(rational) = self.to_number() {
            return rational.floor();
        }
        let mut places = FIRST_PRECISION;
        loop {
            let estimate = self.estimate(places);
            let lowest = (&estimate - self.terms.len()) >> places;
            let highest = (&estimate + self.terms.len()) >> places;
            if lowest == highest {
                return lowest.into();
            }
            places *= 2;
        }
    }

    pub fn ceil(&self) -> Number {
        -&(-self).floor()
    }

    /// The number written with `places` digits after the point, correctly rounded.
    pub fn decimal(&self, places: usize) -> Result<String> {
        if let Some(rational) = self.to_number() {
            return rational.decimal(places);
        }
        let scale = Number::from(10).pow(&places.into())?;
        let half = Surd::from(Number::ONE.over(&2.into())?);
        let nearest = (&self.scaled(&scale) + &half).floor();
        nearest.over(&scale)?.decimal(places)
    }

    /// Five decimal places, for reading, unless those would hide the number or drown in it.
    pub fn approximation(&self) -> Option<String> {
        let thousandths = self.scaled(&Number::from(1000)).abs().floor().to_i128()?;
        if !(1..10_i128.pow(15)).contains(&thousandths) {
            return None;
        }
        self.decimal(5).ok()
    }

    /// The number times 2^places, with an error of less than 1 for each term.
    fn estimate(&self, places: u64) -> BigInt {
        let mut estimate = BigInt::ZERO;
        for (radicand, coefficient) in &self.terms {
            let ratio = coefficient.to_ratio();
            let above = ratio.numer().magnitude() << places;
            let square = number::multiply(&number::multiply(&above, &above), radicand);
            let (size, _) = number::divide(&number::isqrt(&square), ratio.denom().magnitude());
            estimate += BigInt::from_biguint(ratio.numer().sign(), size);
        }
        estimate
    }
}

/// Whether a radicand is too long to be known as squarefree.
fn is_long(radicand: &BigUint) -> bool {
    radicand.to_u64().is_none()
}

fn are_alike(a: &BigUint, b: &BigUint) -> bool {
    product_of_roots(a, b).inside.is_one()
}

/// `sqrt(a) * sqrt(b)`, in which their common factor comes out.
fn product_of_roots(a: &BigUint, b: &BigUint) -> Root {
    let common = number::gcd(a, b);
    let inside = number::multiply(&(a / &common), &(b / &common));
    if !is_long(a) && !is_long(b) {
        let outside = common;
        return Root { outside, inside };
    }
    let mut root = Root::at_sight(inside);
    root.outside *= common;
    root
}

impl From<Number> for Surd {
    fn from(rational: Number) -> Surd {
        let mut surd = Surd::default();
        surd.add_term(rational, BigUint::ONE);
        surd
    }
}

impl Add for &Surd {
    type Output = Surd;

    fn add(self, other: &Surd) -> Surd {
        let mut sum = self.clone();
        Coefficient::add(&mut sum, other);
        sum
    }
}

impl<'a> Sum<&'a Surd> for Surd {
    fn sum<I: Iterator<Item = &'a Surd>>(terms: I) -> Surd {
        let mut sum = Surd::default();
        for term in terms {
            Coefficient::add(&mut sum, term);
        }
        sum
    }
}

impl Sub for &Surd {
    type Output = Surd;

    fn sub(self, other: &Surd) -> Surd {
        self + &-other
    }
}

impl Mul for &Surd {
    type Output = Surd;

    fn mul(self, other: &Surd) -> Surd {
        let mut product = Surd::default();
        product.add_product(self, other);
        product
    }
}

impl Neg for &Surd {
    type Output = Surd;

    fn neg(self) -> Surd {
        self.scaled(&Number::from(-1))
    }
}

impl Coefficient for Surd {
    fn zero() -> Surd {
        Surd::default()
    }

    fn one() -> Surd {
        Number::ONE.into()
    }

    fn add(&mut self, other: &Surd) {
        for (radicand, coefficient) in &other.terms {
            self.add_term(coefficient.clone(), radicand.clone());
        }
    }

    fn subtract(&mut self, other: &Surd) -> Result<()> {
        Coefficient::add(self, &-other);
        Ok(())
    }

    fn add_product(&mut self, a: &Surd, b: &Surd) {
        for (radicand, coefficient) in &a.terms {
            self.add_multiple(b, coefficient, radicand);
        }
    }
}

impl PartialEq for Surd {
    fn eq(&self, other: &Surd) -> bool {
        self.terms == other.terms || (self - other).is_zero()
    }
}

impl Eq for Surd {}

impl Ord for Surd {
    fn cmp(&self, other: &Surd) -> Ordering {
        (self - other).sign()
    }
}

impl PartialOrd for Surd {
    fn partial_cmp(&self, other: &Surd) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Surd {
    /// By the square and the sign of each term, which a hidden square does not change.
    fn hash<H: Hasher>(&self, state: &mut H) {
        let hashes = self.terms().map(|(radicand, coefficient)| {
            let signed_square = &(coefficient * &coefficient.abs()) * &radicand.clone().into();
            FxBuildHasher.hash_one(signed_square)
        });
        hashes.fold(0, u64::wrapping_add).hash(state);
    }
}

/// As text of the language, over one denominator.
impl fmt::Display for Surd {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rational) = self.to_number() {
            return rational.fmt(out);
        }
        let denominator = self.common_denominator();
        let numerator = self.scaled(&denominator).sum_as_text();
        match self.terms.len() {
            _ if denominator == Number::ONE => out.write_str(&numerator),
            1 => write!(out, "{numerator} / {denominator}"),
            _ => write!(out, "({numerator}) / {denominator}"),
        }
    }
}

impl Surd {
    fn common_denominator(&self) -> Number {
        let widen = |common: Number, coefficient: &Number| {
            let (_, missing) = (coefficient * &common).to_ratio().into_raw();
            &common * &missing.into()
        };
        self.terms.values().fold(Number::ONE, widen)
    }

    fn sum_as_text(&self) -> String {
        let mut text = String::new();
        for (radicand, coefficient) in self.terms() {
            text += match (text.is_empty(), coefficient.is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            let size = coefficient.abs();
            let root = format!("sqrt({})", number::to_decimal(radicand));
            text += &match size {
                _ if radicand.is_one() => size.to_string(),
                Number::Small(1) => root,
                _ => format!("{size} * {root}"),
            };
        }
        text
    }
}
