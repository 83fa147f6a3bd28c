//! Polynomials and powers as formulas.

use itertools::Itertools;

use crate::counting::algebra::expression::Expression;
use crate::counting::algebra::rational::{Factor, Univariate};
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// A power takes up at most so many factors of its coefficient, as `2^(n - 3)` does.
const FURTHEST_SHIFT: i64 = 24;

/// Writes formulas in `name` that must be defined from `from` on.
#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    pub name: &'a str,
    pub from: i64,
}

impl Speller<'_> {
    pub fn variable(self) -> Expression {
        Expression::name(self.name)
    }

    pub fn linear(self, slope: i64, constant: i64) -> Expression {
        self.descending(&Univariate::linear(slope, constant))
    }

    fn terms(self, polynomial: &Univariate) -> impl DoubleEndedIterator<Item = Expression> {
        polynomial
            .nonzero_terms()
            .map(move |(power, number)| match power {
                0 => number.clone().into(),
                _ => Expression::from(number.clone()) * self.variable().pow(power as i64),
            })
    }

    pub fn descending(self, polynomial: &Univariate) -> Expression {
        Expression::sum(self.terms(polynomial).rev())
    }

    pub fn ascending(self, polynomial: &Univariate) -> Expression {
        Expression::sum(self.terms(polynomial))
    }

    /// Multiplied out, over one denominator.
    pub fn expanded(self, polynomial: &Univariate) -> Result<Expression> {
        let denominator = polynomial.content().denominator();
        Ok(self.descending(&polynomial.scaled(&denominator)) / denominator.into())
    }

    /// A number times its factors, or times itself multiplied out if that is much lighter.
    pub fn factored(self, polynomial: &Univariate) -> Result<Expression> {
        let content = Expression::from(polynomial.content());
        if polynomial.degree() == 0 {
            return Ok(polynomial.coefficient(0).into());
        }
        let factors = polynomial.factors()?;
        let factored = self.product(&factors);
        let whole = self.descending(&polynomial.primitive()?);
        let splits = factors.iter().all(|factor| factor.polynomial.degree() == 1);
        let allowance = if polynomial.coefficient(0).is_zero() {
            3
        } else {
            0
        };
        let is_lighter = !splits && whole.weight() + allowance < factored.weight();
        Ok(content * if is_lighter { whole } else { factored })
    }

    /// n first, and then the others from the simplest.
    fn product(self, factors: &[Factor]) -> Expression {
        let simplicity = |factor: &&Factor| {
            let polynomial = &factor.polynomial;
            let constant = polynomial.coefficient(0);
            (
                polynomial.degree(),
                polynomial.leading(),
                constant.abs(),
                constant,
            )
        };
        let power = |factor: &Factor| self.descending(&factor.polynomial).pow(factor.times as i64);
        Expression::product(factors.iter().sorted_by_key(simplicity).map(power))
    }

    /// The neatest form, which may have binomial coefficients.
    pub fn polynomial(self, polynomial: &Univariate) -> Result<Expression> {
        if polynomial.degree() <= 1 {
            return Ok(Expression::lightest(
                self.expanded(polynomial)?,
                [self.factored(polynomial)?],
            ));
        }
        let plain = self.factored(polynomial)?;
        if polynomial.content().is_integer() {
            return Ok(plain);
        }
        let others = [
            self.with_binomials(polynomial)?,
            self.sum_of_binomials(polynomial),
        ];
        Ok(Expression::lightest(plain, others.into_iter().flatten()))
    }

    /// Takes each run of factors (n + a)(n + a - 1)… as a binomial, if that leaves no fraction.
    fn with_binomials(self, polynomial: &Univariate) -> Result<Option<Expression>> {
        let mut rest = polynomial.clone();
        let mut binomials = Vec::new();
        while !rest.content().is_integer() {
            let roots = rest.rational_roots()?;
            let roots: Vec<i64> = roots.iter().filter_map(Number::to_i64).collect();
            let runs = roots
                .chunk_by(|a, b| a + 1 == *b)
                .filter(|run| run[0] <= self.from);
            let Some(run @ [lowest, _, ..]) = runs.max_by_key(|run| run.len()) else {
                return Ok(None);
            };
            for (place, root) in (1..).zip(run) {
                rest = rest
                    .over(&Univariate::linear(1, -root))?
                    .scaled(&Number::Small(place));
            }
            binomials.push(Expression::binomial(
                self.linear(1, -lowest),
                (run.len() as i64).into(),
            ));
        }
        Ok(Some(self.factored(&rest)? * with_powers(binomials)))
    }

    /// Newton's form, such as `C(n, 4) + C(n, 2) + 1`, if it has at most three small multiples.
    fn sum_of_binomials(self, polynomial: &Univariate) -> Option<Expression> {
        let term = |(k, multiple): (usize, &Number)| {
            let binomial = match k {
                0 => 1.into(),
                1 => self.variable(),
                _ => Expression::binomial(self.variable(), (k as i64).into()),
            };
            Expression::from(multiple.clone()) * binomial
        };
        let differences = differences(polynomial);
        let terms = differences.nonzero_terms().rev().map(term).collect_vec();
        let is_small = |multiple: &Number| matches!(multiple, Number::Small(-99..=99));
        if self.from < 0 || terms.len() > 3 || !differences.iter().all(is_small) {
            return None;
        }
        Some(Expression::sum(terms))
    }

    /// Writes `coefficient * base^n` as a simpler number times `base^(n + shift)`.
    pub fn power(self, coefficient: &Number, base: &Number) -> Result<(Number, Expression)> {
        if *base == Number::ONE {
            return Ok((coefficient.clone(), 1.into()));
        }
        let mut options = Vec::new();
        for shift in (-FURTHEST_SHIFT..=FURTHEST_SHIFT).sorted_by_key(|shift| shift.abs()) {
            options.push((coefficient.over(&base.pow(&shift.into())?)?, shift));
        }
        let is_sign = base.abs() == Number::ONE;
        let awkwardness = |(left, shift): &(Number, i64)| {
            let is_plain = left.abs() == Number::ONE && !(is_sign && left.is_negative());
            let is_whole = left.is_integer() || base.numerator().abs() == Number::ONE;
            (!is_plain, !is_whole, shift.abs())
        };
        let (left, shift) = options
            .into_iter()
            .min_by_key(awkwardness)
            .unwrap_or((coefficient.clone(), 0));
        let exponent = self.linear(1, shift);
        if base.numerator() == Number::ONE {
            return Ok((
                left,
                Expression::from(base.denominator()).pow(exponent).pow(-1),
            ));
        }
        Ok((left, Expression::from(base.clone()).pow(exponent)))
    }

    /// A polynomial times `base^n`.
    pub fn times_power(self, polynomial: &Univariate, base: &Number) -> Result<Expression> {
        if *base == Number::ONE {
            return self.polynomial(polynomial);
        }
        let (left, power) = self.power(&polynomial.content(), base)?;
        let rest = polynomial.primitive()?.scaled(&left);
        match rest.degree() {
            0 | 1 => Ok(self.factored(&rest)? * power),
            _ => Ok(self.polynomial(&rest)? * power),
        }
    }
}

/// The multiples of C(n, 0), C(n, 1) and so on that add up to the polynomial.
pub(super) fn differences(polynomial: &Univariate) -> Univariate {
    let mut values = (0..polynomial.len())
        .map(|n| polynomial.at(&n.into()))
        .collect_vec();
    for done in 1..values.len() {
        for place in (done..values.len()).rev() {
            values[place] = &values[place] - &values[place - 1];
        }
    }
    Univariate::new(values)
}

/// A product in which equal factors are one power.
pub(super) fn with_powers(factors: Vec<Expression>) -> Expression {
    let counted = factors.into_iter().sorted().dedup_with_count();
    Expression::product(counted.map(|(times, factor)| factor.pow(times as i64)))
}

/// A sum that begins with a positive term, if it has one.
pub(super) fn positive_first(sum: &Expression) -> Expression {
    let mut terms = sum.terms().to_vec();
    let is_positive = |term: &Expression| !term.split_coefficient().0.is_negative();
    if let Some(first) = terms.iter().position(is_positive) {
        terms[..=first].rotate_right(1);
    }
    Expression::sum(terms)
}
