//! The bases whose entries add up to a total: `solutions`, `compositions` and `partitions`.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::counting::family::Family;
use crate::counting::family::{Compositions, Partitions, Solutions};
use crate::counting::number::Number;
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::eval::scope::{At, Result, Scope, refuse};
use crate::eval::subject::{Subject, Vocabulary};
use crate::syntax::tree::{Expr, ExprKind, Factor, Relation, Sign};

/// A sum of unknowns with their coefficients, and a constant.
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

    fn scaled(self, factor: &Number) -> Linear {
        Linear {
            terms: self
                .terms
                .into_iter()
                .map(|(name, coefficient)| (name, &coefficient * factor))
                .collect(),
            constant: &self.constant * factor,
        }
    }

    /// The denominator of some fraction in it.
    fn denominator(&self) -> Option<Number> {
        let fraction = self
            .terms
            .values()
            .chain([&self.constant])
            .find(|number| !number.is_integer())?;
        Some(fraction.to_ratio().denom().clone().into())
    }

    fn plus(mut self, other: Linear) -> Linear {
        for (name, coefficient) in other.terms {
            let sum = self.terms.entry(name).or_insert(Number::ZERO);
            *sum = &*sum + &coefficient;
        }
        Linear {
            constant: &self.constant + &other.constant,
            ..self
        }
    }
}

impl Scope {
    pub(super) fn solutions(
        &self,
        left: &Expr,
        relation: Relation,
        right: &Expr,
    ) -> Result<Subject> {
        let sum = self.linear(left, true)?;
        if sum.terms.is_empty() {
            let help =
                "the unknowns stand on the left, and are the names that you have not given a value";
            return refuse(Problem::error(left.span, "this has no unknowns").with_help(help));
        }
        let total = self.value(right)?.as_number().at(right.span)?.clone();
        let mut sum = sum.plus(Linear::constant(-&total));
        if let Some((name, _)) = sum
            .terms
            .iter()
            .find(|(_, coefficient)| **coefficient <= Number::ZERO)
        {
            let problem = Problem::error(
                left.span,
                format!(
                    "the coefficient of `{name}` is not positive, so there would be no end of solutions"
                ),
            );
            return refuse(problem.with_help(
                "give each unknown a range instead, as in `tuples x, y in 0..10 where x - y = 3`",
            ));
        }
        while let Some(denominator) = sum.denominator() {
            sum = sum.scaled(&denominator);
        }
        let small =
            |number: &Number| self.small(&Value::Number(number.clone()), left.span.to(right.span));
        let terms = sum
            .terms
            .iter()
            .map(|(name, coefficient)| Ok((name.clone(), small(coefficient)?)))
            .collect::<Result<Vec<_>>>()?;
        let family = Solutions::new(
            terms,
            -small(&sum.constant)? - i128::from(relation == Relation::Less),
            relation != Relation::Equal,
        );
        Ok(Subject::new(Vocabulary {
            entry_names: sum.terms.into_keys().collect(),
            ..Vocabulary::of("solutions", Family::from(family))
        }))
    }

    /// `is_whole_term` is false inside a product, where a name of the user's is plainly meant as a coefficient.
    fn linear(&self, expr: &Expr, is_whole_term: bool) -> Result<Linear> {
        let not_linear = || {
            refuse(
                Problem::error(
                    expr.span,
                    "`solutions` takes a sum of unknowns, each times a number",
                )
                .with_help("for any other equation use `tuples … where …`"),
            )
        };
        match &expr.kind {
            ExprKind::Name(name) if !self.is_bound(name) => Ok(Linear::unknown(name, Number::ONE)),
            ExprKind::Card(card) => {
                let (digit, name) = card.split_at_checked(1).unwrap_or_default();
                Ok(Linear::unknown(
                    name,
                    digit.parse::<i64>().unwrap_or(1).into(),
                ))
            }
            ExprKind::Group(inner) => self.linear(inner, is_whole_term),
            ExprKind::Negate(inner) => Ok(self.linear(inner, is_whole_term)?.scaled(&(-1).into())),
            ExprKind::Sum(first, rest) => {
                rest.iter()
                    .try_fold(self.linear(first, is_whole_term)?, |sum, (sign, term)| {
                        Ok(sum.plus(
                            self.linear(term, is_whole_term)?
                                .scaled(&if *sign == Sign::Plus { 1 } else { -1 }.into()),
                        ))
                    })
            }
            ExprKind::Product(first, rest)
                if rest
                    .iter()
                    .all(|(factor, _)| matches!(factor, Factor::Times | Factor::Over)) =>
            {
                rest.iter()
                    .try_fold(self.linear(first, false)?, |left, (factor, right)| {
                        match (factor, self.linear(right, false)?) {
                            (Factor::Over, right) if right.terms.is_empty() => {
                                Ok(left.scaled(&Number::ONE.over(&right.constant).at(expr.span)?))
                            }
                            (Factor::Times, right) if right.terms.is_empty() => {
                                Ok(left.scaled(&right.constant))
                            }
                            (Factor::Times, right) if left.terms.is_empty() => {
                                Ok(right.scaled(&left.constant))
                            }
                            _ => not_linear(),
                        }
                    })
            }
            ExprKind::Power(base, _) if !self.linear(base, false)?.terms.is_empty() => not_linear(),
            kind => {
                let value = self.value(expr)?;
                if let (ExprKind::Name(name), true) = (kind, is_whole_term) {
                    let warning = Problem::warning(
                        expr.span,
                        format!(
                            "`{name}` is your own name, so it is {} here and not an unknown",
                            value.brief()
                        ),
                    );
                    self.warn(warning.with_help(
                        "choose another name for the unknown, or move this one to the right side",
                    ));
                }
                Ok(Linear::constant(value.as_number().at(expr.span)?.clone()))
            }
        }
    }

    /// What follows `into`, which is one number of parts.
    fn parts(&self, parts: Option<&Expr>) -> Result<Option<i128>> {
        if let Some(Expr {
            kind: ExprKind::Range(..),
            span,
        }) = parts
        {
            let problem = Problem::error(*span, "`into` takes one number of parts");
            return refuse(problem.with_help(format!(
                "leave it out, and write `where size in {}`",
                self.text(*span)
            )));
        }
        parts.map(|parts| self.size(parts)).transpose()
    }

    pub(super) fn compositions(&self, total: &Expr, parts: Option<&Expr>) -> Result<Subject> {
        let family = Compositions {
            total: self.size(total)?,
            parts: self.parts(parts)?,
        };
        Ok(Subject::new(Vocabulary::of(
            "compositions",
            Family::from(family),
        )))
    }

    pub(super) fn partitions(&self, total: &Expr, parts: Option<&Expr>) -> Result<Subject> {
        let value = self.value(total)?;
        if matches!(value, Value::Collection(_) | Value::Text(_)) {
            let problem = Problem::error(
                total.span,
                "`partitions` splits a number into parts, not a collection",
            );
            return refuse(problem.with_help(format!(
                "to split a collection, write `groups {}`",
                self.text(total.span)
            )));
        }
        let family = Partitions {
            total: self.size_of(&value, total.span)?,
            parts: self.parts(parts)?,
            are_boxes: false,
        };
        Ok(Subject::new(Vocabulary::of(
            "partitions",
            Family::from(family),
        )))
    }
}
