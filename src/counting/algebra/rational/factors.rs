//! The factors of a polynomial that a closed form can use: linear, cyclotomic and quadratic ones.
//! What is left stays whole, though it may have factors of higher degree.

use itertools::iproduct;

use super::ring::Univariate;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::{self, Number};

/// Roots of unity are looked for up to this order.
const LONGEST_PERIOD: usize = 1000;

/// Quadratic factors are looked for while the values whose divisors are tried are at most this.
const LARGEST_TRIED: i64 = 1_000_000;
const MOST_TRIALS: usize = 20_000;

#[derive(Clone, Debug)]
pub(crate) struct Factor {
    /// Primitive, with a positive leading coefficient.
    pub polynomial: Univariate,
    pub times: usize,
    /// The order of its roots, if they are roots of unity.
    pub period: Option<usize>,
}

impl Univariate {
    /// Coprime factors, whose product is the primitive part.
    pub fn factors(&self) -> Result<Vec<Factor>> {
        let mut factoring = Factoring {
            rest: self.primitive()?,
            factors: Vec::new(),
        };
        for root in self.rational_roots()?.iter().rev() {
            let period = match root {
                Number::Small(1) => Some(1),
                Number::Small(-1) => Some(2),
                _ => None,
            };
            let linear = Univariate::new([-&root.numerator(), root.denominator()]);
            factoring.take(linear, period)?;
        }
        factoring.take_cyclotomic()?;
        factoring.take_others()?;
        Ok(factoring.factors)
    }
}

struct Factoring {
    rest: Univariate,
    factors: Vec<Factor>,
}

impl Factoring {
    /// Divides by a polynomial as often as it goes.
    fn take(&mut self, polynomial: Univariate, period: Option<usize>) -> Result<()> {
        let mut times = 0;
        while let Some(quotient) = self.rest.exact_quotient(&polynomial)? {
            self.rest = quotient;
            times += 1;
        }
        if times > 0 {
            self.factors.push(Factor {
                polynomial,
                times,
                period,
            });
        }
        Ok(())
    }

    /// A factor's value at 2 divides that of the whole, which spares most long divisions.
    fn take_cyclotomic(&mut self) -> Result<()> {
        let two = Number::from(2);
        let value = self.rest.at(&two);
        for period in 3..=LONGEST_PERIOD {
            // Up to the longest period, the totient is more than a sixth of it.
            if period > 6 * self.rest.degree() {
                break;
            }
            if number::totient(period as u64) > self.rest.degree() as u64 {
                continue;
            }
            let candidate = cyclotomic(period)?;
            if value.modulo(&candidate.at(&two))?.is_zero() {
                self.take(candidate, Some(period))?;
            }
        }
        Ok(())
    }

    /// Takes the factors that are repeated most often first, so that each piece is squarefree.
    fn take_others(&mut self) -> Result<()> {
        while self.rest.degree() > 0 {
            let mut piece = self.rest.clone();
            loop {
                let repeated = piece.gcd(&piece.derivative())?;
                if repeated.degree() == 0 {
                    break;
                }
                piece = repeated;
            }
            self.take(quadratic_factor(&piece)?.unwrap_or(piece), None)?;
        }
        Ok(())
    }
}

/// The polynomial whose roots are the roots of unity of this order, with the constant term 1.
///
/// It is the product of (1 - x^(order / d))^mu(d) over the divisors d, taken as a power series.
pub(crate) fn cyclotomic(order: usize) -> Result<Univariate> {
    let mut series = Univariate::one_up_to(number::totient(order as u64) as usize);
    for divisor in (1..=order).filter(|divisor| order.is_multiple_of(*divisor)) {
        match moebius(divisor) {
            1 => series.multiply_by_one_minus_x_to(order / divisor)?,
            -1 => series.divide_by_one_minus_x_to(order / divisor)?,
            _ => {}
        }
    }
    Ok(series)
}

fn moebius(n: usize) -> i8 {
    match (2..=n).find(|prime| n.is_multiple_of(*prime)) {
        None => 1,
        Some(prime) if (n / prime).is_multiple_of(prime) => 0,
        Some(prime) => -moebius(n / prime),
    }
}

/// Kronecker's method, for a polynomial with no rational root: a factor's leading coefficient and
/// its values at 0 and 1 divide those of the whole, and they determine a quadratic.
fn quadratic_factor(whole: &Univariate) -> Result<Option<Univariate>> {
    if whole.degree() < 4 {
        return Ok(None);
    }
    let leading = divisors(&whole.leading())?;
    let leading = leading.iter().filter(|divisor| !divisor.is_negative());
    let at_zero = divisors(&whole.coefficient(0))?;
    let at_one = divisors(&whole.at(&Number::ONE))?;
    let probe = Number::from(101);
    let at_probe = whole.at(&probe);
    for (a, c, sum) in iproduct!(leading, &at_zero, &at_one).take(MOST_TRIALS) {
        budget::poll()?;
        let candidate = Univariate::new([c.clone(), &(sum - a) - c, a.clone()]);
        let value = candidate.at(&probe);
        if !value.is_zero()
            && at_probe.modulo(&value)?.is_zero()
            && whole.exact_quotient(&candidate)?.is_some()
        {
            return candidate.primitive().map(Some);
        }
    }
    Ok(None)
}

/// The divisors of both signs, or none if the number is too large to try.
fn divisors(value: &Number) -> Result<Vec<Number>> {
    let Some(size @ 1..=LARGEST_TRIED) = value.abs().to_i64() else {
        return Ok(Vec::new());
    };
    let positive = number::divisors(&size.unsigned_abs().into())?;
    let positive = positive.into_iter().map(Number::from);
    Ok(positive.flat_map(|d| [-&d, d]).collect())
}
