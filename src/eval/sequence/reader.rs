//! Reads a query with its open names as symbols. Whatever is not understood gives `None`.

use std::sync::Arc;

use super::symbols::Symbols;
use crate::counting::algebra::{Condition, Expression, Named, Relation};
use crate::counting::budget;
use crate::counting::number::Number;
use crate::counting::sequence::{Domain, Known};
use crate::eval::definitions::UserFunction;
use crate::eval::written::bare;
use crate::syntax::tree::{self, Binding, Expr, ExprKind, Factor, Name, Pattern, Sign};

pub(super) struct Reader {
    pub domain: Domain,
    /// The names of the sums and products around the place at hand.
    pub indices: Vec<Arc<str>>,
    /// The function whose rule is being read, if one is.
    pub recursion: Option<Arc<UserFunction>>,
}

/// What a binder does with the values of its body.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fold {
    Sum,
    Product,
    Count,
}

impl Reader {
    pub fn new(domain: Domain) -> Reader {
        Reader {
            domain,
            indices: Vec::new(),
            recursion: None,
        }
    }

    /// What an expression is for every value of the open names.
    pub fn read(&mut self, expr: &Expr, symbols: &Symbols) -> Option<Known> {
        budget::poll().ok()?;
        budget::deeper(|| match &expr.kind {
            ExprKind::Group(inner) => self.read(inner, symbols),
            ExprKind::Sum(first, rest) => self.sum(first, rest, symbols),
            ExprKind::Product(first, rest) => self.product(first, rest, symbols),
            ExprKind::Negate(inner) => {
                let inner = self.read(inner, symbols)?;
                Known::Formula((-1).into()).times(inner, &mut self.domain)
            }
            ExprKind::Power(base, exponent) => self.power(base, exponent, symbols),
            _ => match symbols.constant(expr) {
                Some(number) => Some(Known::Formula(number.into())),
                None => self.open_operand(expr, symbols),
            },
        })
    }

    /// The formula of an operand, such as a size or an argument.
    pub fn formula(&mut self, expr: &Expr, symbols: &Symbols) -> Option<Expression> {
        let operand = self.read(expr, symbols)?;
        self.note(&operand);
        operand.formula(&mut self.domain)
    }

    /// Notes an operand that the query may need to be positive.
    fn note(&mut self, operand: &Known) {
        if let Known::Formula(formula) = operand {
            self.domain.note_operand(formula);
        }
    }

    /// The formula of a number that is no family's count, since a family may stand for its members.
    pub fn arithmetic(&mut self, expr: &Expr, symbols: &Symbols) -> Option<Expression> {
        let steps = self.domain.reasons.len();
        let formula = self.formula(expr, symbols)?;
        let is_plain = self.domain.reasons.len() == steps && !symbols.scope.is_family(expr);
        is_plain.then_some(formula)
    }

