//! Tidies a formula in any number of names, by rules that hold wherever both sides are defined.
//!
//! Like terms are collected and like factors cancelled. Where there is a choice, as between a
//! factored and an expanded sum, the lighter formula is taken.

use indexmap::IndexMap;
use itertools::Itertools;

use super::named::Named;
use super::tree::Expression;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// A sum is not multiplied out into more terms than this.
const MOST_TERMS: usize = 200;

/// A call is worked out if its arguments are at most this large.
const LARGEST_WORKED_ARGUMENT: i64 = 1000;

impl Expression {
    /// An equal formula wherever both are defined, which is easier to read.
    pub fn simplified(&self) -> Result<Expression> {
        let simplified = simplify(self);
        budget::poll()?;
        Ok(simplified)
    }

    /// The lightest of some formulas, and the first of those that are as light.
    pub fn lightest(first: Expression, others: impl IntoIterator<Item = Expression>) -> Expression {
        let lighter = |best, other| std::cmp::min_by_key(best, other, Expression::weight);
        others.into_iter().fold(first, lighter)
    }
}

fn simplify(formula: &Expression) -> Expression {
    if budget::poll().is_err() {
        return formula.clone();
    }
    let formula = formula.map_parts(&mut simplify);
    match &formula {
        Expression::Sum(_) => tidy_sum(&formula),
        Expression::Product(_) | Expression::Power(..) => Factors::of(&formula).tidied(),
        Expression::Call(function, arguments) => {
            plain_call(*function, arguments).unwrap_or(formula)
        }
        Expression::If(_, then, otherwise) if then == otherwise => (**then).clone(),
        Expression::If(test, then, otherwise) => match test.holds(&[]) {
            Ok(true) => (**then).clone(),
            Ok(false) => (**otherwise).clone(),
            Err(_) => formula,
        },
        _ => formula,
    }
}

/// What a call comes to, where its arguments make it trivial.
fn plain_call(function: Named, arguments: &[Expression]) -> Option<Expression> {
    let is_small = |argument: &Expression| {
        let size = argument.as_number().map(Number::abs);
        size.is_some_and(|size| size <= LARGEST_WORKED_ARGUMENT.into())
    };
    if arguments.iter().all(is_small) {
        let call = Expression::call(function, arguments.to_vec());
        return call.evaluate(&[]).ok().map(Expression::from);
    }
    let (Named::Binomial | Named::Falling, [n, k]) = (function, arguments) else {
        return None;
    };
    let rest = collected(n.clone() - k.clone());
    match (function, k.as_integer(), rest.as_integer()) {
        (_, Some(..0), _) | (_, _, Some(..0)) => Some(0.into()),
        (_, Some(0), _) | (Named::Binomial, _, Some(0)) => Some(1.into()),
        (_, Some(1), _) | (Named::Binomial, _, Some(1)) => Some(n.clone()),
        (Named::Falling, _, Some(0)) => Some(n.clone().factorial()),
        (Named::Binomial, ..) if rest.weight() < k.weight() => {
            Some(Expression::binomial(n.clone(), rest))
        }
        _ => None,
    }
}

fn tidy_sum(sum: &Expression) -> Expression {
    let plain = collected(sum.clone());
    let expanded = multiplied_out(&plain).map(collected);
    let factored = [Some(&plain), expanded.as_ref()].map(|sum| with_common_factor(sum?));
    Expression::lightest(
        plain,
        expanded.into_iter().chain(factored.into_iter().flatten()),
    )
}

/// Adds up like terms. A number goes last, and a term with a plus first.
fn collected(sum: Expression) -> Expression {
    let mut coefficients = IndexMap::new();
    collect_into(&mut coefficients, &sum, &Number::ONE);
    let mut terms: Vec<Expression> = coefficients
        .into_iter()
        .filter(|(_, coefficient)| !coefficient.is_zero())
        .sorted_by_key(|(factors, _)| factors.is_empty())
        .map(|(factors, coefficient)| Expression::from(coefficient) * Expression::product(factors))
        .collect();
    let is_positive = |term: &Expression| !term.split_coefficient().0.is_negative();
    if let Some(first_positive) = terms.iter().position(is_positive) {
        terms[..=first_positive].rotate_right(1);
    }
    Expression::sum(terms)
}

fn collect_into(sums: &mut IndexMap<Vec<Expression>, Number>, sum: &Expression, scale: &Number) {
    for term in sum.terms() {
        let (coefficient, factors) = term.split_coefficient();
        let coefficient = &coefficient * scale;
        if let [inner @ Expression::Sum(_)] = factors {
            collect_into(sums, inner, &coefficient);
            continue;
        }
        let total = sums.entry(factors.to_vec()).or_insert(Number::ZERO);
        *total = &*total + &coefficient;
    }
}

/// The formula with its products and small powers of sums multiplied out, unless that is long.
fn multiplied_out(formula: &Expression) -> Option<Expression> {
    let factors = match formula {
        Expression::Sum(terms) => {
            let terms: Option<Vec<Expression>> = terms.iter().map(multiplied_out).collect();
            return Some(Expression::sum(terms?));
        }
        Expression::Product(factors) => factors.clone(),
        Expression::Power(base, exponent) => match (&**base, exponent.as_integer()) {
            (Expression::Sum(_), Some(times @ 2..=8)) => vec![(**base).clone(); times as usize],
            _ => return Some(formula.clone()),
        },
        _ => return Some(formula.clone()),
    };
    let mut product = Expression::from(1);
    for factor in &factors {
        let factor = multiplied_out(factor)?;
        if product.terms().len() * factor.terms().len() > MOST_TERMS {
            return None;
        }
        let pairs = product.terms().iter().cartesian_product(factor.terms());
        let terms = pairs.map(|(a, b)| Factors::of(&(a.clone() * b.clone())).joined());
        product = collected(Expression::sum(terms));
    }
    Some(product)
}

