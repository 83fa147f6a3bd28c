//! A linear form in n and in the integers that make up a member.

use super::domain::Size;
use crate::counting::number::Number;

const CONSTANT: usize = 0;
const SLOPE: usize = 1;
const FIRST_VARIABLE: usize = 2;

/// The constant, the coefficient of n, and then those of the variables. The last is never zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Linear(Vec<Number>);

impl Linear {
    fn new(mut coefficients: Vec<Number>) -> Linear {
        while coefficients.last().is_some_and(Number::is_zero) {
            coefficients.pop();
        }
        Linear(coefficients)
    }

    pub fn number(number: impl Into<Number>) -> Linear {
        Linear::new(vec![number.into()])
    }

    pub fn variable(index: usize) -> Linear {
        let mut coefficients = vec![Number::ZERO; FIRST_VARIABLE + index];
        coefficients.push(Number::ONE);
        Linear(coefficients)
    }

    fn coefficient(&self, place: usize) -> Number {
        self.0.get(place).cloned().unwrap_or(Number::ZERO)
    }

    pub fn constant(&self) -> Number {
        self.coefficient(CONSTANT)
    }

    /// The coefficient of n.
    pub fn slope(&self) -> Number {
        self.coefficient(SLOPE)
    }

    /// Each variable that occurs, with its coefficient.
    pub fn variables(&self) -> impl Iterator<Item = (usize, &Number)> {
        let coefficients = self.0.iter().skip(FIRST_VARIABLE).enumerate();
        coefficients.filter(|(_, coefficient)| !coefficient.is_zero())
    }

    pub fn has_variables(&self) -> bool {
        self.0.len() > FIRST_VARIABLE
    }

    pub fn is_constant(&self) -> bool {
        self.0.len() <= SLOPE
    }

    /// The form with every variable at 0.
    pub fn without_variables(&self) -> Linear {
        Linear::new(vec![self.constant(), self.slope()])
    }

    /// `self + factor * other`
    pub fn plus_times(&self, factor: &Number, other: &Linear) -> Linear {
        let places = 0..self.0.len().max(other.0.len());
        let sum = |place| &self.coefficient(place) + &(factor * &other.coefficient(place));
        Linear::new(places.map(sum).collect())
    }

    pub fn plus(&self, other: &Linear) -> Linear {
        self.plus_times(&Number::ONE, other)
    }

    pub fn minus(&self, other: &Linear) -> Linear {
        self.plus_times(&Number::from(-1), other)
    }

    pub fn scaled(&self, factor: &Number) -> Linear {
        Linear::default().plus_times(factor, self)
    }

    /// The multiple whose last coefficient is 1, so that forms with the same zeros are equal.
    pub fn normalised(&self) -> Linear {
        match self.0.last().map(|last| Number::ONE.over(last)) {
            Some(Ok(inverse)) => self.scaled(&inverse),
            _ => self.clone(),
        }
    }

    /// The same form where `pivot` is 0, without the last variable of that. It must be normalised.
    pub fn on_zeros_of(&self, pivot: &Linear) -> Linear {
        let factor = self.coefficient(pivot.0.len().saturating_sub(1));
        if factor.is_zero() {
            return self.clone();
        }
        self.plus_times(&-&factor, pivot)
    }
}

impl From<Size> for Linear {
    fn from(size: Size) -> Linear {
        Linear::new(vec![size.offset.into(), size.slope.into()])
    }
}
