//! A coefficient of a power of a sum of monomials, by the binomial or the multinomial theorem.

use itertools::Itertools;

use super::expansion;
use super::laurent::Laurent;
use super::multinomial::{Monomial, Multinomial, exponent};
use crate::counting::algebra::attempt::{OrDecline, attempt, decline, require};
use crate::counting::algebra::expression::{Expression, Named};
use crate::counting::algebra::rational::combination;
use crate::counting::fault::Result;
use crate::counting::number::Number;

const MOST_TERMS: usize = 12;

/// The one term of `(t1 + t2 + …)^power` that has a wanted monomial.
pub(crate) struct PowerOfSum {
    pub power: Number,
    /// If the power is not a natural number, there are two, and the lower comes first.
    pub choices: Vec<Choice>,
}

/// A term of the sum, and how many of the factors must supply it.
pub(crate) struct Choice {
    pub term: Expression,
    pub coefficient: Number,
    pub times: Number,
}

impl PowerOfSum {
    /// `None` unless the formula is such a power, and just one choice of terms gives the monomial.
    pub fn of(formula: &Expression, wanted: &Monomial) -> Result<Option<PowerOfSum>> {
        attempt(|| PowerOfSum::solve(formula, wanted))
    }

    /// The numbers of factors meet one linear equation for each variable, and add up to the power.
    fn solve(formula: &Expression, wanted: &Monomial) -> Result<PowerOfSum> {
        let (base, power) = as_power(formula)?;
        require(formula.names().iter().all(|name| wanted.contains_key(name)))?;
        require((2..=MOST_TERMS).contains(&base.terms().len()))?;
        let terms = base.terms().iter().map(one_term);
        let mut terms = terms.collect::<Result<Vec<OneTerm>>>()?;
        let is_natural = power.to_natural().is_some();
        if !is_natural {
            terms.sort_by_key(OneTerm::degree);
            require(terms.len() == 2 && terms[0].degree() < terms[1].degree())?;
        }
        let column = |monomial: &Monomial, last: Number| {
            let exponents = wanted.keys().map(|name| exponent(monomial, name).into());
            exponents.chain([last]).collect_vec()
        };
        let basis = terms.iter().map(|term| column(&term.monomial, Number::ONE));
        let counts = combination(basis.collect(), &column(wanted, power.clone()))?;
        let chosen = &counts[usize::from(!is_natural)..];
        require(chosen.iter().all(|count| count.to_natural().is_some()))?;
        let choice = |(term, times): (OneTerm, Number)| Choice {
            term: term.written,
            coefficient: term.coefficient,
            times,
        };
        let choices = terms.into_iter().zip(counts).map(choice).collect();
        let found = PowerOfSum { power, choices };
        let first = &found.choices[0];
        require(first.times.is_integer() || first.coefficient == Number::ONE)?;
        Ok(found)
    }

    /// The number of ways to choose which factors supply which term.
    pub fn ways(&self) -> Expression {
        let power = Expression::from(self.power.clone());
        if let [_, second] = &self.choices[..] {
            let function = match self.power.to_natural() {
                Some(_) => Named::Binomial,
                None => Named::GeneralBinomial,
            };
            return Expression::call(function, vec![power, second.times.clone().into()]);
        }
        let orders = self.choices.iter().filter(|choice| !choice.times.is_zero());
        let orders = orders.map(|choice| Expression::from(choice.times.clone()).factorial());
        power.factorial() / Expression::product(orders)
    }

    /// The coefficient, with its powers not worked out.
    pub fn coefficient(&self) -> Expression {
        let weighty =
            |choice: &&Choice| choice.coefficient != Number::ONE && !choice.times.is_zero();
        let powers = self.choices.iter().filter(weighty).map(|choice| {
            let [base, times] = [&choice.coefficient, &choice.times].map(|n| n.clone().into());
            Expression::Power(Box::new(base), Box::new(times))
        });
        self.ways() * Expression::product(powers)
    }
}

/// The innermost base, and the product of the exponents, of which only the inner may be a fraction.
fn as_power(formula: &Expression) -> Result<(&Expression, Number)> {
    match formula {
        Expression::Sum(_) => Ok((formula, Number::ONE)),
        Expression::Call(Named::Sqrt, inside) => {
            Ok((inside.first().or_decline()?, Number::ONE.over(&2.into())?))
        }
        Expression::Power(base, outer) => {
            let (base, inner) = as_power(base)?;
            let outer = outer.evaluate(&[])?;
            require(outer.is_integer() || inner == Number::ONE)?;
            Ok((base, &inner * &outer))
        }
        _ => decline(),
    }
}

struct OneTerm {
    written: Expression,
    coefficient: Number,
    monomial: Monomial,
}

impl OneTerm {
    fn degree(&self) -> i64 {
        self.monomial.values().sum()
    }
}

fn one_term(written: &Expression) -> Result<OneTerm> {
    let series = expansion::whole(written, &|name| {
        Ok(Laurent::term(Multinomial::variable(name), 0))
    })?;
    let Ok((monomial, coefficient)) = series.coefficient(0).0.into_iter().exactly_one() else {
        return decline();
    };
    Ok(OneTerm {
        written: written.clone(),
        coefficient,
        monomial,
    })
}
