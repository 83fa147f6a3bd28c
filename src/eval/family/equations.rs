//! `solutions`: reads a linear equation or inequality in the names that have no value.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::builtins::FamilyWord;
use crate::counting::family::Solutions;
use crate::counting::fault::OrInternal;
use crate::counting::number::Number;
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::{Subject, Vocabulary};
use crate::syntax::tree::{Expr, ExprKind, Factor, Relation, Sign};

/// Where a part of the left side stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// It is a whole term of the sum.
    Term,
    /// It is inside a product, where a name of the user's is plainly meant as a coefficient.
    Factor,
}

impl Scope {
    /// `solutions left relation right`, where the relation is `=`, `<=` or `<`.
    pub(super) fn solutions(
        &self,
        left: &Expr,
        relation: Relation,
        right: &Expr,
    ) -> Result<Subject> {
        let sum = self.linear(left, Place::Term)?;
        if sum.is_constant() {
            let help = "the unknowns stand on the left, \
                        and are the names that you have not given a value";
            return refuse(Problem::error(left.span, "this has no unknowns").with_help(help));
        }
        let right_side = self.value(right)?.as_number().at(right.span)?.clone();
        let sum = sum.plus(Linear::constant(-&right_side));
        refuse_unbounded(&sum, left.span)?;
        let sum = sum.without_fractions();

        let whole = left.span.to(right.span);
        let small = |number: &Number| self.small(&Value::Number(number.clone()), whole);
        let mut terms = Vec::new();
        for (name, coefficient) in &sum.terms {
            terms.push((name.clone(), small(coefficient)?));
        }
        // Among integers, `< n` is `<= n - 1`.
        let total = -small(&sum.constant)? - i128::from(relation == Relation::Less);
        let family = Solutions::new(terms, total, relation != Relation::Equal);
        let mut vocabulary = Vocabulary::new(FamilyWord::Solutions, family.into());
        vocabulary.entry_names = sum.terms.into_keys().collect();
        Ok(Subject::new(vocabulary))
    }

    /// An expression as a sum of unknowns, each times a number.
    fn linear(&self, expr: &Expr, place: Place) -> Result<Linear> {
        let is_scaling =
            |(factor, _): &(Factor, Expr)| matches!(factor, Factor::Times | Factor::Over);
        match &expr.kind {
            ExprKind::Name(name) if !self.is_bound(name) => Ok(Linear::unknown(name, Number::ONE)),
            ExprKind::Card(card) => card_as_term(card)
                .or_internal("a card is a digit and a letter")
                .at(expr.span),
            ExprKind::Group(inner) => self.linear(inner, place),
            ExprKind::Negate(inner) => Ok(self.linear(inner, place)?.negated()),
            ExprKind::Sum(first, others) => self.linear_sum(first, others, place),
            ExprKind::Product(first, others) if others.iter().all(is_scaling) => {
                self.linear_product(first, others, expr.span)
            }
            ExprKind::Power(base, _) if !self.linear(base, Place::Factor)?.is_constant() => {
                refuse(not_linear(expr.span))
            }
            _ => self.constant_part(expr, place),
        }
    }

    fn linear_sum(&self, first: &Expr, others: &[(Sign, Expr)], place: Place) -> Result<Linear> {
        let mut sum = self.linear(first, place)?;
        for (sign, term) in others {
            let term = self.linear(term, place)?;
            sum = match sign {
                Sign::Plus => sum.plus(term),
                Sign::Minus => sum.plus(term.negated()),
            };
        }
        Ok(sum)
    }

    /// A product is linear if at most one factor has unknowns, and that one is no divisor.
    fn linear_product(
        &self,
        first: &Expr,
        others: &[(Factor, Expr)],
        span: Span,
    ) -> Result<Linear> {
        let mut product = self.linear(first, Place::Factor)?;
        for (operator, factor) in others {
            let factor = self.linear(factor, Place::Factor)?;
            product = match operator {
                Factor::Over if factor.is_constant() => {
                    product.scaled(&Number::ONE.over(&factor.constant).at(span)?)
                }
                Factor::Times if factor.is_constant() => product.scaled(&factor.constant),
                Factor::Times if product.is_constant() => factor.scaled(&product.constant),
                _ => return refuse(not_linear(span)),
            };
        }
        Ok(product)
    }

    /// A part with no unknowns. A lone name of the user's may have been meant as one.
    fn constant_part(&self, expr: &Expr, place: Place) -> Result<Linear> {
        let value = self.value(expr)?;
        if let ExprKind::Name(name) = &expr.kind
            && place == Place::Term
        {
            let brief = value.brief();
            let message =
                format!("`{name}` is your own name, so it is {brief} here and not an unknown");
            let help = "choose another name for the unknown, or move this one to the right side";
            self.warn(Problem::warning(expr.span, message).with_help(help));
        }
        Ok(Linear::constant(value.as_number().at(expr.span)?.clone()))
    }
}

/// In an equation, `2H` is twice the unknown `H`.
fn card_as_term(card: &str) -> Option<Linear> {
    let (digit, name) = card.split_at_checked(1)?;
    let coefficient: i64 = digit.parse().ok()?;
    Some(Linear::unknown(name, coefficient.into()))
}

fn not_linear(span: Span) -> Problem {
    Problem::error(
        span,
        "`solutions` takes a sum of unknowns, each times a number",
    )
    .with_help("for any other equation use `tuples … where …`")
}

/// Refuses a sum in which some unknown could grow without end.
fn refuse_unbounded(sum: &Linear, span: Span) -> Result<()> {
    let mut terms = sum.terms.iter();
    let Some((name, _)) = terms.find(|(_, coefficient)| **coefficient <= Number::ZERO) else {
        return Ok(());
    };
    let message = format!(
        "the coefficient of `{name}` is not positive, so there would be no end of solutions"
    );
    let help = "give each unknown a range instead, as in `tuples x, y in 0..10 where x - y = 3`";
    refuse(Problem::error(span, message).with_help(help))
}

/// A sum of unknowns with their coefficients, in the order first met, and a constant.
struct Linear {
    terms: IndexMap<Arc<str>, Number>,
    constant: Number,
}

impl Linear {
    fn constant(constant: Number) -> Linear {
        Linear {
            terms: IndexMap::new(),
            constant,
        }
    }

    fn unknown(name: &str, coefficient: Number) -> Linear {
        Linear {
            terms: IndexMap::from([(name.into(), coefficient)]),
            constant: Number::ZERO,
        }
    }

    fn is_constant(&self) -> bool {
        self.terms.is_empty()
    }

    fn plus(mut self, other: Linear) -> Linear {
        for (name, coefficient) in other.terms {
            let sum = self.terms.entry(name).or_insert(Number::ZERO);
            *sum = &*sum + &coefficient;
        }
        self.constant = &self.constant + &other.constant;
        self
    }

    fn scaled(mut self, factor: &Number) -> Linear {
        for coefficient in self.terms.values_mut() {
            *coefficient = &*coefficient * factor;
        }
        self.constant = &self.constant * factor;
        self
    }

    fn negated(self) -> Linear {
        self.scaled(&Number::from(-1))
    }

    /// The least multiple that has only integers in it.
    fn without_fractions(mut self) -> Linear {
        while let Some(denominator) = self.some_denominator() {
            self = self.scaled(&denominator);
        }
        self
    }

    fn some_denominator(&self) -> Option<Number> {
        let mut numbers = self.terms.values().chain([&self.constant]);
        let fraction = numbers.find(|number| !number.is_integer())?;
        Some(fraction.to_ratio().denom().clone().into())
    }
}
