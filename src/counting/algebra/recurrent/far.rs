//! One term far along a sequence. With constant coefficients it takes about log n steps.

use num_bigint::BigUint;

use super::sequence::Recurrent;
use crate::counting::algebra::rational::Univariate;
use crate::counting::budget;
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::number::{self, Number};

/// Below this many digits, a coefficient says little about how fast the terms grow.
const TELLING_DIGITS: f64 = 1000.0;

/// With polynomial coefficients every earlier term is needed, so the index is limited.
const FURTHEST_WALK: i64 = 10_000_000;

impl Recurrent {
    /// The term at an index that is not before the start.
    pub fn term(&self, index: &BigUint) -> Result<Number> {
        let steps = self.steps_to(index)?;
        let Some(denominator) = self.constants() else {
            return self.walk(&steps.into());
        };
        let [above, below] = self.halve(denominator, steps, |series, left| {
            check_growth(&series, left)?;
            Ok(series)
        })?;
        above.over(&below)
    }

    /// The same modulo a positive number, if the terms are integers with a constant recurrence.
    pub fn term_modulo(&self, index: &BigUint, modulus: &BigUint) -> Result<Option<BigUint>> {
        let shortest = self.shortened()?;
        let Some(denominator) = shortest.constants() else {
            return Ok(None);
        };
        let are_integers = shortest.first_terms().iter().all(Number::is_integer);
        if !are_integers || denominator.coefficient(0) != Number::ONE {
            return Ok(None);
        }
        let modulus = Number::from(modulus.clone());
        let reduce = |series: Univariate, _: &BigUint| {
            series.iter().map(|term| term.modulo(&modulus)).collect()
        };
        let [residue, _] = shortest.halve(denominator, self.steps_to(index)?, reduce)?;
        Ok(residue.modulo(&modulus)?.to_natural())
    }

    fn steps_to(&self, index: &BigUint) -> Result<BigUint> {
        let steps = (&Number::from(index.clone()) - &self.start().into()).to_natural();
        steps.or_internal("a term is not before the start")
    }

    /// A term as a numerator and a denominator, by Bostan and Mori's method.
    ///
    /// The series is p(x) / q(x) = p(x) q(-x) / (q(x) q(-x)), where the denominator is even. So the
    /// terms of one parity are again a rational series, in x^2. `tidy` sees each new polynomial.
    fn halve(
        &self,
        mut below: Univariate,
        mut steps: BigUint,
        tidy: impl Fn(Univariate, &BigUint) -> Result<Univariate>,
    ) -> Result<[Number; 2]> {
        let first = Univariate::from(self.first_terms().to_vec());
        let mut above = first.times_up_to(&below, first.degree())?;
        while steps != BigUint::ZERO {
            let signs = [Number::ONE, Number::from(-1)].into_iter().cycle();
            let mirror: Vec<Number> = below.iter().zip(signs).map(|(a, sign)| a * &sign).collect();
            let parity = usize::from(steps.bit(0));
            steps >>= 1;
            // No higher power than the one that is wanted matters.
            let degree = usize::try_from(&steps * 2_u8 + 1_u8).unwrap_or(usize::MAX);
            let half = |series: &Univariate, parity| {
                let product = series.times_up_to(&mirror, degree)?.into_coefficients();
                tidy(
                    product.into_iter().skip(parity).step_by(2).collect(),
                    &steps,
                )
            };
            above = half(&above, parity)?;
            below = half(&below, 0)?;
        }
        Ok([above.coefficient(0), below.coefficient(0)])
    }

    /// Works out each term in turn, and keeps only the latest.
    fn walk(&self, steps: &Number) -> Result<Number> {
        let Some(steps @ ..=FURTHEST_WALK) = steps.to_i64() else {
            let message =
                format!("this sequence is worked out only as far as term {FURTHEST_WALK}");
            return Err(Fault::limit(message));
        };
        let mut latest: Vec<Number> = self
            .first_terms()
            .iter()
            .take(steps as usize + 1)
            .cloned()
            .collect();
        for n in self.rule_from()..=self.start() + steps {
            budget::poll()?;
            latest.push(self.next_term(n, &latest)?);
            latest.drain(..latest.len().saturating_sub(self.order() + 1));
        }
        latest.pop().or_internal("a walk ends at a term")
    }
}

/// Refuses a term with too many digits. They grow in proportion to the steps that are left.
fn check_growth(series: &Univariate, steps_left: &BigUint) -> Result<()> {
    let digits = |term: &Number| number::log10(term.to_ratio().numer().magnitude());
    let most = series.iter().map(digits).fold(0.0, f64::max);
    let degree = series.degree().max(1) as f64;
    if most < TELLING_DIGITS * degree {
        return Ok(());
    }
    number::check_digits(most / degree * 10_f64.powf(number::log10(steps_left)))
}
