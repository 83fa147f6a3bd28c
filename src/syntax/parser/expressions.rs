//! The operators, from the loosest to the tightest.

use super::{Parse, Parser, Stance};
use crate::builtins::Category;
use crate::syntax::lexer::TokenKind;
use crate::syntax::tree::{Expr, ExprKind, Factor, Relation, Sign};

const RELATIONS: &[(&str, Relation)] = &[
    ("=", Relation::Equal),
    ("!=", Relation::NotEqual),
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    (">", Relation::Greater),
    (">=", Relation::AtLeast),
    ("in", Relation::In),
    ("not", Relation::NotIn),
    ("divides", Relation::Divides),
];

const SIGNS: &[(&str, Sign)] = &[("+", Sign::Plus), ("-", Sign::Minus)];

const FACTORS: &[(&str, Factor)] = &[
    ("*", Factor::Times),
    ("/", Factor::Over),
    ("%", Factor::Mod),
    ("mod", Factor::Mod),
    ("choose", Factor::Choose),
];

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parse<Expr> {
        let start = self.position;
        let premise = self.joined("or", ExprKind::Or, |parser| {
            parser.joined("and", ExprKind::And, Self::negation)
        })?;
        Ok(
            match self.after("implies", |parser| parser.nested(Self::expression))? {
                Some(conclusion) => {
                    self.finish(start, ExprKind::Implies(premise.into(), conclusion.into()))
                }
                None => premise,
            },
        )
    }

    fn joined(
        &mut self,
        word: &'static str,
        join: fn(Vec<Expr>) -> ExprKind,
        part: fn(&mut Self) -> Parse<Expr>,
    ) -> Parse<Expr> {
        let start = self.position;
        let first = part(self)?;
        if !self.at(word) {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat(word) {
            parts.push(part(self)?);
        }
        Ok(self.finish(start, join(parts)))
    }

    fn negation(&mut self) -> Parse<Expr> {
        if self.at("not") {
            self.prefixed(ExprKind::Not, Self::negation)
        } else {
            self.comparison()
        }
    }

    fn prefixed(
        &mut self,
        wrap: fn(Box<Expr>) -> ExprKind,
        operand: fn(&mut Self) -> Parse<Expr>,
    ) -> Parse<Expr> {
        let start = self.position;
        let inner = self.nested(|parser| {
            parser.advance();
            operand(parser)
        })?;
        Ok(self.finish(start, wrap(inner.into())))
    }

    fn comparison(&mut self) -> Parse<Expr> {
        let start = self.position;
        let first = self.range()?;
        let mut rest: Vec<(Relation, Expr)> = Vec::new();
        while let Some(relation) = self.eat_one_of(RELATIONS) {
            let operator = self.position - 1;
            if relation == Relation::NotIn {
                self.expect("in")?;
            }
            let right = self.range()?;
            self.warn_of_lost_factorial(
                rest.last().map_or(&first, |(_, left)| left),
                operator,
                &right,
            );
            rest.push((relation, right));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.finish(start, ExprKind::Compare(first.into(), rest))
        })
    }

    pub(super) fn range(&mut self) -> Parse<Expr> {
        let start = self.position;
        let low = self.sum()?;
        // In `1..n where …` the clause is not meant for `n`.
        let stance = if self.context.stance == Stance::Free {
            Stance::Enclosed
        } else {
            self.context.stance
        };
        Ok(
            match self.after("..", |parser| parser.with_stance(stance, Self::sum))? {
                Some(high) => self.finish(start, ExprKind::Range(low.into(), high.into())),
                None => low,
            },
        )
    }

    fn sum(&mut self) -> Parse<Expr> {
        let start = self.position;
        let first = self.product()?;
        let rest = self.chain(SIGNS, Self::product)?;
        if rest.is_empty() {
            return Ok(first);
        }
        self.refuse_choose_in_sum(&first, &rest)?;
        Ok(self.finish(start, ExprKind::Sum(first.into(), rest)))
    }

    fn product(&mut self) -> Parse<Expr> {
        let start = self.position;
        let first = self.unary()?;
        let rest = self.chain(FACTORS, Self::unary)?;
        Ok(if rest.is_empty() {
            first
        } else {
            self.finish(start, ExprKind::Product(first.into(), rest))
        })
    }

    fn chain<Operator: Copy>(
        &mut self,
        operators: &[(&'static str, Operator)],
        operand: fn(&mut Self) -> Parse<Expr>,
    ) -> Parse<Vec<(Operator, Expr)>> {
        let mut rest = Vec::new();
        while let Some(operator) = self.eat_one_of(operators) {
            rest.push((operator, operand(self)?));
        }
        Ok(rest)
    }

    fn unary(&mut self) -> Parse<Expr> {
        if self.at("-") {
            return self.prefixed(ExprKind::Negate, Self::unary);
        }
        if let Some(phrase) = self.phrase()? {
            return Ok(phrase);
        }
        let start = self.position;
        let operand = self.unwritten_product(None)?;
        self.given_family(start, operand)
    }

    /// An `if`, a family or a verb: each starts with a keyword, and reaches as far right as it can.
    fn phrase(&mut self) -> Parse<Option<Expr>> {
        if self.at("if") {
            return self.nested(Self::conditional).map(Some);
        }
        self.offer_leading_keywords();
        let Some(keyword) = self.leading_keyword(self.position) else {
            return Ok(None);
        };
        let phrase = self.nested(|parser| match (keyword.category, parser.context.stance) {
            (Category::Verb, _) => parser.verb(keyword),
            (_, Stance::Argument(start)) => Err(parser.family_in_argument(keyword, start)),
            _ => parser.family(keyword),
        });
        phrase.map(Some)
    }

    fn conditional(&mut self) -> Parse<Expr> {
        let start = self.position;
        let [test, then, otherwise] = [
            self.branch("if")?,
            self.branch("then")?,
            self.branch("else")?,
        ];
        Ok(self.finish(
            start,
            ExprKind::If {
                test,
                then,
                otherwise,
            },
        ))
    }

    fn branch(&mut self, word: &'static str) -> Parse<Box<Expr>> {
        self.expect(word)?;
        self.expression().map(Box::new)
    }

    /// `power_start` is where the power starts, if this is its exponent.
    fn unwritten_product(&mut self, power_start: Option<usize>) -> Parse<Expr> {
        let start = self.position;
        let first = self.power()?;
        let mut rest = Vec::new();
        let mut doubtful = None;
        while self.at_unwritten_times() {
            if self.previous().kind != TokenKind::Number || self.is(self.position, "(") {
                doubtful.get_or_insert(self.position);
            }
            rest.push((Factor::Times, self.power()?));
        }
        if let (Some(power_start), Some(factor)) = (power_start, doubtful) {
            return Err(self.unclear_exponent(power_start, start, factor));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.finish(start, ExprKind::Product(first.into(), rest))
        })
    }

    fn power(&mut self) -> Parse<Expr> {
        let start = self.position;
        let base = self.postfixed()?;
        Ok(
            match self.after("^", |parser| parser.nested(|parser| parser.exponent(start)))? {
                Some(exponent) => self.finish(start, ExprKind::Power(base.into(), exponent.into())),
                None => base,
            },
        )
    }

    fn exponent(&mut self, power_start: usize) -> Parse<Expr> {
        let start = self.position;
        if self.eat("-") {
            let inner = self.nested(|parser| parser.exponent(power_start))?;
            return Ok(self.finish(start, ExprKind::Negate(inner.into())));
        }
        self.phrase()?
            .map_or_else(|| self.unwritten_product(Some(power_start)), Ok)
    }

    pub(super) fn postfixed(&mut self) -> Parse<Expr> {
        let start = self.position;
        let deepest_before = std::mem::replace(&mut self.deepest, self.depth);
        let mut operand = self.atom()?;
        loop {
            let is_factorial = self.at("!") && !self.leans_right(self.position);
            let is_index = self.at("[") && self.previous().kind != TokenKind::Number;
            if !is_factorial && !is_index {
                break;
            }
            self.reach(self.deepest + 1)?;
            let kind = if is_index {
                ExprKind::Index(
                    operand.into(),
                    self.bracketed("]", Self::expression)?.into(),
                )
            } else {
                self.factorial(operand.into())
            };
            operand = self.finish(start, kind);
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(operand)
    }

    fn factorial(&mut self, operand: Box<Expr>) -> ExprKind {
        self.advance();
        if self.touches(self.position) && self.eat("!") {
            ExprKind::DoubleFactorial(operand)
        } else {
            ExprKind::Factorial(operand)
        }
    }
}
