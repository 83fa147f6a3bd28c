//! Means and variances that linearity of expectation gives at once.

use super::domain::Domain;
use super::formulas::is_number_of_cycles;
use super::question::{Base, Items, OpenQuestion};
use crate::counting::algebra::Expression;
use crate::counting::measure::{Measure, Reduce, Term};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    Mean,
    Variance,
}

/// A measure as a sum of terms, each of which is 1 when some event happens.
struct Indicators {
    mean: Expression,
    variance: Option<Expression>,
    /// The formulas hold for members with at least so many entries.
    shortest: i64,
    words: &'static str,
}

impl OpenQuestion<'_> {
    /// The moment of the summand's key over a whole family, if it is one of the classic ones.
    pub fn classic_moment(&self, moment: Moment, domain: &mut Domain) -> Option<Expression> {
        if !self.is_unconditional() || self.symmetry.is_some() || self.weights.is_some() {
            return None;
        }
        let key = self.summand.key()?;
        let length = self.base.length();
        let found = match &self.base {
            Base::Orders {
                length: None,
                items: Items::Range(..),
            } => of_permutations(key, length.clone()?)?,
            Base::Words { length, items } => of_words(key, length, items)?,
            Base::Selections {
                size: None,
                items: Items::Range(first, last),
                ..
            } if key.is_of_entries(Reduce::Sum) => sum_of_subset(first, last),
            _ => return None,
        };
        let formula = match moment {
            Moment::Mean => found.mean,
            Moment::Variance => found.variance?,
        };
        if found.shortest > 0 {
            domain.assume_at_least(&length?, found.shortest)?;
        }
        domain.because("linearity of expectation", found.words);
        Some(formula)
    }
}

fn of_permutations(key: &Term, size: Expression) -> Option<Indicators> {
    let n = || size.clone();
    if key.is_of_entries(Measure::Fixed) {
        return Some(Indicators {
            mean: 1.into(),
            variance: Some(1.into()),
            shortest: 2,
            words: "Of m items, each stays in its place with chance 1/m, \
                    and each two with chance 1/(m * (m - 1))",
        });
    }
    if key.is_of_entries(Measure::Inversions) {
        let pairs = n() * (n() - 1.into());
        return Some(Indicators {
            mean: pairs.clone() / 4.into(),
            variance: Some(pairs * (Expression::from(2) * n() + 5.into()) / 72.into()),
            shortest: 0,
            words: "Entry j is less than 0, 1, … or j - 1 of those before it, with equal chances \
                    and independently of the other entries",
        });
    }
    let line = [
        Measure::Descents { ring: false },
        Measure::Ascents { ring: false },
    ];
    if line.into_iter().any(|steps| key.is_of_entries(steps)) {
        return Some(Indicators {
            mean: (n() - 1.into()) / 2.into(),
            variance: Some((n() + 1.into()) / 12.into()),
            shortest: 2,
            words: "Each step falls with chance 1/2, and two in a row with chance 1/6",
        });
    }
    if !is_number_of_cycles(key) {
        return None;
    }
    let index = Expression::fresh_name(&[&size]);
    let chance = Expression::name(&index).pow(-1);
    let spread = chance.clone() - Expression::name(&index).pow(-2);
    Some(Indicators {
        mean: Expression::sum_over(&index, 1.into(), n(), chance),
        variance: Some(Expression::sum_over(&index, 1.into(), n(), spread)),
        shortest: 0,
        words: "Follow the cycles. With j items left, the next step closes one with chance 1/j, \
                independently of the other steps",
    })
}

fn of_words(key: &Term, length: &Expression, items: &Items) -> Option<Indicators> {
    let values = items.number()?;
    if key.is_of_entries(Reduce::Distinct) {
        let missed = ((values.clone() - 1.into()) / values.clone()).pow(length.clone());
        return Some(Indicators {
            mean: values * (Expression::from(1) - missed),
            variance: None,
            shortest: 1,
            words: "Each item occurs unless every position misses it",
        });
    }
    let Items::Range(first, last) = items else {
        return None;
    };
    if !key.is_of_entries(Reduce::Sum) {
        return None;
    }
    Some(Indicators {
        mean: length.clone() * (first.clone() + last.clone()) / 2.into(),
        variance: Some(length.clone() * (values.pow(2) - 1.into()) / 12.into()),
        shortest: 1,
        words: "The entries are independent, and each is uniform on the range",
    })
}

fn sum_of_subset(first: &Expression, last: &Expression) -> Indicators {
    let index = Expression::fresh_name(&[first, last]);
    let over_items = |body| Expression::sum_over(&index, first.clone(), last.clone(), body);
    let item = Expression::name(&index);
    Indicators {
        mean: over_items(item.clone() / 2.into()),
        variance: Some(over_items(item.pow(2) / 4.into())),
        shortest: 0,
        words: "Each item is in the subset with chance 1/2, independently of the others",
    }
}
