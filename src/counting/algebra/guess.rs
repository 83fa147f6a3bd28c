//! Guesses a sequence from its first terms. A guess proves nothing, but it must fit terms that were
//! not used to make it, and the one with the most of those is taken.

use itertools::iproduct;

use super::attempt::{OrDecline, attempt, found, require};
use super::closed::{Formula, algebraic_series};
use super::expression::{Expression, Named};
use super::rational::{Univariate, combination};
use super::recurrent::{Fit, Recurrent};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// Polynomial coefficients are fitted to at most so many terms. The others only test the guess.
const MOST_FITTED: usize = 120;
const HIGHEST_ORDER: usize = 8;
const HIGHEST_DEGREE: usize = 40;
const LONGEST_PERIOD: usize = 60;

/// So many first terms may be exceptions to a recurrence with polynomial coefficients.
const MOST_EXCEPTIONS: usize = 3;

pub(crate) struct Guess {
    /// Just one of these two is there.
    pub sequence: Option<Recurrent>,
    /// For a classic sequence that has no recurrence, such as `bell(n)`. Its name is `n`.
    pub formula: Option<Formula>,
    /// How many of the terms it fits without having been made from them.
    pub spare: usize,
}

/// The best guess for these terms, the first of which is that at `start`.
pub(crate) fn guess(start: i64, terms: &[Number]) -> Result<Option<Guess>> {
    let mut guesser = Guesser {
        start,
        terms,
        best: None,
    };
    let methods = [
        Guesser::quasi_polynomials,
        Guesser::constant_recurrence,
        Guesser::classics,
        Guesser::polynomial_recurrences,
        Guesser::algebraic,
    ];
    for method in methods {
        attempt(|| method(&mut guesser))?;
    }
    Ok(guesser.best)
}

struct Guesser<'a> {
    start: i64,
    terms: &'a [Number],
    best: Option<Guess>,
}

