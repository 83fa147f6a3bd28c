//! The formula that solves a user's recurrence, with constants where cases are missing.

use super::formula::Formula;
use super::modes::{Modes, Root, linear_root};
use super::neatest::closed_form;
use super::speller::Speller;
use crate::counting::algebra::attempt::{OrDecline, attempt, decline, first_of, require};
use crate::counting::algebra::expression::Expression;
use crate::counting::algebra::rational::{Factor, Univariate};
use crate::counting::algebra::reading::Rule;
use crate::counting::fault::Result;
use crate::counting::number::Number;

impl Rule {
    /// The solution with these cases from `start` on. Each case too few leaves a constant c1, c2, ….
    pub fn solution(&self, start: i64, cases: &[Number]) -> Result<Option<Formula>> {
        attempt(|| {
            if cases.len() >= self.multiples.len() {
                return self.particular(start, cases);
            }
            first_of(&[&|| self.general(start, cases), &|| {
                self.by_missing_cases(start, cases)
            }])
        })
    }

    fn particular(&self, start: i64, cases: &[Number]) -> Result<Formula> {
        first_of(&[
            &|| self.sequence(start, cases)?.find_formula(&self.name),
            &|| self.unrolled(start, cases),
        ])
    }

    /// A rule of the first order, applied again and again: each rest is multiplied by all the
    /// multiples after it.
    fn unrolled(&self, start: i64, cases: &[Number]) -> Result<Formula> {
        let ([multiple], [.., last]) = (&self.multiples[..], cases) else {
            return decline();
        };
        let from = start + cases.len() as i64 - 1;
        let n = Expression::name(&self.name);
        let outer = Expression::fresh_name(&[&n, multiple, &self.rest]);
        let k = Expression::name(&outer);
        let inner = Expression::fresh_name(&[&n, multiple, &k]);
        let after = |index: Expression| {
            if !multiple.mentions(&self.name) {
                return multiple.clone().pow(n.clone() - index);
            }
            let factor = multiple.substitute(&self.name, &Expression::name(&inner));
            Expression::product_over(&inner, index + 1.into(), n.clone(), factor)
        };
        let mut expression = Expression::from(last.clone()) * after(from.into());
        if self.rest.as_integer() != Some(0) {
            let body = self.rest.substitute(&self.name, &k) * after(k.clone());
            expression =
                expression + Expression::sum_over(&outer, (from + 1).into(), n.clone(), body);
        }
        closed_form(&expression, &self.name, from)?.or_decline()
    }

    /// With constant multiples and no cases: a constant times n^j root^n for each root, and the
    /// part of any one solution that is not of that form.
    fn general(&self, start: i64, cases: &[Number]) -> Result<Formula> {
        require(cases.is_empty())?;
        let mut denominator = vec![Number::ONE];
        for multiple in &self.multiples {
            denominator.push(-&multiple.evaluate(&[])?);
        }
        require(!denominator.last().is_some_and(Number::is_zero))?;
        let factors = Univariate::new(denominator).reversed().factors()?;
        let zeros = vec![Number::ZERO; self.multiples.len()];
        let mut modes = Modes::of(&self.sequence(start, &zeros)?)?;
        let speller = Speller {
            name: &self.name,
            from: modes.from,
        };
        let mut terms = Vec::new();
        let mut constants = (1..).map(constant);
        for factor in &factors {
            modes.drop_solutions(factor)?;
            let roots = match linear_root(factor) {
                Some(root) => vec![root.into()],
                None => {
                    let root = Root::of(&factor.polynomial)?;
                    vec![root.formula(1)?, root.formula(-1)?]
                }
            };
            for root in roots {
                let powers =
                    (0..factor.times).map(|j| speller.descending(&Univariate::monomial(j)));
                let multiple = Expression::sum(powers.zip(&mut constants).map(|(p, c)| c * p));
                terms.push(match root.as_integer() {
                    Some(1) => multiple,
                    _ => multiple * root.pow(speller.variable()),
                });
            }
        }
        let expression = Expression::sum(terms) + modes.formula(speller)?;
        Ok(Formula {
            expression,
            from: modes.from,
        })
    }

    /// The solution is linear in the missing cases, so each is a constant times the solution
    /// without a rest in which that case is 1 and the others are 0.
    fn by_missing_cases(&self, start: i64, cases: &[Number]) -> Result<Formula> {
        let order = self.multiples.len();
        let homogeneous = Rule {
            rest: 0.into(),
            ..self.clone()
        };
        let mut given = cases.to_vec();
        given.resize(order, Number::ZERO);
        let Formula {
            expression,
            mut from,
        } = self.particular(start, &given)?;
        let mut terms = Vec::new();
        for (number, place) in (1..).zip(cases.len()..order) {
            let mut unit = vec![Number::ZERO; order];
            unit[place] = Number::ONE;
            let part = homogeneous.particular(start, &unit)?;
            from = from.max(part.from);
            terms.push(constant(number) * part.expression);
        }
        let expression = Expression::sum(terms) + expression;
        Ok(Formula { expression, from })
    }
}

impl Modes {
    /// Drops the multiples of n^j root^n that a factor of the homogeneous rule accounts for.
    fn drop_solutions(&mut self, factor: &Factor) -> Result<()> {
        let drop_low = |multiple: &mut Univariate| {
            let low = Univariate::new(multiple.iter().take(factor.times).cloned());
            *multiple = &*multiple - &low;
        };
        if let Some(root) = linear_root(factor) {
            let own = self.powers.iter_mut().filter(|power| power.root == root);
            own.for_each(|power| drop_low(&mut power.multiple));
            self.powers.retain(|power| !power.multiple.is_empty());
            return Ok(());
        }
        let root = Root::of(&factor.polynomial)?;
        for pair in self.pairs.iter_mut().filter(|pair| pair.root == root) {
            drop_low(&mut pair.plain);
            drop_low(&mut pair.rooted);
        }
        self.pairs
            .retain(|pair| !pair.plain.is_empty() || !pair.rooted.is_empty());
        Ok(())
    }
}

fn constant(number: usize) -> Expression {
    Expression::name(&format!("c{number}"))
}