    /// Reads on a copy of the domain, which is kept only if that succeeds.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Reader) -> Option<T>) -> Option<T> {
        let mut trial = Reader {
            domain: self.domain.clone(),
            indices: self.indices.clone(),
            recursion: self.recursion.clone(),
        };
        let outcome = read(&mut trial)?;
        self.domain = trial.domain;
        Some(outcome)
    }

    fn open_operand(&mut self, expr: &Expr, symbols: &Symbols) -> Option<Known> {
        let formula = match &expr.kind {
            ExprKind::Name(name) => symbols.formula(name)?.clone(),
            ExprKind::Factorial(inner) => self.formula(inner, symbols)?.factorial(),
            ExprKind::DoubleFactorial(inner) => {
                Expression::call(Named::DoubleFactorial, vec![self.formula(inner, symbols)?])
            }
            ExprKind::If {
                test,
                then,
                otherwise,
            } => return self.conditional(test, [then, otherwise], symbols),
            ExprKind::Call(name, arguments) => return self.call(name, arguments, symbols),
            ExprKind::Binder(name, bindings, body) => {
                return self.binder(name, bindings, body, symbols);
            }
            ExprKind::Family(_) => return self.count(expr, symbols),
            ExprKind::Verb(verb) => return self.verb(verb, symbols),
            _ => return None,
        };
        Some(Known::Formula(formula))
    }

    fn sum(&mut self, first: &Expr, rest: &[(Sign, Expr)], symbols: &Symbols) -> Option<Known> {
        let mut sum = self.read(first, symbols)?;
        for (sign, term) in rest {
            let term = self.read(term, symbols)?;
            sum = match sign {
                Sign::Plus => sum.plus(term, &mut self.domain)?,
                Sign::Minus => sum.minus(term, &mut self.domain)?,
            };
        }
        Some(sum)
    }

    fn product(
        &mut self,
        first: &Expr,
        rest: &[(Factor, Expr)],
        symbols: &Symbols,
    ) -> Option<Known> {
        let mut product = self.read(first, symbols)?;
        for (operator, factor) in rest {
            let factor = self.read(factor, symbols)?;
            match operator {
                Factor::Times => {}
                Factor::Over | Factor::Mod => self.note(&factor),
                Factor::Choose => self.note(&product),
            }
            let domain = &mut self.domain;
            let function = match operator {
                Factor::Times => {
                    product = product.times(factor, domain)?;
                    continue;
                }
                Factor::Over => {
                    product = product.over(factor, domain)?;
                    continue;
                }
                Factor::Mod => Named::Mod,
                Factor::Choose => Named::Binomial,
            };
            let call = Expression::call(
                function,
                vec![product.formula(domain)?, factor.formula(domain)?],
            );
            product = Known::Formula(call.evaluate(&[]).map_or(call, Expression::from));
        }
        Some(product)
    }

    fn power(&mut self, base: &Expr, exponent: &Expr, symbols: &Symbols) -> Option<Known> {
        let base = self.read(base, symbols)?;
        let exponent = self.formula(exponent, symbols)?;
        if exponent.as_integer().is_none_or(i64::is_negative) {
            self.note(&base);
        }
        if let (Known::Sequence(_), Some(times @ 2..=4)) = (&base, exponent.as_integer()) {
            return (1..times).try_fold(base.clone(), |power, _| {
                power.times(base.clone(), &mut self.domain)
            });
        }
        Some(Known::Formula(
            base.formula(&mut self.domain)?.pow(exponent),
        ))
    }

    /// An `if` stays in a formula where it can. In a rule it only picks out the first cases.
    fn conditional(
        &mut self,
        test: &Expr,
        branches: [&Expr; 2],
        symbols: &Symbols,
    ) -> Option<Known> {
        let [then, otherwise] = branches;
        let test = self.condition(test, symbols)?;
        let both = |this: &mut Reader| {
            let then = this.formula(then, symbols)?;
            let otherwise = this.formula(otherwise, symbols)?;
            Some(Known::Formula(Expression::choice(
                test.clone(),
                then,
                otherwise,
            )))
        };
        let lasting = |this: &mut Reader| {
            let holds = holds_in_the_end(&test, &mut this.domain)?;
            this.read(if holds { then } else { otherwise }, symbols)
        };
        if self.recursion.is_some() {
            return self.attempt(lasting).or_else(|| self.attempt(both));
        }
        self.attempt(both).or_else(|| self.attempt(lasting))
    }

    pub fn condition(&mut self, test: &Expr, symbols: &Symbols) -> Option<Condition> {
        let mut each = |parts: &[Expr]| -> Option<Vec<Condition>> {
            parts
                .iter()
                .map(|part| self.condition(part, symbols))
                .collect()
        };
        match &bare(test).kind {
            ExprKind::And(parts) => each(parts).map(Condition::All),
            ExprKind::Or(parts) => each(parts).map(Condition::Any),
            ExprKind::Not(inner) => Some(Condition::Not(Box::new(self.condition(inner, symbols)?))),
            ExprKind::Compare(first, rest) => {
                let mut left = self.formula(first, symbols)?;
                let mut links = Vec::new();
                for (relation, right) in rest {
                    let right = self.formula(right, symbols)?;
                    links.push(comparison(left, *relation, right.clone())?);
                    left = right;
                }
                match <[Condition; 1]>::try_from(links) {
                    Ok([only]) => Some(only),
                    Err(links) => Some(Condition::All(links)),
                }
            }
            _ => None,
        }
    }

    fn binder(
        &mut self,
        name: &Name,
        bindings: &[Binding],
        body: &Expr,
        symbols: &Symbols,
    ) -> Option<Known> {
        let fold = match name.text.to_lowercase().as_str() {
            "sum" => Fold::Sum,
            "product" => Fold::Product,
            "count" => Fold::Count,
            _ => return None,
        };
        let as_formula = |this: &mut Reader| {
            let known = Known::Formula(this.fold(fold, bindings, body, symbols)?);
            if this.domain.needs_recurrence {
                known.sequence(&this.domain)?;
            }
            Some(known)
        };
        self.attempt(as_formula).or_else(|| match (fold, bindings) {
            (Fold::Sum, [binding]) => self.partial_sums(binding, body, symbols),
            _ => None,
        })
    }

    fn fold(
        &mut self,
        fold: Fold,
        bindings: &[Binding],
        body: &Expr,
        symbols: &Symbols,
    ) -> Option<Expression> {
        let Some((binding, later)) = bindings.split_first() else {
            if fold == Fold::Count {
                return Some(Expression::choice(
                    self.condition(body, symbols)?,
                    1.into(),
                    0.into(),
                ));
            }
            return self.formula(body, symbols);
        };
        let [from, to] = self.ends(&binding.source, symbols)?;
        let (index, inner) = self.with_index(binding, symbols)?;
        self.indices.push(index.clone());
        let needs_recurrence = std::mem::take(&mut self.domain.needs_recurrence);
        let outside = self.domain.operands.len();
        let term = self.fold(fold, later, body, &inner);
        let inside = self.domain.operands.split_off(outside);
        self.domain.note_at_ends(inside, &index, [&from, &to]);
        self.domain.needs_recurrence = needs_recurrence;
        self.indices.pop();
        Some(match fold {
            Fold::Sum | Fold::Count => Expression::sum_over(&index, from, to, term?),
            Fold::Product => Expression::product_over(&index, from, to, term?),
        })
    }

    /// The first and last of a range, or of a number n, which stands for `1..n`.
    pub fn ends(&mut self, source: &Expr, symbols: &Symbols) -> Option<[Expression; 2]> {
        match &bare(source).kind {
            ExprKind::Range(first, last) => {
                Some([self.formula(first, symbols)?, self.formula(last, symbols)?])
            }
            _ => Some([1.into(), self.arithmetic(source, symbols)?]),
        }
    }

    /// A name for the binding's index that no formula at hand has, and the scope of the body.
    fn with_index(&self, binding: &Binding, symbols: &Symbols) -> Option<(Arc<str>, Symbols)> {
        let Pattern::Name(name) = &binding.pattern else {
            return None;
        };
        let mut index = name.text.clone();
        while self.indices.contains(&index) || self.domain.names().contains(&index) {
            index = format!("{index}_").into();
        }
        let mut inner = symbols.clone();
        inner.bind(&name.text, Expression::name(&index));
        Some((index, inner))
    }

    /// A sum whose body is a known sequence in the index alone.
    fn partial_sums(&mut self, binding: &Binding, body: &Expr, symbols: &Symbols) -> Option<Known> {
        let [from, to] = self.ends(&binding.source, symbols)?;
        let from = from
            .as_integer()
            .filter(|from| i32::try_from(*from).is_ok())?;
        let to = self.domain.growing(&to)?;
        let (index, inner) = self.with_index(binding, symbols)?;
        let mut of_index = Reader::new(Domain::new([(index.clone(), from)]));
        of_index.indices = [self.domain.names(), &self.indices].concat();
        of_index.domain.needs_recurrence = true;
        let terms = of_index.read(body, &inner)?.sequence(&of_index.domain)?;
        let term_at = |k: i64| -> Option<Number> {
            let value = inner.at(&[(&index, k.into())]).value(body).ok()?;
            value.as_number().ok().cloned()
        };
        let first = (from..terms.start()).map(term_at).collect::<Option<_>>()?;
        let sums = terms
            .with_first_terms(from, first)
            .ok()?
            .partial_sums()
            .ok()?;
        self.domain.reasons.append(&mut of_index.domain.reasons);
        let ends = [&from.into(), &to.formula(self.domain.name())];
        self.domain
            .note_at_ends(of_index.domain.operands, &index, ends);
        let words = "Each sum differs from the one before by a term, which gives it a recurrence";
        self.domain.because("partial sums", words);
        Known::along(sums, to, &mut self.domain)
    }
}

