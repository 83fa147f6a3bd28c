//! Terms that are linear in the entries of a member.

use super::op::{Op, Test};
use super::reduce::Reduce;
use super::term::Term;
use crate::counting::number::Number;

/// A sum of multiples of the entries, plus a constant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LinearForm {
    pub coefficients: Vec<Number>,
    pub constant: Number,
}

impl LinearForm {
    /// The form of a term about members with so many entries, if it is linear.
    pub fn of(term: &Term, entries: usize) -> Option<LinearForm> {
        let mut form = LinearForm {
            coefficients: vec![Number::ZERO; entries],
            constant: Number::ZERO,
        };
        form.add(&Number::ONE, term)?;
        Some(form)
    }

    /// For `=`, `<` or `<=` between linear terms: the test, and its right side less its left.
    pub fn of_comparison(test: &Term, entries: usize) -> Option<(Test, LinearForm)> {
        let Term::Apply(Op::Test(test @ (Test::Equal | Test::Less | Test::AtMost)), sides) = test
        else {
            return None;
        };
        let mut form = LinearForm::of(sides.last()?, entries)?;
        form.add(&Number::from(-1), sides.first()?)?;
        Some((*test, form))
    }

    /// The same with every sign changed.
    pub fn negated(&self) -> LinearForm {
        LinearForm {
            coefficients: self.coefficients.iter().map(|times| -times).collect(),
            constant: -&self.constant,
        }
    }

    /// Adds a multiple of a term, or fails if that is not linear.
    fn add(&mut self, times: &Number, term: &Term) -> Option<()> {
        match term {
            Term::Const(value) => {
                self.constant = &self.constant + &(times * value.as_number().ok()?);
            }
            Term::Apply(Op::Add, terms) => {
                for term in terms {
                    self.add(times, term)?;
                }
            }
            Term::Apply(Op::Reduce(Reduce::Sum), list) => match &list[..] {
                [Term::Apply(Op::List(_), terms)] => {
                    self.add(times, &Term::of(Op::Add, terms.clone()))?;
                }
                _ => return None,
            },
            Term::Apply(Op::Negate, inner) => self.add(&-times, inner.first()?)?,
            Term::Apply(Op::Multiply, factors) => {
                let ([Term::Const(factor), other] | [other, Term::Const(factor)]) = &factors[..]
                else {
                    return None;
                };
                self.add(&(times * factor.as_number().ok()?), other)?;
            }
            Term::Apply(Op::Divide, sides) => {
                let [dividend, Term::Const(divisor)] = &sides[..] else {
                    return None;
                };
                self.add(&times.over(divisor.as_number().ok()?).ok()?, dividend)?;
            }
            _ => {
                let position = term.position(Some(self.coefficients.len()))?;
                let coefficient = self.coefficients.get_mut(position)?;
                *coefficient = &*coefficient + times;
            }
        }
        Some(())
    }
}
