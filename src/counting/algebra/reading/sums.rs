//! The sequence of a sum or a product whose ends are linear in n.

use super::line::{Line, Names};
use super::reader::Reader;
use super::region::Region;
use super::telescope::Summation;
use crate::counting::algebra::attempt::{OrDecline, decline, first_of, require};
use crate::counting::algebra::expression::{Expression, Fold, Named};
use crate::counting::algebra::rational::{Ratio, Univariate};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::fault::Result;

/// The most terms that are taken one by one, beside a line where the summand changes its form.
const MOST_SINGLE_TERMS: i64 = 100;

const MOST_CLASSES_OF_INDEX: i64 = 12;

/// A sum over k from `low` to `high`, for n from where the reader starts.
#[derive(Clone)]
struct Sum<'a> {
    reader: Reader<'a>,
    index: &'a str,
    low: Line,
    high: Line,
    body: Expression,
}

impl Reader<'_> {
    pub fn sum(self, fold: &Fold) -> Result<Recurrent> {
        // No user's name has a prime in it.
        let index = format!("{}'", self.name);
        let sum = Sum {
            reader: self,
            index: &index,
            low: self.line(&fold.from)?,
            high: self.line(&fold.to)?,
            body: fold.body.substitute(&fold.name, &Expression::name(&index)),
        };
        sum.sequence()
    }

    /// A product of a rational function of the index gains one factor with each n.
    pub fn product(self, fold: &Fold) -> Result<Recurrent> {
        let low = self.line(&fold.from)?;
        let high = self.line(&fold.to)?;
        require(low.n == 0 && high.n >= 1)?;
        let (factor, defined_from) = Ratio::defined(&fold.body, &fold.name, low.constant)?;
        require(defined_from == low.constant)?;
        let start = low.constant - 1;
        let operator = vec![factor.below.clone(), &Univariate::zero() - &factor.above];
        let products = Recurrent::new(start, operator, start + 1, |count| {
            let mut products = vec![1.into()];
            for k in 1..count {
                products.push(factor.at(start + k as i64)?.times(&products[k - 1])?);
            }
            Ok(products)
        })?;
        products.along(high.n, high.constant)
    }
}