impl Guesser<'_> {
    /// How many terms the next guess must have to spare. A short list cannot spare many.
    fn wanted(&self) -> usize {
        match (&self.best, self.terms.len()) {
            (Some(best), _) => best.spare + 1,
            (None, ..=5) => 1,
            (None, 6..=10) => 2,
            (None, _) => 3,
        }
    }

    /// Keeps a sequence if it is the best so far, and has all the terms.
    fn offer(&mut self, spare: usize, make: impl FnOnce() -> Result<Recurrent>) -> Result<()> {
        if spare >= self.wanted()
            && let Some(sequence) = found(make())?
            && sequence.terms(self.terms.len())? == self.terms
            // A term that is listed as an exception was used, whatever equations it fits.
            && let spare = spare.min(self.terms.len().saturating_sub(sequence.first_terms().len()))
            && spare >= self.wanted()
        {
            self.best = Some(Guess {
                sequence: Some(sequence),
                formula: None,
                spare,
            });
        }
        Ok(())
    }

    /// Takes differences, first at the distance of a period and then of 1, until they end in zeros.
    fn quasi_polynomials(&mut self) -> Result<()> {
        for period in 1..=LONGEST_PERIOD.min(self.terms.len() / 2) {
            let mut outer = Differences {
                values: self.terms.to_vec().into(),
                operator: Univariate::one(),
            };
            for _ in 0..if period == 1 { 1 } else { 4 } {
                outer.take(period)?;
                let mut inner = outer.clone();
                for _ in 0..HIGHEST_DEGREE.min(self.terms.len()) {
                    self.offer_differences(&inner)?;
                    inner.take(1)?;
                }
            }
        }
        Ok(())
    }

    fn offer_differences(&mut self, differences: &Differences) -> Result<()> {
        budget::poll()?;
        let Guesser { start, terms, .. } = *self;
        let zeros = differences
            .values
            .iter()
            .rev()
            .take_while(|value| value.is_zero());
        let spare = zeros
            .count()
            .min(terms.len().saturating_sub(differences.operator.degree()));
        // Terms that are 0 or equal in a short run say little about a long period.
        if spare < differences.operator.degree() / 4 {
            return Ok(());
        }
        self.offer(spare, || {
            let used = terms.len() - spare;
            Recurrent::with_constants(start, &differences.operator, used, |_| Ok(terms.to_vec()))?
                .shortened()
        })
    }

    fn constant_recurrence(&mut self) -> Result<()> {
        let longest = self.terms.len().saturating_sub(self.wanted()) / 2;
        let sequence = Recurrent::fitting_constants(self.start, self.terms, longest)?;
        let used = sequence.first_terms().len() + sequence.order();
        self.offer(self.terms.len().saturating_sub(used), || Ok(sequence))
    }

    fn polynomial_recurrences(&mut self) -> Result<()> {
        let Guesser { start, terms, .. } = *self;
        let (fitted, untouched) = terms.split_at(terms.len().min(MOST_FITTED));
        for (order, skipped) in iproduct!(1..=HIGHEST_ORDER, 0..=MOST_EXCEPTIONS) {
            let wanted = self.wanted().saturating_sub(untouched.len()).max(2);
            let later = fitted.get(skipped..).or_decline()?;
            if let Some(fit) = found(Fit::of(start + skipped as i64, later, order, wanted))? {
                self.offer(fit.spare + untouched.len(), || fit.sequence(start, terms))?;
            }
        }
        Ok(())
    }

    fn algebraic(&mut self) -> Result<()> {
        require(self.best.is_none() && self.terms.len() <= MOST_FITTED)?;
        let (series, spare) = algebraic_series(self.terms, self.wanted().max(2))?;
        let start = self.start;
        self.offer(spare, || {
            Recurrent::read_coefficients(&series, "x")?
                .along(1, -start)?
                .shortened()
        })
    }

    /// A multiple of a classic sequence, shifted, and perhaps with a constant added.
    fn classics(&mut self) -> Result<()> {
        for (shift, classic) in iproduct!([0, -1, 1, -2, 2, -3, 3], classics()) {
            let index = Expression::name("n") + shift.into();
            found(self.classic(&classic.substitute("n", &index).simplified()?))?;
        }
        Ok(())
    }

    fn classic(&mut self, classic: &Expression) -> Result<()> {
        let Guesser { start, terms, .. } = *self;
        // The latest terms are fitted, since the first may be exceptions.
        let end = terms.len().min(MOST_EXCEPTIONS + 8);
        let late = end.checked_sub(3).or_decline()?;
        let values = classic.values("n", start + late as i64, 3)?;
        let multiples = combination(vec![values, vec![Number::ONE; 3]], &terms[late..end])?;
        require(!multiples[0].is_zero())?;
        let expression = Expression::from(multiples[0].clone()) * classic.clone();
        let expression = expression + multiples[1].clone().into();
        let mut exceptions = 0;
        for (place, term) in terms.iter().enumerate() {
            if found(expression.at("n", start + place as i64))?.as_ref() != Some(term) {
                exceptions = place + 1;
                require(exceptions <= MOST_EXCEPTIONS)?;
            }
        }
        // The choice of the sequence and its shift counts as one term, and so does the multiple.
        let used = exceptions + 2 + usize::from(!multiples[1].is_zero());
        let spare = terms.len().saturating_sub(used);
        require(spare >= self.wanted().max(2))?;
        let from = start + exceptions as i64;
        if let Some(tail) = found(Recurrent::read(&expression, "n", from))? {
            return self.offer(spare, || {
                tail.with_first_terms(start, terms[..exceptions].to_vec())
            });
        }
        self.best = Some(Guess {
            sequence: None,
            formula: Some(Formula { expression, from }),
            spare,
        });
        Ok(())
    }
}

/// Some terms, as a series, times a product of factors 1 - x^m.
#[derive(Clone)]
struct Differences {
    values: Univariate,
    operator: Univariate,
}

impl Differences {
    fn take(&mut self, distance: usize) -> Result<()> {
        self.operator = &self.operator * &(&Univariate::one() - &Univariate::monomial(distance));
        self.values.multiply_by_one_minus_x_to(distance)
    }
}

fn classics() -> Vec<Expression> {
    let n = || Expression::name("n");
    let named = [
        Named::Factorial,
        Named::Catalan,
        Named::Fibonacci,
        Named::Derangements,
        Named::Motzkin,
        Named::Bell,
    ];
    let mut classics = named
        .map(|function| Expression::call(function, vec![n()]))
        .to_vec();
    classics.extend([0, -1, -2].map(|shift| n().pow(n() + shift.into())));
    classics.extend([
        Expression::binomial(n() * 2.into(), n()),
        Expression::call(Named::DoubleFactorial, vec![n() * 2.into() - 1.into()]),
        Expression::from(2).pow(Expression::binomial(n(), 2.into())),
        Expression::from(3).pow(Expression::binomial(n(), 2.into())),
        Expression::from(2).pow(n().pow(2)),
        Expression::from(2).pow(n().pow(2) - n()),
    ]);
    classics
}
