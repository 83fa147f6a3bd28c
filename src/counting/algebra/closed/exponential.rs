//! The formula of a sequence with constant coefficients, from its modes.

use super::modes::{Modes, Pair, Power, Root};
use super::periodic::{by_residue, periodic};
use super::speller::{Speller, positive_first};
use crate::counting::algebra::expression::{Expression, Named};
use crate::counting::algebra::rational::Univariate;
use crate::counting::fault::Result;
use crate::counting::number::{self, Number};

/// Roots are compared with the powers of the golden ratio up to this one.
const LONGEST_STRIDE: i64 = 8;
const FIBONACCI_SHIFTS: std::ops::RangeInclusive<i64> = -8..=16;

/// The divisors of a common denominator are tried if it is at most this.
const LARGEST_DENOMINATOR: i64 = 5040;

impl Modes {
    /// The sum of the modes, over whichever denominator makes it lightest.
    pub fn formula(&self, speller: Speller) -> Result<Expression> {
        let mut options = self.with_alternation_as_period(speller)?;
        if self.powers.len() + self.pairs.len() + self.classes.len() > 1 {
            for denominator in self.denominators()? {
                options.push(self.sum(speller, &denominator)? / denominator.into());
            }
        }
        Ok(Expression::lightest(
            self.sum(speller, &Number::ONE)?,
            options,
        ))
    }

    fn sum(&self, speller: Speller, scale: &Number) -> Result<Expression> {
        let mut terms = Vec::new();
        for pair in &self.pairs {
            terms.push(pair.formula(speller, scale)?);
        }
        for Power { root, multiple } in &self.powers {
            let multiple = multiple.scaled(scale);
            let mut term = speller.times_power(&multiple, root)?;
            if *root == Number::ONE && (self.powers.len() > 1 || !self.pairs.is_empty()) {
                term = Expression::lightest(speller.descending(&multiple), [term]);
            }
            if !multiple.is_empty() {
                terms.push(term);
            }
        }
        if !self.classes.is_empty() {
            let classes: Vec<Univariate> = self.classes.iter().map(|p| p.scaled(scale)).collect();
            terms.push(periodic(speller, &classes)?);
        }
        Ok(positive_first(&Expression::sum(terms)))
    }

    fn denominators(&self) -> Result<Vec<Number>> {
        let numbers = self.powers.iter().flat_map(|power| power.multiple.iter());
        let common = Number::content(numbers).denominator();
        let Some(small @ ..=LARGEST_DENOMINATOR) = common.to_i64() else {
            return Ok(vec![common]);
        };
        let divisors = number::divisors(&small.unsigned_abs().into())?;
        Ok(divisors.into_iter().skip(1).map(Number::from).collect())
    }

    /// A polynomial with an alternating part may be neater with `floor` or `if`.
    fn with_alternation_as_period(&self, speller: Speller) -> Result<Vec<Expression>> {
        let [steady, alternating] = &self.powers[..] else {
            return Ok(Vec::new());
        };
        if steady.root != Number::ONE || alternating.root != (-1).into() || !self.pairs.is_empty() {
            return Ok(Vec::new());
        }
        let even = &steady.multiple + &alternating.multiple;
        let odd = &steady.multiple - &alternating.multiple;
        let cases = vec![speller.polynomial(&even)?, speller.polynomial(&odd)?];
        Ok(vec![
            periodic(speller, &[even, odd])?,
            by_residue(speller, cases),
        ])
    }
}

impl Pair {
    fn formula(&self, speller: Speller, scale: &Number) -> Result<Expression> {
        if let Some((stride, base)) = self.root.as_golden()? {
            let plain = self.plain.scaled(scale);
            let rooted = self.rooted.scaled(scale);
            // With m = stride n, the powers of the roots are base^n (L(m) ± F(m) sqrt(5)) / 2, and
            // L(m) is 2 F(m + 1) - F(m).
            let five = Number::from(if base.is_negative() { -5 } else { 5 });
            let multiples = [&rooted.scaled(&five) - &plain, &plain + &plain];
            let (_, power) = speller.power(&Number::ONE, &base)?;
            return Ok(fibonacci(speller, stride, multiples)? * power);
        }
        self.with_roots(speller, scale, |root| root.pow(speller.variable()))
    }

