//! What is known of a quantity for every n, and arithmetic on that.

use super::domain::{Domain, Size};
use crate::counting::algebra::{Expression, Recurrent};

/// It equals the quantity wherever that is defined, within the [`Domain`] of the argument.
#[derive(Clone)]
pub(crate) enum Known {
    Formula(Expression),
    /// In the domain's first name. It may have no formula.
    Sequence(Recurrent),
}

impl Known {
    /// The terms of a sequence at a size that grows with n.
    pub fn along(sequence: Recurrent, size: Size, domain: &mut Domain) -> Option<Known> {
        domain.start_from(size.reaches(sequence.start()));
        if size.slope == 1 && size.offset == 0 {
            return Some(Known::Sequence(sequence));
        }
        let terms = sequence.along(size.slope, size.offset).ok()?;
        domain.start_from(terms.start());
        Some(Known::Sequence(terms))
    }

    pub fn formula(self, domain: &mut Domain) -> Option<Expression> {
        match self {
            Known::Formula(formula) => Some(formula),
            Known::Sequence(sequence) => {
                let formula = sequence.formula(domain.name()).ok()??;
                domain.start_from(formula.from);
                Some(formula.expression)
            }
        }
    }

    /// It starts where the domain does.
    pub fn sequence(&self, domain: &Domain) -> Option<Recurrent> {
        match self {
            Known::Formula(formula) => Recurrent::of(formula, domain.name(), domain.from()).ok()?,
            Known::Sequence(sequence) => sequence.starting_at(domain.from()).ok(),
        }
    }

    pub fn plus(self, other: Known, domain: &mut Domain) -> Option<Known> {
        if let (Known::Formula(left), Known::Formula(right)) = (&self, &other) {
            return Some(Known::Formula(left.clone() + right.clone()));
        }
        let sum = || self.sequence(domain)?.plus(&other.sequence(domain)?).ok();
        match sum() {
            Some(sum) => Some(Known::Sequence(sum)),
            None => Some(Known::Formula(
                self.formula(domain)? + other.formula(domain)?,
            )),
        }
    }

    pub fn times(self, other: Known, domain: &mut Domain) -> Option<Known> {
        if let (Known::Formula(left), Known::Formula(right)) = (&self, &other) {
            return Some(Known::Formula(left.clone() * right.clone()));
        }
        let product = || self.sequence(domain)?.times(&other.sequence(domain)?).ok();
        match product() {
            Some(product) => Some(Known::Sequence(product)),
            None => Some(Known::Formula(
                self.formula(domain)? * other.formula(domain)?,
            )),
        }
    }

    pub fn minus(self, other: Known, domain: &mut Domain) -> Option<Known> {
        let negated = other.times(Known::Formula((-1).into()), domain)?;
        self.plus(negated, domain)
    }

    pub fn over(self, divisor: Known, domain: &mut Domain) -> Option<Known> {
        let inverse = divisor.formula(domain)?.pow(-1);
        self.times(Known::Formula(inverse), domain)
    }
}
