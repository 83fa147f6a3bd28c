//! A proper hypergeometric term in n and k: a polynomial, two powers, and factorials of linear forms.
//!
//! A term is used only where no factorial has a negative argument. There each of them is neither 0
//! nor infinite, and shifting it multiplies it by a polynomial, with no exceptions.

use super::line::{Line, constant};
use crate::counting::algebra::attempt::{OrDecline, require};
use crate::counting::algebra::expression::Named;
use crate::counting::algebra::rational::{Bivariate, Univariate};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// The most linear factors by which a term and its shift may differ.
const MOST_FACTORS: i64 = 120;

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub polynomial: Bivariate,
    pub kernel: Kernel,
}

/// `base_of_n^n * base_of_k^k`, times the factorials, each to its power.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Kernel {
    pub base_of_n: Number,
    pub base_of_k: Number,
    pub factorials: Vec<(Line, i64)>,
}

impl From<Bivariate> for Term {
    fn from(polynomial: Bivariate) -> Term {
        let kernel = Kernel {
            base_of_n: Number::ONE,
            base_of_k: Number::ONE,
            factorials: Vec::new(),
        };
        Term { polynomial, kernel }
    }
}

impl Term {
    pub fn times(&self, other: &Term) -> Term {
        let mut factorials = self.kernel.factorials.clone();
        for (form, power) in &other.kernel.factorials {
            match factorials.iter_mut().find(|(own, _)| own == form) {
                Some((_, own)) => *own += power,
                None => factorials.push((*form, *power)),
            }
        }
        factorials.retain(|(_, power)| *power != 0);
        factorials.sort();
        let kernel = Kernel {
            base_of_n: &self.kernel.base_of_n * &other.kernel.base_of_n,
            base_of_k: &self.kernel.base_of_k * &other.kernel.base_of_k,
            factorials,
        };
        let polynomial = &self.polynomial * &other.polynomial;
        Term { polynomial, kernel }
    }

    pub fn scaled(mut self, factor: &Bivariate) -> Term {
        self.polynomial = &self.polynomial * factor;
        self
    }

    pub fn at(&self, n: i64, k: i64) -> Result<Number> {
        budget::poll()?;
        let mut value = self.polynomial.at(&Univariate::linear(0, k)).at(&n.into());
        value = value.times(&self.kernel.base_of_n.pow(&n.into())?)?;
        value = value.times(&self.kernel.base_of_k.pow(&k.into())?)?;
        for (form, power) in &self.kernel.factorials {
            let factorial = Named::Factorial.apply(&[form.at(n, k).into()])?;
            value = value.times(&factorial.pow(&(*power).into())?)?;
        }
        Ok(value)
    }

    /// The term with `n + shift` in place of n, and a form in place of k. The factorials keep
    /// their places.
    pub fn substitute(&self, shift: i64, k: Line) -> Result<Term> {
        let Kernel {
            base_of_n,
            base_of_k,
            factorials,
        } = &self.kernel;
        let moved = |(form, power): &(Line, i64)| (form.substitute(shift, k), *power);
        let kernel = Kernel {
            base_of_n: base_of_n * &base_of_k.pow(&k.n.into())?,
            base_of_k: base_of_k.pow(&k.k.into())?,
            factorials: factorials.iter().map(moved).collect(),
        };
        let scale = &base_of_n.pow(&shift.into())? * &base_of_k.pow(&k.constant.into())?;
        let shifted = Bivariate::new(self.polynomial.iter().map(|part| part.shifted(shift)));
        let polynomial = &shifted.composed(&k.polynomial()) * &constant(scale);
        Ok(Term { polynomial, kernel })
    }

    /// Writes shifts of one term as polynomials times one kernel. Each factorial of that has an
    /// argument which one of the shifts has too: the least above the line, and the greatest below.
    pub fn over_common_kernel(shifts: &[Term]) -> Result<(Kernel, Vec<Bivariate>)> {
        let mut kernel = shifts.first().or_decline()?.kernel.clone();
        let mut polynomials: Vec<Bivariate> = shifts.iter().map(|t| t.polynomial.clone()).collect();
        for (place, (common, power)) in kernel.factorials.iter_mut().enumerate() {
            let forms = shifts.iter().map(|term| term.kernel.factorials[place].0);
            let extreme = if *power > 0 {
                forms.clone().min()
            } else {
                forms.clone().max()
            };
            *common = extreme.or_decline()?;
            for (polynomial, form) in polynomials.iter_mut().zip(forms) {
                budget::poll()?;
                *polynomial = &*polynomial * &product(&between(*common, form, *power)?);
            }
        }
        Ok((kernel, polynomials))
    }

    /// The sequence of a term without k, from an n after which its factorials are defined.
    pub fn sequence(&self, start: i64) -> Result<Recurrent> {
        let terms = |count| (start..).take(count).map(|n| self.at(n, 0)).collect();
        let polynomial = self.polynomial.coefficient(0);
        if polynomial.is_empty() {
            return Recurrent::constant(start, Number::ZERO);
        }
        let base = &self.kernel.base_of_n;
        if self.kernel.factorials.is_empty() {
            let multipliers = Univariate::new([Number::ONE, -base]).raised(polynomial.len());
            return Recurrent::with_constants(start, &multipliers, 0, terms);
        }
        // With t = p K, it holds that t(n + 1) below(n) p(n) = t(n) above(n) p(n + 1).
        let [above, below] = self.kernel.growth(|form| form.n)?;
        let above = product(&above).coefficient(0).shifted(-1).scaled(&-base);
        let below = product(&below).coefficient(0).shifted(-1);
        let operator = vec![&below * &polynomial.shifted(-1), &above * &polynomial];
        Recurrent::new(start, operator, start + 1, terms)
    }
}

impl Kernel {
    /// The linear factors above and below in the ratio by which the factorials grow, when each
    /// argument grows by its `step`. All are positive where the kernel is defined before and after.
    pub fn growth(&self, step: impl Fn(&Line) -> i64) -> Result<[Vec<Line>; 2]> {
        let mut above = Vec::new();
        let mut below = Vec::new();
        for (form, power) in &self.factorials {
            let side = if step(form) * power > 0 {
                &mut above
            } else {
                &mut below
            };
            side.extend(between(*form, form.plus(step(form)), *power)?);
            require(side.len() as i64 <= MOST_FACTORS)?;
        }
        above.retain(
            |factor| match below.iter().position(|other| other == factor) {
                Some(place) => {
                    below.swap_remove(place);
                    false
                }
                None => true,
            },
        );
        Ok([above, below])
    }
}

/// The factors of the larger of two factorials that the smaller lacks, each as often as the size
/// of `power`. The forms differ by a constant.
fn between(one: Line, other: Line, power: i64) -> Result<Vec<Line>> {
    let count = (one.constant - other.constant).abs();
    require(count * power.abs() <= MOST_FACTORS)?;
    let factors = (1..=count).map(|step| one.min(other).plus(step));
    Ok(Vec::from_iter(factors).repeat(power.unsigned_abs() as usize))
}

pub(super) fn product(factors: &[Line]) -> Bivariate {
    let times = |product, factor: &Line| &product * &factor.polynomial();
    factors.iter().fold(Bivariate::one(), times)
}