/// The sum over one denominator, with the factors that all its terms share in front.
fn with_common_factor(sum: &Expression) -> Option<Expression> {
    let terms: Vec<Factors> = sum.terms().iter().map(Factors::of).collect();
    let [first, _, ..] = &terms[..] else {
        return None;
    };
    let mut common = first.clone();
    common.constant = Number::content(terms.iter().map(|term| &term.constant));
    common.exponents.retain(|base, exponent| {
        let all: Option<Vec<&Expression>> = terms.iter().map(|t| t.exponents.get(base)).collect();
        let least = all.and_then(|all| {
            let are_numbers = all.iter().all(|own| own.as_number().is_some());
            let is_comparable = are_numbers || all.iter().all_equal();
            all.into_iter().min().filter(|_| is_comparable)
        });
        least.map(|least| *exponent = least.clone()).is_some()
    });
    let common = common.joined();
    let divided = |term: &Expression| Factors::of(&(term.clone() / common.clone())).joined();
    let rest = collected(Expression::sum(sum.terms().iter().map(divided)));
    Some(Factors::of(&(common * rest)).joined())
}

/// A product, as a number and the exponent of each different base.
#[derive(Clone)]
struct Factors {
    constant: Number,
    exponents: IndexMap<Expression, Expression>,
}

impl Factors {
    fn of(product: &Expression) -> Factors {
        let mut factors = Factors {
            constant: Number::ONE,
            exponents: IndexMap::new(),
        };
        factors.include(product, 1.into());
        factors
    }

    /// Multiplies by a power. Only an integer exponent is taken inside a product or a power.
    fn include(&mut self, base: &Expression, exponent: Expression) {
        let is_whole = exponent.as_integer().is_some();
        match base {
            Expression::Product(factors) if is_whole => {
                for factor in factors {
                    self.include(factor, exponent.clone());
                }
            }
            Expression::Power(inner, own) if is_whole => {
                self.include(inner, collected((**own).clone() * exponent));
            }
            Expression::Number(Number::Small(1)) => {}
            _ => match base.clone().pow(exponent.clone()) {
                Expression::Number(number) => self.constant = &self.constant * &number,
                _ => {
                    let total = self.exponents.entry(base.clone()).or_insert(0.into());
                    *total = collected(total.clone() + exponent);
                }
            },
        }
    }

    /// The product, with names first and factorials last.
    fn joined(self) -> Expression {
        if self.constant.is_zero() {
            return 0.into();
        }
        let place = |base: &Expression, exponent: &Expression| match base {
            Expression::Number(number) if number.is_negative() => 0,
            _ if exponent.as_number().is_none() => 4,
            Expression::Name(_) => 1,
            Expression::Sum(_) => 2,
            Expression::Call(Named::Factorial, _) => 5,
            Expression::Fold(_) => 6,
            _ => 3,
        };
        let powers = self
            .exponents
            .into_iter()
            .filter(|(_, exponent)| exponent.as_integer() != Some(0))
            .sorted_by_cached_key(|(base, exponent)| (place(base, exponent), base.clone()))
            .map(|(base, exponent)| match exponent.split_coefficient() {
                (sign, [_, ..]) if sign.is_negative() => base.pow(-exponent).pow(-1),
                _ if exponent.terms().len() > 1 => base.pow(tidy_sum(&exponent)),
                _ => base.pow(exponent),
            });
        Expression::from(self.constant) * Expression::product(powers)
    }

    /// Applies the rules for factorials for as long as one of them makes the product lighter.
    fn tidied(mut self) -> Expression {
        loop {
            let current = self.clone().joined();
            let rewritten = self.rules().into_iter().map(|unit| current.clone() * unit);
            let rewritten = rewritten.map(|product| Factors::of(&product).joined());
            let best = Expression::lightest(current.clone(), rewritten);
            if best == current || budget::poll().is_err() {
                return current;
            }
            self = Factors::of(&best);
        }
    }

    /// Fractions that equal 1, by which to multiply: `(m + 1)! = (m + 1) * m!`, and the definition
    /// of a binomial coefficient.
    fn rules(&self) -> Vec<Expression> {
        let factorials = self.exponents.keys().filter_map(|base| match base {
            Expression::Call(Named::Factorial, arguments) => arguments.first(),
            _ => None,
        });
        let factorials: Vec<&Expression> = factorials.collect();
        let factorial = |m: &Expression| m.clone().factorial();
        let mut units = Vec::new();
        for m in &factorials {
            let next = collected((*m).clone() + 1.into());
            let previous = collected((*m).clone() - 1.into());
            units.push(factorial(&next) / (next * factorial(m)));
            units.push(factorial(m) / ((*m).clone() * factorial(&previous)));
        }
        for (n, k) in factorials.iter().cartesian_product(&factorials) {
            let rest = collected((*n).clone() - (*k).clone());
            if factorials.contains(&&rest) {
                let binomial = Expression::binomial((*n).clone(), (*k).clone());
                units.push(binomial * factorial(k) * factorial(&rest) / factorial(n));
            }
        }
        let inverses: Vec<Expression> = units.iter().map(|unit| unit.clone().pow(-1)).collect();
        [units, inverses].concat()
    }
}
