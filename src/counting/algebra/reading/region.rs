//! Settles the signs, branches and roundings in a formula, where n is large and k is just above a
//! given multiple of it. Each sign that was used is kept, so that the caller can work out exactly
//! how far that region reaches.

use num_integer::Integer;

use super::line::{Line, Names, constant};
use crate::counting::algebra::attempt::{OrDecline, decline, found, require};
use crate::counting::algebra::expression::{Condition, Expression, Named, Relation};
use crate::counting::algebra::rational::{Bivariate, Univariate};
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// No name is split into more residue classes than this.
pub(super) const LONGEST_PERIOD: i64 = 1000;

/// A binomial coefficient is taken as a polynomial up to this degree.
const MOST_FACTORS: i64 = 100;

pub(super) struct Region<'a> {
    pub names: Names<'a>,
    /// k is a little more than this multiple of n.
    pub slope: i64,
    /// The forms that were taken not to be negative.
    pub assumed: Vec<Line>,
    /// More could be settled in each residue class of n, or of k, modulo these.
    pub period_of_n: i64,
    pub period_of_k: i64,
}

impl<'a> Region<'a> {
    pub fn new(names: Names<'a>, slope: i64) -> Region<'a> {
        Region {
            names,
            slope,
            assumed: Vec::new(),
            period_of_n: 1,
            period_of_k: 1,
        }
    }

    /// The least n from `from` on after which all that was assumed holds, along the line `k`.
    pub fn holds_from(&self, k: Line, from: i64) -> Result<i64> {
        let later = |from, form: &Line| form.substitute(0, k).natural_from(from);
        self.assumed.iter().try_fold(from, later)
    }

    /// Whether the form is 0 or more here.
    pub fn is_natural(&mut self, form: Line) -> bool {
        let growth = form.n + form.k * self.slope;
        let is_natural = [growth, form.k, form.constant] >= [0; 3];
        let known = if is_natural {
            form
        } else {
            form.negated().plus(-1)
        };
        self.assumed.push(known);
        is_natural
    }

    /// Whether a linear form, or any polynomial in n alone, is 0 or more here.
    fn is_not_negative(&mut self, polynomial: &Bivariate) -> Result<bool> {
        let content = Number::content(polynomial.iter().flat_map(|part| part.iter()));
        let integral = polynomial * &constant(Number::ONE.over(&content)?);
        if let Some(form) = found(Line::of(&integral))? {
            return Ok(self.is_natural(form));
        }
        let [in_n] = &integral[..] else {
            return decline();
        };
        // Once all the coefficients of p(n + bound) have one sign, so has p from `bound` on.
        let is_negative = in_n.leading().is_negative();
        let keeps_sign = |bound: &i64| {
            let shifted = in_n.shifted(*bound);
            shifted.iter().all(|term| term.is_negative() == is_negative)
        };
        let bound = (0..12).map(|bits| 1 << bits).find(keeps_sign);
        self.assumed.push(Line::of_n(1, -bound.or_decline()?));
        Ok(!is_negative)
    }

    fn is_at_most(&mut self, left: &Expression, right: &Expression) -> Result<bool> {
        let gap = self.names.polynomial(&(right.clone() - left.clone()))?;
        self.is_not_negative(&gap)
    }

    /// An equal formula here, defined at the same places, without what could be settled.
    pub fn settle(&mut self, formula: &Expression) -> Expression {
        match formula {
            Expression::If(test, then, otherwise) => match self.truth(test) {
                Ok(true) => self.settle(then),
                Ok(false) => self.settle(otherwise),
                Err(_) => formula.clone(),
            },
            Expression::Fold(fold) => {
                let mut fold = fold.clone();
                fold.from = self.settle(&fold.from);
                fold.to = self.settle(&fold.to);
                Expression::Fold(fold)
            }
            _ => {
                let formula = formula.map_parts(&mut |part| self.settle(part));
                match &formula {
                    Expression::Call(function, arguments) => {
                        self.settle_call(*function, arguments).unwrap_or(formula)
                    }
                    _ => formula,
                }
            }
        }
    }

    fn truth(&mut self, test: &Condition) -> Result<bool> {
        test.decide(&mut |left, relation, right| {
            let left = self.settle(left);
            let right = self.settle(right);
            Ok(match relation {
                Relation::AtMost => self.is_at_most(&left, &right)?,
                Relation::Less => !self.is_at_most(&right, &left)?,
                Relation::Equal | Relation::NotEqual => {
                    let are_equal =
                        self.is_at_most(&left, &right)? && self.is_at_most(&right, &left)?;
                    are_equal == (relation == Relation::Equal)
                }
            })
        })
    }

    fn settle_call(&mut self, function: Named, arguments: &[Expression]) -> Result<Expression> {
        match (function, arguments) {
            (Named::Floor, [x]) => Ok(x.clone() - self.fractional_part(x)?.into()),
            (Named::Ceil, [x]) => Ok(x.clone() + self.fractional_part(&-x.clone())?.into()),
            (Named::Mod, [x, modulus]) => Ok(self.remainder(x, &modulus.evaluate(&[])?)?.into()),
            (Named::Gcd, [Expression::Number(fixed), x] | [x, Expression::Number(fixed)]) => {
                let remainder = self.remainder(x, fixed)?;
                Ok(function.apply(&[remainder, fixed.clone()])?.into())
            }
            (Named::Cycle, [x, entries @ ..]) => {
                let mut values = vec![self.remainder(x, &entries.len().into())?];
                for entry in entries {
                    values.push(entry.evaluate(&[])?);
                }
                Ok(function.apply(&values)?.into())
            }
            (Named::Abs, [x]) if self.is_at_most(&0.into(), x)? => Ok(x.clone()),
            (Named::Abs, [x]) => Ok(-x.clone()),
            (Named::Min | Named::Max, [first, others @ ..]) => {
                let mut best = first;
                for other in others {
                    if self.is_at_most(best, other)? == (function == Named::Max) {
                        best = other;
                    }
                }
                Ok(best.clone())
            }
            (Named::DoubleFactorial, [x]) => self.double_factorial(x),
            (Named::Binomial, [top, _]) if self.names.line(top).is_ok() => decline(),
            (Named::Binomial | Named::GeneralBinomial, [top, bottom]) => {
                if function == Named::Binomial {
                    self.require_natural(top)?;
                }
                let polynomial = choosing(&self.names.polynomial(top)?, bottom)?;
                Ok(self.names.spell(&polynomial))
            }
            _ => decline(),
        }
    }

    /// A polynomial in n is an integer everywhere if it is at one more point than its degree.
    fn require_natural(&mut self, formula: &Expression) -> Result<()> {
        let polynomial = self.names.polynomial(formula)?;
        require(polynomial.degree() == 0)?;
        let in_n = polynomial.coefficient(0);
        require((0..in_n.len()).all(|n| in_n.at(&n.into()).is_integer()))?;
        require(self.is_not_negative(&polynomial)?)
    }

    /// (2m)!! is 2^m m!, and (2m - 1)!! is (2m)! / (2^m m!).
    fn double_factorial(&mut self, x: &Expression) -> Result<Expression> {
        let parity = self.remainder(x, &2.into())?;
        require(parity.is_integer())?;
        let even = x.clone() + parity.clone().into();
        let half = even.clone() / 2.into();
        let of_even = Expression::from(2).pow(half.clone()) * half.factorial();
        if parity.is_zero() {
            return Ok(of_even);
        }
        Ok(even.factorial() / of_even)
    }

    fn remainder(&mut self, x: &Expression, modulus: &Number) -> Result<Number> {
        let quotient = x.clone() * Number::ONE.over(modulus)?.into();
        Ok(&self.fractional_part(&quotient)? * modulus)
    }

    /// That of a polynomial whose coefficients are integers, but for the constant. For another
    /// polynomial, it notes the residue classes in which they would be.
    fn fractional_part(&mut self, x: &Expression) -> Result<Number> {
        let polynomial = self.names.polynomial(x)?;
        let without_k = polynomial.coefficient(0);
        let of_n = denominator(without_k.iter().skip(1))?;
        let of_k = denominator(polynomial.iter().skip(1).flat_map(|part| part.iter()))?;
        if of_n > 1 || of_k > 1 {
            self.period_of_n = self.period_of_n.lcm(&of_n).min(LONGEST_PERIOD + 1);
            self.period_of_k = self.period_of_k.lcm(&of_k).min(LONGEST_PERIOD + 1);
            return decline();
        }
        let constant = without_k.coefficient(0);
        Ok(&constant - &constant.floor())
    }
}

fn denominator<'a>(numbers: impl Iterator<Item = &'a Number>) -> Result<i64> {
    let common = Number::content(numbers).denominator().to_i64();
    common
        .filter(|common| *common <= LONGEST_PERIOD)
        .or_decline()
}

/// top (top - 1) … (top - bottom + 1) / bottom!, for a small natural `bottom`.
pub(super) fn choosing(top: &Bivariate, bottom: &Expression) -> Result<Bivariate> {
    let factors = bottom.as_integer().or_decline()?;
    let degree = top
        .iter()
        .map(Univariate::degree)
        .fold(top.degree(), usize::max);
    require((0..=MOST_FACTORS / degree.max(1) as i64).contains(&factors))?;
    let mut product = Bivariate::one();
    for taken in 0..factors {
        let factor = top + &constant((-taken).into());
        product = &(&product * &factor) * &constant(Number::ONE.over(&(taken + 1).into())?);
    }
    Ok(product)
}