fn comparison(left: Expression, relation: tree::Relation, right: Expression) -> Option<Condition> {
    Some(match relation {
        tree::Relation::Equal => Condition::Compare(left, Relation::Equal, right),
        tree::Relation::NotEqual => Condition::Compare(left, Relation::NotEqual, right),
        tree::Relation::Less => Condition::Compare(left, Relation::Less, right),
        tree::Relation::AtMost => Condition::Compare(left, Relation::AtMost, right),
        tree::Relation::Greater => Condition::Compare(right, Relation::Less, left),
        tree::Relation::AtLeast => Condition::Compare(right, Relation::AtMost, left),
        tree::Relation::Divides if left.as_integer().is_some_and(|divisor| divisor > 0) => {
            let remainder = Expression::call(Named::Mod, vec![right, left]);
            Condition::Compare(remainder, Relation::Equal, 0.into())
        }
        _ => return None,
    })
}

/// Whether a test of linear sizes holds for large n. The domain gives up the other values.
fn holds_in_the_end(test: &Condition, domain: &mut Domain) -> Option<bool> {
    let mut each = |parts: &[Condition]| -> Option<Vec<bool>> {
        parts
            .iter()
            .map(|part| holds_in_the_end(part, domain))
            .collect()
    };
    match test {
        Condition::All(parts) => Some(!each(parts)?.contains(&false)),
        Condition::Any(parts) => Some(each(parts)?.contains(&true)),
        Condition::Not(inner) => Some(!holds_in_the_end(inner, domain)?),
        Condition::Compare(left, relation, right) => match relation {
            Relation::AtMost => domain.settle_at_most(left, right),
            Relation::Less => Some(!domain.settle_at_most(right, left)?),
            Relation::Equal | Relation::NotEqual => {
                let are_equal = domain.settle_sign(&(left.clone() - right.clone()))?.is_eq();
                Some(are_equal == (*relation == Relation::Equal))
            }
        },
    }
}