    /// The sum over the two roots of each one's multiple, times what `grow` makes of it.
    pub fn with_roots(
        &self,
        speller: Speller,
        scale: &Number,
        grow: impl Fn(Expression) -> Expression,
    ) -> Result<Expression> {
        let content = Number::content(self.plain.iter().chain(self.rooted.iter()));
        let mut terms = Vec::new();
        for sign in [1, -1] {
            let rooted = self.rooted.scaled(&sign.into());
            let multiple = self
                .root
                .with_radical(speller, &self.plain, &rooted, &content)?;
            terms.push(multiple * grow(self.root.formula(sign)?));
        }
        Ok(Expression::from(&content * scale) * positive_first(&Expression::sum(terms)))
    }
}

impl Root {
    /// The root, or with a sign of -1 its conjugate.
    pub fn formula(&self, sign: i64) -> Result<Expression> {
        let denominator = Number::content([&self.middle, &self.spread]).denominator();
        let spread = &(&self.spread * &denominator) * &sign.into();
        let sum = Expression::from(&self.middle * &denominator) + self.radical() * spread.into();
        Ok(sum / denominator.into())
    }

    fn radical(&self) -> Expression {
        Expression::call(Named::Sqrt, vec![self.radicand.clone().into()])
    }

    /// `(plain + rooted * sqrt(d)) / divisor`
    fn with_radical(
        &self,
        speller: Speller,
        plain: &Univariate,
        rooted: &Univariate,
        divisor: &Number,
    ) -> Result<Expression> {
        let plain = speller.descending(&plain.divided_by(divisor)?);
        if rooted.is_empty() {
            return Ok(plain);
        }
        Ok(plain + speller.factored(&rooted.divided_by(divisor)?)? * self.radical())
    }

    /// The stride s and the base c, if this root or its conjugate is c times the golden ratio to
    /// the power s. That power is (L(s) + F(s) sqrt(5)) / 2.
    fn as_golden(&self) -> Result<Option<(i64, Number)>> {
        let fibonacci = |n: i64| Named::Fibonacci.apply(&[n.into()]);
        for stride in 1..=LONGEST_STRIDE {
            let lucas = &fibonacci(stride - 1)? + &fibonacci(stride + 1)?;
            let half_base = self.middle.over(&lucas)?;
            if self.radicand == 5.into() && &half_base.abs() * &fibonacci(stride)? == self.spread {
                return Ok(Some((stride, &half_base + &half_base)));
            }
        }
        Ok(None)
    }
}

/// The lightest way to write a F(m) + b F(m + 1), where m is `stride` times n.
fn fibonacci(speller: Speller, stride: i64, multiples: [Univariate; 2]) -> Result<Expression> {
    let lowest = (-stride * speller.from).clamp(*FIBONACCI_SHIFTS.start(), 0);
    let [mut a, mut b] = multiples;
    for _ in lowest..0 {
        [a, b] = [b.clone(), &a + &b];
    }
    let mut options = Vec::new();
    for shift in lowest..=*FIBONACCI_SHIFTS.end() {
        let denominator = Number::content(a.iter().chain(b.iter())).denominator();
        let spell = |multiples: [(&Univariate, i64); 2]| -> Result<Expression> {
            let mut terms = Vec::new();
            for (multiple, offset) in multiples.into_iter().filter(|(p, _)| !p.is_empty()) {
                let index = speller.linear(stride, shift + offset);
                let multiple = speller.factored(&multiple.scaled(&denominator))?;
                terms.push(multiple * Expression::call(Named::Fibonacci, vec![index]));
            }
            Ok(positive_first(&Expression::sum(terms)) / denominator.clone().into())
        };
        options.push(spell([(&b, 1), (&a, 0)])?);
        options.push(spell([(&b, 2), (&(&a - &b), 0)])?);
        [a, b] = [&b - &a, a];
    }
    let first = options.remove(0);
    Ok(Expression::lightest(first, options))
}
