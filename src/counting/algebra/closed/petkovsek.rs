//! The hypergeometric solutions of a recurrence, by Petkovšek's algorithm.
//!
//! The ratio of such a solution is z A(n) C(n + 1) / (B(n) C(n)), where A divides the coefficient
//! of the earliest term and B that of the latest. For each A and B, the leading coefficients give
//! z, and C is a polynomial solution of what is left.

use itertools::{Itertools, iproduct};

use crate::counting::algebra::attempt::{found, require, spend};
use crate::counting::algebra::rational::{Ratio, Univariate, first_dependency};
use crate::counting::algebra::recurrent::Recurrent;

use crate::counting::fault::Result;
use crate::counting::number::Number;

const HIGHEST_ORDER: usize = 5;
const HIGHEST_DEGREE: usize = 10;
const MOST_PAIRS: usize = 2000;

/// The ratio t(n) / t(n - 1) of each solution that is found, up to as many as the order.
pub(super) fn ratios(sequence: &Recurrent) -> Result<Vec<Ratio>> {
    let order = sequence.order();
    require((1..=HIGHEST_ORDER).contains(&order))?;
    let forward = sequence.operator().iter().rev();
    let forward = forward.map(|p| p.shifted(order as i64)).collect_vec();
    let tops = divisors(&forward[0])?;
    let bottoms = divisors(&forward[order].shifted(1 - order as i64))?;
    let pairs = iproduct!(&tops, &bottoms).sorted_by_key(|(a, b)| a.degree() + b.degree());
    let mut ratios = Vec::new();
    for (a, b) in pairs.take(MOST_PAIRS) {
        for ratio in solutions(&forward, a, b)? {
            if !ratios.contains(&ratio) {
                ratios.push(ratio);
            }
        }
        if ratios.len() >= order {
            break;
        }
    }
    Ok(ratios)
}

fn divisors(polynomial: &Univariate) -> Result<Vec<Univariate>> {
    let mut divisors = vec![Univariate::one()];
    for factor in polynomial.factors()? {
        let powers = (0..=factor.times).map(|times| factor.polynomial.raised(times));
        divisors = iproduct!(powers, &divisors)
            .map(|(a, b)| &a * b)
            .take(MOST_PAIRS)
            .collect();
    }
    Ok(divisors)
}

fn solutions(forward: &[Univariate], a: &Univariate, b: &Univariate) -> Result<Vec<Ratio>> {
    let order = forward.len() - 1;
    let factor = |i: usize, j: usize| if j < i { a } else { b };
    let head = |(i, p): (usize, &Univariate)| {
        (0..order).try_fold(Head::of(p, 0)?, |head, j| {
            Ok(head.times(Head::of(factor(i, j), j)?))
        })
    };
    let heads = forward
        .iter()
        .enumerate()
        .map(head)
        .collect::<Result<Vec<Head>>>()?;
    let degree = heads.iter().map(|head| head.degree).fold(0, usize::max);
    let leading = Univariate::new(heads.iter().map(|head| head.coefficient(degree)));
    let second = Univariate::new(heads.iter().map(|head| head.coefficient_below(degree)));
    let mut ratios = Vec::new();
    for z in leading.rational_roots()?.iter().filter(|z| !z.is_zero()) {
        // At a simple root, the coefficients after the leading ones give the degree of C.
        let slope = z * &leading.derivative().at(z);
        if !slope.is_zero() && (-&second.at(z)).over(&slope)?.to_natural().is_none() {
            continue;
        }
        spend(order * degree * (degree + HIGHEST_DEGREE), z)?;
        let multiplier = |(i, p): (usize, &Univariate)| {
            (0..order).fold(p.clone(), |product, j| {
                &product * &factor(i, j).shifted(j as i64)
            })
        };
        let multipliers = forward.iter().enumerate().map(multiplier).collect_vec();
        if let Some(c) = found(polynomial_solution(&multipliers, z, degree))? {
            let above = (&a.shifted(-1) * &c).scaled(z);
            ratios.push(Ratio::new(&above, &(b * &c).shifted(-1))?);
        }
    }
    Ok(ratios)
}

/// The two highest coefficients of a polynomial, which rule out most pairs at little cost.
struct Head {
    degree: usize,
    leading: Number,
    second: Number,
}

impl Head {
    /// That of p(n + shift).
    fn of(p: &Univariate, shift: usize) -> Result<Head> {
        spend(4, &p.leading())?;
        let second = p
            .degree()
            .checked_sub(1)
            .map_or(Number::ZERO, |power| p.coefficient(power));
        Ok(Head {
            degree: p.degree(),
            leading: p.leading(),
            second: &second + &(&p.leading() * &(shift * p.degree()).into()),
        })
    }

    fn times(self, other: Head) -> Head {
        Head {
            degree: if self.leading.is_zero() {
                0
            } else {
                self.degree + other.degree
            },
            leading: &self.leading * &other.leading,
            second: &(&self.leading * &other.second) + &(&self.second * &other.leading),
        }
    }

    /// The coefficient of a power that is not below the degree.
    fn coefficient(&self, power: usize) -> Number {
        if power == self.degree {
            self.leading.clone()
        } else {
            Number::ZERO
        }
    }

    /// The coefficient of the power before that one.
    fn coefficient_below(&self, power: usize) -> Number {
        if power == self.degree {
            self.second.clone()
        } else {
            self.coefficient(power - 1)
        }
    }
}

/// The lowest polynomial C for which the sum of z^i multipliers[i](n) C(n + i) is 0.
fn polynomial_solution(
    multipliers: &[Univariate],
    z: &Number,
    degree: usize,
) -> Result<Univariate> {
    let mut parts = Vec::new();
    for (i, multiplier) in multipliers.iter().enumerate() {
        parts.push(multiplier.scaled(&z.pow(&i.into())?));
    }
    let mut columns = Vec::new();
    for _ in 0..=HIGHEST_DEGREE {
        let mut image = parts
            .iter()
            .fold(Univariate::zero(), |sum, part| &sum + part);
        image.resize(degree + HIGHEST_DEGREE + 1);
        columns.push(image.into_coefficients());
        for (i, part) in (0..).zip(&mut parts) {
            *part = &*part * &Univariate::linear(1, i);
        }
    }
    Ok(Univariate::new(first_dependency(&columns)?))
}
