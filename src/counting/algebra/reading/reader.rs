//! The sequence of a formula, by its structure.

use super::line::{Line, Names};
use super::region::{LONGEST_PERIOD, Region};
use super::term::Term;
use crate::counting::algebra::attempt::{OrDecline, attempt, decline, first_of, found, require};
use crate::counting::algebra::expression::{Expression, FoldKind, Named};
use crate::counting::algebra::rational::{Ratio, Univariate};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

/// As a last guard, so many terms that the recurrence gives are compared with the formula.
const CHECKED_TERMS: usize = 3;

const HIGHEST_POWER: i64 = 32;

/// A column or a diagonal of a triangle of numbers is read up to this one.
const FURTHEST_COLUMN: i64 = 40;

impl Recurrent {
    /// The values of a formula for every n from `start` on, if it is understood and defined there.
    pub fn of(formula: &Expression, name: &str, start: i64) -> Result<Option<Recurrent>> {
        let sequence = attempt(|| Recurrent::read(formula, name, start))?;
        sequence.map(Recurrent::shortened_in_time).transpose()
    }

    /// The same, by any recurrence. It declines instead of giving `None`.
    pub(in crate::counting::algebra) fn read(
        formula: &Expression,
        name: &str,
        start: i64,
    ) -> Result<Recurrent> {
        let reader = Reader {
            name,
            from: start,
            classes: 1,
        };
        let sequence = reader.whole(formula)?;
        let from = sequence.rule_from();
        let values = formula.values(name, from, CHECKED_TERMS)?;
        if sequence.terms_from(from, CHECKED_TERMS)? != values {
            return Err(Fault::internal("a formula meets its recurrence"));
        }
        Ok(sequence)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub name: &'a str,
    /// No sequence starts before this.
    pub from: i64,
    /// Into how many residue classes the work has been split on the way here.
    pub classes: i64,
}

impl Reader<'_> {
    /// The sequence that starts just at `from`.
    pub fn whole(self, formula: &Expression) -> Result<Recurrent> {
        let tail = self.eventually(formula)?;
        let count = Recurrent::span(self.from, tail.start())?;
        tail.with_first_terms(self.from, formula.values(self.name, self.from, count)?)
    }

    /// A sequence from whose start on the formula is defined and equal to it.
    pub fn eventually(self, formula: &Expression) -> Result<Recurrent> {
        budget::poll()?;
        if !formula.mentions(self.name) {
            return Recurrent::constant(self.from, formula.evaluate(&[])?);
        }
        let mut region = Region::new(Names::only(self.name), 0);
        let settled = region.settle(formula);
        if region.period_of_n > 1 {
            return self.by_classes(formula, region.period_of_n);
        }
        let reader = self.at_least(region.holds_from(Line::K, self.from)?);
        let sequence = budget::deeper(|| {
            first_of(&[
                &|| reader.hypergeometric(&settled),
                &|| reader.rational(&settled),
                &|| reader.by_parts(&settled),
            ])
        })?;
        sequence.starting_at(reader.from)
    }

    pub fn at_least(self, from: i64) -> Self {
        Reader {
            from: from.max(self.from),
            ..self
        }
    }

    /// Reads the formula at `period * n + residue`, for each residue.
    pub fn by_classes(self, formula: &Expression, period: i64) -> Result<Recurrent> {
        require(self.classes * period <= LONGEST_PERIOD)?;
        let reader = Reader {
            from: -(-self.from).div_euclid(period),
            classes: self.classes * period,
            ..self
        };
        let class = |residue| {
            let index = self.spell(Line::of_n(period, residue));
            reader.eventually(&formula.substitute(self.name, &index))
        };
        Recurrent::interlaced(&(0..period).map(class).collect::<Result<Vec<_>>>()?)
    }

    pub fn spell(self, form: Line) -> Expression {
        Names::only(self.name).spell(&form.polynomial())
    }

    pub fn line(self, formula: &Expression) -> Result<Line> {
        Names::only(self.name).line(formula)
    }

    pub fn total(self, parts: impl Iterator<Item = Result<Recurrent>>) -> Result<Recurrent> {
        let mut parts = parts.collect::<Result<Vec<Recurrent>>>()?;
        // Those with constant coefficients are quick to add, so they come first.
        parts.sort_by_key(|part| part.constants().is_none());
        let zero = Recurrent::constant(self.from, Number::ZERO)?;
        parts
            .iter()
            .try_fold(zero, |sum, part| match sum.plus(part)? {
                sum if sum.order() > 2 && sum.constants().is_none() => sum.shortened(),
                sum => Ok(sum),
            })
    }

    fn hypergeometric(self, formula: &Expression) -> Result<Recurrent> {
        let mut region = Region::new(Names::only(self.name), 0);
        let terms = region.terms(formula)?;
        let reader = self.at_least(region.holds_from(Line::K, self.from)?);
        reader.total(terms.iter().map(|term: &Term| term.sequence(reader.from)))
    }