impl Sum<'_> {
    fn sequence(&self) -> Result<Recurrent> {
        let width = self.high.minus(self.low);
        if width.n < 0 {
            let empty_from = width.negated().plus(-1).natural_from(self.reader.from)?;
            return Recurrent::constant(empty_from, 0.into());
        }
        if width.n == 0 {
            return self.one_by_one(self.low, self.high);
        }
        let factors = self.body.factors().iter().cloned();
        let (inner, outer): (Vec<_>, Vec<_>) = factors.partition(|f| f.mentions(self.index));
        let sum = self.with_body(Expression::product(inner));
        let sequence = first_of(&[
            &|| sum.by_partial_sums(),
            &|| sum.by_wedges(),
            &|| sum.as_convolution(),
            &|| sum.distributed(),
        ])?;
        sequence.times(&self.reader.eventually(&Expression::product(outer))?)
    }

    fn with_body(&self, body: Expression) -> Self {
        Sum {
            body,
            ..self.clone()
        }
    }

    fn names(&self) -> Names<'_> {
        Names {
            n: self.reader.name,
            k: self.index,
        }
    }

    fn formula(&self) -> Expression {
        let [low, high] = [self.low, self.high].map(|end| self.reader.spell(end));
        Expression::sum_over(self.index, low, high, self.body.clone())
    }

    /// The terms from `low` to `high`, which differ by a constant.
    fn one_by_one(&self, low: Line, high: Line) -> Result<Recurrent> {
        let gap = high.constant - low.constant;
        require(gap < MOST_SINGLE_TERMS)?;
        let term = |step| {
            self.body
                .substitute(self.index, &self.reader.spell(low.plus(step)))
        };
        self.reader
            .eventually(&Expression::sum((0..=gap).map(term)))
    }

    /// Where the summand is free of n, the sum is a difference of two of its partial sums.
    fn by_partial_sums(&self) -> Result<Recurrent> {
        require(!self.body.mentions(self.reader.name) && self.low.n >= 0)?;
        let is_fixed = self.low.n == 0;
        let of_index = Reader {
            name: self.index,
            from: if is_fixed { self.low.constant } else { 0 },
            ..self.reader
        };
        if is_fixed {
            let sums = of_index.whole(&self.body)?.partial_sums()?;
            return sums.along(self.high.n, self.high.constant);
        }
        let sums = of_index.eventually(&self.body)?.partial_sums()?;
        let before = sums.along(self.low.n, self.low.constant - 1)?;
        let from = self.high.minus(self.low).natural_from(self.reader.from)?;
        let whole = sums.along(self.high.n, self.high.constant)?;
        whole.minus(&before)?.starting_at(from)
    }

    /// Cuts the range along the lines k = slope * n where some form in the summand changes sign.
    ///
    /// In the wedge between two such lines, the summand is a sum of hypergeometric terms, which
    /// telescope. The few terms right by a line are taken one by one. A line whose slope is a
    /// fraction has a whole one in each residue class of n.
    fn by_wedges(&self) -> Result<Recurrent> {
        let mut parts = Vec::new();
        let mut next = self.low;
        while next.n < self.high.n {
            let mut region = Region::new(self.names(), next.n);
            let settled = region.settle(&self.body);
            if region.period_of_k > 1 {
                return self.by_classes_of_index(region.period_of_k);
            }
            if region.period_of_n > 1 {
                return self.reader.by_classes(&self.formula(), region.period_of_n);
            }
            let terms = region.terms(&settled)?;
            let falling = region.assumed.iter().filter(|form| form.k < 0);
            let crossed = falling.filter(|form| form.n + form.k * self.high.n < 0);
            let first_crossed = crossed.min_by(|a, b| (a.n * -b.k).cmp(&(b.n * -a.k)));
            let slope = match first_crossed {
                None => self.high.n,
                Some(form) if form.n % form.k == 0 => form.n / -form.k,
                Some(form) => {
                    let period = -form.k / num_integer::gcd(form.n, form.k);
                    return self.reader.by_classes(&self.formula(), period);
                }
            };
            let (low, high) = self.edges(&region, next, slope);
            let start = high.minus(low).natural_from(self.reader.from)?;
            let start = region.holds_from(high, region.holds_from(low, start)?)?;
            parts.push(self.one_by_one(next, low.plus(-1))?.starting_at(start)?);
            for term in &terms {
                let summation = Summation {
                    term,
                    low,
                    high,
                    start,
                };
                parts.push(summation.sequence()?);
            }
            next = high.plus(1);
        }
        parts.push(self.one_by_one(next, self.high)?);
        self.reader.total(parts.into_iter().map(Ok))
    }

    /// The first and last k of the wedge that begins at `next` or after, and ends at this slope.
    fn edges(&self, region: &Region, next: Line, slope: i64) -> (Line, Line) {
        let mut low = next;
        let mut high = Line::of_n(
            slope,
            if slope == self.high.n {
                self.high.constant
            } else {
                0
            },
        );
        for form in &region.assumed {
            if form.k > 0 && form.n + form.k * low.n == 0 {
                low.constant = low.constant.max(-form.constant.div_euclid(form.k));
            }
            if form.k < 0 && form.n + form.k * high.n == 0 {
                high.constant = high.constant.min(form.constant.div_euclid(-form.k));
            }
        }
        (low, high)
    }

    /// One sum for each residue of the index.
    fn by_classes_of_index(&self, period: i64) -> Result<Recurrent> {
        require(period <= MOST_CLASSES_OF_INDEX)?;
        let class = |residue: i64| {
            let end = |rounding, end: Line| {
                let exact = self.reader.spell(end.plus(-residue)) / period.into();
                Expression::call(rounding, vec![exact])
            };
            let k = Expression::from(period) * Expression::name(self.index) + residue.into();
            let body = self.body.substitute(self.index, &k);
            let [low, high] = [end(Named::Ceil, self.low), end(Named::Floor, self.high)];
            Expression::sum_over(self.index, low, high, body)
        };
        self.reader
            .eventually(&Expression::sum((0..period).map(class)))
    }

    /// A sum of f(k) g(n - k), perhaps with C(n, k), where f and g have constant coefficients.
    ///
    /// Its series is the product of theirs, so the orders add up. With the binomial coefficient
    /// that is true of the exponential series, and the orders multiply.
    fn as_convolution(&self) -> Result<Recurrent> {
        require(self.low.n == 0 && self.high.n == 1)?;
        let n = Expression::name(self.reader.name);
        let k = Expression::name(self.index);
        let binomial = Expression::binomial(n.clone(), k.clone());
        let mut factors = self.body.factors().to_vec();
        let place = factors.iter().position(|factor| *factor == binomial);
        let is_binomial = place.map(|place| factors.remove(place)).is_some();
        let (of_rest, of_index): (Vec<_>, Vec<_>) = factors
            .into_iter()
            .partition(|factor| factor.mentions(self.reader.name));
        let of_rest = Expression::product(of_rest).substitute(self.reader.name, &(n + k));
        let of_rest = self.with_plain_polynomials(&of_rest);
        require(!of_rest.mentions(self.index))?;
        let length = |formula: &Expression, name, from: i64| {
            let reader = Reader {
                name,
                from,
                ..self.reader
            };
            let sequence = reader.whole(formula)?.shortened()?;
            sequence.constants().or_decline()?;
            require(from >= 0 || !is_binomial)?;
            Recurrent::span(if is_binomial { 0 } else { from }, sequence.rule_from())
        };
        let first = length(
            &Expression::product(of_index),
            self.index,
            self.low.constant,
        )?;
        let second = length(&of_rest, self.reader.name, -self.high.constant)?;
        let order = if is_binomial {
            first * second
        } else {
            first + second
        };
        let start = self.low.constant - self.high.constant;
        let terms = |count| self.formula().values(self.reader.name, start, count);
        Recurrent::bounded(start, order, terms)
    }

    /// The formula with each polynomial in it multiplied out, so that what cancels is gone.
    fn with_plain_polynomials(&self, formula: &Expression) -> Expression {
        match self.names().polynomial(formula) {
            Ok(polynomial) => self.names().spell(&polynomial),
            Err(_) => formula.map_parts(&mut |part| self.with_plain_polynomials(part)),
        }
    }

    /// One sum for each term of a factor that has both names.
    fn distributed(&self) -> Result<Recurrent> {
        let mut factors = self.body.factors().to_vec();
        let is_mixed = |f: &Expression| f.terms().len() > 1 && f.mentions(self.reader.name);
        let Some(place) = factors.iter().position(is_mixed) else {
            return decline();
        };
        let mixed = factors.remove(place);
        let others = Expression::product(factors);
        let part = |term: &Expression| self.with_body(term.clone() * others.clone()).sequence();
        self.reader.total(mixed.terms().iter().map(part))
    }
}
