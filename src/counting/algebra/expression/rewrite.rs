//! Formulas made from others, part by part.

use super::tree::{Condition, Expression, Fold};
use crate::counting::budget;

impl Expression {
    /// The same kind of formula, built from what `change` makes of each part.
    pub fn map_parts(&self, change: &mut impl FnMut(&Expression) -> Expression) -> Expression {
        budget::deeper(|| match self {
            Expression::Number(_) | Expression::Name(_) => self.clone(),
            Expression::Sum(terms) => Expression::sum(terms.iter().map(change)),
            Expression::Product(factors) => Expression::product(factors.iter().map(change)),
            Expression::Power(base, exponent) => change(base).pow(change(exponent)),
            Expression::Call(function, arguments) => {
                Expression::call(*function, arguments.iter().map(change).collect())
            }
            Expression::Fold(fold) => {
                let ends = [change(&fold.from), change(&fold.to)];
                Expression::fold(fold.kind, &fold.name, ends, change(&fold.body))
            }
            Expression::If(test, then, otherwise) => {
                Expression::choice(test.map_sides(change), change(then), change(otherwise))
            }
        })
    }

    /// Puts `value` wherever `name` is free. An index that would capture part of it is renamed.
    pub fn substitute(&self, name: &str, value: &Expression) -> Expression {
        match self {
            Expression::Name(own) if **own == *name => value.clone(),
            Expression::Fold(fold) => fold.substitute(name, value),
            _ => self.map_parts(&mut |part| part.substitute(name, value)),
        }
    }
}

impl Fold {
    fn substitute(&self, name: &str, value: &Expression) -> Expression {
        let ends = [&self.from, &self.to].map(|end| end.substitute(name, value));
        if *self.name == *name || !self.body.mentions(name) {
            return Expression::fold(self.kind, &self.name, ends, self.body.clone());
        }
        let mut index = self.name.to_string();
        if value.mentions(&index) {
            index = Expression::fresh_name(&[value, &self.body]);
        }
        let body = self.body.substitute(&self.name, &Expression::name(&index));
        Expression::fold(self.kind, &index, ends, body.substitute(name, value))
    }
}

impl Condition {
    fn map_sides(&self, change: &mut impl FnMut(&Expression) -> Expression) -> Condition {
        let mut each = |parts: &[Condition]| -> Vec<Condition> {
            parts.iter().map(|part| part.map_sides(change)).collect()
        };
        match self {
            Condition::All(parts) => Condition::All(each(parts)),
            Condition::Any(parts) => Condition::Any(each(parts)),
            Condition::Not(inner) => Condition::Not(Box::new(inner.map_sides(change))),
            Condition::Compare(left, relation, right) => {
                Condition::Compare(change(left), *relation, change(right))
            }
        }
    }
}