    fn rational(self, formula: &Expression) -> Result<Recurrent> {
        let (ratio, from) = Ratio::defined(formula, self.name, self.from)?;
        if ratio.above.is_empty() {
            return Recurrent::constant(from, Number::ZERO);
        }
        let own = &ratio.below * &ratio.above.shifted(-1);
        let previous = &ratio.above * &ratio.below.shifted(-1);
        let terms = |count| (from..).take(count).map(|n| ratio.at(n)).collect();
        Recurrent::new(
            from,
            vec![own, &Univariate::zero() - &previous],
            from + 1,
            terms,
        )
    }

    fn by_parts(self, formula: &Expression) -> Result<Recurrent> {
        match formula {
            Expression::Sum(terms) => self.total(terms.iter().map(|term| self.eventually(term))),
            Expression::Product(factors) => {
                let one = Recurrent::constant(self.from, Number::ONE)?;
                let times = |product: Recurrent, factor| product.times(&self.eventually(factor)?);
                factors.iter().try_fold(one, times)
            }
            Expression::Power(base, exponent) => {
                self.power(base, exponent.as_integer().or_decline()?)
            }
            Expression::Call(function, arguments) => self.call(*function, arguments),
            Expression::Fold(fold) if fold.kind == FoldKind::Sum => self.sum(fold),
            Expression::Fold(fold) => self.product(fold),
            _ => decline(),
        }
    }

    fn power(self, base: &Expression, exponent: i64) -> Result<Recurrent> {
        require((-HIGHEST_POWER..=HIGHEST_POWER).contains(&exponent))?;
        let mut base = self.eventually(base)?;
        if exponent < 0 {
            base = match found(base.reciprocals())? {
                Some(reciprocals) => reciprocals,
                None => base.shortened()?.reciprocals()?,
            };
        }
        let one = Recurrent::constant(base.start(), Number::ONE)?;
        (0..exponent.abs()).try_fold(one, |power, _| power.times(&base))
    }

    fn call(self, function: Named, arguments: &[Expression]) -> Result<Recurrent> {
        let fraction = |x: &Expression| self.eventually(x)?.shortened()?.fractional_parts();
        match (function, arguments) {
            (Named::Floor, [x]) => self.eventually(x)?.minus(&fraction(x)?),
            (Named::Ceil, [x]) => self.eventually(x)?.plus(&fraction(&-x.clone())?),
            (Named::Mod, [x, modulus]) => {
                let modulus = modulus.evaluate(&[])?;
                fraction(&(x.clone() * Number::ONE.over(&modulus)?.into()))?.scaled(&modulus)
            }
            (_, [index]) => {
                let index = self.line(index)?;
                classic(function)?.along(index.n, index.constant)
            }
            (_, [row, column]) => self.triangle(function, self.line(row)?, self.line(column)?),
            _ => decline(),
        }
    }

    /// A column or a diagonal of the Stirling or Eulerian numbers.
    fn triangle(self, function: Named, row: Line, column: Line) -> Result<Recurrent> {
        let is_column = column.n == 0;
        let place = if is_column { column } else { row.minus(column) };
        require(place.n == 0 && (0..=FURTHEST_COLUMN).contains(&place.constant))?;
        let place = place.constant;
        let order = match function {
            // A sum of multiples of 0^m, 1^m, …, place^m.
            Named::Stirling2 if is_column => place + 1,
            // The same up to (place + 1)^m, each times a polynomial of a lower degree than the last.
            Named::Eulerian if is_column => (place + 1) * (place + 2) / 2 + 1,
            // A polynomial in m of twice the degree.
            Named::Stirling1 | Named::Stirling2 if !is_column => 2 * place + 1,
            Named::Stirling1 => return self.eventually(&cycles(self.spell(row), place)?),
            _ => return decline(),
        };
        let entry = |m: i64| {
            let column = if is_column { place } else { m - place };
            function.apply(&[m.into(), column.into()])
        };
        let terms = |count| (0..).take(count).map(entry).collect();
        Recurrent::bounded(0, order as usize, terms)?.along(row.n, row.constant)
    }
}

/// The permutations of m ≥ 1 items with so many cycles, by the length of the last item's cycle.
fn cycles(m: Expression, count: i64) -> Result<Expression> {
    require(count >= 1)?;
    let others = m - 1.into();
    if count == 1 {
        return Ok(others.factorial());
    }
    let rest = Expression::name("j");
    let fewer = Expression::call(Named::Stirling1, vec![rest.clone(), (count - 1).into()]);
    let sum = Expression::sum_over("j", 0.into(), others.clone(), fewer / rest.factorial());
    Ok(others.factorial() * sum)
}

/// A classic sequence of the second order, from 0.
fn classic(function: Named) -> Result<Recurrent> {
    let operator = match function {
        Named::Fibonacci => [(0, 1), (0, -1), (0, -1)],
        Named::Derangements => [(0, 1), (-1, 1), (-1, 1)],
        Named::Motzkin => [(1, 2), (-2, -1), (-3, 3)],
        _ => return decline(),
    };
    let operator = operator.map(|(slope, constant)| Univariate::linear(slope, constant));
    let terms = |count| {
        (0..count)
            .map(|n: usize| function.apply(&[n.into()]))
            .collect()
    };
    Recurrent::new(0, operator.to_vec(), 2, terms)
}
