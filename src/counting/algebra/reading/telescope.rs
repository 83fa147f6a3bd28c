//! Zeilberger's creative telescoping, of which Gosper's algorithm is the case of order 0.
//!
//! For a term H it finds polynomials a_j(n) and a term G with
//!
//! ```text
//! a_0(n) H(n, k) + … + a_J(n) H(n + J, k) = G(n, k + 1) - G(n, k).
//! ```
//!
//! G is a polynomial times factorials, as Apagodu and Zeilberger set it up, so it has no poles. The
//! equation is summed only over those k that every one of the shifted sums covers. The few terms
//! that are left over at each end join the two values of G on the right side.

use super::line::{Line, constant};
use super::term::{Term, product};
use crate::counting::algebra::attempt::{decline, require};
use crate::counting::algebra::rational::{Bivariate, Eliminator, Univariate};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

const HIGHEST_ORDER: i64 = 6;
const MOST_UNKNOWNS: usize = 40;
const MOST_LEFT_OVER: i64 = 60;

/// The sum of a term over k from `low` to `high`. From n = `start` on, no factorial in that range
/// has a negative argument, and `low` is not above `high`.
pub(super) struct Summation<'a> {
    pub term: &'a Term,
    pub low: Line,
    pub high: Line,
    pub start: i64,
}

struct Certificate {
    /// a_0 to a_J.
    multipliers: Vec<Univariate>,
    /// G
    antidifference: Term,
}

impl Summation<'_> {
    pub fn sequence(&self) -> Result<Recurrent> {
        for order in 0..=HIGHEST_ORDER {
            if let Some(certificate) = certificate(self.term, order)? {
                return self.summed(&certificate, order)?.shortened();
            }
        }
        decline()
    }

    fn summed(&self, certificate: &Certificate, order: i64) -> Result<Recurrent> {
        // The equation is summed from `first` to just before `last`, so G is used up to `last`.
        let first = self.low.plus((self.low.n * order).max(0));
        let last = self.high.plus((self.high.n * order).min(0));
        let from = last.minus(first).natural_from(self.start)?;
        let boundary = |k| certificate.antidifference.substitute(0, k);
        let mut at_low = vec![boundary(first)?.scaled(&constant((-1).into()))];
        let mut at_high = vec![boundary(last)?];
        for (shift, multiplier) in (0..).zip(&certificate.multipliers) {
            let multiplier = Bivariate::constant(multiplier.clone());
            let term = |k| Ok(self.term.substitute(shift, k)?.scaled(&multiplier));
            let low = self.low.plus(self.low.n * shift);
            let high = self.high.plus(self.high.n * shift);
            at_low.extend(left_over(low, first.plus(-1), term)?);
            at_high.extend(left_over(last, high, term)?);
        }
        let right = added(&at_low)?.sequence(from)?;
        let right = right.plus(&added(&at_high)?.sequence(from)?)?;
        let left = certificate.multipliers.iter().rev();
        let left: Vec<Univariate> = left.map(|a| a.shifted(-order)).collect();
        let terms = |count| (self.start..).take(count).map(|n| self.at(n)).collect();
        let right = right.along(1, -order)?;
        right.solving(self.start, &left, from + order, terms)
    }

    fn at(&self, n: i64) -> Result<Number> {
        let mut range = self.low.at(n, 0)..=self.high.at(n, 0);
        range.try_fold(Number::ZERO, |sum, k| Ok(&sum + &self.term.at(n, k)?))
    }
}

/// The terms for k from `low` to `high`, which differ by a constant.
fn left_over(low: Line, high: Line, term: impl Fn(Line) -> Result<Term>) -> Result<Vec<Term>> {
    let gap = high.constant - low.constant;
    require(gap < MOST_LEFT_OVER)?;
    (0..=gap).map(|step| term(low.plus(step))).collect()
}

/// The sum of some shifts of one term.
fn added(shifts: &[Term]) -> Result<Term> {
    let (kernel, polynomials) = Term::over_common_kernel(shifts)?;
    let polynomial = polynomials.iter().fold(Bivariate::zero(), |a, b| &a + b);
    Ok(Term { polynomial, kernel })
}

/// Let K be the common kernel of the shifts, p_j their polynomials, and u / v the growth of K in k.
/// With G = v(k - 1) X(k) K, the equation is linear in the a_j and the coefficients of X:
/// u(k) X(k + 1) - v(k - 1) X(k) is the sum of the a_j p_j.
fn certificate(term: &Term, order: i64) -> Result<Option<Certificate>> {
    let shifts = (0..=order).map(|shift| term.substitute(shift, Line::K));
    let (kernel, polynomials) = Term::over_common_kernel(&shifts.collect::<Result<Vec<_>>>()?)?;
    let [above, below] = kernel.growth(|form| form.k)?;
    let above = &product(&above) * &constant(kernel.base_of_k.clone());
    let below = product(&below).composed(&Line::K.plus(-1).polynomial());
    let minus_below = &below * &constant((-1).into());
    let next = Line::K.plus(1).polynomial();
    let difference = |x: &Bivariate| &(&above * &x.composed(&next)) + &(&minus_below * x);

    let wanted = polynomials
        .iter()
        .map(Bivariate::degree)
        .fold(0, usize::max);
    let unknowns = (wanted + 3).saturating_sub(above.degree().max(below.degree()));
    require(unknowns <= MOST_UNKNOWNS)?;
    let mut eliminator = Eliminator::default();
    for power in 0..unknowns {
        eliminator.add(difference(&Bivariate::monomial(power)).into_coefficients())?;
    }
    for polynomial in &polynomials {
        let Some(mut solution) = eliminator.add(polynomial.to_vec())? else {
            continue;
        };
        let mut multipliers = solution.split_off(unknowns);
        multipliers.resize(polynomials.len(), Univariate::zero());
        let minus_x = Bivariate::new(solution);
        let pairs = polynomials.iter().zip(&multipliers);
        let error = pairs.fold(difference(&minus_x), |sum, (p, a)| &sum + &p.scaled(a));
        if !error.is_empty() {
            return Err(Fault::internal("a certificate meets its equation"));
        }
        let polynomial = &minus_below * &minus_x;
        return Ok(Some(Certificate {
            multipliers,
            antidifference: Term { polynomial, kernel },
        }));
    }
    Ok(None)
}
